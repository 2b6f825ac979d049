"""What comes out of the table: the public view and the GM's. Their JSON is public.

Their texts are `Words`, which whoever shows them puts in a language.

`public` drops hidden foes from the fight before anything is worked out, so no field can betray one.
"""

from dataclasses import replace

from firmware_host.rules import Fight, order_of, without_hidden
from firmware_host.view._buttons import choices
from firmware_host.view._gm import gm
from firmware_host.view._memo import Memo
from firmware_host.view._sample import deal_rows, sample
from firmware_host.view._table import Scene, outcome_of
from firmware_host.view._types import (
    Button,
    CombatantView,
    GmView,
    JokerView,
    MatState,
    Note,
    Outcome,
    PublicView,
    Sample,
    SlotView,
    State,
    Status,
)

__all__ = [
    "Button", "CombatantView", "GmView", "JokerView", "MatState", "Memo", "Note", "Outcome",
    "PublicView", "Sample", "SlotView", "State", "Status", "choices", "deal_rows", "gm",
    "outcome", "public", "sample",
]  # fmt: skip


def public(fight: Fight, status: Status, memo: Memo | None = None) -> PublicView:
    """What the players' page, the panel and the LEDs show."""
    known = without_hidden(fight)
    if any(who.absent for who in known.combatants):
        known = replace(known, combatants=tuple(who for who in known.combatants if not who.absent))
    secret = {who.zone for who in fight.combatants if who.hidden and who.has_real_cards} - {None}
    status = replace(
        status,
        face_down={zone: n for zone, n in status.face_down.items() if zone not in secret},
        doubts=[doubt for doubt in status.doubts if doubt.zone not in secret],
        notes=[note for note in status.notes if note.zone not in secret],
    )
    scene = Scene(known, status, memo)
    return {**scene.table(), "combatants": list(scene.combatants.values())}


def outcome(fight: Fight) -> Outcome:
    """What a deal comes to, hidden foes included."""
    return outcome_of(order_of(fight))
