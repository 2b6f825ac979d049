"""The list of everyone at the table, in as many columns as it needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from firmware_host.screens import _marks as marks
from firmware_host.screens._canvas import BLACK, WHITE, Box, Canvas, Pen, Text
from firmware_host.screens._names import differs_at
from firmware_host.screens._view import DisplayView
from firmware_host.view import CombatantView
from firmware_host.wording import displays

JOKER_SIGNS = {"cheer": "★", "dread": "☠", "neutral": "★"}
LEAST_COLUMN_WIDTH = 128
LEAST_ROW_HEIGHT = 14
GUTTER = 7


@dataclass(frozen=True)
class Entry:
    mark: str
    """Before the name: a place, a zone, or a Joker's sign."""
    name: str
    label: Text = ""
    lit: bool = False
    struck: bool = False
    backs: int = 0
    blanks: int = 0
    """Cards still to be dealt."""
    is_down: bool = False


def counted_name(who: CombatantView) -> str:
    """A group's name says how many of it still stand."""
    return f"{who['name']} ×{who['count']}" if who["size"] > 1 else who["name"]


def order_entries(canvas: Canvas, view: DisplayView) -> list[Entry]:
    """Sleeved cards and Jokers, which act at any time; the order; whoever has no place in it."""
    placed = [
        ("+" if who["acts_with_id"] and not who["card"] else str(slot["place"]), who)
        for slot in view["slots"]
        for who in slot["members"]
    ]
    in_order = {who["id"] for _, who in placed}
    signs = {joker["id"]: JOKER_SIGNS[joker["signal"]] for joker in view["jokers"]}
    rest = [who for who in _playing(view) if who["id"] not in in_order]
    jokers = [(signs[who["id"]], who) for who in rest if who["id"] in signs]
    unplaced = [("–", who) for who in rest if who["id"] not in signs]
    entries = [
        Entry("–", who["name"], displays.sleeved(card=who["sleeve"]))
        for who in _playing(view)
        if who["sleeve"]
    ]
    for mark, who in (*jokers, *placed, *unplaced):
        label = canvas.worded(displays.STATES.get(who["state"]) or who["label"])
        if who["id"] in signs and who["id"] in in_order:
            label = f"{signs[who['id']]} {label}"
        entries.append(
            Entry(
                mark,
                counted_name(who),
                label,
                lit=who["state"] in ("now", "first"),
                struck=who["state"] == "acted",
                blanks=who["owed"] if who["state"] == "waiting" else 0,
                is_down=who["condition"] == "down",
            )
        )
    return entries


def dealing_entries(canvas: Canvas, view: DisplayView) -> list[Entry]:
    """In zone order, as the dealer goes round."""
    return [
        Entry(
            str(who["zone"] or ("+" if who["acts_with_id"] else "–")),
            counted_name(who),
            who["label"] or " ".join(marks.card_name(canvas, card) for card in who["hand"]),
            backs=who["face_down"],
            blanks=0 if view["rolled"] else who["owed"],
            is_down=who["condition"] == "down",
        )
        for who in sorted(_playing(view), key=lambda who: who["zone"] or math.inf)
    ]


def _playing(view: DisplayView) -> Iterator[CombatantView]:
    return (who for who in view["combatants"] if who["state"] != "out")


def height_wanted(entries: int, width: float) -> float:
    """Large rows for a few, and for many the smallest that can be read at arm's length."""
    columns = 2 if entries <= 6 else int(width // LEAST_COLUMN_WIDTH)
    rows = math.ceil(entries / columns)
    return min(8 * LEAST_ROW_HEIGHT, rows * (24 if rows <= 3 else 20))


def draw_roster(canvas: Canvas, box: Box, entries: Sequence[Entry], tallest_row: float) -> None:
    most_columns = int(box.width // LEAST_COLUMN_WIDTH)
    entries = _at_most(canvas, entries, most_columns * int(box.height // LEAST_ROW_HEIGHT))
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


def draw_actions(canvas: Canvas, box: Box, actions: Sequence[tuple[str, str]]) -> None:
    """Each name, with what they locked in."""
    columns = math.ceil(len(actions) / (box.height // LEAST_ROW_HEIGHT))
    rows = math.ceil(len(actions) / columns)
    width, height = (box.width + GUTTER) / columns, box.height / rows
    for index, (name, action) in enumerate(actions):
        left, top = box.left + index // rows * width, box.top + index % rows * height
        cell = Box(left, top, left + width - GUTTER, top + height)
        pen = Pen(min(22, height - 2))
        named = canvas.write(name, cell.cut_left(0.35 * cell.width)[0], pen)
        canvas.paragraph(
            action, cell._replace(left=named.right + GUTTER), replace(pen, face="Medium")
        )


def _at_most(canvas: Canvas, entries: Sequence[Entry], room: int) -> Sequence[Entry]:
    """Those who have acted are the first to be left out."""
    if len(entries) > room:
        entries = [entry for entry in entries if not entry.struck]
    if len(entries) > room:
        more = canvas.worded(displays.and_more(count=len(entries) - room + 1))
        entries = [*entries[: room - 1], Entry("", more)]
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
    label = canvas.write(entry.label, label_box, replace(pen, align="right"))
    name_box = rest._replace(right=label.left - size / 3)
    if entry.is_down:
        down = canvas.worded(displays.DOWN)
        tag = Pen(max(9, size - 5), "Bold", WHITE - pen.ink, "centre")
        badge, name_box = name_box.cut_right(canvas.width_of(down, tag) + 5)
        badge = badge._replace(left=badge.left + 1).inset(0, 1)
        canvas.fill(badge, pen.ink, radius=2)
        canvas.write(down, badge, tag)
    name = canvas.write(entry.name, name_box, pen, cut_size=min(size, 12), differs_at=differs)
    if entry.struck:
        canvas.fill(name.inset(-1).middle(name.width + 2, max(1, size // 10)))
