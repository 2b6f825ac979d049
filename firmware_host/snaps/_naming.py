"""Whose each hand of a photo is: by the markers, by where people sit, or in zone order.

A hand that none of them settles is left for the GM, with the people whose it may be.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from firmware_host.rules import Combatant, Fight
from firmware_host.snaps._draft import Draft, DraftHand
from firmware_host.snaps._piles import are_in_rows, are_together, rows_of
from firmware_host.snaps._seating import ELSEWHERE, Lying, Seat, Sitter, match_seats
from vision.calibration import Motion

SURE = 0.99
DUE_A_HAND, MAY_LEAVE_A_CARD, OUT = 6.0, 1.0, 0.1
"""The odds that someone has a hand in a photo."""
OPEN_HAND = 5
"""The usual most, where a hand is whatever was dealt."""
CLEARLY_CLOSER = 0.75
"""Cards side by side are one hand only if this much nearer to each other than any others are."""


@dataclass(frozen=True)
class Seats:
    by_id: Mapping[str, Seat]
    shown: Motion | None = None
    """From the photo to these, if the tabletop shows it."""

    def __contains__(self, who: Combatant) -> bool:
        return who.id in self.by_id


class Named(NamedTuple):
    hand: DraftHand
    candidates: Sequence[Combatant] = ()
    """Whose it may be, likeliest first, if the GM has to say."""


def name_hands(draft: Draft, fight: Fight, seats: Seats) -> list[Named]:
    """In zone order. A hand with no name and no candidates is a newcomer's."""
    names = {who.id: who.name for who in fight.visible}
    hands = [_with_name(hand, names.get(hand.name or "", hand.name)) for hand in draft.hands]
    skipped = {names.get(each, each) for each in draft.skipped}
    people = sorted(
        (who for who in fight.visible if who.name not in skipped and _may_have_a_hand(who)),
        key=lambda who: (not who.zone, who.zone),
    )
    if any(hand.zone for hand in hands):
        return _by_markers(hands, people)
    hands = _without_clutter(hands, people, fight, seats)
    named, share = _in_zone_order(hands, people, fight)
    in_rows = are_in_rows([each.hand.position for each in named])
    if any(who in seats for who in people):
        seated = _by_seats(hands, people, fight, seats)
        if not (share >= 1 and in_rows and any(each.candidates for each in seated)):
            return seated
    elif share < (1 / 2 if in_rows else 1):  # Nothing says who has gone without.
        joined = [each.hand for each in _joined(hands, people, fight)]
        return _by_seats(joined, people, fight, Seats({}))
    return named


def _may_have_a_hand(who: Combatant) -> bool:
    return who.needs_cards and not who.absent and bool(who.zone or who.is_dealt_in)


def _with_name(hand: DraftHand, name: str | None) -> DraftHand:
    return hand.model_copy(update={"name": name})


def _without_a_hand(people: list[Combatant], hands: Sequence[DraftHand]) -> list[Combatant]:
    given = {hand.name for hand in hands}
    return [who for who in people if who.name not in given]


def _in_order(named: list[Named]) -> list[Named]:
    return [named[at] for row in rows_of([each.hand.position for each in named]) for at in row]


def _without_clutter(
    hands: list[DraftHand], people: list[Combatant], fight: Fight, seats: Seats
) -> list[DraftHand]:
    """Round a table, a "?" that lies at nobody's seat and that nobody lacks is no card."""
    faint = [hand for hand in hands if hand.is_faint]
    plain = [hand for hand in hands if hand.cards and not hand.is_faint]
    takers = [who for who in people if who.zone and who.is_dealt_in]
    if not (faint and takers) or are_in_rows([hand.position for hand in plain]):
        return hands
    if all(who in seats for who in takers):
        chances = _chances(hands, people, fight, seats)
        clutter = [hand for hand in faint if chances.get(hand, [0])[ELSEWHERE] > 1 / 2]
    else:
        clutter = faint if len(plain) >= len(takers) else []
    return [hand for hand in hands if hand not in clutter]


def _chances(
    hands: list[DraftHand], people: list[Combatant], fight: Fight, seats: Seats
) -> dict[DraftHand, list[float]]:
    """For each hand with a position, that it is at each seat that is known, or at none."""
    seated = [who for who in people if who in seats]
    index = {who.name: at for at, who in enumerate(seated)}
    placed = [hand for hand in hands if hand.at and (not hand.name or hand.name in index)]
    lying = [
        Lying(
            Seat.of(hand.position, hand.facing),
            0 if hand.is_faint else len(hand.cards),
            index.get(hand.name or ""),
            not hand.is_apart,
        )
        for hand in placed
    ]
    sitters = [Sitter(seats.by_id[who.id], _odds(who), _most_cards(fight, who)) for who in seated]
    unseated = [_odds(who) for who in _without_a_hand(people, hands) if who not in seats]
    chances = match_seats(lying, sitters, unseated, seats.shown)
    return dict(zip(placed, chances.tolist(), strict=True))


def _by_markers(hands: list[DraftHand], people: list[Combatant]) -> list[Named]:
    free = _without_a_hand(people, hands)
    holders = {who.zone: who.name for who in free if who.zone}
    hands = [_with_name(hand, hand.name or holders.get(hand.zone or 0)) for hand in hands]
    return _left_over(hands, [who for who in free if not who.zone], [])


