"""Loads what the synthetic pictures are made from: card art, fonts, clip art and photographs."""

import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageFont

from vision.picture import Picture
from vision.recognition import PLAIN_CARDS, SUITS
from vision.training import _ink as ink
from vision.training._chance import Chance

SYSTEM_FONTS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
CLIP_ART = Path("/usr/share/openclipart/png")
STAMPS = Path("/usr/share/tuxpaint/stamps")
WALLPAPERS = Path("/usr/share/backgrounds/mate/nature")
FIGURE_FOLDERS = ("people", "animals", "recreation")
SLAB = r"RobotoSlab-[BR]|C059-(Bold|Roman)\.|URWBookman-(Demi|Light)\.|besley|arvo|aleo"
SERIF = (
    r"(NimbusRoman|P052|NimbusMonoPS)-(Bold|Regular|Roman)\.|DejaVuSerif(-Bold)?\."
    r"|NotoSerif-(Bold|Regular)\."
)
SANS = (
    r"NimbusSans(Narrow)?-(Bold|Regular)\.|URWGothic-(Book|Demi)\.|DejaVuSans(Mono)?(-Bold)?\."
    r"|oswald|Quicksand-(Bold|Medium)\.|Cabin-(Bold|Regular)\.|LeagueSpartan-Bold\."
    r"|josefin-sans-latin-[46]"
)
ORNATE = r"abril|almendra|germania|manufacturing|medievalsharp|pirata|rye|unifraktur"
SCRIPT = r"(?i)breip|dancingscript|kaushan|comicneue-(bold|regular)\.|Z003|C059-BdIta"
SYMBOLS = r"DejaVuSans(Mono)?\.|FreeSerif\.|Symbola|NotoSansSymbols2|LiberationSerif-Regular"
PHOTOGRAPHS = (
    "astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel",
    "immunohistochemistry", "page", "rocket", "text",
)  # fmt: skip

WORDS = (
    "Goblin", "HP 12 AC 15", "Round 3", "Longsword +4", "Strength 18", "Fireball 8d6", "Ana", "Kit",
    "the door is locked and barred", "Score 40 25 10", "INITIATIVE", "Quest log", "Jon", "LES AMIS",
    *"23456789AKQJ", "10",
)  # fmt: skip

SENTENCES = (
    "Roll for each creature within thirty feet, and keep the lower result of the two",
    "Introduction: how to explore a dungeon, share out treasure and get home again",
    "A wizard knows four spells at first level; a knight may carry 12 items or fewer",
)


class MissingMaterialError(Exception):
    pass


@cache
def lettering(font: Path, text: str) -> Picture:
    """The text as a tight mask."""
    face = ImageFont.truetype(font, 56)
    page = Image.new("L", (int(face.getlength(text)) + 60, 130))
    ImageDraw.Draw(page).text((30, 20), text, 255, face)
    return ink.trim(np.array(page))


def has_letter(font: Path, letter: str) -> bool:
    drawn = lettering(font, letter)
    return bool(drawn.any()) and not np.array_equal(drawn, lettering(font, "\U0010fffd"))


