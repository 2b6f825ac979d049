"""A player's phone, through the routes that the HTTP reference gives it."""

import pytest

from firmware_host import commands
from firmware_host.table import _requests as requests
from firmware_host.table._player_commands import PLAYERS_COMMANDS
from tests.service.helpers import TRIO, Client, serving


class Phone(Client):
    def claim(self, name):
        answer = self.post("/api/player/claim", {"name": name}, {"User-Agent": "(iPhone; Mac)"})
        if answer.status == 200:
            self.cookie = answer.headers["Set-Cookie"].partition(";")[0]
        return answer

    def seat(self):
        return self.get("/api/player/seat").json

    def send(self, kind, **fields):
        return self.post("/api/player/commands", {"type": kind, **fields})


def seated(gm, name):
    phone = Phone(gm.url)
    assert phone.claim(name).status == 200
    return phone


def set_up(gm):
    for name, card in {"Ana": "KS", "Bo": "9H", "Orc": "2C"}.items():
        gm.do("set_card", name=name, card=card)
    gm.do("set_player_phones", allowed=True)
    gm.do("next")
    return gm


def taken(gm):
    return [seat["name"] for seat in gm.state()["phones"]["seats"]]


@pytest.fixture
def gm():
    with serving(party=TRIO) as client:
        yield set_up(client)


def test_nobody_claims_or_acts_unless_the_gm_allows_it():
    with serving(party=TRIO) as gm:
        ana = Phone(gm.url)
        assert ana.claim("Ana").status == 403
        assert ana.send("hold", name="Ana").status == 401
        set_up(gm)
        cookie = ana.claim("Ana").headers["Set-Cookie"]
        assert "HttpOnly" in cookie
        assert "SameSite=Strict" in cookie
        gm.do("set_player_phones", allowed=False)
        assert ana.send("hold", name="Ana").status == 403
        assert gm.state()["phones"]["seats"][0]["actions"] == []
        gm.do("set_player_phones", allowed=True)
        assert ana.send("hold", name="Ana").status == 200


def test_a_player_acts_and_the_gm_can_undo_it(gm):
    ana = seated(gm, " ana ")
    (seat,) = gm.state()["phones"]["seats"]
    assert [button["label"] for button in seat["actions"]] == ["Hold", "End my turn"]
    assert ana.send("hold", name="Ana").json == gm.state()
    assert ana.send("step_in", name="ANA").json["now"] == ["Ana"]
    assert ana.send("end_turn", name="Ana").json["now"] == ["Bo"]
    assert ana.send("end_turn", name="Ana").status == 409
    assert gm.gm_state()["log"][0]["by"] == "player"
    assert gm.do("undo")["now"] == ["Ana"]


def test_a_player_acts_for_nobody_else_and_is_no_gm(gm):
    bo, before = seated(gm, "Bo"), gm.gm_state()["revision"]
    gms = set(commands.TYPES + requests.TYPES) - set(PLAYERS_COMMANDS)
    assert {bo.send(kind, name="Bo").status for kind in gms} == {403}
    assert {bo.send("hold", name=name).status for name in ("Ana", "Orc", "Nobody", "")} == {403}
    assert bo.send("step_in").status == 403
    assert bo.get("/api/gm/state").status == 401
    assert Phone(gm.url, gm.cookie).send("hold", name="Bo").status == 401
    assert gm.gm_state()["revision"] == before


def test_a_player_spends_a_benny_and_chooses_but_neither_deals_nor_ambushes():
    with serving(party=TRIO, rules="swade") as gm:
        gm.do("set_player_phones", allowed=True)
        ana = seated(gm, "Ana")
        assert gm.state()["phones"]["seats"][0]["actions"] == []
        assert ana.send("hold", name="Ana").status == 403
        gm.do("add_card", name="Ana", card="3C")
        assert ana.send("benny", name="Ana", card="RJ").status == 403
        assert ana.send("benny", name="Ana").json["waiting"]["Ana"] == 1
        gm.do("add_card", name="Ana", card="KC")
        assert ana.send("choose", name="Ana", card="3C").json["cards"]["Ana"] == "3C"


@pytest.mark.parametrize("body", [b"[", [], {}, {"name": 3}, {"type": ["hold"]}, {"type": "hold"}])
def test_nonsense_is_a_bad_request(gm, body):
    bo = seated(gm, "Bo")
    assert [bo.post(f"/api/player/{to}", body).status for to in ("claim", "commands")] == [400] * 2


