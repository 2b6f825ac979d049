"""The mat's state machine: its phases, and all that moves it from one to the next.

A card means different things at different times. One that lands in Ana's zone is her hand, her
throwback, her own card put back, or the first of the next round; the phase says which.

    CLEAR   The last deal has been swept away, and the next has not begun.
    LAID    A deal lies on the mat, whole or in part. Every card that comes is for this deal.
    LIFTED  Before the first turn, most hands are off the mat while some lie untouched. People may
            be looking at their cards, or a sweep may have overlooked one. Throwbacks stay open.
    SWEPT   Most hands are off the mat. The order stays up until the cards say more.
    STALE   The GM began a round or a fight while the last deal lay there. Its cards are leftovers.

                          card dealt               picked up
               CLEAR ------------------> LAID ------------------> LIFTED
                ^ ^                     ^ ^  |  <----------------   |
          sweep | |        card dealt   | |  |   put back,          | sweep
               STALE -------------------' |  |   next deal          v
                  |                       |  '------ sweep -----> SWEPT
              fight won                   '-- put back, next deal --'
           (from any phase)

The GM comes first, in any phase. A round or fight begun by phone or button leads to STALE. One
that is undone leads to SWEPT, and from there to LAID as soon as its cards are seen to lie there.
So does a return to a fight that was parked, for which all other cards are leftovers.

LIFTED and SWEPT are the phases of doubt: the table waits in them for evidence, and never guesses.
The one hard question, whether new cards are a newcomer's or the next deal, is answered by
`_is_next_deal`; until it says yes, `open_zones` lets them join this deal only as late cards,
which the next deal takes over if it comes after all.

Whether the order is on show is no phase but a latch, `Memory.shown`: it outlasts a sweep.

This file only decides. `_rounds.py` gathers the `Evidence`, and does what each event entails.
"""

from collections.abc import Callable, Set, Sized
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

NEW_DEAL_ZONES = 2
"""After a sweep, new cards in this many of the swept zones are a new deal."""
PAUSE_SECONDS = 3.0
"""A dealer who stops for this long has finished."""
NEWCOMER_SECONDS = 5.0
"""Beside a party's first deal, a card in nobody's zone may be a misdeal until it has stayed."""


class Phase(StrEnum):
    CLEAR = "clear"
    LAID = "laid"
    LIFTED = "lifted"
    SWEPT = "swept"
    STALE = "stale"


class Event(Enum):
    CAME_BACK = auto()
    GM_MOVED_ON = auto()
    GM_WENT_BACK = auto()
    CARD_DEALT = auto()
    PICKED_UP = auto()
    SWEEP = auto()
    LEFTOVERS_SWEPT = auto()
    PUT_BACK = auto()
    NEXT_DEAL = auto()
    FIGHT_WON = auto()


@dataclass(frozen=True)
class Evidence:
    """All that the machine knows of one moment. The sets hold zones."""

    dealt: Set[int]
    """Dealt in this deal. A card that is meant to stay through the sweep does not count."""
    bare: Set[int]
    """Dealt, and now empty."""
    emptied: Set[int]
    """Dealt, and seen bare since the doubt began."""
    intact: Set[int]
    """Dealt, with a card of their own lying there."""
    refilled: Set[int]
    """Emptied, and given other cards since."""
    mixed_up: Set[int]
    """Dealt, and given a card that another was dealt."""
    renewed: Set[int]
    """Given a card that is new to this deal, even if the dealer's hand now hides it."""
    unexplained: Set[int]
    """Given a card that is new to this deal, and that no throwback explains."""
    throwbacks: Set[int]
    """Given a card that the hand has room for."""
    replaced: Set[int]
    """Given one, which was counted, since the doubt began."""
    late_faces: int
    """How many face-up cards have come to the dealt zones since the doubt began."""
    stale: Set[int]
    """Left with cards of an earlier deal."""
    stale_gone: Set[int]
    zones: Set[int]
    seated: Set[int]
    """The zones that are someone's."""
    fighting: Set[int]
    """The zones of those who are not out."""
    still_for: float
    deals_ahead: int
    """How many deals further on the fight is than the mat."""
    returning: bool
    """Another fight has had the table since the last look."""
    has_order: bool
    """An order is up, or was in an earlier round of this deal."""
    dealing: bool
    started: bool
    throwbacks_open: bool
    dealt_once: bool
    ten_cards: bool
    open_hands: bool
    """A hand is however many cards it is dealt."""
    welcomes_cards: bool
    """A card in nobody's zone makes a combatant at once."""
    beaten: bool
    """There are foes, and all are out."""
    just_beaten: bool


def most(part: Sized, whole: Sized) -> bool:
    return 2 * len(part) > len(whole)


def _is_swept(seen: Evidence) -> bool:
    # A lone card that is lifted before its turn is more likely being exchanged than swept.
    return most(seen.bare, seen.dealt) and (len(seen.dealt) > 1 or seen.started)


def _is_picked_up(seen: Evidence) -> bool:
    return most(seen.emptied, seen.dealt) and seen.emptied < seen.dealt and seen.throwbacks_open


