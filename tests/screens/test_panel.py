import json
from importlib.resources import files

import cv2
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware_host import screens
from firmware_host.screens import _canvas as canvas
from firmware_host.screens import _fonts
from firmware_host.screens._canvas import Canvas
from firmware_host.screens._names import drawable
from firmware_host.wording import languages, verbatim
from tests.screens.gallery import (
    ACTIONS,
    FIVE,
    LOCKS,
    LONG,
    PACKS,
    SIZES,
    SLEEVE,
    TIED,
    TWENTY,
    crowd,
    doodle,
    every_screen,
)
from tests.screens.helpers import ADDRESS, NEXT, view_of

MILLIMETRES_A_PIXEL = {(400, 300): 84.8 / 400, (800, 480): 163.2 / 800}


@pytest.fixture
def written(monkeypatch):
    """Draws a view, and gives each piece of text that reached the picture, with its type size."""
    pieces = []
    text = canvas.ImageDraw.ImageDraw.text

    def record(draw, corner, words, **how):
        left, top, right, bottom = draw.textbbox(corner, words, how["font"], how["anchor"])
        assert 0 <= left <= right <= draw.im.size[0], words
        assert 0 <= top <= bottom <= draw.im.size[1], words
        pieces.append((words.strip(), how["font"].size))
        text(draw, corner, words, **how)

    def written(view, size=SIZES[0], **extras):
        pieces.clear()
        screens.panel(view, size, screens.Extras(**extras))
        return list(pieces)

    monkeypatch.setattr(canvas.ImageDraw.ImageDraw, "text", record)
    written.pieces = pieces
    return written


def words(pieces, least_size=0):
    return " ".join(text for text, size in pieces if size >= least_size)


