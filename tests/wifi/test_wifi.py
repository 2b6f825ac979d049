import pytest

from firmware_host.wifi import countries
from tests.service.helpers import Client, until
from tests.wifi.helpers import HOTSPOT, HOUSE, a_pi
from tests.wifi.standin import WPA2


def join(gm, name, password="", **more):
    answer = gm.post("/api/gm/wifi/join", {"name": name, "password": password, **more})
    assert answer.status == 200, answer.body
    return until(lambda: (state := gm.wifi.state())["mode"] != "joining" and state)


def let_it_look(radio):
    looks = radio.looks
    until(lambda: radio.looks > looks + 4)


def on_disk(radio):
    return [radio.summary(path) for path in radio.on_disk]


def test_with_no_network_it_makes_its_own_and_lists_those_that_can_be_joined(radio):
    with a_pi("hotspot") as gm:
        assert gm.post("/api/gm/wifi/scan", {}).status == 200
        let_it_look(radio)
        networks = gm.gm_state()["setup"]["wifi"]["networks"]
        assert HOTSPOT[1] not in gm.get("/api/state").body.decode()
    assert [(each["name"], each["locked"]) for each in networks] == [
        (HOUSE[0], True), ("Upstairs", True), ("Café", False),
    ]  # fmt: skip
    assert (radio.summary(radio.active), radio.activations) == (HOTSPOT, ["Cardmat"])
    assert on_disk(radio) == []


@pytest.mark.parametrize("network", [HOUSE, ("Upstairs", "newer than most"), ("Café", "")])
def test_a_network_that_is_joined_is_saved(radio, network):
    with a_pi("hotspot") as gm:
        state = join(gm, *network, country="de")
    assert (state["mode"], state["name"], state["trouble"]) == ("joined", network[0], None)
    assert on_disk(radio) == [network]
    assert radio.units_started == ["cardmat-country@DE.service"]


@pytest.mark.parametrize(("name", "code"), [(HOUSE[0], "wrong_password"), ("Nowhere", "not_found")])
def test_a_failure_brings_the_hotspot_back_and_says_why(radio, name, code, caplog):
    with a_pi("hotspot") as gm:
        assert join(gm, name, "the wrong one")["mode"] == "hotspot"
        trouble = until(lambda: gm.gm_state()["setup"]["wifi"]["trouble"])
        assert (trouble["code"], trouble["args"]) == (code, {"name": name})
        assert list(map(radio.summary, radio.profiles)) == [HOTSPOT]
        assert join(gm, *HOUSE)["trouble"] is None
    assert "wrong one" not in caplog.text


def test_a_failure_keeps_the_network_and_the_password_that_worked(radio):
    radio.knows(*HOUSE, is_joined=True)
    with a_pi("joined") as gm:
        state = join(gm, HOUSE[0], "the wrong one")
    assert (state["mode"], state["trouble"]["code"]) == ("joined", "wrong_password")
    assert on_disk(radio) == [HOUSE]


def test_a_saved_network_needs_no_password_until_that_changes(radio):
    radio.knows(*HOUSE)
    with a_pi("hotspot") as gm:
        assert join(gm, HOUSE[0])["mode"] == "joined"
        gm.post("/api/gm/wifi/hotspot", {})
        until(lambda: gm.wifi.state()["mode"] == "hotspot")
        radio.in_the_air[HOUSE[0]] = (WPA2, "a new password", 90)
        assert join(gm, HOUSE[0])["trouble"]["code"] == "wrong_password"
        assert join(gm, HOUSE[0], "a new password")["mode"] == "joined"
    assert on_disk(radio) == [(HOUSE[0], "a new password")]


def test_a_refusal_half_way_still_ends_on_the_hotspot(radio):
    with a_pi("hotspot") as gm:
        radio.refuses = {"Delete"}
        assert join(gm, HOUSE[0], "the wrong one")["trouble"]["code"] == "refused"
        until(lambda: radio.active and radio.summary(radio.active) == HOTSPOT)


def test_a_routers_hiccup_does_not_move_the_table(radio):
    radio.knows(*HOUSE, is_joined=True)
    with a_pi("joined"):
        let_it_look(radio)
        radio.active = None
        let_it_look(radio)
    assert radio.activations == []


@pytest.mark.parametrize(("is_cabled", "hotspot"), [(True, HOTSPOT), (False, None)])
def test_no_hotspot_is_made_on_a_cable_or_against_the_settings(radio, is_cabled, hotspot):
    radio.is_cabled = is_cabled
    with a_pi("none", hotspot):
        let_it_look(radio)
    assert (radio.activations, radio.is_on) == ([], False)


def test_a_restart_drops_no_phone_unless_the_password_has_changed(radio):
    for _ in range(2):
        with a_pi("hotspot"):
            let_it_look(radio)
    assert radio.activations == ["Cardmat"]
    with a_pi("hotspot", ("Cardmat", "another password")):
        until(lambda: len(radio.activations) == 2)
    assert radio.summary(radio.active) == ("Cardmat", "another password")


def test_mistakes_are_refused_before_the_hotspot_is_dropped(radio):
    with a_pi("hotspot") as gm:
        for sent, advice in [
            ({"name": HOUSE[0]}, "needs a password"),
            ({"name": HOUSE[0], "password": "short"}, "8 to 63"),
            ({"name": "é" * 17}, "1 to 32"),
            ({"name": "Café", "country": "UK"}, "country"),
            ({"name": 7}, "Home"),
        ]:
            assert advice in gm.post("/api/gm/wifi/join", sent).json["error"]
        assert Client(gm.url).post("/api/gm/wifi/join", {"name": "Café"}).status == 401
    assert radio.activations == ["Cardmat"]


def test_countries_are_those_that_a_radio_knows():
    assert countries("de")["GB"] == "Vereinigtes Königreich"
    assert not {"EU", "UN", "ZZ", "001"} & set(countries())
