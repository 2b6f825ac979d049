"""Whose turn it is: Next, ending a turn, and who is up. `_out_of_turn.py` has the rest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from firmware_host.rules._combatant import Combatant, SortKey, TurnPlace
from firmware_host.rules._effects import count_turn, forget_news, spare_new_effects
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight, per_fight
from firmware_host.rules._names import revealed
from firmware_host.rules._order import (
    followers,
    in_party_order,
    last_calls,
    short_of_cards,
    to_come,
    turns_left,
)
from firmware_host.rules._rounds import end_round
from firmware_host.rules._settling import settle
from firmware_host.rules._turn_places import with_places
from firmware_host.wording import refusals

Turns = Mapping[str, int]
"""By id, which of their places."""


@dataclass(frozen=True)
class Lineup:
    """Who is up, or would be at a press of Next, and who follows; by id, with the place in hand."""

    up: Mapping[str, TurnPlace | None]
    next: Mapping[str, TurnPlace | None]
    next_round: bool = False
    """Those who follow open the next round."""


def next_turn(fight: Fight) -> Fight:
    """Starts the first turn, or ends the current slot's. After the last, the round ends."""
    if not fight.shown:
        raise _no_order_yet(fight)
    fight = carry_on(finish(forget_news(fight), fight.now_ids))
    if fight.acting:
        return fight
    fight = end_round(fight)
    return carry_on(fight) if fight.system.dealt_once and fight.shown else fight


def end_turn(fight: Fight, name: str) -> Fight:
    """Ends one combatant's turn, and leaves the rest of a shared slot acting."""
    who = fight.named(name)
    check_end_turn(fight, who)
    return carry_on(finish(as_played(forget_news(fight)), (who.id,)))


def leave_turn(fight: Fight, ids: Collection[str], *, over: bool = False) -> Fight:
    """Takes these out of the turn in progress. If it was theirs alone, the next one begins."""
    leaving = [each for each in ids if fight.is_acting(each)]
    if not leaving:
        return settle(fight)
    fight = settle(finish(fight, leaving) if over else not_acting(fight, leaving))
    if not fight.acting and not any(to_come(fight)):
        # The last to act, having just held, is not called again in the same breath.
        waiting = [call for call in last_calls(fight).items() if call[0] not in ids]
        return begin(fight, dict(waiting[:1])) if waiting else fight
    return carry_on(fight)


def carry_on(fight: Fight) -> Fight:
    """Begins the next turn of this round, unless one is in progress or none is left."""
    if second_turns := _second_turns_due(fight):
        return begin(fight, second_turns)
    if fight.acting:
        return settle(fight)
    # Not even a hidden foe gets in ahead of actions that were shown before the first turn.
    is_bound = not fight.started and any(w.turn.lock and w.turn.lock.shown for w in fight.visible)
    turns, reached = _shown_first(fight) if is_bound else _coming(fight)
    return begin(replace(fight, reached=reached), turns) if turns else settle(fight)


def begin(fight: Fight, turns: Turns) -> Fight:
    turns = _with_followers(fight, turns)
    for each, index in turns.items():
        who = taking(fight.named(each), index)
        deal = replace(who.deal, settled=True, new_ace=False)
        fight = revealed(fight, replace(who, deal=deal))
    return push(count_turn(fight, turns, "start"), tuple(turns))


def taking(who: Combatant, index: int) -> Combatant:
    """With that turn begun, next in their list, and no longer too late; nor is its second turn.

    A hold ends when the turn that it put off begins.
    """
    turn, places = who.turn, list(who.deal.places)
    place = replace(places.pop(index), late=False, held=False)
    more_carried = any(each.is_carried for each in places[turn.taken :])
    holding = turn.holding and (index != turn.taken or more_carried)
    places.insert(turn.taken, place)
    on_time = (replace(p, late=False) if p.second and p.key == place.key else p for p in places)
    turn = replace(turn, begun=True, holding=holding, early=False)
    return replace(with_places(who, tuple(on_time)), turn=turn, tentative=False)


def push(fight: Fight, ids: tuple[str, ...]) -> Fight:
    if not fight.started:
        fight = with_choices_closed(fight)
    return settle(replace(fight, acting=(*fight.acting, ids), started=True, under_way=True))


def with_choices_closed(fight: Fight) -> Fight:
    """As the first turn closes them. A newcomer's stay open until their own."""
    combatants = (
        replace(who, deal=replace(who.deal, settled=True)) if who.deal.cards else who
        for who in fight.combatants
    )
    return replace(fight, combatants=tuple(combatants))


