"""The panel's picture of a fight: a black block to read from across the table, and a list below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from firmware_host.screens import _marks as marks
from firmware_host.screens import _notices as notices
from firmware_host.screens import _roster as roster
from firmware_host.screens._canvas import BLACK, MARGIN, WHITE, Box, Canvas, Pen, Text
from firmware_host.screens._cues import is_ready_to_flip
from firmware_host.screens._fonts import can_draw
from firmware_host.screens._names import with_drawable_names
from firmware_host.screens._view import DisplayView, reminders, those, those_up
from firmware_host.view import CombatantView
from firmware_host.wording import Words, displays

PANEL_SIZE = (400, 300)
TEN_MILLIMETRES = 71
"""The type size whose capitals are 10 mm tall on the 4.2" panel, the smallest that we drive."""
LARGEST_NAME = 104
CAPTION_HEIGHT = 27
NEXT_HEIGHT = 52
LINE_HEIGHTS = (23, 34)
"""For a sentence that fits on one line at `LEAST_LINE_SIZE`, and for one that does not."""
LEAST_LINE_SIZE = 13
JOINING_HEIGHT = 104


@dataclass(frozen=True)
class Extras:
    """What the panel shows that is not in the view."""

    portrait: Callable[[str], Image.Image | None] = lambda key: None
    camera_problem: Words | None = None
    wifi: notices.Wifi | None = None
    """The name and password of the Pi's own hotspot, while that is the way in."""


def panel(
    view: DisplayView, size: tuple[int, int] = PANEL_SIZE, extras: Extras | None = None
) -> Image.Image:
    """The one-bit picture for this view."""
    extras, view = extras or Extras(), with_drawable_names(view, can_draw)
    canvas, address = Canvas(size, view["language"]), view["address"]
    untouched = view["round"] == 1 and view["phase"] == "dealing" and not view["dealing"]["dealt"]
    is_joining = view["joining"] and bool(address)
    if extras.camera_problem and (untouched or view["phase"] == "empty") and not is_joining:
        notices.fault(canvas, displays.NO_CAMERA, extras.camera_problem, address)
    elif view["phase"] == "empty" or (untouched and not view["combatants"]):
        notices.welcome(canvas, address, _invitation(view), extras.wifi)
    else:
        rest = _draw_footer(canvas, canvas.box, view, extras)
        if is_joining:  # In the list's place, so that NOW and NEXT stay.
            strip, rest = rest.cut_bottom(JOINING_HEIGHT)
            notices.joining(canvas, strip, address, extras.wifi)
        if view["phase"] == "dealing":
            _draw_dealing(canvas, rest, view, with_code=untouched and not is_joining)
        else:
            _draw_order(
                canvas, rest if is_joining else _draw_list(canvas, rest, view), view, extras
            )
    return canvas.picture


def _invitation(view: DisplayView) -> Text:
    """What an empty table is waiting for."""
    if warnings := [note["text"] for note in view["coach"] if note["tone"] == "warn"]:
        return warnings[0]
    if blindness := _blindness(view):
        return blindness
    if view["resting"]:
        return displays.FIGHT_OVER
    needs_party = view["rolled"] or view["mat"] == "no camera"
    return displays.ADD_PARTY if needs_party else displays.DEAL_TO_BEGIN


def _blindness(view: DisplayView) -> Words | None:
    """Why cards that are dealt now would not be read."""
    if view["paused"]:
        return displays.PAUSED
    is_waiting = view["phase"] in ("empty", "dealing") and not view["rolled"]
    return displays.DARK if is_waiting and view["mat"] == "dark" else None


def _draw_dealing(canvas: Canvas, box: Box, view: DisplayView, *, with_code: bool) -> None:
    block, rest = box.cut_top(116)
    canvas.fill(block)
    if with_code and view["address"]:
        code, block = block.cut_right(block.height)
        marks.join_code(canvas, code.inset(4, 4), view["address"])
    block = _draw_caption(canvas, block, view["title"], view)
    dealing = view["dealing"]
    headline: Text = displays.ROLL if view["rolled"] else displays.DEAL
    if dealing["dealt"]:
        headline = displays.FLIP if is_ready_to_flip(view) else dealing["text"]
    canvas.write(headline, block, Pen(TEN_MILLIMETRES + 4, ink=WHITE))
    if view["combatants"]:
        entries = roster.dealing_entries(canvas, view)
        roster.draw_roster(canvas, rest.inset(4, 4), entries, tallest_row=34)
    else:
        backs = rest.middle(rest.width - 2 * MARGIN, 0.6 * rest.height)
        marks.spread_of_backs(canvas, backs, dealing["face_down"])


