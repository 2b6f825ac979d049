"""What a release has saved must open for ever."""

import json
import shutil

import pytest

from tests.service.helpers import serving
from tests.service.save_evening import ON_THE_MAT, SAVED, gist
from tests.sight.mats import Stepper


def as_far_as(expected, found):
    """`found`, less the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: as_far_as(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


@pytest.mark.parametrize("saved", sorted(SAVED.iterdir()), ids=lambda folder: folder.name)
def test_a_fight_saved_by_a_release_opens_and_plays_on(saved, tmp_path):
    expected = json.loads((saved / "expected.json").read_text())
    for file in saved.glob("*.db"):
        shutil.copy(file, tmp_path)
    with serving(data=tmp_path) as gm:
        assert as_far_as(expected, gist(gm.gm_state())) == expected
        assert gm.gm_state()["warnings"] == []
        assert gm.gm_state()["setup"]["campaigns"] == ["My campaign"]
        for file in saved.glob("*.db"):
            (copy,) = tmp_path.glob(f"{file.stem}.v?-1.db")
            assert copy.read_bytes() == file.read_bytes()
        Stepper(gm.table).deal(*ON_THE_MAT)
        assert gm.gm_state()["cards"] == expected["cards"]

        assert gm.do("redo")["now"] == ["Goblins"]
        while gm.gm_state()["undo"]:
            gm.do("undo")
        gm.do("load_party", name="Tuesday")
        ana, *others = gm.do("bring_group", name="Ambush")["combatants"]
        assert [who["name"] for who in others] == ["Zoë", "Goblins", "Lurker"]
        assert gm.get(f"/portraits/{ana['portrait']}.png").status == 200
