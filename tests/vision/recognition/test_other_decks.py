"""The drawn deck as other makers would print it, untaught."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import firmware_host
from tests.vision.recognition.number_cards import LOOKS, lay_numbers
from vision import Recogniser, TaughtDeck
from vision.scenes import Laid, _pen, _still, card_picture, lay

FONT = next(Path(firmware_host.__file__).parent.rglob("FiraSansCondensed-Medium.ttf"))
HAND = ["AS", "JH", "QC", "KD", "7S"]
LETTERS = {
    "French": "1 V D R",
    "German": "A B D K",
    "Dutch": "A B V H",
    "Swedish": "E Kn D K",
    "Polish": "A W D K",
    "Russian": "Т В Д К",
}


@pytest.fixture
def printed_in(monkeypatch):
    def use(language):
        letters = dict(zip("AJQK", LETTERS[language].split(), strict=True))

        def lettering(text):
            sheet = Image.new("L", (400, 300))
            font = ImageFont.truetype(FONT, 200)
            ImageDraw.Draw(sheet).text((20, 20), letters.get(text, text), 255, font)
            return sheet.crop(sheet.getbbox())

        monkeypatch.setattr(_pen, "_lettering", lettering)
        monkeypatch.setattr(_still, "card_picture", card_picture.__wrapped__)

    return use


def in_a_row(cards):
    return lay([Laid(card, (150 + 240 * n, 360), 20 * n) for n, card in enumerate(cards)])


def sure_cards(frame, deck=None):
    return [seen.card for seen in Recogniser(deck).read(frame, 120) if seen.sure]


@pytest.mark.parametrize("language", LETTERS)
def test_other_countries_letters_are_read(printed_in, language):
    printed_in(language)
    assert sure_cards(in_a_row(HAND)) == HAND


@pytest.mark.parametrize(("language", "rank"), [("French", "J"), ("Dutch", "Q")])
def test_a_lone_v_is_asked_about_once(printed_in, language, rank):
    printed_in(language)
    frame = in_a_row([rank + "H"])
    [seen] = Recogniser().read(frame, 120)
    assert (seen.sure, set(seen.likeliest[:2])) == (False, {"JH", "QH"})
    deck = TaughtDeck().with_correction(frame, seen, rank + "H")
    assert sure_cards(in_a_row([rank + "S", rank + "D"]), deck) == [rank + "S", rank + "D"]


def test_a_black_deck_is_read(monkeypatch):
    def on_black(card, width):
        picture = card_picture(card, width).copy()
        shades = cv2.cvtColor(picture[..., :3], cv2.COLOR_BGR2HLS)
        shades[..., 1] = np.maximum(255 - shades[..., 1], 25)
        picture[..., :3] = cv2.cvtColor(shades, cv2.COLOR_HLS2BGR)
        return picture

    monkeypatch.setattr(_still, "card_picture", on_black)
    assert sure_cards(in_a_row(HAND)) == HAND


@pytest.mark.parametrize("look", LOOKS)
def test_another_games_cards_are_neither_faces_nor_backs(look):
    assert sure_cards(lay_numbers(range(1, 11), look)) == []
