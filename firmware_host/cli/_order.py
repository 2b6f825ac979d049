"""`cardmat order`: one deal, worked out with no camera."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from firmware_host import rules, view
from firmware_host.cli._columns import columns
from firmware_host.errors import UserError
from firmware_host.parties import read_party
from firmware_host.rules import Fight, Rules, quote
from firmware_host.text import load_rules
from firmware_host.wording import Message, in_language, verbatim
from firmware_host.wording.lock_in import lock_in_now

_WORTH_SAYING = ("may throw back", "ace", "joker")


@click.command("order")
@click.option("--party", type=click.Path(path_type=Path), help="A party file, TOML or CSV.")
@click.option(
    "--rules", "system", metavar="NAME|FILE", help="The system. Default: the party's, or dnd."
)
@click.option("--choose", multiple=True, metavar="NAME=CARD", help="Use this card of a bonus hand.")
@click.option(
    "--ace-high", multiple=True, metavar="NAME", help="Count their Ace as 13, as in Chaos."
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.argument("hands", nargs=-1, metavar="NAME=CARD,CARD...")
def command(
    party: Path | None,
    system: str | None,
    choose: tuple[str, ...],
    ace_high: tuple[str, ...],
    as_json: bool,
    hands: tuple[str, ...],
) -> None:
    """Work out the turn order of one deal.

    Give the cards in the order dealt; those past the number due are replacements. For d20, give
    the roll.

    \b
    cardmat order --rules chaos-2 Ana=9h Bo=9♣ Cy=RJ,3s
    """
    if not hands and party is None:
        raise UserError(
            verbatim(text="Name someone and their card, like this: cardmat order Ana=KS Bo=7H")
        )
    dealt = [_pair(hand) for hand in hands]
    fight = _seat(
        party,
        None if system is None else load_rules(system, teller(system), only_shown=True),
        [name for name, _ in dealt],
    )
    for name, cards in _once_each(fight, dealt):
        fight = _deal(fight, name, cards)
    for name, card in _once_each(fight, [_pair(choice) for choice in choose]):
        fight = rules.choose(fight, name, card)
    for name in ace_high:
        fight = rules.choose_ace(fight, name)
    click.echo(json.dumps(view.outcome(fight)) if as_json else "\n".join(_table(fight)))


def teller(file: object) -> Callable[[Message], None]:
    """Prints what was skipped or guessed in that file."""
    return lambda notice: click.echo(f"cardmat: {file}: {notice}", err=True)


def _pair(argument: str) -> tuple[str, str]:
    name, equals, cards = argument.rpartition("=")
    if not equals:
        raise UserError(
            verbatim(text=f"{quote(argument)} should be a name and its cards, like Ana=KS,7H.")
        )
    return name, cards


def _once_each(fight: Fight, pairs: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    seen = set()
    for typed, cards in pairs:
        name = fight.named(typed).name
        if name in seen:
            raise UserError(
                verbatim(text=f"{name} is named twice. Name them once, with commas between cards.")
            )
        seen.add(name)
        yield name, cards


def _seat(party: Path | None, system: Rules | None, names: list[str]) -> Fight:
    if party is None:
        return rules.add(rules.set_rules(Fight(), system), *({"name": name} for name in names))

    fight = rules.set_party(Fight(), read_party(party, system, teller(party), only_shown=True))
    # Whoever types a hidden foe's cards knows of it; without any, it stays out of sight.
    for name in names:
        fight = rules.edit(fight, name, {"hidden": False, "name": fight.named(name).name})
    for who in fight.combatants:
        if who.hidden:
            fight = rules.remove(fight, who.name)
    return fight


def _deal(fight: Fight, name: str, cards: str) -> Fight:
    if fight.system.rolled:
        return rules.set_card(fight, name, cards) if cards.strip() else fight
    return rules.deal(fight, name, *filter(str.strip, cards.split(",")))


def _table(fight: Fight) -> Iterator[str]:
    seen = in_language(view.public(fight, view.Status()))
    yield seen["title"] + ("" if seen["complete"] else ": the deal is not complete")
    yield ""
    rows = in_language(view.deal_rows(fight))
    yield from columns((row["place"], row["name"], row["label"], row["remark"]) for row in rows)
    advice = [note["text"] for note in seen["coach"] if note["kind"] in _WORTH_SAYING]
    advice += [f"{who['name']}: {text}" for who in seen["combatants"] for text in who["reminders"]]
    slots = ([who for who in slot["members"] if not who["acts_with"]] for slot in seen["slots"])
    if any(len(members) > 1 for members in slots):
        advice.insert(0, f"Equal places act together. {lock_in_now()}")
    if advice:
        yield ""
        yield from (f"{line}." for line in advice)