def scanned(picture):
    grey = np.array(picture.convert("L").resize((800, 800 * picture.height // picture.width), 0))
    return cv2.QRCodeDetector().detectAndDecode(grey)[0]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
def test_every_screen_is_one_bit_differs_from_the_rest_and_stays_inside(written, size):
    pictures = [paint(size) for paint in every_screen().values()]
    assert {(picture.mode, picture.size) for picture in pictures} == {("1", size)}
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_no_language_is_cut_off_or_lacks_a_glyph(written, monkeypatch, no_system_fonts, language):
    def whole(text, can_draw):
        assert all(can_draw(letter) or letter.isspace() for letter in text), text
        return drawable(text, can_draw)

    monkeypatch.setattr(canvas, "drawable", whole)
    for name, paint in every_screen(language).items():
        written.pieces.clear()
        if name not in ("long names", "other scripts"):
            paint(SIZES[0])
        cut = [text for text, _ in written.pieces if "…" in text]
        assert all(any(each.startswith(text.split("…")[0]) for each in TWENTY) for text in cut), (
            name
        )


def test_the_fonts_have_every_letter_of_every_catalogue():
    catalogues = (files("firmware_host.wording") / "catalogues").iterdir()
    letters = set("".join(each.read_text("utf-8") for each in catalogues))
    assert "ñ" in letters
    assert [each for each in letters if not (_fonts.ships(each) or each.isspace())] == []


@pytest.mark.parametrize("size", [(212, 104), (600, 448), (1600, 1200)])
def test_the_layout_fits_each_inky(size):
    picture = screens.panel(view_of(crowd(20), NEXT), size)
    assert picture.size == size
    assert 0.3 < np.mean(picture) < 0.8


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("others", [0, 4, 11, 19])
def test_a_name_on_the_now_line_is_ten_millimetres_tall(size, others):
    hands = {"THEEFLITZ": "KS"} | dict(list(crowd(20).items())[1 : others + 1])
    sheets = {"THEEFLITZ": {"portrait": "wizard"}}
    picture = screens.panel(view_of(hands, NEXT, sheets=sheets), size, screens.Extras(doodle))
    _, _, shapes, _ = cv2.connectedComponentsWithStats(np.array(picture, np.uint8))
    # Each white letter of the black block is a shape of its own.
    letters = [height for _, _, width, height, _ in shapes if width < size[1] / 6]
    assert sum(height * MILLIMETRES_A_PIXEL[size] >= 10 for height in letters) >= len("THEEFLITZ")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 2, 6, 7, 12, 13, 19, 20])
def test_everyone_is_listed(written, size, count):
    hands = dict(zip((f"Orc {n}" for n in range(count)), crowd(20).values(), strict=False))
    texts = {text for text, _ in written(view_of(hands, NEXT), size)}
    assert set(hands) | {str(place) for place in range(1, count + 1)} <= texts


def test_twenty_with_both_chaos_jokers_are_all_listed(written):
    hands = crowd(20) | {"Ana": "RJ KS", "Bo": "BJ 9H"}
    texts = [text for text, _ in written(view_of(hands, rules="chaos-2"))]
    assert (texts.count("Ana"), texts.count("Bo")) == (3, 3)  # Two turns, and the footer.
    assert "more" not in " ".join(texts)


def test_a_list_too_long_says_how_many_are_left_out(written):
    hands = {f"Orc {n}": f"{n % 8 + 2}{'SHDC'[n // 8]}" for n in range(30)}
    assert "and 7 more" in words(written(view_of(hands)))


def test_every_name_of_a_shared_slot_is_large_under_the_banner(written):
    pieces = written(view_of(TIED, NEXT, NEXT, rules="chaos-2"))
    assert "Bo + Zoë + Ogre" in words(pieces, least_size=50)
    assert "Lock in your actions before anyone rolls" in words(pieces)


def test_a_long_name_is_whole_when_it_is_up(written):
    assert next(iter(LONG)) in words(written(view_of(LONG, NEXT)), least_size=30)


def test_a_name_cut_short_keeps_its_number(written):
    names = [f"Goblin skirmisher of the deepest dark {number}" for number in (1, 2, 11, 12)]
    hands = {"Ana": "KS", "Bo": "QS"} | dict(zip(names, ["2S", "3S", "4S", "5S"], strict=True))
    cut = {text.rpartition("…")[2] for text, _ in written(view_of(hands)) if "…" in text}
    assert cut == {"1", "2", "11", "12"}


@pytest.mark.parametrize("face", ["Bold", "Medium"])
def test_the_font_has_latin_greek_and_cyrillic(face):
    def drawn(letter):
        return bytes(_fonts.font(face, 20).getmask(letter))

    letters = "ÀÉÎÕÜßŁőĞışČřȘțÞðØæễệưđΑΩάώςϊЖЯёїєґўђ…–"
    assert [letter for letter in letters if drawn(letter) == drawn("\uffff")] == []


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(_fonts, "system_font_for", lambda letter: None)


@pytest.mark.parametrize("name", ["太郎", "مريم بنت علي", "🐉", "Bo 🐉", "太郎 2"])
def test_a_name_that_no_font_can_draw_goes_by_its_zone(written, no_system_fonts, name):
    view = view_of({"Bo": "2S", name: "KS RJ"}, NEXT, sheets={name: {"alert": True}})
    pieces = written(view)
    assert "Red Joker for Zone 2!" in words(pieces)
    assert all(map(_fonts.ships, words(pieces)))
    up = view_of({"Bo": "2S", name: "KS"}, NEXT)
    assert (words(written(up), 60)[-6:], screens.sign_text(up)) == ("Zone 2", "Zone 2")


@pytest.mark.parametrize("name", ["太郎", "مريم بنت علي", "🐉", "देवी"])
def test_a_name_in_a_system_font_is_drawn_and_leaves_now_clear(written, name):
    if not all(map(_fonts.can_draw, name)):
        pytest.skip("needs fontconfig, and a font with these letters")
    view = view_of({name: "KS", "Bo": "2S"}, NEXT)
    assert name in words(written(view), least_size=40)
    caption = (0, 0, 400, 27)
    plain = screens.panel(view_of({"Ana": "KS", "Bo": "2S"}, NEXT))
    assert screens.panel(view).crop(caption).tobytes() == plain.crop(caption).tobytes()


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("גובלין…", ["…", "גובלין"]),
        ("גובלין…12", ["12…", "גובלין"]),
        ("مريم 2", ["2", "مريم "]),
        ("גוב…קשת…", ["…", "קשת", "…", "גוב"]),
        ("גובלין: 1 card", ["גובלין", ": 1 card"]),
    ],
)
def test_a_name_written_from_the_right_ends_on_the_left(text, from_the_left):
    if not all(map(_fonts.can_draw, text)):
        pytest.skip("needs fontconfig, and a font with these letters")
    assert [run for run, _ in _fonts.runs(text, "Bold", 20)] == from_the_left


