"""Every screen of the panel, to be looked at.

python -m tests.screens.gallery            # redraws docs/images/panel.png
python -m tests.screens.gallery FOLDER     # one sheet of all screens for each panel and language
"""

import sys
from functools import partial
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw

from firmware_host import screens
from firmware_host.wording import camera_faults, equipment, languages
from tests.screens.helpers import NEXT, view_of

SIZES = ((400, 300), (800, 480))
IN_THE_DOCS = ("welcome", "face down", "five", "shared slot", "twenty", "off")
DOCS_PICTURE = Path(__file__).parents[2] / "docs/images/panel.png"

FIVE = {"Ana": "KS", "Bo": "10H", "Goblins": "9C", "Zoë": "4D", "Ogre": "2S"}
TWENTY = {
    "Ana": "KS", "Bo": "9H", "Cyprian": "4D", "Dagný": "QC", "Élodie": "10S", "Fenwick": "2H",
    "Gruk": "JD", "Hana": "7C", "Ίρις": "AS", "Jörg": "5H", "Ксения": "KD", "Łucja": "8C",
    "Goblin 1": "3S", "Goblin 2": "QH", "Goblin archer 11": "6D", "Goblin archer 12": "10C",
    "Bugbear": "9S", "Dire wolf": "2D", "Nguyễn": "JH", "Young red dragon": "7S",
}  # fmt: skip
LONG = {
    "Ser Bartholomew Featherstonehaugh III": "KS",
    "Þórunn Ásgeirsdóttir the Unready": "QH",
    "Александра Владимировна": "10D",
    "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww": "3C",
}
ALIKE = {"Goblin skirmisher Archer": "4S", "Goblin skirmisher Assassin": "3S"}
TIED = {"Ana": "3S", "Goblins": "3H", "Bo": "7D", "Zoë": "7C", "Ogre": "7S", "Cy": "RJ QH"}
FOES = {name: {"side": "foe"} for name in ("Ogre", "Goblins")}
PACKS = {"Goblins": {"side": "foe", "count": 3}, "Wolf": {"side": "ally", "acts_with": "Ana"}}
ACTIONS = {"Bo": "Shove the ogre off the bridge, and run", "Zoë": "Fireball", "Ogre": "Smash"}
LOCKS = [{"type": "lock_in", "name": name, "action": action} for name, action in ACTIONS.items()]
SLEEVE = {"type": "hold", "name": "Ana"}
STEP_IN = {"type": "step_in"}
NO_CAMERA = camera_faults.none_found()


def doodle(key):
    face = Image.new("L", (256, 256), 255)
    pen = ImageDraw.Draw(face)
    pen.ellipse((60, 100, 196, 236), outline=0, width=7)
    pen.polygon([(36, 126), (140, 8), (220, 126)], fill=255, outline=0, width=7)
    pen.arc((95, 165, 161, 215), 20, 160, fill=0, width=7)
    for x in (96, 144):
        pen.ellipse((x, 150, x + 16, 166), fill=0)
    return face


def crowd(count):
    return dict(list(TWENTY.items())[:count])


def page(view, **extras):
    return partial(screens.panel, view, extras=screens.Extras(portrait=doodle, **extras))


