"""Turns taken at another time than their own: holding, the sleeve, stepping in and parrying.

Where someone has several turns, `card` says which. By default it is the present or the next.
"""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS, Card, parse_card
from firmware_host.rules._combatant import Combatant, Deal, Sleeve, Turn
from firmware_host.rules._dealing import check_not_out, check_own_place, own_card
from firmware_host.rules._deck import played
from firmware_host.rules._effects import count_turn, forget_news
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight
from firmware_host.rules._lock_in import check_nobody_is_bound
from firmware_host.rules._names import revealed
from firmware_host.rules._order import followers, may_step_in, turn_in_hand, turns_left
from firmware_host.rules._rounds import sleeve_of
from firmware_host.rules._settling import settle
from firmware_host.rules._turn_places import with_place
from firmware_host.rules._turns import (
    as_played,
    as_shown,
    begin,
    carry_on,
    check_order_is_up,
    finish,
    in_hand,
    leave_turn,
    push,
    taking,
    who_is_up,
)
from firmware_host.wording import refusals


def spend_turn(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Spends a turn before it comes, as a parry does. Whoever is up stays up.

    If that turn is in progress, it ends.
    """
    who = fight.named(name)
    check_spend_turn(fight, who)
    fight = as_played(fight)
    who = fight.named(who.id)
    return carry_on(_spent(revealed(fight, who), who.id, _turn_of(who, card)))


def hold(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Puts off a turn, to step in later. It may be said before that turn has come.

    Where Hold carries over, one who has no card yet begins the round on Hold, as ambushers do.
    Where there is a sleeve, the card goes up it.
    """
    who = fight.named(name)
    check_hold(fight, who, card)
    if may_begin_on_hold(fight, who):
        waiting = replace(
            who, deal=Deal(plain=who.deal.plain), turn=Turn(holding=True, carried=True)
        )
        return settle(fight.updated(waiting))
    if who.id in who_is_up(fight) and _turn_of(who, card) == _next_turn_of(who):
        fight = as_shown(fight)
        who = fight.named(who.id)
    index = _turn_of(who, card)
    if fight.system.sleeve:
        return _sleeved(fight, who, index)
    who = with_place(who, index, replace(who.deal.places[index], held=True))
    fight = fight.with_turn(who, replace(who.turn, holding=True, has_held=True))
    if index != who.turn.taken or not fight.is_acting(who.id):
        return settle(fight)
    return leave_turn(
        fight, [who.id, *(each.id for each in followers(fight, who) if not each.turn.free)]
    )


def step_in(fight: Fight, name: str | None = None, card: str | None = None) -> Fight:
    """A Joker, a holder or a card from the sleeve interrupts the current turn, which then resumes.

    With no name: the red Joker, else the black, else the first holder; never a hidden foe.
    """
    who = fight.named(name) if name else first_to_step_in(fight)
    check_step_in(fight, who)
    index, sleeve = turn_in_hand(who), sleeve_of(fight, who)
    if sleeve and (parse_card(card) == sleeve.card if card else index is None):
        cards = [sleeve.card] if who.banked else []
        fight = played(fight, who, *(([], cards) if sleeve.drawn else (cards, [])))
        return _acting_freely(fight, replace(who, sleeve=None), sleeve.card)
    if card and (tapped := _turn_of(who, card)) != index:
        index = tapped if who.deal.places[tapped].key is None else None
    if index is None:
        raise RuleError(refusals.nothing_to_step_in_with(name=who.name))
    return _interrupt(fight, who, index)


def act_now(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Anyone with a turn to take, even a late arrival whose place has passed, takes it at once."""
    who = fight.named(name)
    check_act_now(fight, who)
    return _interrupt(fight, who, _turn_of(who, card) if card else who.turn.taken)


def free_action(fight: Fight, name: str) -> Fight:
    """Anyone interrupts the current turn and spends none of their own, as a legendary action."""
    who = fight.named(name)
    check_free_action(fight, who)
    return _acting_freely(fight, who)


def may_begin_on_hold(fight: Fight, who: Combatant) -> bool:
    system = fight.system
    if not system.hold_carries_over or system.sleeve or not who.is_dealt_in or fight.started:
        return False
    # The device deals to some unasked, before the GM could have said that they lie in wait.
    unasked = who.hidden or not (who.zone or fight.shown)
    is_dealt = who.deal.cards or who.deal.roll is not None
    return not is_dealt or (unasked and not who.has_real_cards and not who.deal.settled)


def check_spend_turn(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if not turns_left(who):
        raise RuleError(refusals.no_turn_left(name=who.name))


def check_hold(fight: Fight, who: Combatant, card: str | None = None) -> None:
    if may_begin_on_hold(fight, who):
        return
    check_order_is_up(fight)
    check_own_place(fight, who)
    if who.turn.holding:
        raise RuleError(refusals.already_holding(name=who.name))
    if who.turn.has_held and not fight.system.hold_carries_over:
        raise RuleError(refusals.already_held_once(name=who.name))
    if not turns_left(who) or who.turn.free:
        raise RuleError(refusals.no_turn_left(name=who.name))
    if who.id in who_is_up(fight):
        check_nobody_is_bound(fight)
    place = who.deal.places[_turn_of(who, card)]
    if place.late:
        raise RuleError(refusals.no_turn_left(name=who.name))
    if fight.system.sleeve and sleeve_of(fight, who):
        raise RuleError(refusals.sleeve_is_full(name=who.name))
    if fight.system.sleeve and (place.card in JOKERS or place.card not in who.deal.held):
        raise RuleError(refusals.cannot_be_sleeved())


def check_step_in(fight: Fight, who: Combatant) -> None:
    check_free_action(fight, who)
    if turn_in_hand(who) is None and not sleeve_of(fight, who):
        raise RuleError(refusals.nothing_to_step_in_with(name=who.name))


def check_act_now(fight: Fight, who: Combatant) -> None:
    check_free_action(fight, who)
    if not who.deal.places[who.turn.taken :]:
        raise RuleError(refusals.no_turn_left(name=who.name))


def check_free_action(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if fight.is_acting(who.id):
        raise RuleError(refusals.already_acting(name=who.name))
    check_not_out(who)
    check_nobody_is_bound(fight)


def first_to_step_in(fight: Fight) -> Combatant:
    check_order_is_up(fight)
    check_nobody_is_bound(fight)
    sleeved = (who for who in fight.visible if sleeve_of(fight, who) and who.condition != "out")
    for who in (*may_step_in(fight), *sleeved):
        if not (who.hidden or fight.is_acting(who.id)):
            return who
    raise RuleError(refusals.nobody_to_step_in())


def _next_turn_of(who: Combatant) -> int:
    """Past the one on Hold, unless that is all they have."""
    taken = who.turn.taken
    later = who.deal.places[taken + 1 : taken + 2]
    is_held = who.deal.places[taken].held
    return taken + any(is_held and not (place.late or place.second) for place in later)


def _turn_of(who: Combatant, card: str | None) -> int:
    """Which of their places. A card that gives no turn of its own stands for the next."""
    card = own_card(who, card) if card else None
    for index, place in enumerate(who.deal.places):
        if card and place.card == card and not place.second:
            if index >= who.turn.taken:
                return index
            if not any(each.second for each in who.deal.places[who.turn.taken :]):
                raise RuleError(refusals.turn_is_over(name=who.name, card=card))
    return _next_turn_of(who)


def _spent(fight: Fight, id_: str, index: int) -> Fight:
    who = fight.named(id_)
    if index < fight.turns_begun(who):
        return finish(forget_news(fight), (id_,))
    who = taking(who, index)
    fight = fight.with_turn(who, replace(who.turn, taken=who.turn.taken + 1, early=True))
    return count_turn(count_turn(fight, {id_}, "start"), {id_}, "end")


def _sleeved(fight: Fight, who: Combatant, index: int) -> Fight:
    card = who.deal.places[index].card or ""
    was_in_progress = index < fight.turns_begun(who)
    fight = fight.updated(replace(who, sleeve=Sleeve(card, drawn=card in who.deal.drawn)))
    fight = _spent(fight, who.id, index)
    return carry_on(fight) if was_in_progress else settle(fight)


def _acting_freely(fight: Fight, who: Combatant, card: Card | None = None) -> Fight:
    who = replace(who, turn=replace(who.turn, free=True, played=card), tentative=False)
    return push(forget_news(revealed(fight, who)), (who.id,))


def _interrupt(fight: Fight, who: Combatant, index: int) -> Fight:
    cards = [place.card for place in in_hand(fight).values() if place and place.card]
    fight = begin(forget_news(fight), {who.id: index})
    if (*cards, who.deal.places[index].card) == JOKERS and fight.system.joker == "any time":
        *earlier, red, black = fight.acting
        return replace(fight, acting=(*earlier, black, red))
    return fight
