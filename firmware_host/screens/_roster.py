"""The list of everyone at the table, in as many columns as it needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from firmware_host.screens import _marks as marks
from firmware_host.screens._canvas import BLACK, WHITE, Box, Canvas, Pen
from firmware_host.screens._names import differs_at
from firmware_host.view import CombatantView, PublicView

JOKER_SIGNS = {"cheer": "★", "dread": "☠", "neutral": "★"}
STATE_WORDS = {"holding": "holds", "not dealt": "no card", "late": "late"}
LEAST_COLUMN_WIDTH = 128
LEAST_ROW_HEIGHT = 14
GUTTER = 7


@dataclass(frozen=True)
class Entry:
    mark: str
    """Before the name: a place, a zone, or a Joker's sign."""
    name: str
    label: str = ""
    lit: bool = False
    struck: bool = False
    backs: int = 0
    blanks: int = 0
    """Cards still to be dealt."""
    is_down: bool = False


def order_entries(view: PublicView) -> list[Entry]:
    """Jokers who may act at any time, then the order, then whoever has no place in it."""
    placed = [(str(slot["place"]), who) for slot in view["slots"] for who in slot["members"]]
    in_order = {who["name"] for _, who in placed}
    signs = {joker["name"]: JOKER_SIGNS[joker["signal"]] for joker in view["jokers"]}
    rest = [who for who in _playing(view) if who["name"] not in in_order]
    jokers = [(signs[who["name"]], who) for who in rest if who["name"] in signs]
    unplaced = [("–", who) for who in rest if who["name"] not in signs]
    entries = []
    for mark, who in (*jokers, *placed, *unplaced):
        label = STATE_WORDS.get(who["state"], who["label"])
        if who["name"] in signs and who["name"] in in_order:
            label = f"{signs[who['name']]} {label}"
        entries.append(
            Entry(
                mark,
                who["name"],
                label,
                lit=who["state"] in ("now", "first"),
                struck=who["state"] == "acted",
                blanks=who["owed"] if who["state"] == "waiting" else 0,
                is_down=who["condition"] == "down",
            )
        )
    return entries


def dealing_entries(view: PublicView) -> list[Entry]:
    """In zone order, as the dealer goes round."""
    return [
        Entry(
            str(who["zone"] or "–"),
            who["name"],
            who["label"] or " ".join("".join(marks.rank_and_suit(card)) for card in who["hand"]),
            backs=who["face_down"],
            blanks=0 if view["rolled"] else who["owed"],
            is_down=who["condition"] == "down",
        )
        for who in sorted(_playing(view), key=lambda who: who["zone"] or math.inf)
    ]


def _playing(view: PublicView) -> Iterator[CombatantView]:
    return (who for who in view["combatants"] if who["state"] != "out")


def height_wanted(entries: int, width: float) -> float:
    """Large rows for a few, and for many the smallest that can be read at arm's length."""
    columns = 2 if entries <= 6 else int(width // LEAST_COLUMN_WIDTH)
    rows = math.ceil(entries / columns)
    return min(8 * LEAST_ROW_HEIGHT, rows * (24 if rows <= 3 else 20))


def draw_roster(canvas: Canvas, box: Box, entries: Sequence[Entry], tallest_row: float) -> None:
    most_columns = int(box.width // LEAST_COLUMN_WIDTH)
    entries = _at_most(entries, most_columns * int(box.height // LEAST_ROW_HEIGHT))
    if not entries:
        return

    def row_height(columns: int) -> float:
        # A narrow column cannot use a tall row: the names would be cut.
        widest = box.width / columns / 6.2
        return min(tallest_row, widest, box.height / math.ceil(len(entries) / columns))

    columns = max(range(2, most_columns + 1), key=row_height)
    rows = math.ceil(len(entries) / columns)
    width, height = (box.width + GUTTER) / columns, row_height(columns)
    top = box.middle(box.width, rows * height).top
    for column in range(1, math.ceil(len(entries) / rows)):
        left = box.left + column * width - (GUTTER + 1) / 2
        canvas.fill(Box(left, top + 1, left + 1, top + rows * height - 1))
    longest_mark = max((entry.mark for entry in entries), key=len)
    names = [entry.name for entry in entries]
    for index, entry in enumerate(entries):
        column, row = divmod(index, rows)
        left, high = box.left + column * width, top + row * height
        cell = Box(left, high, left + width - GUTTER, high + height)
        _draw_entry(canvas, cell, entry, len(longest_mark), differs_at(entry.name, names))


def _at_most(entries: Sequence[Entry], room: int) -> Sequence[Entry]:
    """Those who have acted are the first to be left out."""
    if len(entries) > room:
        entries = [entry for entry in entries if not entry.struck]
    if len(entries) > room:
        entries = [*entries[: room - 1], Entry("", f"and {len(entries) - room + 1} more")]
    return entries


def _draw_entry(canvas: Canvas, cell: Box, entry: Entry, mark_letters: int, differs: int) -> None:
    size = min(cell.height - 1, round(cell.height * 0.7 + 3))
    pen = Pen(size, "Medium", WHITE if entry.lit else BLACK)
    if entry.lit:
        canvas.fill(cell, radius=3)
    mark, rest = cell.inset(2).cut_left(size * max(0.8, 0.54 * mark_letters))
    canvas.write(entry.mark, mark.inset(-2), replace(pen, face="Bold", align="centre"))
    rest = rest._replace(left=rest.left + size / 4, right=rest.right - 2)
    cards = [False] * entry.blanks + [True] * entry.backs
    for is_back in cards[-4:]:
        height = cell.height - 4
        place, rest = rest.cut_right(height * marks.CARD_SHAPE + 2)
        card = place.middle(place.width - 2, height)
        if is_back:
            marks.card_back(canvas, card)
        else:
            canvas.outline(card, pen.ink, radius=2)
    label_box = rest.cut_right(0.55 * rest.width)[0]
    label = canvas.write(entry.label, label_box, replace(pen, align="right"), smallest=9)
    name_box = rest._replace(right=label.left - size / 3)
    if entry.is_down:
        tag = Pen(max(9, size - 5), "Bold", WHITE - pen.ink, "centre")
        badge, name_box = name_box.cut_right(canvas.width_of("Down", tag) + 5)
        badge = badge._replace(left=badge.left + 1).inset(0, 1)
        canvas.fill(badge, pen.ink, radius=2)
        canvas.write("Down", badge, tag)
    name = canvas.write(entry.name, name_box, pen, smallest=max(12, size - 3), differs_at=differs)
    if entry.struck:
        canvas.fill(name.inset(-1).middle(name.width + 2, max(1, size // 10)))