class Materials:
    def __init__(self, art: Path, more_fonts: Path | None, chance: Chance) -> None:
        self.decks = {
            folder.name: {card: _card(folder / f"{card}.png") for card in PLAIN_CARDS}
            for folder in sorted(art.iterdir())
            if (folder / "AS.png").exists()
        }
        self.jokers = [_card(path) for path in sorted(art.glob("*/[RB]J*.png"))]
        self.backs = [_card(path) for path in sorted(art.glob("*/back*.png"))]
        if not (self.decks and self.jokers and self.backs):
            raise MissingMaterialError(f"{art} needs a folder a deck: AS.png, RJ.png, back-1.png…")

        folders = [*SYSTEM_FONTS, *([more_fonts] if more_fonts else [])]
        fonts = sorted(path for folder in folders for path in folder.rglob("*.[otw][to]f*"))
        self.slab, self.serif, self.sans, self.ornate, self.script, self.symbols = (
            [font for font in fonts if re.match(pattern, font.name)]
            for pattern in (SLAB, SERIF, SANS, ORNATE, SCRIPT, SYMBOLS)
        )
        self.print_fonts = self.slab + self.serif + self.sans
        figures = sorted(p for name in FIGURE_FOLDERS for p in (CLIP_ART / name).rglob("*.png"))
        stamps = sorted(p for p in STAMPS.rglob("*.png") if "symbols" not in p.parts)
        wallpapers = sorted(WALLPAPERS.glob("*.jpg"))
        lettered = (self.slab, self.serif, self.sans, self.ornate, self.script)
        if not all((*lettered, figures, stamps, wallpapers)):
            raise MissingMaterialError("Fonts or clip art are missing. Run `make training-tools`.")

        self.suit_shapes = [
            *([lettering(font, sign) for sign in "♠♥♦♣"] for font in self.symbols),
            *([_pip(deck[f"3{suit}"]) for suit in SUITS] for deck in self.decks.values()),
        ]
        chosen = chance.sample(figures, min(len(figures), 900))
        self.figures = [f for f in map(_figure, chosen) if f is not None]
        self.photographs = [_photograph(name) for name in PHOTOGRAPHS]
        self.photographs += [_shrunk(path, 640)[..., :3].copy() for path in wallpapers]
        self.cut_outs = [_shrunk(path, 160) for path in stamps]


def _card(path: Path) -> Picture:
    """The card on white, without the outline that some art has and no real card does."""
    with Image.open(path) as art:
        flat = Image.alpha_composite(Image.new("RGBA", art.size, "white"), art.convert("RGBA"))
    card = cv2.cvtColor(np.array(flat), cv2.COLOR_RGBA2BGR)[4:-4, 4:-4]
    card = cv2.resize(card, (ink.WIDTH, ink.HEIGHT), interpolation=cv2.INTER_AREA)
    if path.name.startswith("back"):
        return card
    paper = np.percentile(card.reshape(-1, 3), 85, axis=0)
    card = np.clip(card * (255 / np.maximum(paper, 60)), 0, 255).astype(np.uint8)
    card[ink.rounded(13) < 255] = 255
    return np.asarray(card)


def _pip(three: Picture) -> Picture:
    """The top pip of a Three, as a mask."""
    large = cv2.resize(three.min(axis=2), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    _, blots = cv2.connectedComponents((large < 170).astype(np.uint8))
    down_the_middle = blots[20 : ink.HEIGHT * 3 // 4, ink.WIDTH]
    pip = np.bincount(down_the_middle[down_the_middle > 0]).argmax()
    return ink.trim((blots == pip).astype(np.uint8) * 255)


def _figure(path: Path) -> Picture | None:
    """A piece of clip art that is cut out and has some detail; None for any other."""
    if path.stat().st_size > 150_000 or "cards" in path.parts:
        return None
    with Image.open(path) as art:
        if art.width * art.height > 1_200_000:
            return None
    figure = _shrunk(path, 160)
    x, y, width, height = cv2.boundingRect(figure[..., 3].copy())
    figure = figure[y : y + height, x : x + width]
    if min(width, height) < 40 or figure[..., 3].mean() > 200:
        return None
    return figure if cv2.Canny(figure, 100, 200).mean() > 16 else None


def _shrunk(path: Path, longest: int) -> Picture:
    with Image.open(path) as art:
        art.thumbnail((longest, longest))
        return cv2.cvtColor(np.array(art.convert("RGBA")), cv2.COLOR_RGBA2BGRA)


def _photograph(name: str) -> Picture:
    picture: Picture = getattr(skimage.data, name)()
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR if picture.ndim == 2 else cv2.COLOR_RGB2BGR)
