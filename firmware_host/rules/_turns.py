"""Whose turn it is: Next, holding, stepping in, and acting out of turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from firmware_host.rules._cards import JOKERS
from firmware_host.rules._dealing import own_card
from firmware_host.rules._effects import count_turn, forget_news, spare_new_effects
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Deal, Fight, Place, SortKey, Turn
from firmware_host.rules._order import (
    last_calls,
    may_step_in,
    order_of,
    settle,
    to_come,
    turn_in_hand,
    turns_left,
    without_hidden,
)
from firmware_host.rules._places import turns_begun, with_places
from firmware_host.rules._rounds import end_round
from firmware_host.wording.names import possessive

Turns = Mapping[str, int]
"""By name, which of their places."""


@dataclass(frozen=True)
class Lineup:
    """Who is up, or would be at a press of Next, and who follows; each with the place in hand."""

    up: Mapping[str, Place | None]
    next: Mapping[str, Place | None]
    next_round: bool = False
    """Those who follow open the next round."""


def next_turn(fight: Fight) -> Fight:
    """Starts the first turn, or ends the current slot's. After the last, the round ends."""
    if not fight.shown:
        raise _no_order_yet(fight)
    fight = carry_on(_finish(forget_news(fight), fight.now))
    if fight.acting:
        return fight
    fight = end_round(fight)
    return carry_on(fight) if fight.system.dealt_once and fight.shown else fight


def end_turn(fight: Fight, name: str) -> Fight:
    """Ends one combatant's turn, and leaves the rest of a shared slot acting."""
    who = fight.named(name)
    check_end_turn(fight, who)
    return carry_on(_finish(_as_played(forget_news(fight)), (who.name,)))


