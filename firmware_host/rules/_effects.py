"""Effects such as Bless or Prone. One with a length loses a round once in every round."""

from collections.abc import Callable, Collection
from dataclasses import replace

from firmware_host.rules._combatant import Combatant, CountsAt, Effect
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Fight, per_fight
from firmware_host.rules._members import member_of
from firmware_host.rules._settling import settle
from firmware_host.rules._turn_places import with_places
from firmware_host.rules._typed import fold, one_line
from firmware_host.wording import bad_input, in_language, languages, refusals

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
    secret: bool | None = None,
    member: int | None = None,
    concentration: str | None = None,
) -> Fight:
    """Gives someone an effect, or restarts the one that they have by that label.

    With no `rounds` it lasts until removed. It is counted on their own turn, or on that of
    `counts_on`, but never on the turn in which it was gained. Only the GM sees a `secret` one,
    and it stays secret unless told otherwise. It ends when `concentration`, its caster, goes down.
    """
    who, label = fight.named(name), one_line(label, bad_input.a_label())
    counter = fight.named(counts_on) if counts_on else who
    caster = fight.named(concentration) if concentration else None
    member = _member(who, member)
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise RuleError(refusals.bad_rounds(rounds=rounds, most=MOST_ROUNDS))
    if caster and caster.condition != "up":
        raise RuleError(refusals.cannot_concentrate(name=caster.name))
    alike = [e for e in who.effects if fold(e.label) == fold(label) and e.member == member]
    if secret is None:
        secret = bool(alike) and all(each.secret for each in alike)
        alike = [each for each in alike if each.secret == secret]
    # A secret effect leaves a public namesake alone, or the players would see that one go.
    others = [e for e in who.effects if e not in alike or (secret and not e.secret)]
    if len(others) >= MOST_EFFECTS:
        raise RuleError(refusals.too_many_effects(name=who.name, most=MOST_EFFECTS))
    passed = counter.turn.begun if counts_at == "start" else fight.turns_begun(counter) > 0
    effect = Effect(
        label,
        rounds,
        counts_at,
        secret=secret,
        counted=passed or counter.is_late,
        before_start=fight.shown and not fight.started,
        member=member,
        caster=caster.id if caster else None,
    )
    if counter is not who:
        effect = replace(effect, counts_on=counter.name, counts_on_id=counter.id)
    who = replace(who, effects=(*others, effect))
    if who.turn.holding and not (secret or member) and _ends_hold(fight, label):
        return settle(fight.updated(_hold_lost(fight, who)))
    return fight.updated(who)


def remove_effect(
    fight: Fight, name: str, label: str, *, secret: bool | None = None, member: int | None = None
) -> Fight:
    """Ends an effect. Of a public and a secret one by one label, the public unless `secret`."""
    who = fight.named(name)
    member = _member(who, member)
    alike = [e for e in who.effects if fold(e.label) == fold(label) and secret in (None, e.secret)]
    alike = [each for each in alike if member in (None, each.member)]
    if not alike:
        raise unknown("effect", label, (effect.label for effect in who.effects))
    gone = min(alike, key=lambda effect: (effect.secret, effect.member or 0))
    return fight.updated(replace(who, effects=tuple(e for e in who.effects if e is not gone)))


def end_concentration(fight: Fight, name: str) -> Fight:
    """Ends every effect that they sustain, on everyone."""
    who = fight.named(name)
    check_concentrating(fight, who)
    return without_spells_of(fight, who)


def check_concentrating(fight: Fight, who: Combatant) -> None:
    if not sustained_by(fight, who):
        raise RuleError(refusals.not_concentrating(name=who.name))


def sustained_by(fight: Fight, who: Combatant) -> list[str]:
    return list(dict.fromkeys(each.label for each in _sustained(fight) if each.caster == who.id))


@per_fight
def _sustained(fight: Fight) -> list[Effect]:
    return [effect for who in fight.combatants for effect in who.effects if effect.caster]


def without_spells_of(fight: Fight, who: Combatant) -> Fight:
    return with_each_effect(fight, lambda _, e: replace(e, rounds=0) if e.caster == who.id else e)


def without_links_to(fight: Fight, who: Combatant) -> Fight:
    """They are leaving. What was counted on their turn goes by its owner's again."""
    return with_each_effect(
        without_spells_of(fight, who),
        lambda _, e: (
            replace(e, counts_on=None, counts_on_id=None) if e.counts_on_id == who.id else e
        ),
    )


def count_turn(fight: Fight, ids: Collection[str], moment: CountsAt) -> Fight:
    """Counts the effects that go by the start, or the end, of these combatants' turns."""

    def count(who: Combatant, effect: Effect) -> Effect:
        is_due = effect.counts_at == moment and (effect.counts_on_id or who.id) in ids
        return _counted(effect) if is_due else effect

    return with_each_effect(fight, count)


def spare_new_effects(fight: Fight, ids: Collection[str]) -> Fight:
    """These combatants took their turn with no Start, so what came meanwhile came on that turn."""

    def spare(who: Combatant, effect: Effect) -> Effect:
        is_new = effect.before_start and (effect.counts_on_id or who.id) in ids
        return replace(effect, counted=True) if is_new else effect

    return with_each_effect(fight, spare)


def count_round(fight: Fight) -> Fight:
    """Counts those whose turn never came, and opens the next round's count."""
    return with_each_effect(
        fight, lambda _, effect: replace(_counted(effect), counted=False, before_start=False)
    )


def forget_news(fight: Fight) -> Fight:
    """What ran out, was redrawn, came back or hurt is told until the turn changes."""
    combatants = (
        replace(who, expired=(), lost_card=None, hurt=0)
        if who.expired or who.lost_card or who.hurt
        else who
        for who in fight.combatants
    )
    return replace(
        fight,
        combatants=tuple(combatants),
        deck=replace(fight.deck, returned=None),
        foes_deck=replace(fight.foes_deck, returned=None),
    )


def with_each_effect(fight: Fight, change: Callable[[Combatant, Effect], Effect]) -> Fight:
    """One that is left with no rounds has ended."""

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


def _member(who: Combatant, number: int | None) -> int | None:
    """None for the whole group, and for one creature."""
    return member_of(who, number) if number is not None and (who.count > 1 or number != 1) else None


def _counted(effect: Effect) -> Effect:
    if effect.counted or effect.rounds is None:
        return effect
    return replace(effect, rounds=effect.rounds - 1, counted=True)


def _ends_hold(fight: Fight, label: str) -> bool:
    """The GM may have typed it in any language, and not picked it from the quick list."""
    terms = [*map(fight.system.worded, fight.system.ends_hold)]
    return any(fold(label) in map(fold, in_language(terms, each)) for each in languages())


def _hold_lost(fight: Fight, who: Combatant) -> Combatant:
    """It costs the turn. Between rounds there is none to lose, and they are dealt in again."""
    turn, places = replace(who.turn, holding=False), list(who.deal.places)
    begun = fight.turns_begun(who)
    carried = sum(place.is_carried for place in places[begun:])
    if carried and not fight.shown:
        return replace(who, turn=replace(turn, carried=False), deal=replace(who.deal, held_over=0))
    lost = places[begun : begun + max(carried, 1)]
    places[turn.taken : begun + len(lost)] = lost + places[turn.taken : begun]
    return replace(
        with_places(who, tuple(places)), turn=replace(turn, taken=turn.taken + len(lost))
    )