def every_screen(language="en"):
    """Names to painters."""
    view = partial(view_of, language=language)
    undealt = dict.fromkeys(crowd(8), "")
    rolls = [{"type": "set_roll", "name": name, "roll": 3 + len(name)} for name in FIVE]
    portraits = {name: {"portrait": "wizard"} for name in ("Bo", "Cy")}
    chaos = partial(view, rules="chaos-2")
    return {
        "welcome": page(view({})),
        "hotspot": page(view({}, address="http://10.42.0.1"), wifi=("Cardmat", "k7mq2xw9")),
        "no network": page(view({}, address="")),
        "no camera": page(view({}), camera_problem=NO_CAMERA),
        "stopped": partial(
            screens.stopped, language=language, failure=equipment.switch_off_and_on()
        ),
        "off": partial(screens.off, language=language),
        "test pattern": partial(screens.trial_pattern, language=language),
        "undealt": page(view(dict.fromkeys(FIVE, ""), sheets={"Bo": {"alert": True}})),
        "dealing": page(view({**FIVE, "Zoë": ""}, sheets={"Bo": {"alert": True}})),
        "face down": page(chaos(undealt, face_down=dict.fromkeys(range(1, 7), 1))),
        "no party": page(view({}, face_down=dict.fromkeys(range(1, 8), 1))),
        "flip": page(chaos(undealt, face_down=dict.fromkeys(range(1, 9), 1))),
        "dealing twenty": page(view({**crowd(20), "Bo": ""})),
        "one": page(view({"Ana": "AS"})),
        "provisional": page(view(FIVE, sheets={"Ogre": {"dex": 2}})),
        "five": page(view(FIVE, NEXT, NEXT, sheets=portraits)),
        "twelve": page(view(crowd(12), *[NEXT] * 4)),
        "twenty": page(view(crowd(20), *[NEXT] * 6)),
        "long names": page(view(LONG, NEXT)),
        "other scripts": page(
            view(
                {"مريم بنت علي": "KH", "太郎": "KD", "🐉": "JS", "देवी": "9S", **LONG} | ALIKE,
                NEXT,
                {"type": "mark", "name": "Александра Владимировна", "condition": "down"},
            )
        ),
        "shared slot": page(chaos(TIED, NEXT, sheets=FOES)),
        "three share": page(chaos(TIED, NEXT, NEXT, sheets=portraits)),
        "crowded slot": page(chaos(crowd(20) | {"Bo": "7H", "Gruk": "7D"}, *[NEXT] * 7)),
        "dread": page(view({**FIVE, "Ogre": "BJ"}, NEXT, sheets=FOES)),
        "both jokers": page(
            view({**FIVE, "Bo": "RJ", "Ogre": "BJ"}, NEXT, STEP_IN, rules="swade", sheets=FOES)
        ),
        "holding": page(
            view(FIVE, NEXT, {"type": "hold", "name": "Ana"}), camera_problem=NO_CAMERA
        ),
        "d20": page(view(dict.fromkeys(FIVE, ""), *rolls, NEXT, rules="d20")),
        "rolling": page(view(dict.fromkeys(FIVE, ""), *rolls[:2], rules="d20")),
        "fight over": page(view(FIVE, NEXT, {"type": "end_fight"})),
        "joining": page(view(crowd(12), NEXT, joining=True)),
        "joining by hotspot": page(
            view({**FIVE, "Bo": ""}, joining=True), wifi=("Cardmat", "k7mq2xw9")
        ),
        "actions": page(chaos(TIED, NEXT, NEXT, *LOCKS)),
        "next round": page(view({"Ana": "", "Bo": ""}, *rolls[:2], NEXT, NEXT, rules="d20")),
        "group and summons": page(view({**FIVE, "Wolf": ""}, NEXT, sheets=PACKS)),
        "complication": page(view(FIVE, NEXT, NEXT, NEXT, rules="swade-chase")),
        "deadlands": page(
            view({"Ana": "KS 7D 3C", "Bo": "QH 9S"}, NEXT, SLEEVE, rules="deadlands")
        ),
        "throwback": page(view({**FIVE, "Ana": "KS"}, sheets={"Ana": {"dex": -2}})),
        "round over": page(view({"Ana": "AS"}, NEXT, {"type": "end_turn", "name": "Ana"})),
    }


def sheet(painters, size, columns=3, gap=12):
    width, height = size[0] + gap, size[1] + gap
    rows = -(-len(painters) // columns)
    picture = Image.new("L", (columns * width + gap, rows * height + gap), 150)
    for index, paint in enumerate(painters):
        row, column = divmod(index, columns)
        picture.paste(paint(size), (gap + column * width, gap + row * height))
    return picture


def main(folder=None):
    if folder is None:
        painters = every_screen()
        sheet([painters[name] for name in IN_THE_DOCS], SIZES[0]).save(DOCS_PICTURE, optimize=True)
        return
    Path(folder).mkdir(parents=True, exist_ok=True)
    for language, size in product(languages(), SIZES):
        painters = list(every_screen(language).values())
        sheet(painters, size, columns=5).save(Path(folder) / f"{language}-{size[0]}x{size[1]}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
