"""Gathers what the table knows into the two views."""

from dataclasses import dataclass

from firmware_host import mat, view
from firmware_host.rules import Fight
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._seat_views import gm_phones
from firmware_host.table._state import DeckState, GmState, SetUp
from firmware_host.wording import Message, storage
from vision.calibration import WHOLE

LOG_LENGTH = 50


@dataclass(frozen=True)
class ServiceStatus:
    """What the service knows of the network and the devices."""

    address: str = ""
    warnings: tuple[Message, ...] = ()
    has_camera: bool = True
    has_buzzer: bool = False
    muted: bool = False
    """From the settings file. It applies until the GM sets it."""


def status_of(
    dispatcher: Dispatcher,
    service: ServiceStatus,
    unsaved: Message | None,
    unrecorded: Message | None,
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
        offers=report.offers,
        zones=(zones.columns, zones.rows),
        address=service.address,
        paused=dispatcher.preferences.paused,
        warnings=tuple(filter(None, warnings)),
        saving=unsaved is None,
        resumed=dispatcher.resumed,
    )


def fault_status(service: ServiceStatus) -> view.Status:
    fault = storage.view_failed()
    return view.Status(notes=[mat.Remark(None, fault)], warnings=[fault], address=service.address)


def gm_state(
    dispatcher: Dispatcher, fight: Fight, service: ServiceStatus, status: view.Status, sequence: int
) -> GmState:
    history = dispatcher.undo_stack.history
    return {
        **view.gm(fight, status),
        "revision": dispatcher.undo_stack.revision,
        "sequence": sequence,
        "undo": history.what_undo_takes_back(),
        "redo": history.what_redo_repeats(),
        "log": history.log(LOG_LENGTH),
        "phones": gm_phones(dispatcher.seats),
        "setup": _set_up(dispatcher, service),
    }


def _set_up(dispatcher: Dispatcher, service: ServiceStatus) -> SetUp:
    preferences, decks = dispatcher.preferences, dispatcher.decks
    reading = dispatcher.observation.reading if dispatcher.observation else None
    return SetUp(
        has_camera=service.has_camera,
        paused=preferences.paused,
        has_buzzer=service.has_buzzer,
        muted=service.muted if preferences.muted is None else preferences.muted,
        zones=preferences.zones,
        corners=preferences.corners,
        places=dispatcher.places.state(preferences.places),
        calibration=reading.framing if reading else "picture",
        outline=reading.outline if reading else WHOLE,
        gestures={
            "quarter_turn": preferences.quarter_turn is not False,
            "face_down": preferences.face_down,
            "hand_in": preferences.hand_in,
        },
        parties=dispatcher.library.parties.names(),
        groups=dispatcher.library.groups.names(),
        library=dispatcher.library.listing(),
        decks=decks.names(),
        deck=DeckState(
            name=decks.name, taught=decks.suits_taught(), corrections=decks.deck.corrections
        ),
        lesson=decks.proposal.state() if decks.proposal else None,
        dismissible=[notice.text for notice in dispatcher.notices],
    )