def _draw_list(canvas: Canvas, box: Box, view: DisplayView) -> Box:
    """The order or, while they bind, the revealed actions. Returns the room above."""
    members = view["lock_in"]["members"] if view["lock_in"] else []
    if actions := [(who["name"], who["action"]) for who in members if who["action"]]:
        listing, rest = box.cut_bottom(min(JOINING_HEIGHT, 30 * len(actions) + 6))
        roster.draw_actions(canvas, listing.inset(MARGIN, 3), actions)
        return rest
    entries = roster.order_entries(canvas, view)
    listing, rest = box.cut_bottom(roster.height_wanted(len(entries), box.width) + 6)
    roster.draw_roster(canvas, listing.inset(4, 3), entries, tallest_row=24)
    return rest


def _draw_order(canvas: Canvas, box: Box, view: DisplayView, extras: Extras) -> None:
    next_row, block = box.cut_bottom(NEXT_HEIGHT)
    _draw_next(canvas, next_row, view, extras)
    canvas.fill(block)
    if not (up := those_up(view)):
        block = _draw_caption(canvas, block, "", view)
        canvas.write(displays.ROUND_OVER, block, Pen(TEN_MILLIMETRES, ink=WHITE))
        return
    tag = displays.FIRST if view["phase"] == "provisional" else displays.NOW
    tag = displays.OUT_OF_TURN if view["free_action"] else tag
    banner = " · ".join(filter(None, [*reminders(up), canvas.worded(view["banner"])]))
    block = _draw_caption(canvas, block, tag, view, banner)
    _draw_up(canvas, block, up, extras)


def _draw_caption(
    canvas: Canvas, block: Box, tag: Text, view: DisplayView, banner: Text = ""
) -> Box:
    """The small line at the top of the black block. Returns the room below it."""
    line, rest = block.inset(MARGIN).cut_top(CAPTION_HEIGHT)
    line, rest = line._replace(top=line.top + 4), rest._replace(bottom=rest.bottom - 3)
    pen = Pen(20, ink=WHITE)
    number = displays.round_number(number=view["round"])
    line = line._replace(
        right=canvas.write(number, line, replace(pen, align="right")).left - MARGIN
    )
    line = line._replace(left=canvas.write(tag, line, pen, cut_size=13).right + MARGIN)
    if banner:
        if not _fits_a_line(canvas, banner, line):
            line, rest = rest.cut_bottom(_height_for(canvas, banner, rest) - 3)
        canvas.fill(line.inset(0, 1), WHITE, radius=5)
        canvas.paragraph(banner, line.inset(4, 1), Pen(17, align="centre"))
    return rest


def _fits_a_line(canvas: Canvas, text: Text, box: Box) -> bool:
    return canvas.width_of(canvas.worded(text), Pen(LEAST_LINE_SIZE)) <= box.width - 8


def _height_for(canvas: Canvas, text: Text, box: Box) -> int:
    return LINE_HEIGHTS[not _fits_a_line(canvas, text, box)]


def _draw_up(canvas: Canvas, box: Box, up: Sequence[CombatantView], extras: Extras) -> None:
    """The names come first: a card or a portrait joins them only if it leaves them readable."""
    pieces, pen = _pieces(up), Pen(LARGEST_NAME, ink=WHITE)
    wanted = min(TEN_MILLIMETRES, canvas.fit(pieces, box, pen).size)

    def leaves_room(rest: Box) -> bool:
        return canvas.fit(pieces, rest, replace(pen, size=wanted)).size >= wanted

    side = min(box.height - 8, 96)
    for picture in _portraits(up, extras):
        place, rest = box.cut_left(side + MARGIN)
        if leaves_room(rest):
            marks.portrait(canvas, place.cut_left(side)[0].middle(side, side), picture)
            box = rest
    width = side * marks.CARD_SHAPE
    place, rest = box.cut_right(width + MARGIN)
    cards = [who["card"] for who in up if who["card"]]
    if len(cards) == 1 and leaves_room(rest):
        marks.card_face(canvas, place.cut_right(width)[0].middle(width, side), cards[0])
        box = rest
    canvas.flow(pieces, box, pen)


