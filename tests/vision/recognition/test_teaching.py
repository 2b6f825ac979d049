import io
import json
import math
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.vision.distortions import another_view
from tests.vision.recognition.number_cards import LOOKS, lay_numbers
from vision import DeckError, LessonError, Recogniser, TaughtDeck, load_photo
from vision.recognition import RANKS, SUITS
from vision.scenes import Laid, lay, lay_in_zones


def suit(letter):
    return [rank + letter for rank in RANKS]


def in_rows(cards):
    return [
        Laid(c, (130 + n % 7 * 170, 220 + n // 7 * 250), n % 3 * 3) for n, c in enumerate(cards)
    ]


def sure_cards(deck, frame):
    return [s.card for s in Recogniser(deck).read(frame) if s.sure]


def taught(frame, cards, deck=None):
    return (deck or TaughtDeck()).with_lesson(Recogniser().study(frame, cards))


@pytest.mark.parametrize("quarters", range(4))
def test_a_lesson_follows_the_rows_whichever_way_up_the_camera_is(quarters):
    frame = np.rot90(lay(in_rows(suit("H"))), quarters).copy()
    read = {seen.card: seen.center for seen in Recogniser().read(frame)}
    lesson = Recogniser().study(frame, suit("H"))
    assert [seen.card for seen in lesson.sightings] == suit("H")
    assert all(math.dist(seen.center, read[seen.card]) < 20 for seen in lesson.sightings)


@pytest.mark.parametrize(
    ("laid", "message"),
    [(suit("S")[:12], "12 of 13.*not touching"), ([*suit("S"), "2D"], "14 of 13.*off the mat")],
)
def test_a_lesson_with_the_wrong_count_says_what_to_do(laid, message):
    with pytest.raises(LessonError, match=message):
        Recogniser().study(lay(in_rows(laid)), suit("S"))


def test_the_rest_of_the_deck_may_lie_face_down_beside_a_lesson():
    lesson = Recogniser().study(lay(in_rows([*suit("S"), "back"])), suit("S"))
    assert [seen.card for seen in lesson.sightings] == suit("S")


def test_a_lesson_tells_which_cards_are_plainly_others():
    hearts = suit("H")
    swapped = [*hearts[:2], "4H", "3H", *hearts[4:]]
    assert Recogniser().study(lay(in_rows(hearts)), hearts).surprises == ()
    surprises = Recogniser().study(lay(in_rows(swapped)), hearts).surprises
    assert surprises == (("3H", "4H"), ("4H", "3H"))


@pytest.mark.parametrize("look", LOOKS)
def test_ten_cards_that_show_only_a_number_are_read_once_taught(look):
    cards, numbers = suit("S")[:10], [4, 9, 1, 7, 10, 3, 6, 2, 8, 5]
    deck = taught(another_view(lay_numbers(range(1, 11), look), 100, turn=4), cards)
    frame = lay_numbers(numbers, look, turns=(5, 170, 80, -30))
    assert not sure_cards(None, frame)
    seen = sorted(Recogniser(deck).read(frame), key=lambda s: (s.center[1] > 355, s.center[0]))
    assert [(s.card, s.sure) for s in seen] == [(cards[n - 1], True) for n in numbers]


@pytest.mark.parametrize("look", LOOKS)
def test_a_number_that_was_not_taught_never_passes_for_one_that_was(look):
    deck = taught(lay_numbers(range(1, 6), look), suit("S")[:5])
    assert not sure_cards(deck, lay_numbers(range(6, 11), look, turns=(8, 185)))


@pytest.mark.parametrize("source", ["lukiroth-jass", "leoraclet-black"])
def test_a_real_deck_that_is_dark_or_has_no_index_can_be_taught(shared, source):
    folder, deck = shared / "hard-photos" / source, TaughtDeck()
    images = json.loads((folder / "labels.json").read_text())["images"]
    photos = [(load_photo(folder / image["file"]), image["cards"]) for image in images]
    for photo, cards in photos:
        deck = taught(photo, cards, deck)
    for seed, (photo, cards) in enumerate(photos):
        assert sorted(sure_cards(deck, another_view(photo, seed))) == sorted(cards)


def test_the_gm_says_which_joker_is_red():
    deck = taught(lay_in_zones({1: "BJ", 2: "RJ"}), ["RJ", "BJ"])
    assert sure_cards(deck, another_view(lay_in_zones({3: "BJ"}), 1)) == ["RJ"]
    assert sure_cards(deck, lay_in_zones({3: "RJ", 9: "BJ"})) == ["BJ", "RJ"]


def test_a_correction_teaches_that_card_alone_and_can_be_forgotten():
    frame = lay_in_zones({2: "QD"})
    deck = TaughtDeck().with_correction(frame, Recogniser().read(frame)[0], "JD")
    later = lay([Laid("QD", (300, 300), 200), Laid("QH", (600, 300), 30), Laid("KD", (900, 300))])
    assert (deck.corrections, deck.cards) == (1, frozenset())
    assert sure_cards(deck, later) == ["JD", "QH", "KD"]
    assert sure_cards(deck.without_corrections(), later) == ["QD", "QH", "KD"]


def test_a_correction_of_suit_leaves_the_untaught_twin_in_doubt_and_not_wrong():
    frame = lay_in_zones({2: "3S"})
    deck = TaughtDeck().with_correction(frame, Recogniser().read(frame)[0], "3C")
    [seen] = Recogniser(deck).read(another_view(frame, 1))
    assert not seen.sure
    assert {"3S", "3C"} <= set(seen.likeliest)


def test_a_deck_survives_being_saved():
    deck = taught(lay(in_rows(suit("C"))), suit("C"))
    assert TaughtDeck.from_bytes(deck.to_bytes()) == deck
    assert deck.cards == set(suit("C"))


def test_a_deck_saved_in_format_1_still_works():
    deck = TaughtDeck.from_bytes(Path(__file__).with_name("deck-v1.zip").read_bytes())
    assert (deck.cards, deck.corrections) == ({"RJ", "BJ"}, 1)
    assert sure_cards(deck, lay_in_zones({1: "BJ", 2: "QD"})) == ["RJ", "JD"]


def zipped(index, **files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in {"deck.json": json.dumps(index), **files}.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (zipped([]), "damaged"),
        (
            zipped({"format": 1, "samples": [{"card": "KS", "corrected": 0}]}, **{"0.jpg": "x"}),
            "damaged",
        ),
        (zipped({"format": 2}), "newer Cardmat"),
    ],
    ids=["empty", "no index", "bad picture", "newer"],
)
def test_a_deck_that_cannot_be_opened_says_why(data, message):
    with pytest.raises(DeckError, match=message):
        TaughtDeck.from_bytes(data)


@pytest.fixture(scope="module")
def french(shared):
    """A photo of each suit of a real deck with the indices 1, V, D and R."""
    folder = shared / "photos/bnoteris-french"
    images = json.loads((folder / "labels.json").read_text())["images"]
    return {image["cards"][0][-1]: load_photo(folder / image["file"]) for image in images}


def test_a_french_deck_is_read_once_taught(french):
    deck = TaughtDeck()
    for letter in SUITS:
        deck = taught(another_view(french[letter], 100, turn=4), suit(letter), deck)
    for letter in SUITS:
        for seed in range(3):
            frame = another_view(french[letter], seed)
            assert sorted(sure_cards(deck, frame)) == sorted(suit(letter))


def test_a_half_taught_deck_guesses_nothing_of_the_rest(french):
    deck = taught(french["S"], suit("S"), taught(french["H"], suit("H")))
    for letter in "DC":
        assert set(sure_cards(deck, another_view(french[letter], 7))) <= set(suit(letter))