def test_a_phone_has_one_seat_and_a_seat_one_phone(gm):
    ana, other = seated(gm, "Ana"), Phone(gm.url)
    assert [other.claim(name).status for name in ("Ana", "Orc", "Nobody")] == [409] * 3
    bo = gm.table.fight.named("Bo").id
    assert ana.claim("Ana").json["number"] == 1
    assert ana.claim(bo).json == {"id": bo, "name": "Bo", "number": 2, "locked": None}
    assert other.claim("Ana").status == 200
    assert ana.claim("Ana").status == 409
    assert other.post("/api/player/leave", {}).status == 200
    assert gm.gm_state()["phones"]["seats"] == [
        {"id": bo, "name": "Bo", "device": "iPhone at 127.0.0.1"}
    ]


def test_a_freed_seat_is_no_longer_its_old_phones(gm):
    old = seated(gm, "Ana")
    gm.do("free_seat", name="ana")
    new = seated(gm, "Ana")
    assert [phone.send("hold", name="Ana").status for phone in (old, new)] == [401, 200]


def test_a_seat_follows_renames_and_their_undoing(gm):
    ana, bo = seated(gm, "Ana"), seated(gm, "Bo")
    for old, new in ("Ana", "Mira"), ("Bo", "Ana"):
        gm.do("edit", name=old, changes={"name": new})
    assert taken(gm) == ["Mira", "Ana"]
    assert [phone.send("hold", name="Ana").status for phone in (ana, bo)] == [403, 200]
    for _ in range(3):
        gm.do("undo")
    assert ana.send("hold", name="Ana").status == 200


RENAME = ("edit", {"name": "Bo", "changes": {"name": "Bob"}})
ANOTHER_BO = ("add", {"combatants": [{"name": "Bo"}]})
UNDO = ("undo", {})


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        ([RENAME, ANOTHER_BO], "Bob"),
        ([("remove", {"name": "Bo"}), ANOTHER_BO], None),
        ([("remove", {"name": "Bo"}), ("set_party", {"party": TRIO})], None),
        (
            [
                ("edit", {"name": "Bo", "changes": {"absent": True}}),
                RENAME,
                ("edit", {"name": "Bob", "changes": {"absent": False}}),
            ],
            "Bob",
        ),
        (
            [
                ("remove", {"name": "Bo"}),
                ("edit", {"name": "Ana", "changes": {"name": "Bo"}}),
                UNDO,
                UNDO,
            ],
            "Bo",
        ),
    ],
    ids=["renamed", "removed", "removed, then a party", "renamed while absent", "all undone"],
)
def test_a_seat_stays_with_its_own_combatant_and_passes_to_no_other(gm, steps, name):
    bo = seated(gm, "Bo")
    own = bo.seat()["id"]
    for kind, fields in steps:
        gm.do(kind, **fields)
    assert (bo.seat()["name"], bo.seat()["id"]) == (name, own if name else None)
    assert taken(gm) == ([name] if name else [])


def test_a_seat_is_kept_when_the_party_is_seated_afresh_and_when_that_is_undone(gm):
    bo = seated(gm, "Bo")
    gm.do("save_party", name="Tuesday")
    gm.do("set_party", party={"combatant": [{"name": "Di"}, {"name": "Bo", "side": "foe"}]})
    assert taken(gm) == []
    gm.do("load_party", name="Tuesday")
    assert bo.seat()["id"] == gm.table.fight.named("Bo").id
    for _ in range(2):
        gm.do("undo")
    assert bo.seat()["id"] == gm.table.fight.named("Bo").id


def test_a_phone_whose_combatant_has_gone_hears_the_same_whatever_took_their_place(gm):
    def heard():
        answers = [wolf.send("hold", name=name) for name in ("Wolf", "Vampire", own)]
        answers += [wolf.get("/api/player/seat"), wolf.claim("Vampire"), wolf.claim(own)]
        return [(each.status, each.body) for each in answers]

    gm.do("add", combatants=[{"name": "Wolf", "side": "ally"}])
    wolf = seated(gm, "Wolf")
    own = wolf.seat()["id"]
    gm.do("edit", name="Wolf", changes={"name": "Vampire", "side": "foe", "hidden": True})
    turned = heard()
    for _ in range(2):
        gm.do("undo")
    gone = heard()
    gm.do("add", combatants=[{"name": "Vampire", "side": "foe", "hidden": True}])
    assert turned == gone == heard()
    assert b"Vampire" not in b"".join(body for _, body in gone)


