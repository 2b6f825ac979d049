"""Systems, traits and modifiers in words, worked out from what they do, so never out of date."""

from collections.abc import Iterator

from firmware_host.rules._system import System
from firmware_host.rules._traits import Modifier, Trait
from firmware_host.wording import count_cards

_ACES = {"low": "Ace low", "high": "Ace high", "choice": "Ace 1 or 13"}
_JOKERS = {
    "any time": "A Joker acts at any time",
    "second turn": "A Joker gives a second turn",
    "first": "A Joker goes first",
}


def summary_of(system: System) -> str:
    when = "once a fight" if system.dealt_once else "every round"
    ties = ", ties act together" if system.ties == "together" else ""
    if system.rolled:
        return f"No cards: {system.first} total first{ties}. Rolled {when}."
    order = f"{system.first} first, {_ACES[system.ace]}{ties}"
    order = f"Ace to 10, {order}" if system.deck == "ten" else order[0].upper() + order[1:]
    joker = _JOKERS[system.joker] if system.has_jokers else "No Jokers"
    return f"{order}. {joker}. Dealt {when}."


def trait_help(system: System, trait: Trait) -> str:
    return trait.help or "; ".join(_effects(system, trait)) or "no effect by itself"


def modifier_help(system: System, modifier: Modifier) -> str:
    most = f" each, up to {modifier.most}" if modifier.most > 1 else ""
    return _extra(system, modifier.cards) + most


def _extra(system: System, cards: int) -> str:
    if system.rolled:
        return f"the {'better' if cards > 0 else 'worse'} of two rolls"
    return count_cards(abs(cards), "bonus" if cards > 0 else "penalty")


def _effects(system: System, trait: Trait) -> Iterator[str]:
    if trait.cards:
        yield _extra(system, trait.cards) + ("" if trait.is_flag else " each")
    if trait.adds_to_roll:
        yield "added to the roll"
    if trait.throwback and trait.redraws:
        yield f"may redraw for as long as the best card is {_within(system, trait)}"
    elif trait.throwback:
        yield f"may throw back {_within(system, trait)}"
    if trait.throwback and trait.least < 0:
        yield "at -n, must throw back one of the best n ranks"
    if trait.keeps_joker:
        yield "keeps a Joker"


def _within(system: System, trait: Trait) -> str:
    """The cards that its limit covers."""
    value = "this value" if system.first == "highest" else "n"
    if trait.is_flag:
        limit = str(trait.throwback + trait.throwback_plus)
    else:
        times = f"{trait.throwback} × " * (trait.throwback > 1)
        plus = trait.throwback_plus
        limit = times + value + (f" {'+' if plus > 0 else '−'} {abs(plus)}" if plus else "")
    return f"{limit} or less" if system.first == "highest" else f"one of the worst {limit} ranks"
