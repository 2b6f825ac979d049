"""What else lies on the table tells how the camera has moved."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.evenings.true_tables import SEATS, party
from tests.service.helpers import serving
from tests.snaps.helpers import hands_in
from tests.snaps.test_routes import snap
from vision.calibration import Plane, Tabletop
from vision.scenes import SMALL_TABLE, Simulator, TrueTable

SIZE = (2400, 1800)
FIRST = dict(zip(SEATS, ("KS", "7H", "2C", "9D", "QH", "4S"), strict=True))
SECOND = dict(zip(SEATS, ("3D", "JC", "8S", "5H", "AD", "10C"), strict=True))


@pytest.mark.parametrize("seed", [0, 2], ids=["wood", "cloth"])
def test_from_the_opposite_side_of_an_evenly_seated_table_nobody_is_misnamed(seed):
    view = TrueTable(SMALL_TABLE, SIZE, seed=seed)
    table, owners = Simulator(seed, view), {card: SEATS[seat] for seat, card in FIRST.items()}
    with serving(party=party("swade")) as gm:
        table.lay(FIRST)
        draft = snap(gm, table.snap()).json
        for hand in draft["hands"]:
            hand["name"] = owners[hand["cards"][0]["card"]]
        gm.post("/api/gm/commands", gm.post("/api/gm/photo/review", draft).json["command"])

        table.lay(SECOND)
        answer = snap(gm, table.snap(replace(view, stands_at="far side"))).json
        truth = {card: SEATS[seat] for seat, card in SECOND.items()}
        offered = {
            hand["cards"][0]["card"]: hand["name"] or hand["candidates"][0]["name"]
            for hand in answer["hands"]
        }
        assert offered == truth
        answer["hands"][0]["name"] = truth[answer["hands"][0]["cards"][0]["card"]]
        settled = gm.post("/api/gm/photo/review", answer).json
        assert hands_in(settled) == {name: card for card, name in truth.items()}


def texture(seed, side):
    blots = np.random.default_rng(seed).integers(256, size=(side // 6, side // 6, 3), dtype="u1")
    return cv2.resize(blots, (side, side), interpolation=cv2.INTER_CUBIC)


def motion_between(*pictures):
    """Each shows 1.2 m of table, at two millimetres to the pixel."""
    plane = Plane.overhead(31.5, (600, 600))
    before, after = (Tabletop(each, plane, [(-250, -250), (250, 250)]) for each in pictures)
    return before.motion_to(after)


def test_it_shows_a_turn_and_a_step():
    table = texture(0, 700)
    motion = motion_between(table[:600, :600], np.ascontiguousarray(table[649:49:-1, 599::-1]))
    assert motion.turn == pytest.approx(-1, abs=0.01)
    assert motion.shift == pytest.approx(100j, abs=5)


def test_another_table_a_bare_one_and_one_sheet_on_it_show_nothing():
    table, bare = texture(0, 600), np.full((600, 600, 3), 90, np.uint8)
    with_a_sheet = bare.copy()
    with_a_sheet[200:350, 200:305] = table[:150, :105]
    assert motion_between(table, texture(1, 600)) is None
    assert motion_between(bare, bare) is None
    assert motion_between(with_a_sheet, np.roll(with_a_sheet, 100, axis=1)) is None