def spend_turn(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Spends a turn before it comes, as a parry does. Whoever is up stays up.

    `card` says which turn of several. If that turn is in progress, it ends.
    """
    who = fight.named(name)
    check_spend_turn(fight, who)
    card = own_card(who, card) if card else None
    fight = _as_played(fight)
    who = fight.named(name)
    index = who.turn.taken
    for at, place in list(enumerate(who.deal.places))[index:]:
        if card and place.card == card and not place.second:
            index = at
    if index < turns_begun(fight, who):
        return carry_on(_finish(forget_news(fight), (who.name,)))
    turn = replace(_taking(who, index), taken=who.turn.taken + 1, early=True)
    fight = fight.updated(replace(_brought_forward(who, index), turn=turn, hidden=False))
    return carry_on(count_turn(count_turn(fight, {who.name}, "start"), {who.name}, "end"))


def hold(fight: Fight, name: str) -> Fight:
    """Puts off a turn, to step in later. It may be said before that turn has come.

    Where Hold carries over, one who has no card yet begins the round on Hold, as ambushers do.
    """
    who = fight.named(name)
    check_hold(fight, who)
    if may_begin_on_hold(fight, who):
        lying_in_wait = Turn(holding=True, carried=True)
        return settle(
            fight.updated(replace(who, deal=Deal(plain=who.deal.plain), turn=lying_in_wait))
        )
    if who.name in who_is_up(fight):
        fight = _as_shown(fight)
        who = fight.named(name)
    fight = fight.with_turn(who, replace(who.turn, holding=True, has_held=True))
    return leave_turn(fight, who.name)


def step_in(fight: Fight, name: str | None = None) -> Fight:
    """A Joker or a holder interrupts the current turn, which then resumes.

    With no name: the red Joker, else the black, else the first holder; never a hidden foe.
    """
    who = fight.named(name) if name else first_to_step_in(fight)
    return _interrupt(fight, who, check_step_in(fight, who))


def act_now(fight: Fight, name: str) -> Fight:
    """Anyone with a turn to take, even a late arrival whose place has passed, takes it at once."""
    who = fight.named(name)
    check_act_now(fight, who)
    return _interrupt(fight, who, who.turn.taken)


def free_action(fight: Fight, name: str) -> Fight:
    """Anyone interrupts the current turn and spends none of their own, as a legendary action."""
    who = fight.named(name)
    check_free_action(fight, who)
    who = replace(who, turn=replace(who.turn, free=True), hidden=False, tentative=False)
    return _push(forget_news(fight.updated(who)), (who.name,))


def leave_turn(fight: Fight, name: str, *, over: bool = False) -> Fight:
    """Takes someone out of the turn in progress. If it was theirs alone, the next one begins."""
    if not fight.is_acting(name):
        return settle(fight)
    fight = settle(_finish(fight, (name,)) if over else _without(fight, (name,)))
    if not fight.acting and not any(to_come(fight)):
        # The last to act, having just held, is not called again in the same breath.
        waiting = [who for who in last_calls(fight) if who.name != name]
        return begin(fight, _last_call(waiting)) if waiting else fight
    return carry_on(fight)


def carry_on(fight: Fight) -> Fight:
    """Begins the next turn of this round, unless one is in progress or none is left."""
    if second_turns := _second_turns_due(fight):
        return begin(fight, second_turns)
    if fight.acting:
        return settle(fight)
    turns, reached = _coming(fight)
    return begin(replace(fight, reached=reached), turns) if turns else settle(fight)


def begin(fight: Fight, turns: Turns) -> Fight:
    for name, index in turns.items():
        who = fight.named(name)
        turn, who = _taking(who, index), _brought_forward(who, index)
        deal = replace(who.deal, settled=True, new_ace=False)
        fight = fight.updated(replace(who, deal=deal, turn=turn, hidden=False))
    return _push(count_turn(fight, turns, "start"), tuple(turns))


def who_is_up(fight: Fight) -> tuple[str, ...]:
    """Who is acting; or, while nobody is, whom the table is shown as first."""
    return fight.now or (tuple(_shown_first(fight)[0]) if fight.shown else ())


def lineup(fight: Fight) -> Lineup:
    """Found by pressing Next on a copy, so that what is promised is what will happen."""
    if fight.shown and not fight.acting:
        fight = carry_on(fight)
    if not (fight.shown and fight.acting):
        return Lineup({}, {})
    after = next_turn(fight)
    return Lineup(_in_hand(fight), _in_hand(after), bool(after.now) and after.round > fight.round)


def place_in_hand(fight: Fight, who: Combatant) -> Place | None:
    """The place whose turn they are taking."""
    places = who.deal.places[who.turn.taken : turns_begun(fight, who)]
    return places[0] if places else None


def may_begin_on_hold(fight: Fight, who: Combatant) -> bool:
    if not fight.system.hold_carries_over or not who.is_dealt_in or fight.started:
        return False
    # The device deals to some unasked, before the GM could have said that they lie in wait.
    unasked = who.hidden or not (who.zone or fight.shown)
    is_dealt = who.deal.cards or who.deal.roll
    return not is_dealt or (unasked and not who.has_real_cards and not who.deal.settled)


def check_order_is_up(fight: Fight) -> None:
    if not fight.shown:
        raise RuleError("There is no order yet. Finish the deal first.")


def check_end_turn(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if who.name not in who_is_up(fight):
        raise RuleError(f"It is not {possessive(who.name)} turn.")


def check_spend_turn(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if not turns_left(who):
        raise RuleError(f"{who.name}: no turn left to spend this round.")


def check_hold(fight: Fight, who: Combatant) -> None:
    if may_begin_on_hold(fight, who):
        return
    check_order_is_up(fight)
    if who.turn.holding:
        raise RuleError(f"{who.name}: already holding.")
    if who.turn.has_held and not fight.system.hold_carries_over:
        raise RuleError(f"{who.name} already held this round. Act now, or press Next to pass.")
    if not turns_left(who) or who.turn.free:
        raise RuleError(f"{who.name}: no turn left to hold this round.")


def check_step_in(fight: Fight, who: Combatant) -> int:
    check_act_now(fight, who)
    index = turn_in_hand(who)
    if index is None:
        raise RuleError(f"{who.name}: no Joker to use, and not holding.")
    return index


def check_act_now(fight: Fight, who: Combatant) -> None:
    check_free_action(fight, who)
    if not who.deal.places[who.turn.taken :]:
        raise RuleError(f"{who.name}: no turn to take this round.")


def check_free_action(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if fight.is_acting(who.name):
        raise RuleError(f"{who.name}: already taking their turn.")
    if who.condition == "out":
        raise RuleError(f"{who.name}: out, so there is no turn to take.")


def first_to_step_in(fight: Fight) -> Combatant:
    check_order_is_up(fight)
    for who in may_step_in(fight):
        if not who.hidden:
            return who
    raise RuleError("Nobody has a Joker to use or is holding.")


def _no_order_yet(fight: Fight) -> RuleError:
    order = order_of(without_hidden(fight))
    if not order.waiting:
        return RuleError("Nobody is in the fight yet. Deal some cards, or add a combatant.")
    first, *others = order.waiting
    more = f"; others are short too ({len(others)})" if others else ""
    return RuleError(f"The deal is not complete. {order.hands[first].reason}{more}.")


def _in_hand(fight: Fight) -> dict[str, Place | None]:
    return {name: place_in_hand(fight, fight.named(name)) for name in fight.now}


def _coming(fight: Fight) -> tuple[Turns, SortKey | None]:
    """The turns that come next, and how far down the order the round has then come."""
    for slot in to_come(fight):
        reached = max(slot.place, fight.reached or slot.place)
        return dict(zip(slot.names, slot.turns, strict=True)), reached
    return _last_call(last_calls(fight)), fight.reached


def _last_call(waiting: list[Combatant]) -> Turns:
    return {who.name: turn_in_hand(who) or 0 for who in waiting[:1]}


def _shown_first(fight: Fight) -> tuple[Turns, SortKey | None]:
    return _coming(replace(fight, combatants=fight.visible))


def _as_shown(fight: Fight) -> Fight:
    """The table took the first slot that it was shown. A hidden foe ahead of it acts next."""
    turns, reached = ({}, None) if fight.acting else _shown_first(fight)
    return begin(replace(fight, reached=reached), turns) if turns else fight


def _as_played(fight: Fight) -> Fight:
    """And it has been playing that turn, with no Start, for as long as it was shown."""
    return _as_shown(fight if fight.started else spare_new_effects(fight, who_is_up(fight)))


def _second_turns_due(fight: Fight) -> Turns:
    """A Joker's second turn follows the first at once, wherever that was taken."""
    acting = [place_in_hand(fight, fight.named(name)) for names in fight.acting for name in names]
    unfinished = {place.key for place in acting if place}
    due: dict[SortKey | None, dict[str, int]] = {}
    for who in fight.combatants:
        turn = who.turn
        if turn.taken and turns_left(who) and not (turn.holding or turn.early):
            place = who.deal.places[turn.taken]
            is_free = not fight.is_acting(who.name) and place.key not in unfinished
            if place.second and not place.moved and is_free:
                due.setdefault(place.key, {})[who.name] = turn.taken
    turns = next(iter(due.values()), {})
    return turns if fight.system.ties == "together" else dict(list(turns.items())[:1])


def _interrupt(fight: Fight, who: Combatant, index: int) -> Fight:
    cards = [place and place.card for place in _in_hand(fight).values()]
    fight = begin(forget_news(fight), {who.name: index})
    if (*cards, who.deal.places[index].card) == JOKERS and fight.system.joker == "any time":
        *earlier, red, black = fight.acting
        return replace(fight, acting=(*earlier, black, red))
    return fight


def _taking(who: Combatant, index: int) -> Turn:
    """Their progress once that turn has begun. A hold ends when the turn that it put off does."""
    turn = who.turn
    more_carried = turn.carried and turn.taken + 1 < len(who.deal.places)
    holding = turn.holding and (index != turn.taken or more_carried)
    return replace(turn, begun=True, holding=holding, early=False)


def _brought_forward(who: Combatant, index: int) -> Combatant:
    """With that place next in their list, and no longer too late; nor is its second turn."""
    places = list(who.deal.places)
    place = replace(places.pop(index), late=False)
    places.insert(who.turn.taken, place)
    on_time = (replace(p, late=False) if p.second and p.key == place.key else p for p in places)
    return replace(with_places(who, tuple(on_time)), tentative=False)


def _push(fight: Fight, names: tuple[str, ...]) -> Fight:
    if not fight.started:
        # The first turn closes everyone's choices; a newcomer's stay open until their own.
        combatants = (
            replace(who, deal=replace(who.deal, settled=True)) if who.deal.cards else who
            for who in fight.combatants
        )
        fight = replace(fight, combatants=tuple(combatants))
    return settle(replace(fight, acting=(*fight.acting, names), started=True, under_way=True))


def _finish(fight: Fight, names: tuple[str, ...]) -> Fight:
    for who in map(fight.named, names):
        turn = who.turn
        if turn.free:
            fight = fight.with_turn(who, replace(turn, free=False))
        else:
            fight = fight.with_turn(who, replace(turn, taken=turn.taken + 1, has_held=turn.holding))
            fight = count_turn(fight, {who.name}, "end")
    return _without(fight, names)


def _without(fight: Fight, names: tuple[str, ...]) -> Fight:
    turns = (tuple(name for name in turn if name not in names) for turn in fight.acting)
    return replace(fight, acting=tuple(filter(None, turns)))
