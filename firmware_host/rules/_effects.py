"""Effects that count down with their owner's turn."""

from dataclasses import replace

from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Combatant, CountsAt, Effect, Fight, fold
from firmware_host.rules._words import one_line

MOST_EFFECTS = 30
MOST_ROUNDS = 1000


def add_effect(
    fight: Fight, name: str, label: str, rounds: int, *, counts_at: CountsAt = "end"
) -> Fight:
    """Gives someone an effect such as Bless, or restarts the one that they have by that label."""
    who = fight.named(name)
    label = one_line(label, "An effect's label")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise RuleError(f"An effect lasts 1 to {MOST_ROUNDS} rounds, not {rounds}.")
    others = _other_than(who, label)
    if len(others) >= MOST_EFFECTS:
        raise RuleError(f"{who.name} already has {MOST_EFFECTS} effects. Remove one first.")
    return fight.updated(replace(who, effects=(*others, Effect(label, rounds, counts_at))))


def remove_effect(fight: Fight, name: str, label: str) -> Fight:
    """Ends an effect early."""
    who = fight.named(name)
    others = _other_than(who, label)
    if others == who.effects:
        raise unknown("effect", label, (effect.label for effect in who.effects))
    return fight.updated(replace(who, effects=others))


def count_down(who: Combatant, when: CountsAt) -> Combatant:
    effects = [
        replace(effect, rounds=effect.rounds - 1) if effect.counts_at == when else effect
        for effect in who.effects
    ]
    return replace(
        who,
        effects=tuple(effect for effect in effects if effect.rounds),
        expired=who.expired + tuple(effect.label for effect in effects if not effect.rounds),
    )


def forget_expired(fight: Fight) -> Fight:
    combatants = (replace(who, expired=()) if who.expired else who for who in fight.combatants)
    return replace(fight, combatants=tuple(combatants))


def _other_than(who: Combatant, label: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in who.effects if fold(effect.label) != fold(label))
