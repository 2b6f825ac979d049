"""Gathers what the table knows into the two views."""

from collections.abc import Iterator
from dataclasses import dataclass

from firmware_host import mat, view
from firmware_host.table.host import Host
from firmware_host.table.school import cards_of
from firmware_host.table.state import DeckState, GmState, LessonState, SetUp
from vision.framing import WHOLE

LOG_LENGTH = 50


@dataclass(frozen=True)
class Surroundings:
    """What only the wiring knows."""

    address: str = ""
    warnings: tuple[str, ...] = ()
    has_camera: bool = True
    has_buzzer: bool = False
    muted: bool = False
    """The settings file's word, which stands until the GM gives theirs."""


def status_of(
    host: Host, around: Surroundings, unsaved: str | None, unrecorded: str | None
) -> view.Status:
    zones = host.preferences.options.zones
    report = mat.report(host.memory, host.ledger.fight)
    warnings = (unsaved, *host.notices, *around.warnings, host.school.trouble, unrecorded)
    return view.Status(
        mat=host.sight.reading.state if host.sight else "no camera",
        dealing=report.dealing,
        face_down=report.face_down,
        doubts=report.doubts,
        notes=report.notes,
        zones=(zones.columns, zones.rows),
        address=around.address,
        paused=host.preferences.paused,
        warnings=tuple(filter(None, (*warnings, *_zoneless(host)))),
        saving=unsaved is None,
        resumed=host.resumed,
    )


def gm_state(host: Host, around: Surroundings, status: view.Status) -> GmState:
    history = host.ledger.history
    return {
        **view.gm(host.ledger.fight, status),
        "revision": host.ledger.revision,
        "undo": history.what_undo_takes_back(),
        "redo": history.what_redo_repeats(),
        "log": history.log(LOG_LENGTH),
        "setup": _set_up(host, around),
    }


def _set_up(host: Host, around: Surroundings) -> SetUp:
    wishes, school = host.preferences, host.school
    reading = host.sight.reading if host.sight else None
    suit = school.proposal.suit if school.proposal else None
    return SetUp(
        has_camera=around.has_camera,
        paused=wishes.paused,
        has_buzzer=around.has_buzzer,
        muted=around.muted if wishes.muted is None else wishes.muted,
        zones=wishes.zones,
        corners=wishes.corners,
        calibration=reading.framing if reading else "picture",
        outline=reading.outline if reading else WHOLE,
        gestures={"quarter_turn": wishes.quarter_turn, "face_down": wishes.face_down},
        parties=host.library.parties.names(),
        groups=host.library.groups.names(),
        decks=school.names(),
        deck=DeckState(
            name=school.name, taught=school.suits_taught(), corrections=school.deck.corrections
        ),
        lesson=LessonState(suit=suit, cards=list(cards_of(suit))) if suit else None,
        dismissible=list(host.notices),
    )


def _zoneless(host: Host) -> Iterator[str]:
    fight, count = host.ledger.fight, host.preferences.options.zones.count
    beyond = [who.name for who in fight.combatants if (who.zone or 0) > count]
    if beyond and host.sight and not fight.system.rolled:
        yield (
            f"The mat has only {count} zones, so the camera cannot see cards for "
            f"{', '.join(beyond)}. Give them another zone, or the mat more."
        )
