"""Builds the two views whenever what they show has changed."""

import itertools
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from firmware_host import mat, view
from firmware_host.rules import Fight
from firmware_host.store import LogLine
from firmware_host.table._channel import Channel
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._gm_state import GmState, ServiceStatus, gm_state
from firmware_host.table._seat_views import PhonesView, phones
from firmware_host.wording import Message, storage

log = logging.getLogger(__name__)


class PublicState(view.PublicView):
    phones: PhonesView
    language: str
    """The table's own, for the displays that everyone shares."""
    joining: bool


class Views:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.public = Channel[PublicState]()
        self.gm = Channel[GmState]()
        self.service = ServiceStatus()
        self._dispatcher = dispatcher
        self._public_memo, self._gm_memo = view.Memo(), view.Memo()
        self._sequence = itertools.count(1)
        self._shown: object = None
        self._has_failed = False

    @property
    def is_muted(self) -> bool:
        return self._dispatcher.preferences.is_muted(self.service.muted)

    def show_on(self, display: Callable[[PublicState], None]) -> None:
        """Gives it each public view, in the table's language."""
        self.public.subscribe(
            lambda _: display(self.public.read(self._dispatcher.preferences.language))
        )

    def whole_log(self) -> list[LogLine]:
        """Every step that is kept, newest first. The GM's state holds only the latest."""
        return self._dispatcher.steps.history.log()

    def invalidate(self) -> None:
        self._shown = None

    def publish(self, unsaved: Message | None, warnings: Sequence[Message | None]) -> None:
        try:
            self._publish_changes(self._status(unsaved, warnings))
        except Exception:  # The command is stored by now, so its sender must not hear of a refusal.
            if not self._has_failed:
                log.exception("Building the views failed")
            self._has_failed, self._shown = True, None
            with suppress(Exception):  # Better an empty table that says why, than a stale order.
                self._show(Fight(), self._fault_status())
        else:
            self._has_failed = False

    def _publish_changes(self, status: view.Status) -> None:
        table = self._dispatcher
        showing = (
            *(table.steps.fight, status, self.service, table.seats.stored, table.sight.shown()),
            *(table.library.changes, table.is_joining),
        )
        if showing != self._shown:
            self._show(table.steps.fight, status)
            self._shown = showing

    def _show(self, fight: Fight, status: view.Status) -> None:
        table = self._dispatcher
        public: PublicState = {
            **view.public(fight, status, self._public_memo),
            "phones": phones(fight, table.seats),
            "language": table.preferences.language,
            "joining": table.is_joining,
        }
        seen = view.gm(fight, status, self._gm_memo)
        gm = gm_state(table, fight, self.service, seen, next(self._sequence))
        self.public.publish(public)
        self.gm.publish(gm)

    def _status(self, unsaved: Message | None, others: Sequence[Message | None]) -> view.Status:
        table, sight = self._dispatcher, self._dispatcher.sight
        report = sight.report()
        warnings = (unsaved, *table.notices, *self.service.warnings, *sight.alerts, *others)
        return view.Status(
            mat=sight.mat_state,
            dealing=report.dealing,
            face_down=report.face_down,
            doubts=report.doubts,
            notes=report.notes,
            offers=report.offers,
            zones=(sight.zones.columns, sight.zones.rows),
            address=self.service.address,
            paused=sight.paused,
            warnings=tuple(filter(None, warnings)),
            saving=unsaved is None,
            resumed=table.resumed,
        )

    def _fault_status(self) -> view.Status:
        fault, address = storage.view_failed(), self.service.address
        return view.Status(notes=[mat.Remark(None, fault)], warnings=[fault], address=address)