def test_a_player_changes_their_own_counters_and_no_others(gm):
    ana, bo = seated(gm, "Ana"), seated(gm, "Bo")
    for name in "Ana", "Orc":
        gm.do("edit", name=name, changes={"counters": {"hp": 20}})
    assert [seat["can"] for seat in gm.state()["phones"]["seats"]] == [["set_counter"], []]
    hurt = {"counter": "hp", "change": -7}
    state = ana.send("set_counter", name="Ana", **hurt).json
    assert state["combatants"][0]["counters"] == {"hp": {"value": 13, "most": 20}}
    for others in {"name": "Ana"}, {"name": "Orc"}, {"names": ["Bo", "Orc"]}:
        assert bo.send("set_counter", **others, **hurt).status == 403
    assert bo.send("set_counter", name="Bo", names=["Orc"], **hurt).status in (400, 403)
    assert gm.gm_state()["combatants"][2]["counters"]["hp"]["value"] == 20


def test_a_player_enters_their_own_roll_once():
    with serving(party=TRIO, rules="d20") as gm:
        gm.do("set_player_phones", allowed=True)
        ana = seated(gm, "Ana")
        assert gm.state()["phones"]["seats"][0]["can"] == ["set_roll"]
        assert ana.send("set_roll", name="Bo", roll=1).status == 403
        assert ana.send("set_roll", name="Ana", roll=21).status == 409
        state = ana.send("set_roll", name="Ana", roll=7).json
        assert (state["cards"], state["phones"]["seats"][0]["can"]) == ({"Ana": "7"}, [])
        assert ana.send("set_roll", name="Ana", roll=20).status == 403


def test_no_route_tells_a_locked_action_before_all_are_in():
    with serving(party=TRIO, rules="chaos-2") as gm:
        for name, card in {"Ana": "7S", "Bo": "7H", "Orc": "9C"}.items():
            gm.do("set_card", name=name, card=card)
        gm.do("set_player_phones", allowed=True)
        ana, bo = seated(gm, "Ana"), seated(gm, "Bo")
        answers = [ana.send("lock_in", name="Ana", action="Kick the brazier")]
        answers += [gm.get(f"/api/{path}") for path in ("state", "gm/state", "gm/party.toml")]
        assert [(each.status, b"brazier" in each.body) for each in answers] == [(200, False)] * 4
        assert [each.seat()["locked"] for each in (ana, bo)] == ["Kick the brazier", None]
        assert b"brazier" in bo.send("lock_in", name="Bo", action="Duck").body
        for _ in range(2):
            gm.do("undo")
        assert ana.seat()["locked"] is None


def test_seats_outlive_a_restart(tmp_path):
    with serving(party=TRIO, data=tmp_path) as gm:
        cookie = seated(set_up(gm), "Ana").cookie
        gm.do("edit", name="Ana", changes={"name": "Mira"})
    with serving(data=tmp_path) as gm:
        assert Phone(gm.url).claim("Mira").status == 409
        assert Phone(gm.url, cookie).send("end_turn", name="Mira").json["now"] == ["Bo"]


def test_a_repeated_tap_counts_once_and_uses_up_nobody_elses(gm):
    bo = seated(gm, "Bo")
    assert [bo.send("hold", name="Bo", request_id="1").status for _ in range(2)] == [200, 200]
    assert gm.do("next", request_id="1")["now"] == ["Orc"]


def test_a_player_hears_the_same_with_and_without_the_gms_secrets():
    def heard(*secrets):
        with serving(party=TRIO) as gm:
            ana = seated(set_up(gm), "Ana")
            for kind, fields in secrets:
                gm.do(kind, **fields)
            answers = [Phone(gm.url).claim(name) for name in ("Lurker", "Lurkr", "Anna")]
            answers += [
                ana.send(kind, name=name, revision=revision, **fields)
                for name, revision in (("Lurker", 1), ("Anna", 2), ("Ana", 4))
                for kind, fields in (
                    ("choose", {"card": "AC"}),
                    ("choose_ace", {}),
                    ("benny", {}),
                    ("step_in", {}),
                    ("hold", {}),
                    ("step_in", {}),
                    ("end_turn", {}),
                )
            ]
            return [(each.status, each.json | {"address": ""}) for each in answers]

    lurkers = [{"name": name, "side": "foe", "hidden": True} for name in ("Lurker", "Anna")]
    assert heard() == heard(
        ("add", {"combatants": lurkers}),
        ("set_card", {"name": "Lurker", "card": "AC"}),
        ("set_card", {"name": "Anna", "card": "AD"}),
        ("add_effect", {"name": "Ana", "label": "Cursed", "rounds": 1, "secret": True}),
    )
