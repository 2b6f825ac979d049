"""Gathers what the table knows into the two views."""

from dataclasses import dataclass

from firmware_host import mat, view
from firmware_host.rules import Fight
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._seat_views import gm_phones
from firmware_host.table._state import GmState, SetUp
from firmware_host.wording import Message, storage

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
    zones = dispatcher.sight.zones
    report = dispatcher.sight.report()
    warnings = (
        unsaved,
        *dispatcher.notices,
        *service.warnings,
        *dispatcher.sight.alerts,
        unrecorded,
    )
    return view.Status(
        mat=dispatcher.sight.mat_state,
        dealing=report.dealing,
        face_down=report.face_down,
        doubts=report.doubts,
        notes=report.notes,
        offers=report.offers,
        zones=(zones.columns, zones.rows),
        address=service.address,
        paused=dispatcher.sight.paused,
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
    muted = dispatcher.preferences.muted
    return {
        **dispatcher.sight.state(),
        "has_camera": service.has_camera,
        "has_buzzer": service.has_buzzer,
        "muted": service.muted if muted is None else muted,
        "parties": dispatcher.library.parties.names(),
        "groups": dispatcher.library.groups.names(),
        "library": dispatcher.library.listing(),
        "dismissible": [notice.text for notice in dispatcher.notices],
    }
