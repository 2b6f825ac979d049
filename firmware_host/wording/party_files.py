"""What a GM should know about a file that was read all the same."""

from firmware_host.wording._message import worded

_MOST_NAMED = 12


@worded
def read_as(*, encoding: str) -> str:
    return (
        f"The file is not Unicode, and was read as {encoding}. "
        "If a name looks wrong, save the file as UTF-8."
    )


@worded
def columns_skipped(*, columns: list[str]) -> str:
    shown = ", ".join(columns[:_MOST_NAMED]) + ", …" * (len(columns) > _MOST_NAMED)
    return f"Skipped, since the turn order has no use for {_it(columns)}: {shown}."


@worded
def column_misspelt(*, column: str, nearest: str) -> str:
    return f"Skipped the column {column}. Did you mean {nearest!r}?"


@worded
def column_of_other_rules(*, column: str, rules: str, owners: list[str]) -> str:
    return f"Skipped the column {column}: it is a trait of {', '.join(owners)}, not of {rules}."


@worded
def score_for_modifier(*, name: str, score: int, modifier: int) -> str:
    return (
        f"{name}: is a Dexterity of {score} the score? Cardmat wants the modifier, "
        f"which would be {modifier:+}. It has kept {score}."
    )


def _it(things: list[str]) -> str:
    return "it" if len(things) == 1 else "them"
