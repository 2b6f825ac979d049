"""The panel's picture of a fight: a black block to read from across the table, and a list below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from firmware_host.screens import _marks as marks
from firmware_host.screens import _notices as notices
from firmware_host.screens import _roster as roster
from firmware_host.screens._canvas import BLACK, MARGIN, WHITE, Box, Canvas, Pen
from firmware_host.screens._cues import is_ready_to_flip
from firmware_host.screens._fonts import can_draw
from firmware_host.screens._names import with_drawable_names
from firmware_host.view import CombatantView, PublicView

PANEL_SIZE = (400, 300)
TEN_MILLIMETRES = 71
"""The type size whose capitals are 10 mm tall on the 4.2" panel, the smallest that we drive."""
LARGEST_NAME = 104
SMALLEST_NAME = 11
CAPTION_HEIGHT = 27
NEXT_HEIGHT = 52
FOOTER_HEIGHT = 23


@dataclass(frozen=True)
class Extras:
    """What the panel shows that is not in the view."""

    portrait: Callable[[str], Image.Image | None] = lambda key: None
    camera_problem: str | None = None
    joining: bool = False
    """Someone has asked for the join code."""
    wifi: tuple[str, str] | None = None
    """The name and password of the Pi's own hotspot, while that is the way in."""


def panel(
    view: PublicView, size: tuple[int, int] = PANEL_SIZE, extras: Extras | None = None
) -> Image.Image:
    """The one-bit picture for this view."""
    extras, view = extras or Extras(), with_drawable_names(view, can_draw)
    if extras.joining:
        return notices.welcome(size, view["address"], "Join the table.", extras.wifi)
    untouched = view["round"] == 1 and view["phase"] == "dealing" and not view["dealing"]["dealt"]
    if extras.camera_problem and (untouched or view["phase"] == "empty"):
        return notices.fault(size, "No camera", extras.camera_problem, view["address"])
    if view["phase"] == "empty" or (untouched and not view["combatants"]):
        return notices.welcome(size, view["address"], _invitation(view), extras.wifi)
    canvas = Canvas(size)
    footer, rest = canvas.box.cut_bottom(FOOTER_HEIGHT)
    _draw_footer(canvas, footer, view, extras)
    if view["phase"] == "dealing":
        _draw_dealing(canvas, rest, view, with_code=untouched)
    else:
        _draw_order(canvas, rest, view, extras)
    return canvas.picture


def _invitation(view: PublicView) -> str:
    """What an empty table is waiting for."""
    if warnings := [note["text"] for note in view["coach"] if note["tone"] == "warn"]:
        return warnings[0]
    if view["rolled"] or view["mat"] == "no camera":
        return "Add your party to begin."
    return f"{_blindness(view) or 'Deal the cards to begin'}."


def _blindness(view: PublicView) -> str | None:
    """Why cards that are dealt now would not be read."""
    if view["paused"]:
        return "The camera is paused"
    is_waiting = view["phase"] in ("empty", "dealing") and not view["rolled"]
    return "Too dark to read the cards" if is_waiting and view["mat"] == "dark" else None


def _draw_dealing(canvas: Canvas, box: Box, view: PublicView, *, with_code: bool) -> None:
    block, rest = box.cut_top(116)
    canvas.fill(block)
    if with_code and view["address"]:
        code, block = block.cut_right(block.height)
        marks.join_code(canvas, code.inset(4, 4), view["address"])
    block = _draw_caption(canvas, block, view["title"], view)
    dealing = view["dealing"]
    if is_ready_to_flip(view):
        headline = "Flip them!"
    elif dealing["dealt"]:
        headline = dealing["text"]
    else:
        headline = "Roll!" if view["rolled"] else "Deal!"
    canvas.write(headline, block, Pen(TEN_MILLIMETRES + 4, ink=WHITE), smallest=30)
    if view["combatants"]:
        roster.draw_roster(canvas, rest.inset(4, 4), roster.dealing_entries(view), tallest_row=34)
    else:
        marks.spread_of_backs(canvas, rest.inset(MARGIN, 30), dealing["face_down"])


def _draw_order(canvas: Canvas, box: Box, view: PublicView, extras: Extras) -> None:
    entries = roster.order_entries(view)
    listing, rest = box.cut_bottom(roster.height_wanted(len(entries), box.width) + 6)
    roster.draw_roster(canvas, listing.inset(4, 3), entries, tallest_row=24)
    next_row, block = rest.cut_bottom(NEXT_HEIGHT)
    _draw_next(canvas, next_row, view, extras)
    canvas.fill(block)
    if not view["up"]:
        block = _draw_caption(canvas, block, view["banner"], view)
        canvas.write("Round over", block, Pen(TEN_MILLIMETRES, ink=WHITE), smallest=30)
        return
    tag = "FIRST" if view["phase"] == "provisional" else "NOW"
    block = _draw_caption(canvas, block, tag, view, view["banner"])
    _draw_up(canvas, block, view, extras)