def test_names_that_begin_alike_are_not_cut_to_the_same_letters(written):
    names = [f"Goblin cave skirmisher {end}" for end in ("Archer", "Assassin", "A", "B", "Ace")]
    names += ["Seraphina of the Vale", "Seraphina of the Veil", "Seraphina of the Vale Jr"]
    hands = crowd(8) | {name: f"{rank}H" for name, rank in zip(names, "34678JKA", strict=True)}
    cut = [text for text, _ in written(view_of(hands)) if "…" in text]
    assert len(set(cut)) == len(cut) == len(names)


@pytest.mark.parametrize("dealt", [True, False])
def test_down_is_never_cut_off(written, dealt):
    name = next(iter(LONG))
    hands = crowd(12) | {name: "AH", "Bo": "9H" * dealt}
    down = {"type": "mark", "name": name, "condition": "down"}
    assert "Down" in [text for text, _ in written(view_of(hands, down))]


@pytest.mark.parametrize(
    ("status", "line"), [({"paused": True}, "paused"), ({"mat": "dark"}, "dark")]
)
@pytest.mark.parametrize("hands", [{}, {"Ana": ""}])
def test_a_table_that_cannot_read_cards_says_so(written, hands, status, line):
    said = words(written(view_of(hands, **status)))
    assert line in said
    assert "Deal the cards" not in said


def test_typed_accents_and_emoji_draw_as_the_plain_name(no_system_fonts):
    def drawn(name):
        sheet = Canvas((400, 300))
        sheet.write(name, sheet.box, canvas.Pen(40))
        return sheet.picture.tobytes()

    assert drawn("Zoe\u0308 🐉") == drawn("Zoë") != drawn("Zoe")


@pytest.mark.slow
@settings(max_examples=40, deadline=None)
@given(st.text(min_size=1, max_size=40).filter(str.strip))
@example("🐉")
@example("9" * 40)
@example("♠\u0301\u200b…")
def test_any_name_can_be_drawn(name):
    view = json.loads(json.dumps(view_of(FIVE, NEXT)).replace('"Ana"', json.dumps(name)))
    assert screens.panel(view).size == SIZES[0]
    assert screens.Sign(screens.sign_text(view), 32).at(0).size == (32, 8)


def test_with_no_party_cards_are_counted_and_no_flip_is_called_for(written):
    said = words(written(view_of({}, face_down={1: 1, 2: 1})))
    assert "2 dealt" in said
    assert "Flip" not in said


def test_the_order_is_provisional_until_the_first_turn(written):
    before, after = words(written(view_of(FIVE))), words(written(view_of(FIVE, NEXT)))
    assert ("FIRST" in before, "NOW" in before, "NOW" in after) == (True, False, True)


def test_dealing_counts_the_cards_and_shows_no_order(written):
    undealt = dict.fromkeys(FIVE, "")
    said = words(written(view_of(undealt, rules="chaos-2", face_down={1: 1, 2: 1, 4: 1})))
    assert "3 of 5 dealt" in said
    assert "NEXT" not in said
    all_down = view_of(undealt, rules="chaos-2", face_down=dict.fromkeys(range(1, 6), 1))
    assert "Flip them!" in words(written(all_down))


@pytest.mark.parametrize(("side", "sign"), [("player", "★"), ("foe", "☠")])
def test_a_joker_is_cheered_or_dreaded(written, side, sign):
    said = words(written(view_of(FIVE | {"Bo": "RJ"}, sheets={"Bo": {"side": side}})))
    assert f"{sign} Red Joker for Bo!" in said


def test_a_portrait_is_drawn_for_whoever_is_up_or_next():
    view = view_of(FIVE, NEXT, sheets={name: {"portrait": name[:2]} for name in FIVE})
    plain = screens.panel(view)

    def changes_the_picture(name):
        extras = screens.Extras(lambda key: doodle(key) if key == name[:2] else None)
        return screens.panel(view, extras=extras) != plain

    assert [name for name in FIVE if changes_the_picture(name)] == ["Ana", "Bo"]


def test_a_hand_over_the_mat_changes_nothing():
    assert screens.panel(view_of(FIVE, mat="moving")) == screens.panel(view_of(FIVE, mat="dark"))


def test_a_hidden_foe_leaves_no_trace():
    lurker = {"type": "add", "combatants": [{"name": "Lurker", "side": "foe", "hidden": True}]}
    assert screens.panel(view_of(FIVE, lurker)) == screens.panel(view_of(FIVE))


