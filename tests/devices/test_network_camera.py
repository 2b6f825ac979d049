import socket
from contextlib import closing

import pytest

from firmware_host.devices import camera_http
from firmware_host.devices import network_camera as module
from firmware_host.devices.camera import Camera
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.sources import source_opener
from firmware_host.devices.worker import DeviceError
from firmware_host.service._certificate import tls_context
from firmware_host.settings import CameraSettings
from tests.devices.helpers import problem_of
from tests.devices.standins.network_cameras import PASSWORD, USER, Http, Rtsp, network_camera
from tests.devices.test_cameras import BLUE, RED, is_plain, plain, sees

SIZE = (320, 176)
KINDS = [
    (Http, "http://{}/video"),
    (Http, "http://{}/video-without-lengths"),
    (Http, "http://{}/shot.jpg?size=full"),
    (Rtsp, "rtsp://{}/stream"),
]


def opener(url):
    return source_opener(CameraSettings(source=url), Hardware())


def first_picture(url):
    with closing(opener(url)()) as source:
        source.advance()
        return source.picture()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(module, "TIMEOUT_S", 0.3)


@pytest.mark.slow
@pytest.mark.parametrize(("handler", "url"), KINDS)
def test_a_stall_is_reported_and_outlived_and_no_password_shows(
    impatient, running, capfd, caplog, handler, url
):
    with network_camera(handler, plain(BLUE, SIZE)) as server:
        server.login = "Basic"
        camera = running(Camera(opener(url.format(f"{USER}:{PASSWORD}@{server.place}"))))
        sees(camera, BLUE)
        server.stalled = True
        problem = problem_of(camera)
        server.scene, server.stalled = plain(RED, SIZE), False
        sees(camera, RED)
        camera.close()
    assert server.place in problem
    assert "ses" not in (problem + caplog.text).replace("refuses", "")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("handler", "url"), KINDS)
def test_a_wrong_password_is_named_but_not_quoted(capfd, handler, url):
    with network_camera(handler, plain(BLUE, SIZE)) as server:
        server.login = "Basic"
        with pytest.raises(DeviceError, match="password") as error:
            first_picture(url.format(f"{USER}:barley@{server.place}"))
    assert "barley" not in str(error.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("algorithm", ["MD5", "SHA-256"])
def test_a_camera_may_ask_for_a_digest_and_sign_its_own_certificate(algorithm):
    with network_camera(Http, plain(BLUE), tls_context(None)) as server:
        server.login, server.algorithm = "Digest", algorithm
        assert is_plain(first_picture(f"https://{USER}:{PASSWORD}@{server.place}/video"), BLUE)


def test_rtsp_that_wants_sha_256_is_told_apart_from_a_wrong_password():
    with network_camera(Rtsp, plain(BLUE, SIZE)) as server:
        server.login, server.algorithm = "Digest", "SHA-256"
        with pytest.raises(DeviceError, match="Allow MD5"):
            first_picture(f"rtsp://{USER}:{PASSWORD}@{server.place}/stream")


@pytest.mark.parametrize(("size", "is_small"), [((320, 240), 1), ((640, 480), 1), ((1280, 720), 0)])
def test_small_pictures_are_shown_with_their_remedy(running, size, is_small):
    with network_camera(Http, plain(BLUE, size)) as server:
        camera = running(Camera(opener(f"http://{server.place}/video")))
        sees(camera, BLUE)
        sees(camera, BLUE)
        assert (camera.problem, "?1920x1080" in str(camera.caution)) == (None, is_small)
        camera.close()


def test_off_the_local_network_its_certificate_must_be_vouched_for(monkeypatch):
    assert [camera_http._is_local(host) for host in ("cam", "cam.local", "cam.example")] == [
        1,
        1,
        0,
    ]
    monkeypatch.setattr(camera_http, "_is_local", lambda host: False)
    with (
        network_camera(Http, plain(BLUE), tls_context(None)) as server,
        pytest.raises(DeviceError, match="certificate"),
    ):
        first_picture(f"https://{server.place}/video")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/", "a web page"),
        ("/busy", "is busy"),
        ("/nothing?pwd=barley", "error 404"),
        ("/noise", "not a whole JPEG"),
        ("/endless", "over 8 MB"),
        ("/trickle", "stopped sending"),
    ],
)
def test_what_is_no_camera_is_told_apart(monkeypatch, path, cause):
    monkeypatch.setattr(module, "TIMEOUT_S", 0.3 if path == "/trickle" else 30)
    monkeypatch.setattr(module, "SNAPSHOT_EVERY_S", 0)
    with network_camera(Http, plain(BLUE)) as server, pytest.raises(DeviceError) as error:
        first_picture(f"http://{server.place}{path}")
    assert cause in str(error.value)
    assert "barley" not in str(error.value)


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
@pytest.mark.parametrize("listens", [False, True])
def test_a_camera_that_is_off_or_never_answers_is_given_up_on(impatient, capfd, scheme, listens):
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        if listens:
            mute.listen()
        with pytest.raises(DeviceError, match=r"camera at \w+://127\.0\.0\.1:\d+\b.*Check"):
            first_picture(f"{scheme}://me:barley@127.0.0.1:{mute.getsockname()[1]}/video")
    assert capfd.readouterr().err == ""
