import shutil

import pytest

from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.table import Device
from tests.service.helpers import TRIO
from tests.sight.mats import Stepper
from tests.store.helpers import full_disk
from tests.table.test_table import names, opened, play

FIRST = "My campaign"
FRIDAY = {"rules": "swade", "combatant": [{"name": "Ana"}, {"name": "Cy"}]}


def do(table, type_, /, **fields):
    return table.do({"type": type_, **fields})


def whole(table):
    return table.fight, table.gm["log"], table.gm["undo"], table.gm["redo"], table.gm["phones"]


def monday(table):
    do(table, "set_player_phones", allowed=True)
    table.phones.claim("Bo", "a phone", Device(None, "10.0.0.7"))
    play(table, "deal_for_me", "next", "next", "undo")
    return whole(table)


def test_a_parked_fight_comes_back_in_mid_round_with_its_seats_and_its_undo(tmp_path):
    with opened(tmp_path, party=TRIO) as table:
        parked = monday(table)
        state = do(table, "new_campaign", name="Friday")
        assert (state["combatants"], state["undo"], state["phones"]["seats"]) == ([], None, [])
        do(table, "set_party", party=FRIDAY)
        table.phones.claim("Cy", "a phone", Device(None, "10.0.0.7"))
        assert table.fight.named("Ana").id != parked[0].named("Ana").id
        assert table.gm["setup"]["library"]["campaign"] == [
            {"name": "Friday", "about": "Ana, Cy", "round": None, "open": True},
            {"name": FIRST, "about": "Ana, Bo, Orc", "round": 1, "open": False},
        ]
    with opened(tmp_path) as table:
        stale = table.gm["revision"]
        assert not do(table, "open_campaign", name=FIRST)["resumed"]
        assert whole(table) == parked
        assert table.phones.seat("a phone")["name"] == "Bo"
        with pytest.raises(UserError, match="moved on"):
            do(table, "next", revision=stale)
        play(table, "redo", "undo", "undo", "undo")
        assert table.public["cards"] == {}
    assert len(list((tmp_path / "campaigns").iterdir())) == 1


@pytest.mark.parametrize("others", [[], ["Friday"]])
def test_a_deleted_campaign_comes_back_whole(others):
    with opened(party=TRIO) as table:
        do(table, "rename_campaign", name=FIRST, to="Monday")
        before = monday(table)
        for name in others:
            do(table, "new_campaign", name=name)
        do(table, "open_campaign", name="Monday")
        assert do(table, "delete_campaign", name="Monday")["setup"]["campaigns"] == (
            others or [FIRST]
        )
        assert names(table) == []
        do(table, "restore_deleted", kind="campaign", name="Monday")
        do(table, "open_campaign", name="Monday")
        assert whole(table) == before


@pytest.mark.parametrize(
    ("type_", "fields", "reason"),
    [
        ("new_campaign", {"name": "FRIDAY"}, "saved already"),
        ("open_campaign", {"name": "Firday"}, "Did you mean “Friday”"),
        ("delete_campaign", {"name": "Sunday"}, "Nothing of that kind"),
        ("rename_campaign", {"name": "Friday", "to": FIRST}, "saved already"),
    ],
)
def test_a_mistake_changes_nothing(type_, fields, reason):
    with opened(party=TRIO) as table:
        before = do(table, "new_campaign", name="Friday")
        with pytest.raises(UserError, match=reason):
            do(table, type_, **fields)
        assert table.gm == before


@pytest.mark.slow
def test_cards_that_lie_on_the_mat_at_a_switch_deal_nothing():
    with opened(party=TRIO, zones=Zones(3, 1)) as table:
        camera = Stepper(table)
        camera.deal("KS", "7H", "2C")
        dealt = table.fight
        do(table, "new_campaign", name="Friday")
        camera.deal("KS", "7H", "2C")
        assert names(table) == []
        camera.deal()
        camera.deal("3D", "4D")
        assert len(names(table)) == 2
        do(table, "open_campaign", name=FIRST)
        camera.deal("3D", "4D")
        assert table.fight == dealt


def test_a_switch_on_a_full_disk_loses_nothing(tmp_path):
    now = [0.0]
    with opened(tmp_path, party=TRIO, clock=lambda: now[0]) as table:
        parked = monday(table)
        with full_disk():
            assert not do(table, "new_campaign", name="Friday")["saving"]
        now[0] += 60
        assert do(table, "set_party", party=FRIDAY)["saving"]
    with opened(tmp_path) as table:
        do(table, "open_campaign", name=FIRST)
        assert whole(table) == parked


def test_a_lost_history_costs_only_undo_and_the_gm_is_told(tmp_path):
    with opened(tmp_path, party=TRIO) as table:
        fight, *_ = monday(table)
        do(table, "new_campaign", name="Friday")
        shutil.rmtree(tmp_path / "campaigns")
        state = do(table, "open_campaign", name=FIRST)
        assert (table.fight, state["undo"]) == (fight, None)
        assert (
            do(table, "dismiss_warning", warning="history_lost")["alerts"] == [] != state["alerts"]
        )