@pytest.mark.parametrize("size", SIZES)
def test_each_join_code_scans(size):
    painters = every_screen()
    assert scanned(painters["welcome"](size)) == scanned(painters["undealt"](size)) == ADDRESS
    assert scanned(painters["no camera"](size)) == f"{ADDRESS}/gm"
    assert scanned(painters["joining"](size)) == ADDRESS


def test_a_dead_camera_never_hides_an_order(written):
    said = words(written(view_of(FIVE, NEXT), camera_problem=verbatim(text="It fell off.")))
    assert "NOW" in said
    assert "No camera" in said
    assert "It fell off." in words(
        written(view_of({}), camera_problem=verbatim(text="It fell off."))
    )


def test_the_off_screen_is_nearly_white():
    picture = screens.off(SIZES[0])
    assert 0.9 < np.mean(picture) < 1


def test_after_the_fight_it_says_so(written):
    view = view_of(FIVE, NEXT, {"type": "end_fight"}, mat="no camera")
    assert "The fight is over." in words(written(view))
    assert screens.sign_text(view) == "End"


def test_the_join_code_leaves_now_and_next_to_be_read(written):
    pieces = written(view_of(crowd(20), NEXT, joining=True))
    view = view_of(crowd(20), NEXT)
    assert view["up"][0] in words(pieces, least_size=71)
    assert view["next"][0] in words(pieces, least_size=42)


def test_actions_are_drawn_once_they_are_revealed_and_not_before(written):
    locking, revealed = (view_of(TIED, NEXT, NEXT, *LOCKS[:n], rules="chaos-2") for n in (1, 3))
    assert "Shove" not in words(written(locking))
    said = words(written(revealed))
    assert all(f"{name} {action}" in said for name, action in ACTIONS.items())


def test_it_says_when_next_opens_the_next_round(written):
    rolls = [{"type": "set_roll", "name": name, "roll": len(name)} for name in ("Ana", "Bo")]
    views = (view_of({"Ana": "", "Bo": ""}, *rolls, *[NEXT] * n, rules="d20") for n in (1, 2))
    assert ["NEXT ROUND" in words(written(view)) for view in views] == [False, True]


def test_it_says_when_someone_acts_out_of_turn(written):
    views = [
        view_of(FIVE, NEXT),
        view_of(FIVE, NEXT, {"type": "free_action", "name": "Ogre"}),
    ]
    assert ["out of turn" in words(written(view)) for view in views] == [False, True]


def test_a_group_is_counted_and_a_summons_is_up_with_its_owner(written):
    fallen = {"type": "mark", "name": "Goblins", "member": 2, "condition": "out"}
    pieces = written(view_of(FIVE | {"Wolf": ""}, NEXT, fallen, sheets=PACKS))
    assert "Ana + Wolf" in words(pieces, least_size=50)
    assert "Goblins ×2" in words(pieces)
    assert "Lock in" not in words(pieces)


def test_a_reminder_shows_on_its_turn_alone(written):
    views = [view_of(FIVE, *[NEXT] * turn, rules="swade-chase") for turn in (2, 3, 4)]
    assert ["Complication" in words(written(view)) for view in views] == [False, True, False]
    assert screens.sign_text(views[1]).startswith("Goblins - Complication")


def test_deadlands_lists_each_turn_and_the_card_up_a_sleeve(written):
    pieces = written(view_of({"Ana": "KS 7D 3C", "Bo": "QH 9S"}, NEXT, SLEEVE, rules="deadlands"))
    assert all(card in words(pieces) for card in ("sleeve: K ♠", "7 ♦", "3 ♣", "Q ♥", "9 ♠"))


def test_a_joker_of_unknown_colour_is_given_none(written):
    seen = {"type": "see", "zones": [{"zone": 2, "cards": ["RJ"], "guessed": ["RJ"]}]}
    said = words(written(view_of(FIVE | {"Bo": ""}, seen)))
    assert ("Joker for Bo" in said, "red" in said.lower()) == (True, False)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Bo 👨\u200d👩\u200d👧", "Bo 👨"),
        ("🧙\u200d♀ Ana", "🧙 Ana"),
        ("Jo 🇩🇪", "Jo DE"),
        ("क्\u200dष", "क्\u200dष"),
    ],
)
def test_a_joined_emoji_is_one_sign(name, drawn):
    assert drawable(name, lambda letter: True) == drawn


def test_a_name_is_shrunk_before_it_is_cut(written):
    hands = crowd(2) | {"Lady Featherstonehaugh": "2H"}
    assert "Lady Featherstonehaugh" in [text for text, _ in written(view_of(hands))]
