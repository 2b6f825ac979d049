"""Systems, traits and modifiers in words, worked out from what they do, so never out of date."""

from collections.abc import Iterator

from firmware_host.rules._system import System
from firmware_host.rules._traits import Modifier, Trait
from firmware_host.wording import Words, joined
from firmware_host.wording import system_texts as texts


def summary_of(system: System) -> Words:
    if system.rolled:
        return texts.summary({"rolled": system.first, "ties": system.ties, "roll": system.deal})
    options = {key: getattr(system, key) for key in ("deck", "first", "ace", "ties", "hand")}
    joker = system.joker if system.has_jokers else "none"
    return texts.summary(options | {"joker": joker, "deal": system.deal})


def trait_help(system: System, trait: Trait) -> Words | str:
    if trait.help:
        return system.worded(trait.help)
    return joined("; ", list(_effects(system, trait)) or [texts.NO_EFFECT])


def modifier_help(system: System, modifier: Modifier) -> Words:
    parts: list[Words] = [texts.GOES[modifier.place]] if modifier.place else []
    if modifier.cards:
        parts.append(_extra(system, modifier.cards, each=modifier.most > 1))
    return joined(", ", parts + [texts.up_to(modifier.most)] * (modifier.most > 1))


def _extra(system: System, cards: int, *, each: bool) -> Words:
    return texts.extra_dice(cards) if system.rolled else texts.extra_cards(cards, each=each)


def _effects(system: System, trait: Trait) -> Iterator[Words]:
    if trait.cards:
        yield _extra(system, trait.cards, each=not trait.is_flag)
    if trait.adds_to_roll:
        yield texts.ADDS_TO_ROLL
    if trait.throwback:
        yield texts.throwback(
            _limit(trait), redraws=trait.redraws, by_rank=system.first == "lowest"
        )
    if trait.throwback and trait.least < 0:
        yield texts.FORCES_THROWBACK
    if trait.keeps_joker:
        yield texts.KEEPS_JOKER
    if trait.spare_cards:
        yield texts.spare_cards(trait.spare_cards)
    if trait.place:
        yield texts.GOES[trait.place]
    for reminder in system.reminders:
        if reminder.trait == trait.key:
            yield joined("", [system.worded(reminder.text)])


def _limit(trait: Trait) -> str:
    if trait.is_flag:
        return str(trait.throwback + trait.throwback_plus)
    times, plus = f"{trait.throwback} × " * (trait.throwback > 1), trait.throwback_plus
    return f"{times}n" + (f" {'+' if plus > 0 else '−'} {abs(plus)}" if plus else "")
