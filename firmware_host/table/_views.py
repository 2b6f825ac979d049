"""Gathers what the table knows into the two views."""

from collections.abc import Iterator
from dataclasses import dataclass

from firmware_host import mat, view
from firmware_host.table._decks import cards_of
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._state import DeckState, GmState, LessonState, SetUp
from vision.calibration import WHOLE

LOG_LENGTH = 50


@dataclass(frozen=True)
class ServiceStatus:
    """What the service knows of the network and the devices."""

    address: str = ""
    warnings: tuple[str, ...] = ()
    has_camera: bool = True
    has_buzzer: bool = False
    muted: bool = False
    """From the settings file. It applies until the GM sets it."""


def status_of(
    dispatcher: Dispatcher, service: ServiceStatus, unsaved: str | None, unrecorded: str | None
) -> view.Status:
    zones = dispatcher.preferences.options.zones
    report = mat.report(dispatcher.memory, dispatcher.undo_stack.fight)
    warnings = (
        unsaved,
        *dispatcher.notices,
        *service.warnings,
        dispatcher.decks.trouble,
        unrecorded,
    )
    return view.Status(
        mat=dispatcher.observation.reading.state if dispatcher.observation else "no camera",
        dealing=report.dealing,
        face_down=report.face_down,
        doubts=report.doubts,
        notes=report.notes,
        zones=(zones.columns, zones.rows),
        address=service.address,
        paused=dispatcher.preferences.paused,
        warnings=tuple(filter(None, (*warnings, *_zoneless(dispatcher)))),
        saving=unsaved is None,
        resumed=dispatcher.resumed,
    )


def gm_state(dispatcher: Dispatcher, service: ServiceStatus, status: view.Status) -> GmState:
    history = dispatcher.undo_stack.history
    return {
        **view.gm(dispatcher.undo_stack.fight, status),
        "revision": dispatcher.undo_stack.revision,
        "undo": history.what_undo_takes_back(),
        "redo": history.what_redo_repeats(),
        "log": history.log(LOG_LENGTH),
        "setup": _set_up(dispatcher, service),
    }


def _set_up(dispatcher: Dispatcher, service: ServiceStatus) -> SetUp:
    preferences, decks = dispatcher.preferences, dispatcher.decks
    reading = dispatcher.observation.reading if dispatcher.observation else None
    suit = decks.proposal.suit if decks.proposal else None
    return SetUp(
        has_camera=service.has_camera,
        paused=preferences.paused,
        has_buzzer=service.has_buzzer,
        muted=service.muted if preferences.muted is None else preferences.muted,
        zones=preferences.zones,
        corners=preferences.corners,
        calibration=reading.framing if reading else "picture",
        outline=reading.outline if reading else WHOLE,
        gestures={"quarter_turn": preferences.quarter_turn, "face_down": preferences.face_down},
        parties=dispatcher.library.parties.names(),
        groups=dispatcher.library.groups.names(),
        decks=decks.names(),
        deck=DeckState(
            name=decks.name, taught=decks.suits_taught(), corrections=decks.deck.corrections
        ),
        lesson=LessonState(suit=suit, cards=list(cards_of(suit))) if suit else None,
        dismissible=list(dispatcher.notices),
    )


def _zoneless(dispatcher: Dispatcher) -> Iterator[str]:
    fight, count = dispatcher.undo_stack.fight, dispatcher.preferences.options.zones.count
    beyond = [who.name for who in fight.combatants if (who.zone or 0) > count]
    if beyond and dispatcher.observation and not fight.system.rolled:
        yield (
            f"The mat has only {count} zones, so the camera cannot see cards for "
            f"{', '.join(beyond)}. Give them another zone, or the mat more."
        )
