"""Changing places: a swap or a move from the phone, and cards exchanged on the table."""

from dataclasses import replace

from firmware_host.rules._cards import Card, is_ace
from firmware_host.rules._combatant import Combatant, SortKey
from firmware_host.rules._dealing import check_own_place, own_card
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight, Trade
from firmware_host.rules._order import followers, in_party_order, slots_of
from firmware_host.rules._settling import settle
from firmware_host.rules._sort_keys import MOVED_TO_THE_END
from firmware_host.rules._turn_places import has_passed, with_place
from firmware_host.rules._turns import begin, carry_on, check_order_is_up, in_hand, not_acting
from firmware_host.wording import refusals

Spot = tuple[str, int]
"""An id, and which of their places."""


def swap(
    fight: Fight,
    name: str,
    other: str,
    *,
    card: str | None = None,
    other_card: str | None = None,
    with_cards: bool = False,
) -> Fight:
    """Exchanges two places until the next deal. One who is acting and goes later gives way.

    `card` and `other_card` say which turn of several; by default the present or the next one.
    `with_cards`, the two cards change hands as well, unless that would show a hidden foe's.
    """
    one, two = _two_spots(fight, name, other, card, other_card)
    noted, is_repeat = _noted(fight, one, two, with_cards=False)
    with_cards = with_cards and all(_may_show_card(fight, spot) for spot in (one, two))
    with_cards = (
        with_cards and len({fight.deck_name(fight.named(each)) for each in (name, other)}) == 1
    )
    if is_repeat and not with_cards:
        return noted
    for waiter, taker in ((one, two), (two, one)):
        has_waited = fight.named(taker[0]).deal.places[taker[1]].waited
        if fight.system.waits_once and has_waited and _gives_way(fight, waiter, _key(fight, taker)):
            raise RuleError(refusals.already_waited(name=fight.named(taker[0]).name))
    if with_cards:
        return exchange(replace(fight, trades=()), name, other, card=card, other_card=other_card)
    return _rearranged(noted, {one: _key(fight, two), two: _key(fight, one)})


def exchange(
    fight: Fight, name: str, other: str, *, card: str | None = None, other_card: str | None = None
) -> Fight:
    """Two real cards changed hands. The places follow, unless a swap had already seen to that."""
    one, two = _two_spots(fight, name, other, card, other_card)
    givers = [fight.named(name), fight.named(other)]
    cards = [_card_at(who, spot) for who, spot in zip(givers, (one, two), strict=True)]
    if fight.deck_name(givers[0]) != fight.deck_name(givers[1]):
        raise RuleError(refusals.nothing_to_exchange(name=givers[0].name))
    for who, coming, going in zip(givers, cards[::-1], cards, strict=True):
        if coming in (*who.deal.cards, *who.cards_out) and fight.system.copies(coming) > 1:
            raise RuleError(refusals.already_held(name=who.name, card=coming))
        if who.sleeve and who.sleeve.card == going:
            raise RuleError(refusals.nothing_to_exchange(name=who.name))
    fight, is_repeat = _noted(fight, one, two, with_cards=True)
    fight = fight.updated(_holding(givers[0], one[1], cards[1], givers[1]))
    fight = fight.updated(_holding(givers[1], two[1], cards[0], givers[0]))
    keys = (_key(fight, one), _key(fight, two))
    return _rearranged(fight, dict(zip((one, two), keys if is_repeat else keys[::-1], strict=True)))


def move(fight: Fight, name: str, *, before: str | None, card: str | None = None) -> Fight:
    """Moves someone to just before another, or with None to the end, until the next deal."""
    who = fight.named(name)
    spot = spot_of(fight, who, card)
    if before and fight.named(before) is who:
        raise RuleError(refusals.choose_another(name=who.name))
    target = MOVED_TO_THE_END
    if before:
        other = fight.named(before)
        target = _key(fight, spot_of(fight, fight.find(other.deal.follows) or other))
    *rank, nudge = target
    keys = [slot.place for slot in slots_of(fight)]
    ahead = [key[-1] for key in keys if key[:-1] == target[:-1] and key < target]
    return _rearranged(fight, {spot: (*rank, (max(ahead, default=nudge - 2) + nudge) / 2)})


