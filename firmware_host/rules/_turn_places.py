"""Each combatant's places, kept in step with their hand through any correction.

A combatant's places are listed with the turns taken first, so a count says which those are. A
corrected card takes over its predecessor's position in the list, and so is no new turn.
"""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant, SortKey, TurnPlace
from firmware_host.rules._hands import Hand


def has_passed(reached: SortKey | None, key: SortKey | None) -> bool:
    return key is not None and reached is not None and key <= reached


def with_places(who: Combatant, places: tuple[TurnPlace, ...]) -> Combatant:
    return replace(who, deal=replace(who.deal, places=places))


def with_place(who: Combatant, index: int, place: TurnPlace) -> Combatant:
    places = who.deal.places
    return with_places(who, (*places[:index], place, *places[index + 1 :]))


def arriving_again(who: Combatant) -> Combatant:
    """A late arrival's place is judged afresh, as if they had only now been dealt."""
    if not who.turn.arrived or who.turn.begun:
        return who
    return replace(with_places(who, ()), turn=replace(who.turn, newcomer=True))


def placed(
    who: Combatant, hand: Hand, begun: int, reached: SortKey | None, *, started: bool
) -> Combatant:
    deal, turn = who.deal, who.turn
    if who.condition == "out" or _is_in_step(who, hand):
        return who
    if not hand.owed or (deal.places and (started or deal.redraws)):
        places = _matched(deal.places, hand, begun, skipped=deal.skipped)
    else:
        places = [p for p in hand.places if p.key is None and not (p.second or turn.newcomer)]
    arriving = not deal.place and (turn.newcomer or deal.skipped) and not turn.begun
    places = [_judged(reached, place, arriving) for place in _second_turn_placed(places)]
    if not turn.holding:
        places = [replace(place, held=False) if place.held else place for place in places]
    places[begun:] = sorted(places[begun:], key=_coming_order)
    skipped = deal.skipped and bool(hand.owed)
    newcomer = turn.newcomer and bool(hand.owed or not started)
    arrived = turn.arrived or (arriving and started)
    now = (tuple(places), skipped, newcomer, arrived)
    if now == (deal.places, deal.skipped, turn.newcomer, turn.arrived):
        return who
    return replace(
        who,
        deal=replace(deal, places=tuple(places), skipped=skipped),
        turn=replace(turn, newcomer=newcomer, arrived=arrived),
    )


def _is_in_step(who: Combatant, hand: Hand) -> bool:
    """The usual case: one turn, just where its card puts it."""
    is_plain = len(hand.places) == 1 and hand.places[0].key is not None and not hand.owed
    return (
        is_plain and who.deal.places == hand.places and not (who.turn.newcomer or who.deal.skipped)
    )


def _matched(
    old: tuple[TurnPlace, ...], hand: Hand, begun: int, *, skipped: bool
) -> list[TurnPlace]:
    """The hand's places, each in the position of the old one that it continues."""
    fresh = list(hand.places)
    heirs: dict[int, TurnPlace] = {}
    for by_card in (True, False):
        for index, place in enumerate(old):
            alike = [p for p in fresh if p.second == place.second]
            alike = [p for p in alike if p.card == place.card or not by_card]
            if alike and index not in heirs:
                heirs[index] = alike[0]
                fresh.remove(alike[0])
    places = []
    for index, place in enumerate(old):
        if heir := heirs.get(index):
            moved = place.moved and (heir.key is not None or heir.second)
            key = place.key if moved else heir.key
            places.append(replace(place, key=key, card=heir.card, moved=moved))
        elif place.second:
            continue
        elif index < begun and (hand.owed or hand.as_dealt):
            places.append(place)  # Or the next card's turn would count as the one taken.
        elif hand.owed and not skipped:
            places.append(place)  # A correction must not cost a turn while its card is awaited.
    return places + fresh


def _second_turn_placed(places: list[TurnPlace]) -> list[TurnPlace]:
    """It follows their first turn, and without one there is none."""
    first = min((place.key for place in places if place.key and not place.second), default=None)
    return [
        replace(place, key=first) if place.second and not place.moved else place
        for place in places
        if first or not place.second
    ]


def _judged(reached: SortKey | None, place: TurnPlace, arriving: bool) -> TurnPlace:
    late = (arriving or place.late) and has_passed(reached, place.key)
    return place if late == place.late else replace(place, late=late)


def _coming_order(place: TurnPlace) -> tuple[bool, bool, bool, SortKey, bool]:
    return not place.held, place.late, place.key is None, place.key or (), place.second