def finish(fight: Fight, ids: Collection[str]) -> Fight:
    for who in map(fight.named, ids):
        turn = who.turn
        if turn.free:
            fight = fight.with_turn(fight.named(who.id), replace(turn, free=False, played=None))
        else:
            ended = replace(turn, taken=turn.taken + 1, has_held=turn.holding)
            fight = count_turn(fight.with_turn(fight.named(who.id), ended), {who.id}, "end")
    return not_acting(fight, ids)


def not_acting(fight: Fight, ids: Collection[str]) -> Fight:
    turns = (tuple(each for each in turn if each not in ids) for turn in fight.acting)
    return replace(fight, acting=tuple(filter(None, turns)))


@per_fight
def who_is_up(fight: Fight) -> tuple[str, ...]:
    """The ids of those acting; or, while nobody is, of those whom the table is shown as first."""
    return fight.now_ids or (tuple(_shown_first(fight)[0]) if fight.shown else ())


@per_fight
def lineup(fight: Fight) -> Lineup:
    """Found by pressing Next on a copy, so that what is promised is what will happen."""
    if fight.shown and not fight.acting:
        fight = carry_on(fight)
    if not (fight.shown and fight.acting):
        return Lineup({}, {})
    after = next_turn(fight)
    return Lineup(in_hand(fight), in_hand(after), bool(after.acting) and after.round > fight.round)


def in_hand(fight: Fight) -> dict[str, TurnPlace | None]:
    return {each: place_in_hand(fight, fight.named(each)) for each in fight.now_ids}


def place_in_hand(fight: Fight, who: Combatant) -> TurnPlace | None:
    """The place whose turn they are taking."""
    places = who.deal.places[who.turn.taken : fight.turns_begun(who)]
    return places[0] if places else None


def as_shown(fight: Fight) -> Fight:
    """The table took the first slot that it was shown. A hidden foe ahead of it acts next."""
    turns, reached = ({}, None) if fight.acting else _shown_first(fight)
    return begin(replace(fight, reached=reached), turns) if turns else fight


def as_played(fight: Fight) -> Fight:
    """And it has been playing that turn, with no Start, for as long as it was shown."""
    return as_shown(fight if fight.started else spare_new_effects(fight, who_is_up(fight)))


def check_order_is_up(fight: Fight) -> None:
    if not fight.shown:
        raise RuleError(refusals.no_order())


def check_end_turn(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if who.id not in who_is_up(fight):
        raise RuleError(refusals.not_their_turn(name=who.name))


def _no_order_yet(fight: Fight) -> RuleError:
    short = [who for who in short_of_cards(fight) if not who.hidden]
    if not short:
        return RuleError(refusals.nobody_yet())
    why = fight.hand(short[0]).why.sentence
    return RuleError(refusals.deal_incomplete(why=why, others=len(short) - 1))


def _coming(fight: Fight) -> tuple[Turns, SortKey | None]:
    """The turns that come next, and how far down the order the round has then come."""
    for slot in to_come(fight):
        reached = max(slot.place, fight.reached or slot.place)
        return dict(zip(slot.ids, slot.turns, strict=True)), reached
    return dict(list(last_calls(fight).items())[:1]), fight.reached


def _shown_first(fight: Fight) -> tuple[Turns, SortKey | None]:
    if len(fight.visible) < len(fight.combatants):
        fight = replace(fight, combatants=fight.visible)
    turns, reached = _coming(fight)
    return _with_followers(fight, turns), reached


def _with_followers(fight: Fight, turns: Turns) -> Turns:
    """Those who act with someone go with the first turn that they take, wherever that is."""
    joining = {
        each.id: 0
        for leader in turns
        for each in followers(fight, fight.named(leader))
        if each.deal.places and not (each.turn.taken or fight.is_acting(each.id))
    }
    if not joining:
        return turns
    everyone = {**joining, **turns}
    return {who.id: everyone[who.id] for _, who in in_party_order(fight) if who.id in everyone}


def _second_turns_due(fight: Fight) -> Turns:
    """A Joker's second turn follows the first at once, wherever that was taken."""
    acting = [place_in_hand(fight, fight.named(each)) for ids in fight.acting for each in ids]
    unfinished = {place.key for place in acting if place}
    due: dict[SortKey | None, dict[str, int]] = {}
    for who in fight.combatants:
        turn = who.turn
        if turn.taken and turns_left(who) and not (turn.holding or turn.early):
            place = who.deal.places[turn.taken]
            is_free = not fight.is_acting(who.id) and place.key not in unfinished
            if place.second and not place.moved and is_free:
                due.setdefault(place.key, {})[who.id] = turn.taken
    turns = next(iter(due.values()), {})
    return turns if fight.system.ties == "together" else dict(list(turns.items())[:1])
