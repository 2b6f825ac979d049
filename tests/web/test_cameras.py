"""A phone's frames, pairing, HTTPS and the choice of camera, through the real service."""

import gc
import http.client
import socket
import ssl
import stat
import struct
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from firmware_host.devices import phone_camera
from firmware_host.service._certificate import tls_context
from firmware_host.settings import Settings
from firmware_host.web import _cameras
from firmware_host.web._http import Refusal
from tests.devices.standins.network_cameras import PASSWORD, USER, Http, network_camera
from tests.service.helpers import PATIENCE_S, TRIO, Client, running, serving, until
from vision.scenes import lay_in_zones

DEAL = lay_in_zones({1: "4C", 2: "KS", 3: "9H"})
ORDER = [["Bo"], ["Orc"], ["Ana"]]


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


class Phone(Client):
    """It has the pairing key and no cookie, and accepts any certificate."""

    def __init__(self, gm):
        super().__init__(gm.url)
        self.key = gm.get("/api/gm/camera").json["pairing_url"].partition("#")[2]

    def connect(self):
        tls = ssl.create_default_context()
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        place = urlsplit(self.url).netloc
        return http.client.HTTPSConnection(place, timeout=PATIENCE_S, context=tls)

    def _headers(self):
        return {"Authorization": f"Bearer {self.key}"}


def send(client, data, path="/api/gm/frame"):
    return client.post(path, data, {"Content-Type": "image/jpeg"})


def choose(gm, source):
    return gm.post("/api/gm/camera", {"source": source})


def problem(gm):
    return gm.get("/api/gm/camera").json["problem"]


@pytest.fixture
def gm():
    with serving(party=TRIO, settings=Settings().overridden(camera={"source": "phone"})) as gm:
        yield gm


def test_one_frame_with_the_gms_cookie_deals_a_round(gm):
    assert "Scan the code" in until(lambda: problem(gm))
    assert send(gm, jpeg(DEAL)).status == 200
    until(lambda: send(gm, b"", "/api/gm/frame/still") and gm.state()["complete"])
    assert (gm.state()["order"], gm.gm_state()["warnings"]) == (ORDER, [])


def test_a_paired_phone_sends_frames_and_can_do_nothing_else(gm):
    phone = Phone(gm)
    assert send(phone, jpeg(DEAL)).status == 200
    assert send(Client(gm.url), jpeg(DEAL)).status == 401
    for path in ("state", "events", "camera", "camera.jpg", "camera/pairing.svg", "party.toml"):
        assert phone.get(f"/api/gm/{path}").status == 401
    for path in ("commands", "camera", "camera/unpair"):
        assert phone.post(f"/api/gm/{path}", {"type": "next", "source": "none"}).status == 401
    for path in ("/", "/camera", "/api/state", "/gm"):
        assert phone.key.encode() not in Client(gm.url).get(path).body
    gm.post("/api/gm/camera/unpair", {})
    assert send(phone, jpeg(DEAL)).status == 401
    assert send(Phone(gm), jpeg(DEAL)).status == 200