def _draw_next(canvas: Canvas, box: Box, view: DisplayView, extras: Extras) -> None:
    rule, box = box.cut_bottom(2)
    canvas.fill(rule)
    box = box.inset(MARGIN)._replace(top=box.top + 2)
    following = those(view, view["next_ids"], "next")
    tag = displays.NEXT_ROUND if following and view["next_round"] else displays.NEXT
    widest = max(canvas.width_of(word, Pen(20)) for word in canvas.worded(tag).split())
    tag_box, box = box.cut_left(min(widest, 84) + MARGIN)
    canvas.paragraph(tag, tag_box._replace(right=tag_box.right - MARGIN + 1), Pen(20))
    if not following:
        canvas.write(displays.round_number(number=view["round"] + 1), box, Pen(32, "Medium"))
        return
    pieces, pen = _pieces(following), Pen(42)
    for picture in _portraits(following, extras):
        place, rest = box.cut_right(box.height)
        if canvas.fit(pieces, rest, pen) == pen:
            marks.portrait(canvas, place, picture)
            box = rest
    canvas.flow(pieces, box, pen)


def _portraits(group: Sequence[CombatantView], extras: Extras) -> list[Image.Image]:
    keys = filter(None, (who["portrait"] for who in group))
    return list(filter(None, map(extras.portrait, keys)))


def _pieces(group: Sequence[CombatantView]) -> list[str]:
    """What a line may break between: the words of a lone name, or whole names in a shared slot."""
    *others, last = map(roster.counted_name, group)
    return [*(f"{name} +" for name in others), last] if others else last.split()


def _draw_footer(canvas: Canvas, box: Box, view: DisplayView, extras: Extras) -> Box:
    """Returns the room above it."""
    text, is_loud = _footnote(canvas, view, extras)
    box, rest = box.cut_bottom(_height_for(canvas, text, box))
    canvas.fill(box if is_loud else box.cut_top(1)[0])
    pen = Pen(17, "Bold" if is_loud else "Medium", WHITE if is_loud else BLACK, "centre")
    canvas.paragraph(text, box.inset(4)._replace(top=box.top + 1), pen)
    return rest


def _footnote(canvas: Canvas, view: DisplayView, extras: Extras) -> tuple[Text, bool]:
    """The one line most worth saying, and whether to say it in white on black."""
    if extras.camera_problem:
        return displays.NO_CAMERA_PLAY_ON, True
    if blindness := _blindness(view):
        return blindness, True
    is_dealing = view["phase"] == "dealing"
    # While dealing, the list already shows who is owed cards.
    notes = [note for note in view["coach"] if not (is_dealing and note["kind"] == "owed")]
    if pressing := [note for note in notes if note["tone"] in ("warn", "ask")]:
        return pressing[0]["text"], True
    if jokers := _unspent_jokers(canvas, view):
        return jokers, True
    if notes:
        return notes[0]["text"], False
    owed = [canvas.worded(note["text"]) for note in view["coach"]]
    if 0 < len(owed) <= 2 and view["dealing"]["dealt"]:
        return ", ".join(owed), False
    return marks.typed_address(view["address"]) or view["title"], False


def _unspent_jokers(canvas: Canvas, view: DisplayView) -> str:
    spent = {who["id"] for who in view["combatants"] if who["state"] == "acted"}
    jokers = [joker for joker in view["jokers"] if joker["id"] not in spent]
    if len(jokers) > 1:
        holders = (f"{roster.JOKER_SIGNS[joker['signal']]} {joker['name']}" for joker in jokers)
        return " ".join([canvas.worded(displays.JOKERS), *holders])
    return "".join(f"{roster.JOKER_SIGNS[joker['signal']]} {joker['text']}" for joker in jokers)
