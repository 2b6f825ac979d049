"""Each combatant's places, kept in step with their hand through any correction.

A combatant's places are listed with the turns taken first, so a count says which those are. A
corrected card takes over its predecessor's position in the list, and so is no new turn.
"""

from dataclasses import replace

from firmware_host.rules._fight import Combatant, Fight, Place, SortKey
from firmware_host.rules._hands import Hand


def turns_begun(fight: Fight, who: Combatant) -> int:
    return who.turn.taken + (fight.is_acting(who.name) and not who.turn.free)


def has_passed(fight: Fight, key: SortKey | None) -> bool:
    return key is not None and fight.reached is not None and key <= fight.reached


def with_places(who: Combatant, places: tuple[Place, ...]) -> Combatant:
    return replace(who, deal=replace(who.deal, places=places))


def with_place(who: Combatant, index: int, place: Place) -> Combatant:
    places = who.deal.places
    return with_places(who, (*places[:index], place, *places[index + 1 :]))


def arriving_again(who: Combatant) -> Combatant:
    """A late arrival's place is judged afresh, as if they had only now been dealt."""
    if not who.turn.arrived or who.turn.begun:
        return who
    return replace(with_places(who, ()), turn=replace(who.turn, newcomer=True))


def placed(fight: Fight, who: Combatant, hand: Hand) -> Combatant:
    deal, turn = who.deal, who.turn
    if who.condition == "out":
        return who
    begun = turns_begun(fight, who)
    if not hand.owed or (deal.places and (fight.started or deal.redraws)):
        places = _matched(deal.places, hand, begun)
    else:
        places = [p for p in hand.places if p.key is None and not (p.second or turn.newcomer)]
    arriving = not deal.place and (turn.newcomer or deal.skipped) and not turn.begun
    places = [_judged(fight, place, arriving) for place in _second_turn_placed(places)]
    places[begun:] = sorted(places[begun:], key=_coming_order)
    skipped = deal.skipped and bool(hand.owed)
    newcomer = turn.newcomer and bool(hand.owed or not fight.started)
    arrived = turn.arrived or (arriving and fight.started)
    now = (tuple(places), skipped, newcomer, arrived)
    if now == (deal.places, deal.skipped, turn.newcomer, turn.arrived):
        return who
    return replace(
        who,
        deal=replace(deal, places=tuple(places), skipped=skipped),
        turn=replace(turn, newcomer=newcomer, arrived=arrived),
    )


def _matched(old: tuple[Place, ...], hand: Hand, begun: int) -> list[Place]:
    """The hand's places, each in the position of the old one that it continues."""
    fresh = list(hand.places)
    heirs: dict[int, Place] = {}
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
            places.append(Place(key, heir.card, heir.second, moved, place.late, place.waited))
        elif hand.owed and not place.second and (place.key or index < begun):
            places.append(place)  # A correction must not cost a turn while its card is awaited.
    return places + fresh


def _second_turn_placed(places: list[Place]) -> list[Place]:
    """It follows their first turn, and without one there is none."""
    first = min((place.key for place in places if place.key and not place.second), default=None)
    return [
        replace(place, key=first) if place.second and not place.moved else place
        for place in places
        if first or not place.second
    ]


def _judged(fight: Fight, place: Place, arriving: bool) -> Place:
    late = (arriving or place.late) and has_passed(fight, place.key)
    return place if late == place.late else replace(place, late=late)


def _coming_order(place: Place) -> tuple[bool, bool, SortKey, bool]:
    return place.late, place.key is None, place.key or (), place.second