def _draw_caption(canvas: Canvas, block: Box, tag: str, view: PublicView, banner: str = "") -> Box:
    """The small line at the top of the black block. Returns the room below it."""
    line, rest = block.inset(MARGIN).cut_top(CAPTION_HEIGHT)
    line = line._replace(top=line.top + 4)
    pen = Pen(20, ink=WHITE)
    number = canvas.write(f"Round {view['round']}", line, replace(pen, align="right"))
    line = line._replace(right=number.left - MARGIN)
    line = line._replace(left=canvas.write(tag, line, pen, smallest=13).right + MARGIN)
    if banner:
        canvas.fill(line.inset(0, 1), WHITE, radius=5)
        canvas.write(banner, line.inset(4), Pen(17, align="centre"), smallest=11)
    return rest._replace(bottom=rest.bottom - 3)


def _draw_up(canvas: Canvas, box: Box, view: PublicView, extras: Extras) -> None:
    """The names come first: a card or a portrait joins them only if it leaves them readable."""
    up = _named(view, view["up"])
    pieces = _pieces(view["up"])
    pen = Pen(LARGEST_NAME, ink=WHITE)
    wanted = min(TEN_MILLIMETRES, canvas.fit(pieces, box, pen, smallest=SMALLEST_NAME).size)

    def leaves_room(rest: Box) -> bool:
        return canvas.fit(pieces, rest, replace(pen, size=wanted), SMALLEST_NAME).size >= wanted

    side = min(box.height - 8, 96)
    for picture in _portraits(view, view["up"], extras):
        place, rest = box.cut_left(side + MARGIN)
        if leaves_room(rest):
            marks.portrait(canvas, place.cut_left(side)[0].middle(side, side), picture)
            box = rest
    width = side * marks.CARD_SHAPE
    place, rest = box.cut_right(width + MARGIN)
    if len(up) == 1 and up[0]["card"] and leaves_room(rest):
        marks.card_face(canvas, place.cut_right(width)[0].middle(width, side), up[0]["card"])
        box = rest
    canvas.flow(pieces, box, pen, smallest=SMALLEST_NAME)


def _draw_next(canvas: Canvas, box: Box, view: PublicView, extras: Extras) -> None:
    rule, box = box.cut_bottom(2)
    canvas.fill(rule)
    tag, box = box.inset(MARGIN)._replace(top=box.top + 2).cut_left(54)
    canvas.write("NEXT", tag, Pen(20))
    if not view["next"]:
        canvas.write(f"Round {view['round'] + 1}", box, Pen(32, "Medium"))
        return
    pieces, pen = _pieces(view["next"]), Pen(42)
    for picture in _portraits(view, view["next"], extras):
        place, rest = box.cut_right(box.height)
        if canvas.fit(pieces, rest, pen, smallest=SMALLEST_NAME) == pen:
            marks.portrait(canvas, place, picture)
            box = rest
    canvas.flow(pieces, box, pen, smallest=SMALLEST_NAME)


def _named(view: PublicView, names: Sequence[str]) -> list[CombatantView]:
    return [who for name in names for who in view["combatants"] if who["name"] == name]


def _portraits(view: PublicView, names: Sequence[str], extras: Extras) -> list[Image.Image]:
    keys = filter(None, (who["portrait"] for who in _named(view, names)))
    return list(filter(None, map(extras.portrait, keys)))


def _pieces(names: Sequence[str]) -> list[str]:
    """What a line may break between: the words of a lone name, or whole names in a shared slot."""
    if len(names) == 1:
        return names[0].split()
    return [*(f"{name} +" for name in names[:-1]), names[-1]]


def _draw_footer(canvas: Canvas, box: Box, view: PublicView, extras: Extras) -> None:
    text, is_loud = _footnote(view, extras)
    canvas.fill(box if is_loud else box.cut_top(1)[0])
    pen = Pen(17, "Bold" if is_loud else "Medium", WHITE if is_loud else BLACK, "centre")
    canvas.write(text, box.inset(4)._replace(top=box.top + 1), pen, smallest=12)


def _footnote(view: PublicView, extras: Extras) -> tuple[str, bool]:
    """The one line most worth saying, and whether to say it in white on black."""
    if extras.camera_problem:
        return "No camera: play goes on by phone", True
    if blindness := _blindness(view):
        return blindness, True
    is_dealing = view["phase"] == "dealing"
    # While dealing, the list already shows who is owed cards.
    notes = [note for note in view["coach"] if not (is_dealing and note["kind"] == "owed")]
    if pressing := [note for note in notes if note["tone"] in ("warn", "ask")]:
        return pressing[0]["text"], True
    if jokers := _unspent_jokers(view):
        return jokers, True
    if notes:
        return notes[0]["text"], False
    owed = [note["text"] for note in view["coach"]]
    if 0 < len(owed) <= 2 and view["dealing"]["dealt"]:
        return ", ".join(owed), False
    return marks.typed_address(view["address"]) or view["title"], False


def _unspent_jokers(view: PublicView) -> str:
    spent = {who["name"] for who in view["combatants"] if who["state"] == "acted"}
    jokers = [joker for joker in view["jokers"] if joker["name"] not in spent]
    if len(jokers) > 1:
        holders = (f"{roster.JOKER_SIGNS[joker['signal']]} {joker['name']}" for joker in jokers)
        return f"Both Jokers! {' '.join(holders)}"
    return "".join(f"{roster.JOKER_SIGNS[joker['signal']]} {joker['text']}" for joker in jokers)