def spot_of(fight: Fight, who: Combatant, card: str | None = None) -> Spot:
    """That card's place; or the one that they are taking, else their next, else their last."""
    check_order_is_up(fight)
    check_own_place(fight, who)
    card = own_card(who, card) if card else None
    places = who.deal.places if who.has_turns else ()
    fitting = [i for i, place in enumerate(places) if place.key and card in (None, place.card)]
    if not fitting:
        raise RuleError(refusals.no_place(name=who.name))
    spent = [index for index in fitting if not places[index].second] or fitting
    return who.id, next((index for index in fitting if index >= who.turn.taken), spent[-1])


def _two_spots(
    fight: Fight, name: str, other: str, card: str | None, other_card: str | None
) -> tuple[Spot, Spot]:
    one, two = fight.named(name), fight.named(other)
    if one is two:
        raise RuleError(refusals.choose_another(name=one.name))
    return spot_of(fight, one, card), spot_of(fight, two, other_card)


def _key(fight: Fight, spot: Spot) -> SortKey:
    return fight.named(spot[0]).deal.places[spot[1]].key or ()


def _may_show_card(fight: Fight, spot: Spot) -> bool:
    who = fight.named(spot[0])
    place = who.deal.places[spot[1]]
    return not (who.hidden or place.second) and place.card in who.deal.held


def _card_at(who: Combatant, spot: Spot) -> Card:
    place = who.deal.places[spot[1]]
    if place.card is None or place.second or place.card not in who.deal.held:
        raise RuleError(refusals.nothing_to_exchange(name=who.name))
    return place.card


def _holding(who: Combatant, index: int, card: Card, giver: Combatant) -> Combatant:
    """With `card` in place of the one that gave them that turn."""
    deal, old = who.deal, who.deal.places[index]
    exchanged = {**deal.exchanged, deal.as_dealt(old.card or card): card}
    drawn = [each for each in deal.drawn if each != old.card] + [card] * (card in giver.deal.drawn)
    deal = replace(
        deal,
        exchanged={dealt: now for dealt, now in exchanged.items() if dealt != now},
        drawn=tuple(drawn),
        ace_high=giver.deal.ace_high if is_ace(card) else deal.ace_high,
        settled=True,
    )
    return with_place(replace(who, deal=deal), index, replace(old, card=card))


def _noted(fight: Fight, one: Spot, two: Spot, *, with_cards: bool) -> tuple[Fight, bool]:
    """Remembers a trade, and tells whether it only repeats one made by the other means."""
    pair = tuple(sorted((one[0], two[0])))
    earlier = [trade for trade in fight.trades if trade.pair == pair]
    others = tuple(trade for trade in fight.trades if trade not in earlier)
    if earlier:
        return replace(fight, trades=others), earlier[0].with_cards != with_cards
    return replace(fight, trades=(*others, Trade(pair, with_cards))), False


def _gives_way(fight: Fight, spot: Spot, key: SortKey) -> bool:
    who = fight.named(spot[0])
    is_in_progress = who.turn.taken == spot[1] < fight.turns_begun(who)
    return is_in_progress and key > _key(fight, spot) and not has_passed(fight.reached, key)


def _rearranged(fight: Fight, keys: dict[Spot, SortKey]) -> Fight:
    shared = {place.key for place in in_hand(fight).values() if place}
    leaving = {spot[0] for spot, key in keys.items() if _gives_way(fight, spot, key)}
    joining = {}
    for (id_, index), key in keys.items():
        who = fight.named(id_)
        place, turn = who.deal.places[index], who.turn
        is_next = index == turn.taken and not fight.is_acting(id_)
        if is_next and turn.holding and key != place.key and key >= (fight.reached or key):
            turn = replace(turn, holding=False, has_held=False)  # They have named their moment.
        if is_next and leaving and key in shared:
            joining[id_] = index
        place = replace(place, key=key, moved=True, waited=place.waited or id_ in leaving)
        fight = fight.updated(with_place(replace(who, turn=turn), index, place))
    if not leaving:
        return settle(fight)
    with_them = (who for each in leaving for who in followers(fight, fight.named(each)))
    leaving |= {who.id for who in with_them if not who.turn.free}
    some_stay = not leaving.issuperset(fight.now_ids)
    fight = not_acting(fight, leaving)
    if joining and some_stay and fight.system.ties == "together":
        fight = begin(fight, joining)
        *earlier, staying, joined = fight.acting
        ids = tuple(who.id for _, who in in_party_order(fight) if who.id in staying + joined)
        return replace(fight, acting=(*earlier, ids))
    return carry_on(settle(fight))
