import io
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from firmware_host import commands
from firmware_host.table import _requests as requests
from firmware_host.web import _broadcast as broadcast
from firmware_host.web._server import PLAYER_STREAMS
from tests.service.helpers import TRIO, serving

COMMANDS = "/api/gm/commands"


@pytest.fixture
def gm():
    with serving(party=TRIO) as client:
        for name, card in {"Ana": "KS", "Bo": "9H", "Orc": "2C"}.items():
            client.do("set_card", name=name, card=card)
        yield client


def test_a_command_is_visible_as_soon_as_it_is_answered(gm):
    assert gm.state().items() >= {"round": 1, "now": [], "mat": "no camera"}.items()
    before = gm.get("/display.png").body
    gm.do("next")
    assert gm.state()["now"] == ["Ana"]
    after = gm.get("/display.png").body
    panel = Image.open(io.BytesIO(after))
    assert (panel.size, panel.mode) == ((400, 300), "1")
    assert after != before


def test_a_tap_that_is_sent_many_times_counts_once(gm):
    with ThreadPoolExecutor(6) as phones:
        list(phones.map(lambda _: gm.do("next", request_id="tap"), range(6)))
    assert gm.state()["now"] == ["Ana"]


def test_two_phones_on_the_same_page_advance_one_turn(gm):
    tap = {"type": "next", "revision": gm.gm_state()["revision"]}
    with ThreadPoolExecutor(2) as phones:
        answers = list(phones.map(lambda _: gm.post(COMMANDS, tap), range(2)))
    assert sorted(answer.status for answer in answers) == [200, 409]
    gm.do("undo")
    assert gm.post(COMMANDS, tap).status == 409


CROSSED = [[0, 0], [1, 1], [1, 0], [0, 1]]
BAD = {
    "empty": (b"", 400, "not JSON"),
    "cut short": (b'{"type": "ne', 400, "not JSON"),
    "not UTF-8": (b'{"type": "\xff"}', 400, "not JSON"),
    "half a character": (b'{"type": "hold", "name": "\\ud800"}', 400, "not JSON"),
    "bottomless": (b"[" * 100_000, 400, "not JSON"),
    "oversized": ({"type": "hold", "name": "A" * 2_000_000}, 413, "too large"),
    "a list": ([], 400, "JSON object"),
    "misspelt": ({"type": "udno"}, 400, "Did you mean 'undo'"),
    "a stray key": ({"type": "undo", "twice": True}, 400, "twice"),
    "no such card": ({"type": "set_card", "name": "Ana", "card": "ZZ"}, 409, "ZZ"),
    "no such name": ({"type": "hold", "name": "Anna"}, 409, "Did you mean 'Ana'"),
    "a wordy revision": ({"type": "next", "revision": "latest"}, 400, "revision"),
    "nothing to redo": ({"type": "redo"}, 409, "nothing to redo"),
    "no grid": ({"type": "set_zones", "zones": "0x2"}, 400, "such as 5x2"),
    "crossed corners": ({"type": "set_corners", "corners": CROSSED}, 400, "would cross"),
    "a blank title": ({"type": "save_party", "name": " "}, 400, "give it a name"),
    "no such party": (
        {"type": "load_party", "name": "Friday"},
        409,
        "Nothing of that kind is saved",
    ),
    "no camera": ({"type": "take_portrait", "name": "Ana"}, 409, "no picture"),
    "no lesson": ({"type": "confirm_lesson"}, 409, "no lesson"),
}


@pytest.mark.parametrize(("sent", "status", "reason"), BAD.values(), ids=BAD)
def test_a_bad_command_is_refused_with_a_reason_and_changes_nothing(gm, sent, status, reason):
    before = gm.gm_state()
    answer = gm.post(COMMANDS, sent)
    assert (answer.status, gm.gm_state()) == (status, before)
    assert reason in answer.json["error"]


def shapes():
    words = st.sampled_from(["Ana", "Bo", "Orc", "KS", "RJ", "S", "2x2", "d20", "out", "name", ""])
    plain = words | st.none() | st.booleans() | st.integers() | st.text(max_size=5)
    sheets = st.dictionaries(words, plain, max_size=2)
    values = plain | sheets | st.lists(plain | sheets, max_size=2)
    for kind in get_args(commands.Command) + get_args(requests.TableCommand):
        fields = dict.fromkeys(kind.model_fields, words | values)
        types = st.sampled_from(get_args(kind.model_fields["type"].annotation))
        yield st.fixed_dictionaries(fields | {"type": types})