def _is_reshuffled(seen: Evidence) -> bool:
    """Ten cards soon come round again. But if only two of several were lifted, they are a trade."""
    return seen.ten_cards and len(seen.emptied) >= min(len(seen.dealt), 3)


def _is_next_deal(seen: Evidence) -> bool:
    reshuffled = _is_reshuffled(seen)
    if not (seen.unexplained or (reshuffled and seen.mixed_up & seen.emptied)):
        return False
    # With so few cards or hands, a shuffle often gives someone the same card again.
    all_dealt_again = seen.emptied & (seen.intact | seen.refilled) == seen.dealt
    if all_dealt_again and (reshuffled or len(seen.dealt) <= NEW_DEAL_ZONES):
        return True
    if seen.dealt_once and seen.has_order:
        return most(seen.refilled, min(seen.dealt, seen.fighting, key=len))
    return max(len(seen.refilled), seen.late_faces * seen.throwbacks_open) >= NEW_DEAL_ZONES


def _is_put_back(seen: Evidence) -> bool:
    restored = seen.intact if _is_reshuffled(seen) else seen.intact | seen.mixed_up
    none_awaited = seen.dealt <= restored | seen.replaced
    return not seen.dealt or (most(restored, seen.dealt) and (none_awaited or _has_paused(seen)))


def _has_paused(seen: Evidence) -> bool:
    return seen.still_for >= PAUSE_SECONDS


def _are_leftovers_swept(seen: Evidence) -> bool:
    return most(seen.stale_gone, seen.stale)


Transition = tuple[Event, Callable[[Evidence], object], Phase]

FROM_ANY_PHASE: tuple[Transition, ...] = (
    (Event.CAME_BACK, lambda seen: seen.returning and seen.dealt, Phase.SWEPT),
    (Event.CAME_BACK, lambda seen: seen.returning, Phase.STALE),
    (Event.GM_MOVED_ON, lambda seen: seen.deals_ahead > 0, Phase.STALE),
    (Event.GM_WENT_BACK, lambda seen: seen.deals_ahead < 0, Phase.SWEPT),
)
TRANSITIONS: dict[Phase, tuple[Transition, ...]] = {
    Phase.CLEAR: (
        (Event.CARD_DEALT, lambda seen: seen.dealing, Phase.LAID),
        (Event.FIGHT_WON, lambda seen: seen.just_beaten, Phase.CLEAR),
        (Event.LEFTOVERS_SWEPT, _are_leftovers_swept, Phase.CLEAR),
    ),
    Phase.LAID: (
        (Event.FIGHT_WON, lambda seen: seen.beaten and _is_swept(seen), Phase.CLEAR),
        (Event.PICKED_UP, _is_picked_up, Phase.LIFTED),
        (Event.SWEEP, _is_swept, Phase.SWEPT),
    ),
    Phase.LIFTED: (
        (Event.FIGHT_WON, lambda seen: seen.just_beaten, Phase.CLEAR),
        (Event.NEXT_DEAL, _is_next_deal, Phase.LAID),
        (Event.SWEEP, lambda seen: _is_swept(seen) and not _is_picked_up(seen), Phase.SWEPT),
        (Event.PUT_BACK, lambda seen: _is_put_back(seen) or seen.started, Phase.LAID),
    ),
    Phase.SWEPT: (
        # Where cards are dealt once, a swept mat is how the whole fight is played.
        (Event.FIGHT_WON, lambda seen: seen.just_beaten and not seen.dealt_once, Phase.CLEAR),
        (Event.NEXT_DEAL, _is_next_deal, Phase.LAID),
        (Event.PUT_BACK, _is_put_back, Phase.LAID),
        (Event.LEFTOVERS_SWEPT, _are_leftovers_swept, Phase.SWEPT),
    ),
    Phase.STALE: (
        (Event.FIGHT_WON, lambda seen: seen.beaten and _are_leftovers_swept(seen), Phase.CLEAR),
        (Event.LEFTOVERS_SWEPT, _are_leftovers_swept, Phase.CLEAR),
        (Event.CARD_DEALT, lambda seen: seen.dealing, Phase.LAID),
    ),
}
"""For each phase, in order of precedence: an event, when it happens, and where it leads."""

IN_DOUBT = frozenset({Phase.LIFTED, Phase.SWEPT})


def transition(phase: Phase, seen: Evidence) -> tuple[Event, Phase] | None:
    for event, happens, following in (*FROM_ANY_PHASE, *TRANSITIONS[phase]):
        if happens(seen):
            return event, following
    return None


def open_zones(phase: Phase, seen: Evidence) -> Set[int]:
    """The zones whose new cards join this deal now."""
    stayed = seen.has_order and seen.still_for >= NEWCOMER_SECONDS
    zones = seen.zones if seen.welcomes_cards or stayed else seen.seated
    if phase not in IN_DOUBT:
        return zones
    # A card in a fresh zone is a newcomer's, unless the next deal follows it.
    newcomers = zones - seen.dealt if seen.has_order and _has_paused(seen) else set()
    return {*newcomers, *seen.throwbacks} if phase is Phase.LIFTED else newcomers