def test_a_bad_frame_is_refused_with_its_cause_and_changes_nothing(gm):
    good = jpeg(DEAL)
    size_at = good.index(b"\xff\xc0") + 5
    vast = good[:size_at] + struct.pack("!HH", 60000, 60000) + good[size_at + 4 :]
    for data, status, cause in (
        (b"", 400, "not a whole JPEG"),
        (b"<html>", 400, "not a whole JPEG"),
        (good[: len(good) // 2], 400, "not a whole JPEG"),
        (vast, 400, "megapixels"),
        (jpeg(DEAL[:1]), 400, "pixels across"),
        (good + bytes(_cameras.LARGEST_FRAME), 413, "too large"),
    ):
        answer = send(gm, data)
        assert (answer.status, cause in answer.json["error"]) == (status, True)
    assert gm.post("/api/gm/frame", good).status == 415
    assert send(gm, b"", "/api/gm/frame/still").json == {"ok": False}
    assert gm.state()["mat"] == "no camera"


def test_frames_are_limited_in_rate_and_to_one_sender():
    now = 0.0
    limiter = _cameras.FrameLimiter(lambda: now)
    for _ in range(300):
        now += 1 / 29
        limiter.admit("one")
    with pytest.raises(Refusal, match="too many"):
        list(map(limiter.admit, ["one"] * 20))
    now += 1
    with pytest.raises(Refusal, match="Another phone"):
        limiter.admit("another")
    now += _cameras.TAKE_OVER_S
    limiter.admit("another")


def test_a_silent_phone_is_reported_and_may_come_back_turned(gm, monkeypatch):
    until(lambda: send(gm, jpeg(DEAL)) and gm.state()["complete"])
    with monkeypatch.context() as patch:
        patch.setattr(phone_camera, "SILENT_S", 0)
        until(lambda: gm.state()["mat"] == "no camera")
        assert "stopped sending" in until(lambda: gm.gm_state()["warnings"])[0]
        assert [gm.do("next")["up"] for _ in ORDER] == ORDER
    until(lambda: send(gm, jpeg(np.rot90(DEAL).copy())) and gm.state()["mat"] != "no camera")
    until(lambda: gm.gm_state()["warnings"] == [])


def test_broken_handshakes_hold_nobody_up(gm, caplog):
    place = urlsplit(gm.url)
    with (
        socket.create_connection((place.hostname, place.port)) as silent,
        socket.create_connection((place.hostname, place.port)) as garbled,
    ):
        silent.sendall(b"\x16")
        garbled.sendall(b"\x16" * 100)
        with pytest.raises(ssl.SSLCertVerificationError):
            http.client.HTTPSConnection(place.netloc).connect()
        with Phone(gm).events() as views:
            assert next(views)["round"] == gm.state()["round"]
            gc.collect()
            gm.do("set_rules", rules="swade")
            assert any(view["rules"] == "swade" for view in views)
    assert [each.name for each in caplog.records if "firmware_host.devices" not in each.name] == []


@pytest.mark.parametrize("source", ["", "mat.jpg", "/dev/null", "ftp://cam", "http://", 5, None])
def test_a_page_cannot_choose_a_file_or_nonsense(gm, source):
    assert choose(gm, source).status == 400
    assert gm.get("/api/gm/camera").json["source"] == "phone"


def test_a_file_goes_by_its_name_and_can_be_chosen_again(tmp_path):
    source = str(tmp_path / "deal.jpg")
    cv2.imwrite(source, DEAL)
    with serving(settings=Settings().overridden(camera={"source": source})) as gm:
        assert choose(gm, "none").json["label"] == "No camera"
        assert choose(gm, source).json["label"] == "deal.jpg"


def test_the_choice_the_pairing_and_the_certificate_outlast_a_kill(tmp_path):
    def certificate(gm):
        return ssl.get_server_certificate(("127.0.0.1", urlsplit(gm.url).port))

    (tmp_path / "https.pem").write_text("damaged")
    with running(tmp_path, "--camera", "none") as gm:
        phone = Phone(gm)
        assert send(phone, jpeg(DEAL)).status == 409
        assert choose(gm, "phone").json["source"] == "phone"
        first = certificate(gm)
    with running(tmp_path) as gm:
        phone.url = gm.url
        assert send(phone, jpeg(DEAL)).status == 200
        assert certificate(gm) == first
    with running(tmp_path, "--camera", "none") as gm:
        assert gm.get("/api/gm/camera").json["source"] == "none"
    for name in ("https.pem", "camera.json"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


def test_a_network_camera_is_chosen_live_and_its_password_goes_nowhere(tmp_path, cardmat):
    data = tmp_path / "data"
    with (
        network_camera(Http, DEAL) as camera,
        running(data, "--camera", "none", "--record", tmp_path / "recording") as gm,
    ):
        camera.login = "Basic"
        gm.do("set_party", party=TRIO)
        shown = [choose(gm, f"http://{USER}:{PASSWORD}@{camera.place}/video?pwd=barley").body]
        until(lambda: gm.state()["complete"])
        assert (gm.state()["order"], gm.gm_state()["setup"]["has_camera"]) == (ORDER, True)
        camera.closed = True
        assert camera.place in until(lambda: gm.gm_state()["warnings"])[0]
        shown += [gm.get(path).body for path in ("/api/state", "/api/gm/state", "/api/gm/camera")]
        gm.process.terminate()
        gm.process.wait()
        report = cardmat("report", "--data", data, "--output", tmp_path / "report.txt")
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "camera.json"]
    everything = b"".join([*shown, repr(report).encode(), *(path.read_bytes() for path in files)])
    assert camera.place in (tmp_path / "report.txt").read_text()
    for secret in (b"open/ses", b"open%2Fses", b"barley"):
        assert secret not in everything


def test_a_cameras_changed_certificate_gets_no_request_until_the_gm_trusts_it(
    tmp_path, short_waits
):
    with network_camera(Http, DEAL, tls_context(None)) as camera:
        camera.login, url = "Basic", f"https://{USER}:{PASSWORD}@{camera.place}/shot.jpg"
        with serving(folder=tmp_path) as gm:
            choose(gm, url)
            until(lambda: gm.state()["mat"] != "no camera")
        camera.tls, camera.requests = tls_context(None), []
        with serving(folder=tmp_path) as gm:
            choose(gm, url)
            assert "another certificate" in until(lambda: problem(gm))
            assert camera.requests == []
            assert gm.get("/api/gm/camera").json["has_new_certificate"]
            assert not gm.post("/api/gm/camera/trust", {}).json["has_new_certificate"]
            until(lambda: gm.state()["mat"] != "no camera" and not problem(gm))


def test_with_no_camera_chosen_there_is_no_warning(bench):
    (bench.root / "proc/device-tree/model").unlink()
    with serving(settings=Settings(), hardware=bench.hardware) as gm:
        camera, state = gm.get("/api/gm/camera").json, gm.gm_state()
    assert (camera["source"], camera["label"], camera["problem"]) == ("none", "No camera", None)
    assert (state["warnings"], state["setup"]["has_camera"]) == ([], False)