@pytest.mark.slow
def test_no_command_however_garbled_finds_a_fault(gm, caplog):
    @settings(max_examples=200, deadline=None, derandomize=True, database=None)
    @given(st.one_of(*shapes()))
    def send(command):
        assert gm.post(COMMANDS, command).status in (200, 400, 409)

    send()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_fault_in_the_rules_does_not_stop_the_table(gm, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(commands, "apply", lambda *_: 1 / 0)
        assert gm.post(COMMANDS, {"type": "next"}).status == 409
    assert "ZeroDivisionError" in caplog.text
    assert gm.do("next")["now"] == ["Ana"]


def test_a_stream_sends_each_change_and_nothing_for_a_hidden_foe(gm):
    with gm.events() as views:
        assert next(views) == gm.state()
        gm.do("add", combatants=[{"name": "Lurker", "side": "foe", "hidden": True}])
        gm.do("set_card", name="Lurker", card="AC")
        gm.do("next")
        assert next(views)["now"] == ["Ana"]
    with gm.events("/api/gm/events") as views:
        assert "Lurker" in next(views)["cards"]


def test_abandoned_streams_give_way_to_a_new_page_and_never_to_the_gms(gm):
    with gm.events("/api/gm/events") as gms_page, ExitStack() as abandoned:
        next(gms_page)
        streams = [abandoned.enter_context(gm.events()) for _ in range(PLAYER_STREAMS + 30)]
        gm.do("next")
        assert next(gms_page)["now"] == ["Ana"]
        assert [view["now"] for view in streams[0]] == [[]]
        assert [next(streams[-1])["now"] for _ in range(2)] == [[], ["Ana"]]


@pytest.mark.slow
def test_a_stream_that_is_read_holds_on_to_nothing(gm):
    gm.do("add", combatants=[{"name": f"Goblin {n}", "side": "foe"} for n in range(20)])
    with gm.events("/api/gm/events") as views:
        tracemalloc.start()
        try:
            sent = 0
            for turn in range(20):
                sent += len(str(next(views)))
                gm.do("edit", name="Bo", changes={"dex": 1 + turn % 2})
            held = tracemalloc.take_snapshot().filter_traces(
                [tracemalloc.Filter(True, "*waitress*")]
            )
        finally:
            tracemalloc.stop()
    assert sum(trace.size for trace in held.traces) < sent / 5


@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_a_party_comes_back_from_its_export(gm, kind):
    gm.do("edit", name="Bo", changes={"name": '=Zoë, "the <b>"', "dex": 3})
    sheets = [who["sheet"] for who in gm.gm_state()["combatants"]]
    file = gm.get(f"/api/gm/party.{kind}").body
    gm.do("remove", name="Ana")
    answer = upload(gm, f"ours.{kind}", file)
    assert [who["sheet"] for who in answer.json["combatants"]] == sheets


def test_a_bad_party_file_names_its_fault_and_changes_nothing(gm):
    before = gm.gm_state()
    answer = upload(gm, "ours.csv", b"name,dex\nCy,lots\n")
    assert (answer.status, gm.gm_state()) == (400, before)
    assert "'lots'" in answer.json["error"]


def test_a_misspelt_column_is_skipped_with_a_hint(gm):
    state = upload(gm, "ours.csv", b"name,dexx\nCy,3\n").json
    assert [who["sheet"] for who in state["combatants"]] == [{"name": "Cy", "zone": 1}]
    assert "Did you mean 'dex'" in str(state["notices"])


def upload(gm, filename, file):
    headers = {"Content-Type": "application/octet-stream"}
    return gm.post(f"/api/gm/party?filename={filename}", file, headers)


def test_the_reference_lists_every_command_of_the_tables():
    reference = (Path(__file__).parents[2] / "docs/http.md").read_text()
    assert set(requests.TYPES) <= set(re.findall(r"`(\w+)`", reference))
    assert not set(requests.TYPES) & set(commands.TYPES)


@pytest.mark.parametrize(("query", "ping"), [("", b": ping"), ("?ping=1", b"event: ping")])
def test_a_quiet_stream_pings_visibly_only_when_asked(gm, monkeypatch, query, ping):
    monkeypatch.setattr(broadcast, "PING_S", 1)
    with closing(gm.connect()) as connection:
        connection.request("GET", f"/api/events{query}")
        with connection.getresponse() as stream:
            assert stream.headers["Content-Type"].startswith("text/event-stream")
            assert [stream.readline().strip() for _ in range(4)][-1] == ping
