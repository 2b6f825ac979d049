"""From a combatant to their `Hand`, be it of cards, a roll, or nothing at all."""

from functools import lru_cache

from firmware_host.rules._combatant import Combatant, TurnPlace
from firmware_host.rules._dealer import Dealer
from firmware_host.rules._hands import Hand, carried, extra_cards, just, turns_of
from firmware_host.rules._sort_keys import end_of, fixed_key, roll_key
from firmware_host.rules._system import System
from firmware_host.rules._systems import in_play
from firmware_host.wording import reasons
from firmware_host.wording.reasons import Reason


def hand_of_follower(who: Combatant, owner: Combatant) -> Hand:
    return Hand(just(who, reasons.acts_with(owner=owner.name)))


@lru_cache(maxsize=512)
def worked_out(
    rules: tuple[str, str, tuple[str, ...]],
    who: Combatant,
    is_later_round: bool,
    may_throw_back: bool,
    most_throwbacks: int | None,
) -> Hand:
    """Cached, since every rule and view asks for every hand, and a command changes few."""
    system, house = in_play(*rules), rules[-1]
    if who.condition == "out":
        why = reasons.absent() if who.absent else reasons.out()
        return Hand(just(who, why), turns=turns_of(system, who))
    if who.turn.carried:
        why = reasons.still_on_hold() if is_later_round else reasons.begins_on_hold()
        turns = turns_of(system, who)
        return Hand(just(who, why), places=carried(turns), turns=turns)
    if who.place is not None:
        why = reasons.fixed_place(place=who.place)
        return Hand(just(who, why), places=(TurnPlace(fixed_key(system, who.place)),))
    if system.rolled:
        return _rolled(system, who)
    return Dealer(system, house, who, may_throw_back, most_throwbacks).work_out()


def _rolled(system: System, who: Combatant) -> Hand:
    traits, roll = system.values(who.traits), who.deal.roll
    extras = {} if who.deal.plain else extra_cards(system, traits, who.modifiers)
    extra = max(-1, min(1, sum(extras.values())))
    if roll is None:
        why = just(who, reasons.yet_to_roll())
        return Hand(why, due=1, extra=extra, owed=1, owed_for=tuple(extras) if extra else ())
    bonus = sum(traits[trait.key] for trait in system.traits if trait.adds_to_roll)
    total = roll if who.deal.is_total else roll + bonus
    sum_ = (reasons.rolled(roll=roll, bonus=bonus),) if total != roll else ()
    other, end = who.deal.other_roll, end_of(system, who)
    asides = [reasons.two_dice(roll=roll, other=other, better=extra > 0)] if other else []
    asides += [reasons.fixed_place(place=end)] if end else []
    why = Reason(who.name, reasons.total(total=total), sum_, asides=tuple(asides))
    key = roll_key(system, who, total, bonus)
    return Hand(why, places=(TurnPlace(key),), roll=total - bonus, total=total, due=1, extra=extra)
