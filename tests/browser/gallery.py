"""Takes the screenshots in the docs: `python -m tests.browser.gallery`.

Given a folder, it writes there instead, and adds every screen with a crowd of awkward names.
"""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import cv2
from PIL import Image
from playwright.sync_api import expect

from tests.browser.crowd import CROWD, LONGEST, UNBROKEN
from tests.browser.helpers import (
    LAPTOP,
    PHONE,
    TV,
    Screen,
    chromium,
    deal,
    party,
    running_the_demo,
    serving_a_picture,
)
from tests.service.helpers import serving, until
from tests.vision.calibration.battle_map import table
from vision.scenes import Simulator

DOCS = Path(__file__).parents[2] / "docs" / "images"
GAP = 24
FOE = {"side": "foe"}
PARTY = party(
    Ana={"alert": True, "counters": {"hp": 27}},
    Bo={"dex": 3, "counters": {"hp": 21}},
    Cy={"counters": {"hp": 33}},
    Di={"counters": {"hp": 18}},
    Goblins=FOE | {"count": 4, "counters": {"hp": 7}},
)
DEAL = [("9H", 1), ("QS", 1), ("2C", 2), ("KD", 3), ("RJ", 4), ("10S", 5)]


def shot(screen):
    screen.page.evaluate("document.fonts.ready")
    screen.page.wait_for_timeout(500)
    return Image.open(io.BytesIO(screen.page.screenshot()))


def walk(screen, *stops):
    """A picture after each list of taps."""
    for taps in stops:
        screen.tap(*taps)
        yield shot(screen)


def save(path, *shots):
    strip = Image.new("RGB", (sum(s.width + GAP for s in shots) - GAP, shots[0].height), "white")
    for at, each in enumerate(shots):
        strip.paste(each, (at * (each.width + GAP), 0))
    strip.save(path, optimize=True)


def the_demo(browser, folder):
    with running_the_demo() as demo, closing(Screen(browser, demo, "/", LAPTOP)) as visitor:
        until(lambda: demo.state()["cards"].get("Bo") == "JH")
        expect(visitor(".flourish")).to_have_count(0)
        visitor.page.wait_for_timeout(1000)
        save(folder / "demo.png", shot(visitor))


def the_gms_page(browser, folder, scratch):
    mat = Simulator()
    for card, zone in DEAL:
        list(mat.deal(card, zone))
    *_, last = mat.wait(1)
    with serving_a_picture(scratch, last.picture, party=PARTY) as service:
        until(lambda: service.state()["complete"])
        service.do("add", combatants=[{"name": "Lurker", "hidden": True} | FOE])
        service.do("set_counter", name="Cy", counter="hp", value=12)
        service.do("next")
        with closing(Screen(browser, service, "/gm", scale=1.5)) as gm:
            gm.catch_up(service)
            damage = ["Close", "Hit points of Goblins", "Goblins #2", "5"]
            stops = [], ["Bo"], damage, ["Damage", "Card for Bo"]
            save(folder / "gm-fight.png", *walk(gm, *stops))
            teaching = ["Deck", "Teach it my deck"]
            stops = ["Close", "party"], ["Edit Ana"], ["Close", "table"], teaching
            save(folder / "gm-set-up.png", *walk(gm, *stops))


def a_first_snap(browser, folder, scratch):
    cv2.imwrite(str(scratch / "deal.jpg"), table("QS", "7H", "KD", "2C", "10S"))
    with serving() as service, closing(Screen(browser, service, "/gm", scale=1.5)) as gm:
        shots = [*walk(gm, [])]
        service.do("set_party", party=party("Ana", "Bo", "Cy", "Di", Goblins=FOE))
        gm.page.get_by_label("Snap the table").first.set_input_files(scratch / "deal.jpg")
        expect(gm.control("Deal round 1")).to_be_enabled()
        save(
            folder / "snap.png", *shots, *walk(gm, [], ["Bo, in the photo"], ["Bo", "Deal round 1"])
        )


def a_chaos_round(browser, folder):
    chaos = party("Ana", "Bo", "Cy", "Di", rules="chaos-2", Goblins=FOE, Ogre=FOE)
    with serving(party=chaos) as service:
        deal(service, Ana="4H", Bo="QS", Cy="4C", Di="RJ 9D", Goblins="6D", Ogre="KS")
        with closing(Screen(browser, service, "/", LAPTOP)) as players:
            save(folder / "players.png", shot(players))


def a_crowd(browser, folder):
    with serving(party=CROWD) as service:
        for stage in "dealing", "playing":
            for name, size in {"phone": PHONE, "tv": TV}.items():
                with closing(Screen(browser, service, "/", size)) as players:
                    save(folder / f"crowd-{stage}-{name}.png", shot(players))
            service.do("deal_for_me" if stage == "dealing" else "next")
        with closing(Screen(browser, service, "/gm")) as gm:
            stops = [], [LONGEST], ["Effect"], ["Close", "Ana", "Swap"], ["Close", UNBROKEN, "Edit"]
            save(folder / "crowd-gm-1.png", *walk(gm, *stops))
            stops = ["Close", "More", "Bring in a foe"], ["Close", "party"], ["D&D"]
            save(folder / "crowd-gm-2.png", *walk(gm, *stops, ["Close", "table"], ["log"]))


def main(folder=DOCS):
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        the_gms_page(browser, folder, Path(scratch))
        a_first_snap(browser, folder, Path(scratch))
        a_chaos_round(browser, folder)
        the_demo(browser, folder)
        if folder != DOCS:
            a_crowd(browser, folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
