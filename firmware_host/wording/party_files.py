"""What a GM is told or asked about a party file."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, say, say_as, say_count
from firmware_host.wording.bad_input import did_you_mean

_MOST_NAMED = 12

SCORES = say("ability scores")
MODIFIERS = say("modifiers")
ROLLS = say("rolls, which are skipped")
SIDES = {
    "player": say_as("side", "Player"),
    "ally": say_as("side", "Ally"),
    "foe": say_as("side", "Foe"),
}
EVERYONE = say("Everyone")
CHARACTERS = say("The characters")
CREATURES = say("The creatures")


def _some(texts: list[str]) -> str:
    quoted = [repr(text) for text in texts[:_MOST_NAMED]]
    return ", ".join(quoted) + ", …" * (len(texts) > _MOST_NAMED)


# Notices: the file was read all the same.


@worded
def columns_skipped(*, columns: list[str]) -> Words:
    return say_count(
        "Skipped the column {names}.",
        "Skipped the columns {names}.",
        len(columns),
        names=_some(columns),
    )


@worded
def column_misspelt(*, column: str, nearest: str) -> Words:
    return joined(" ", [columns_skipped(columns=[column]), did_you_mean(hint=repr(nearest))])


@worded
def column_of_other_rules(*, column: str, rules: str, owners: list[str]) -> Words:
    return say("Skipped “{column}”: it is a trait of {owners}, not of {rules}.")


@worded
def traits_skipped(*, traits: list[str]) -> Words:
    return say("Skipped what does not change the turn order: {names}.", names=_some(traits))


@worded
def rows_skipped(*, rows: list[str]) -> Words:
    return say_count(
        "This row is not a combatant: {rows}.",
        "These rows are not combatants: {rows}.",
        len(rows),
        rows=_some(rows),
    )


@worded
def left_out(*, names: list[str]) -> Words:
    return say("Left out, as no part of the encounter: {names}.", names=_some(names))


@worded
def grouped(*, name: str, count: int) -> Words:
    return say("{name} is listed several times, and is now one group of {count}.")


@worded
def dice_averaged(*, name: str, dice: str, count: int) -> Words:
    return say("{name}: Cardmat took {count} for {dice}.")


@worded
def score_for_modifier(*, name: str, score: int, modifier: int) -> Words:
    return say(
        "{name}: is a Dexterity of {score} the score? Cardmat wants the modifier,"
        " which would be {modifier:+}. It has kept {score}."
    )


# Questions, and how a file can answer each.


@worded
def scores_or_modifiers(*, column: str, numbers: str) -> Words:
    return say("Does “{column}” ({numbers}) hold ability scores, or modifiers?")


@worded
def head_it_score_or_modifier() -> Words:
    return say("Head the column “Dex score” or “Dex modifier”.")


@worded
def write_modifiers() -> Words:
    return say("Write each modifier: 3 for a score of 16.")


@worded
def rolls_or_modifiers(*, column: str, numbers: str) -> Words:
    return say("Does “{column}” ({numbers}) hold rolls, or modifiers?")


@worded
def head_it_roll_or_modifier() -> Words:
    return say("Head the column “Roll” or “Initiative bonus”.")


@worded
def which_side(*, word: str) -> Words:
    return say("Which side is “{word}”?")


@worded
def name_a_side() -> Words:
    return say("Write player, ally or foe.")


@worded
def which_system() -> Words:
    return say("The file names no system. Which is it for?")


@worded
def which_part(*, names: list[str]) -> Words:
    return say("The file holds several encounters: {names}. Which one?", names=_some(names))


@worded
def whom_to_take() -> Words:
    return say("The file holds characters and foes. Whom shall Cardmat take?")


@worded
def keep_one_encounter() -> Words:
    return say("Put one in a file of its own.")


# Refusals.


@worded
def on_line(*, line: int, fault: Message) -> Words:
    return say("Line {line}: {fault}")


@worded
def empty() -> Words:
    return say("The file is empty.")


@worded
def nobody() -> Words:
    return say("There is nobody in this file. It needs a row or an entry for each combatant.")


@worded
def no_header() -> Words:
    return say("No header row was found. It needs a column called name.")


@worded
def no_names() -> Words:
    return say("There is no column called name. Add one.")


@worded
def sides_for_names(*, column: str) -> Words:
    return say("“{column}” holds sides, not names. Add a header with a column called name.")


@worded
def column_twice(*, column: str) -> Words:
    return say("The column “{column}” is there twice. Remove one.")


@worded
def no_heading(*, cell: str, column: int) -> Words:
    return say("“{cell}” is in column {column}, which has no heading.")


@worded
def no_name() -> Words:
    return say("This combatant has no name. Give one, or clear the row.")


@worded
def two_values(*, column: str, here: str, above: str) -> Words:
    return say("“{column}” is “{here}” here but “{above}” above. Pick one.")


@worded
def two_separators() -> Words:
    return say("This header has another separator than the rest of the file. Use one throughout.")


@worded
def bad_quotes() -> Words:
    return say("A quotation mark is not closed, or has text after it. Check its quotes.")


@worded
def too_many_cells(*, rows: int, columns: int, cells: int) -> Words:
    return say("A sheet may have {rows} rows, {columns} columns and {cells} filled cells at most.")


@worded
def system_damaged() -> Words:
    return say("The system in the rules column is damaged. Export it again, or name one, like dnd.")


@worded
def unreadable_entry(*, entry: str) -> Words:
    return say("“{entry}” is not a combatant that Cardmat can read. Mend it, or take it out.")


@worded
def system_for_party() -> Words:
    return say("This is a system, not a party. Import it under Game system.")