def _by_seats(
    hands: list[DraftHand], people: list[Combatant], fight: Fight, seats: Seats
) -> list[Named]:
    seated = [who.name for who in people if who in seats]
    owned = {hand.name: hand for hand in hands if hand.name}
    strays = [hand for hand in hands if not (hand.name or hand.at)]
    doubts: list[tuple[DraftHand, list[float]]] = []
    for hand, chance in _chances(hands, people, fight, seats).items():
        if hand.name:
            continue
        if (best := max(chance[:ELSEWHERE], default=0)) >= (1 / 2 if hand.is_faint else SURE):
            name = seated[chance.index(best)]
            owned[name] = owned[name].joined(hand) if name in owned else _with_name(hand, name)
        elif hand.cards and chance[ELSEWHERE] >= SURE:
            strays.append(hand)
        elif hand.cards:
            doubts.append((hand, chance))

    free = _without_a_hand(people, [*owned.values()])
    asked = [
        Named(hand, _likeliest(free, dict(zip(seated, chance, strict=False))) or people)
        for hand, chance in doubts
    ]
    takers = [who for who in free if who.is_dealt_in]
    unseated = [who for who in takers if who not in seats and not doubts]
    others = [who for who in takers if who not in unseated and (who.zone or doubts)]
    return _in_order([*_left_over([*owned.values(), *strays], unseated, others), *asked])


def _likeliest(people: list[Combatant], chances: Mapping[str, float]) -> list[Combatant]:
    return sorted(people, key=lambda who: -chances.get(who.name, 1 - sum(chances.values())))


def _left_over(
    hands: list[DraftHand], unseated: list[Combatant], missing: list[Combatant]
) -> list[Named]:
    """The hands at nobody's seat are for those who have none, if that leaves no choice."""
    loose = [hand for hand in hands if not hand.name]
    if len(loose) != len(unseated):  # Cardmat deals to those with no zone, unless the GM does.
        unseated = [who for who in unseated if who.zone or who.side == "foe"]
    side_by_side = are_together([hand.position for hand in loose])
    if len(loose) == len(unseated) and side_by_side and not missing:
        names = (who.name for who in unseated)
        return [Named(_with_name(hand, hand.name or next(names))) for hand in hands]
    return [Named(hand, () if hand.name else unseated + missing) for hand in hands]


def _odds(who: Combatant) -> float:
    if who.condition == "out":
        return OUT
    return DUE_A_HAND if who.zone and who.is_dealt_in and not who.deal.kept else MAY_LEAVE_A_CARD


def _most_cards(fight: Fight, who: Combatant) -> int:
    hand = fight.hand(who)
    return OPEN_HAND if hand.as_dealt else hand.due


def _in_zone_order(
    hands: list[DraftHand], people: list[Combatant], fight: Fight
) -> tuple[list[Named], float]:
    """And the share of people who have one: too many make newcomers, but too few are a guess."""
    named = _joined(hands, people, fight)
    loose = sum(not each.hand.name for each in named)
    expected = _expected(_without_a_hand(people, hands), loose)
    names = (who.name for who in expected)
    named = [Named(_with_name(hand, hand.name or next(names, None))) for hand, _ in named]
    return named, loose / len(expected) if expected else 1


def _joined(hands: list[DraftHand], people: list[Combatant], fight: Fight) -> list[Named]:
    """The piles as hands, going by how many there should be."""
    due = [_most_cards(fight, who) for who in people if who.zone and who.is_dealt_in]
    faces = _side_by_side([hand for hand in hands if hand.cards], due)
    backs = [hand for hand in hands if not hand.cards]
    return _in_order([Named(hand) for hand in _with_face_down(faces, backs, len(due))])


def _side_by_side(hands: list[DraftHand], due: list[int]) -> list[DraftHand]:
    """Joins the nearest piles, when some are due several cards and have not fanned them."""
    is_mended = any(hand.name or hand.is_apart or not hand.at for hand in hands)
    if is_mended or sum(len(hand.cards) for hand in hands) > sum(due):
        return hands
    joined, widest = list(hands), 0.0
    while len(joined) > len(due):
        one, other = min(combinations(joined, 2), key=_distance)
        widest = _distance((one, other))
        joined[joined.index(one)] = one.joined(other)
        joined.remove(other)
    gaps = map(_distance, combinations(joined, 2))
    return joined if all(widest < CLEARLY_CLOSER * gap for gap in gaps) else hands


def _distance(pair: tuple[DraftHand, DraftHand]) -> float:
    return abs(pair[0].position - pair[1].position)


def _with_face_down(faces: list[DraftHand], backs: list[DraftHand], takers: int) -> list[DraftHand]:
    """A hand that is still face down keeps its place in the row, or every later name would slip."""
    both = faces + backs
    rows = [[both[at] for at in row] for row in rows_of([hand.position for hand in both])]
    dealt = [hand for row in rows if any(each.cards for each in row) for hand in row]
    if len(faces) < len(dealt) == takers:
        return dealt
    return faces + [hand for hand in backs if hand.name]


def _expected(people: list[Combatant], hands: int) -> list[Combatant]:
    """Who may have these hands. The count tells who has left a card lying, or been given one."""
    zoned = [who for who in people if who.zone]
    takers = [who for who in zoned if who.is_dealt_in]
    with_foes = takers + [who for who in people if not who.zone and who.side == "foe"]
    choices = (
        takers,
        with_foes,
        [who for who in people if who.is_dealt_in],
        [who for who in zoned if who.condition != "out"],
        zoned,
        [who for who in takers if not who.deal.kept],
    )
    return next((each for each in choices if len(each) == hands), None) or (
        with_foes if hands > len(with_foes) else takers
    )
