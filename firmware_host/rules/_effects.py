"""Effects such as Bless or Prone. One with a length loses a round once in every round."""

from collections.abc import Callable, Collection
from dataclasses import replace

from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Combatant, CountsAt, Effect, Fight, fold
from firmware_host.rules._places import turns_begun
from firmware_host.rules._words import one_line

MOST_EFFECTS = 30
MOST_ROUNDS = 1000


def add_effect(
    fight: Fight,
    name: str,
    label: str,
    rounds: int | None = None,
    *,
    counts_at: CountsAt = "end",
    counts_on: str | None = None,
    secret: bool = False,
) -> Fight:
    """Gives someone an effect, or restarts the one that they have by that label.

    With no `rounds` it lasts until removed. It is counted on their own turn, or on that of
    `counts_on`, but never on the turn in which it was gained. Only the GM sees a `secret` one.
    """
    who = fight.named(name)
    counter = fight.named(counts_on) if counts_on else who
    label = one_line(label, "An effect's label")
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise RuleError(f"An effect lasts 1 to {MOST_ROUNDS} rounds, not {rounds}.")
    # A secret effect leaves a public namesake alone, or the players would see that one go.
    others = [e for e in who.effects if fold(e.label) != fold(label) or (secret and not e.secret)]
    if len(others) >= MOST_EFFECTS:
        raise RuleError(
            f"{who.name} cannot have more than {MOST_EFFECTS} effects. Remove one first."
        )
    passed = counter.turn.begun if counts_at == "start" else turns_begun(fight, counter) > 0
    on = None if counter is who else counter.name
    counted, before_start = passed or counter.is_late, fight.shown and not fight.started
    effect = Effect(label, rounds, counts_at, on, secret, counted, before_start)
    return fight.updated(replace(who, effects=(*others, effect)))


def remove_effect(fight: Fight, name: str, label: str, *, secret: bool | None = None) -> Fight:
    """Ends an effect. Of a public and a secret one by one label, the public unless `secret`."""
    who = fight.named(name)
    alike = [e for e in who.effects if fold(e.label) == fold(label) and secret in (None, e.secret)]
    if not alike:
        raise unknown("effect", label, (effect.label for effect in who.effects))
    gone = min(alike, key=lambda effect: effect.secret)
    return fight.updated(replace(who, effects=tuple(e for e in who.effects if e is not gone)))


def count_turn(fight: Fight, names: Collection[str], moment: CountsAt) -> Fight:
    """Counts the effects that go by the start, or the end, of these combatants' turns."""

    def count(who: Combatant, effect: Effect) -> Effect:
        is_due = effect.counts_at == moment and (effect.counts_on or who.name) in names
        return _counted(effect) if is_due else effect

    return _with_each_effect(fight, count)


def spare_new_effects(fight: Fight, names: Collection[str]) -> Fight:
    """These combatants took their turn with no Start, so what came meanwhile came on that turn."""

    def spare(who: Combatant, effect: Effect) -> Effect:
        is_new = effect.before_start and (effect.counts_on or who.name) in names
        return replace(effect, counted=True) if is_new else effect

    return _with_each_effect(fight, spare)


def count_round(fight: Fight) -> Fight:
    """Counts those whose turn never came, and opens the next round's count."""
    return _with_each_effect(
        fight, lambda _, effect: replace(_counted(effect), counted=False, before_start=False)
    )


def recount_on(fight: Fight, old: str, new: str | None) -> Fight:
    """Follows a change of name. With None, each effect goes by its owner's turn again."""
    return _with_each_effect(
        fight, lambda _, e: replace(e, counts_on=new) if e.counts_on == old else e
    )


def forget_news(fight: Fight) -> Fight:
    """What ran out or was redrawn is told until the turn changes."""
    combatants = (
        replace(who, expired=(), lost_card=None) if who.expired or who.lost_card else who
        for who in fight.combatants
    )
    return replace(fight, combatants=tuple(combatants))


def _counted(effect: Effect) -> Effect:
    if effect.counted or effect.rounds is None:
        return effect
    return replace(effect, rounds=effect.rounds - 1, counted=True)


def _with_each_effect(fight: Fight, change: Callable[[Combatant, Effect], Effect]) -> Fight:
    def changed(who: Combatant) -> Combatant:
        effects = [change(who, effect) for effect in who.effects]
        return replace(
            who,
            effects=tuple(effect for effect in effects if effect.rounds != 0),
            expired=who.expired + tuple(effect for effect in effects if effect.rounds == 0),
        )

    return replace(
        fight, combatants=tuple(changed(w) if w.effects else w for w in fight.combatants)
    )
