from itertools import chain

import pytest

from firmware_host.errors import UserError
from firmware_host.service import open_table
from firmware_host.store import Database
from tests.service.helpers import TRIO
from tests.sight.mats import Stepper
from vision.scenes import FULL_HD, SMALL_TABLE, Simulator, TrueTable


@pytest.mark.slow
def test_a_playing_card_never_becomes_a_portrait():
    scene = Simulator(seed=1)
    with Database() as database:
        table = open_table(database, party=TRIO)
        for frame in chain(scene.deal("KS", 1), scene.deal("9H", 2, face_down=True), scene.wait(1)):
            table.see(*frame)
        for name in ("Ana", "Bo"):
            with pytest.raises(UserError, match="A playing card lies in zone"):
                table.do({"type": "take_portrait", "name": name})


@pytest.mark.slow
def test_at_a_place_a_doodle_becomes_a_portrait_but_bare_wood_does_not():
    scene = Simulator(0, TrueTable(SMALL_TABLE, FULL_HD, 800))
    with Database() as database:
        table = open_table(database, party=TRIO)
        scene.lay({3: "KS", 4: "9H", 5: "2C"})
        table.see(scene.snap(), 0)
        table.do({"type": "find_places"})
        scene.lay({})
        Stepper(table).show(scene.snap(), 1)
        for name in ("Ana", "Bo", "Orc"):
            with pytest.raises(UserError, match="No index card"):
                table.do({"type": "take_portrait", "name": name})
        *_, (picture, _) = chain(scene.lay_doodle("wizard", 4), scene.wait(0.3))
        table.see(picture, 2)
        assert table.do({"type": "take_portrait", "name": "Orc"})["combatants"][2]["portrait"]
