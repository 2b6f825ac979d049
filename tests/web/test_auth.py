import pytest

from firmware_host.store import Pin
from firmware_host.web import Auth
from firmware_host.web._http import Refusal
from tests.service.helpers import PIN, TRIO, Client, serving


class Door:
    def __init__(self):
        self.now = 0.0
        self.auth = Auth(lambda: Pin(digits=PIN, secret="0" * 32), lambda: self.now)

    def miss(self, client="phone"):
        with pytest.raises(Refusal, match="not the PIN"):
            self.auth.log_in(client, "000000")

    def wait_asked(self):
        with pytest.raises(Refusal, match="Too many") as refusal:
            self.auth.log_in("phone", PIN)
        return refusal.value.retry_after


def test_guessing_is_slowed_after_three_tries_and_only_for_that_client():
    door, waits = Door(), []
    door.miss()
    door.miss()
    for _ in range(10):
        door.miss()
        waits.append(door.wait_asked())
        assert door.auth.admits(door.auth.log_in("the GM", PIN))
        door.now += waits[-1]
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]


def test_the_right_pin_restores_the_free_tries():
    door = Door()
    for _ in range(3):
        door.miss()
        door.miss()
        assert door.auth.admits(door.auth.log_in("phone", PIN))


@pytest.fixture
def gm():
    with serving(party=TRIO) as client:
        yield client


@pytest.mark.parametrize("cookie", [None, "cardmat_gm=", "cardmat_gm=" + "0" * 64, "cardmat_gm=é"])
def test_everything_of_the_gms_needs_the_cookie(gm, cookie):
    player = Client(gm.url, cookie)
    reads = [
        "state",
        "events",
        "camera.jpg",
        "unsure/1.jpg",
        "lesson.jpg",
        "party.csv",
        "party.toml",
    ]
    answers = [player.get(f"/api/gm/{path}") for path in reads]
    answers += [player.post(f"/api/gm/{path}", {"type": "next"}) for path in ("commands", "party")]
    assert {answer.status for answer in answers} == {401}


def test_the_players_pages_are_open_and_carry_a_security_policy(gm):
    for path in ("/", "/gm", "/api/state", "/display.png", "/join.svg", "/favicon.ico"):
        answer = Client(gm.url).get(path)
        assert answer.status == 200
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]


def test_a_slowed_client_is_told_how_long_to_wait(gm):
    answers = [Client(gm.url).log_in("é") for _ in range(8)]
    assert [answer.status for answer in answers[:3]] == [401] * 3
    slowed = next(answer for answer in answers if answer.status == 429)
    assert slowed.json["retry_after"] == int(slowed.headers["Retry-After"]) > 0


def test_the_cookie_is_hidden_from_scripts_and_other_sites(gm):
    cookie = gm.log_in().headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Strict" in cookie
    assert PIN not in cookie
    assert "cardmat_gm=;" in gm.post("/api/gm/logout", {}).headers["Set-Cookie"]


def test_a_command_from_another_sites_page_is_refused(gm):
    deal = {"type": "deal_for_me"}
    for origin in ("http://elsewhere.example", "null", gm.url + "0"):
        assert gm.post("/api/gm/commands", deal, {"Origin": origin}).status == 403
    assert gm.post("/api/gm/commands", deal, {"Content-Type": "text/plain"}).status == 415
    assert not gm.state()["complete"]
    assert gm.post("/api/gm/commands", deal, {"Origin": gm.url}).status == 200


def test_the_gm_stays_logged_in_across_a_restart(tmp_path):
    with serving(data=tmp_path) as before:
        pass
    with serving(data=tmp_path) as after:
        assert Client(after.url, before.cookie).get("/api/gm/state").status == 200


def test_logging_out_ends_that_session_and_its_stream_and_no_other(gm):
    laptop = Client(gm.url)
    laptop.log_in()
    with gm.events("/api/gm/events") as views:
        next(views)
        assert gm.post("/api/gm/logout", {}).status == 200
        laptop.do("deal_for_me")
        assert list(views) == []
    assert gm.get("/api/gm/state").status == 401
    assert gm.log_in().status == 200
    assert gm.get("/api/gm/state").status == 200
