import sys
import threading
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
import pytest

from firmware_host.devices import camera as camera_module
from firmware_host.devices import exposure, file_cameras, webcam
from firmware_host.devices.camera import Camera, Source, StillScene
from firmware_host.devices.pi_camera import PiCamera
from firmware_host.devices.sources import source_opener
from firmware_host.devices.worker import DeviceError
from firmware_host.errors import UserError
from firmware_host.settings import CameraSettings
from tests.devices.helpers import PATIENCE_S, eventually, problem_of
from tests.devices.standins.cameras import MODULE_2, MODULE_3, PiModule, UsbCamera

BLUE, RED = (200, 0, 0), (0, 0, 200)


def plain(colour, size=(320, 180)):
    return np.full((size[1], size[0], 3), colour, np.uint8)


def is_plain(picture, colour):
    return picture is not None and np.allclose(cv2.mean(picture)[:3], colour, atol=8)


def sees(camera, colour):
    return eventually(lambda: is_plain(camera.take(0.2), colour))


@pytest.fixture
def open_camera(bench, running):
    def open_camera(source):
        settings = CameraSettings(source=str(source), webcam_size=(960, 540))
        return running(
            Camera(source_opener(settings, bench.hardware), is_optional=source == "auto")
        )

    return open_camera


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "tabelë.png"
    cv2.imwrite(str(path), plain(BLUE))
    return path


@pytest.fixture
def module(bench, monkeypatch):
    module = PiModule(plain(BLUE))
    monkeypatch.setitem(sys.modules, "picamera2", module.library())
    return module


@pytest.fixture
def usb(bench, monkeypatch):
    usb = UsbCamera(bench.root, plain(BLUE))
    usb.plug_in(0)
    monkeypatch.setattr(cv2, "VideoCapture", usb.capture)
    return usb


def advance(source, frames):
    for _ in range(frames):
        source.advance()


def test_no_camera_gives_no_frame_and_no_warning(open_camera):
    camera = open_camera("none")
    assert (camera.present, camera.take(0.01), camera.problem) == (False, None, None)


def test_an_image_shows_what_the_file_holds_now(photo, open_camera):
    camera = open_camera(photo)
    sees(camera, BLUE)
    cv2.imwrite(str(photo), plain(RED))
    sees(camera, RED)


def test_an_unchanged_image_is_one_read_only_array(photo, open_camera):
    camera = open_camera(photo)
    picture = camera.take(PATIENCE_S)
    assert camera.take(PATIENCE_S) is picture
    assert not picture.flags.writeable


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
@pytest.mark.parametrize("share", [0, 0.5, 0.9])
def test_a_half_written_image_keeps_the_last_picture(tmp_path, suffix, share):
    path = tmp_path / f"mat{suffix}"
    cv2.imwrite(str(path), plain(BLUE))
    source = file_cameras.ImageFile(path)
    whole = cv2.imencode(suffix, plain(RED))[1].tobytes()
    path.write_bytes(whole[: int(share * len(whole))])
    assert is_plain(source.picture(), BLUE)
    path.write_bytes(whole)
    assert is_plain(source.picture(), RED)


def test_an_image_that_stays_away_is_a_warning_until_it_returns(photo, open_camera, monkeypatch):
    monkeypatch.setattr(file_cameras, "REWRITE_S", 0.05)
    camera = open_camera(photo)
    sees(camera, BLUE)
    photo.unlink()
    eventually(lambda: camera.take(0.1) is None and camera.problem)
    assert photo.name in problem_of(camera)
    cv2.imwrite(str(photo), plain(RED))
    sees(camera, RED)
    assert camera.problem is None


@pytest.mark.parametrize("name", ["mat.jpg", "evening.mp4", "picamra"])
@pytest.mark.parametrize("content", [None, b"", b"not a picture"])
def test_a_bad_file_stops_the_start_with_its_name(tmp_path, open_camera, capfd, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=name):
        open_camera(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_video_plays_once_and_stays_on_its_last_frame(tmp_path, bench):
    path = tmp_path / "evening.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 60, (320, 180))
    for colour in [BLUE] * 14 + [RED]:
        video.write(plain(colour))
    video.release()
    with closing(source_opener(CameraSettings(source=str(path)), bench.hardware)()) as source:
        assert is_plain(source.picture(), BLUE)
        advance(source, 6)
        last = source.picture()
        advance(source, 2)
        assert is_plain(last, RED)
        assert source.picture() is last


@pytest.mark.parametrize("has_mjpg", [True, False])
def test_a_webcam_is_asked_for_mjpg_and_its_size(usb, open_camera, has_mjpg):
    usb.has_mjpg = has_mjpg
    picture = open_camera("auto").take(PATIENCE_S)
    assert picture.shape == (540, 960, 3)
    assert is_plain(picture, BLUE)
    fourcc = cv2.VideoWriter.fourcc(*("MJPG" if has_mjpg else "YUYV"))
    assert usb.last_capture.properties[cv2.CAP_PROP_FOURCC] == fourcc


def test_a_slow_reader_gets_the_newest_frame_and_no_other_is_decoded(usb, open_camera):
    """github.com/opencv/opencv/issues/13145"""
    camera = open_camera("0")
    assert is_plain(camera.take(PATIENCE_S), BLUE)
    usb.scene, grabs = plain(RED), usb.grabs
    eventually(lambda: usb.grabs > grabs + 6)
    retrievals, grabs = usb.retrievals, usb.grabs
    eventually(lambda: usb.grabs > grabs + 30)
    assert usb.retrievals == retrievals
    assert is_plain(camera.take(PATIENCE_S), RED)


def test_a_few_broken_jpegs_are_passed_over(usb, open_camera):
    usb.broken_frames = 3
    camera = open_camera("auto")
    assert is_plain(camera.take(PATIENCE_S), BLUE)
    assert camera.problem is None


def test_padded_frames_are_read_in_silence(usb, open_camera, capfd):
    usb.padding = bytes(range(1, 40))
    assert is_plain(open_camera("auto").take(PATIENCE_S), BLUE)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("system", "backend"), [("win32", cv2.CAP_DSHOW), ("darwin", cv2.CAP_AVFOUNDATION)]
)
def test_other_systems_open_a_webcam_by_number(usb, bench, monkeypatch, system, backend):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform=system))
    usb.backend = backend
    usb.name.unlink()
    with closing(source_opener(CameraSettings(source="0"), bench.hardware)()) as opened:
        opened.advance()
        assert is_plain(opened.picture(), BLUE)


def test_macos_is_asked_for_the_camera_on_the_main_thread(usb, open_camera, monkeypatch):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    usb.backend, usb.is_allowed = cv2.CAP_AVFOUNDATION, False
    camera = open_camera("0")
    assert "privacy settings" in problem_of(camera)
    webcam.ask_for_permission()
    sees(camera, BLUE)
    webcam.ask_for_permission()  # Leaves nothing asked for, for later tests.


@pytest.mark.parametrize(
    ("largest", "has_mjpg", "width"),
    [((3840, 2160), True, 3840), ((1280, 720), True, 1280), ((3840, 2160), False, 1920)],
)
def test_a_webcam_gives_its_full_size_if_usb_can_carry_it(usb, largest, has_mjpg, width):
    usb.largest, usb.has_mjpg = largest, has_mjpg
    with closing(webcam.Webcam(usb.node, CameraSettings())) as source:
        source.advance()
        assert source.picture().shape[1] == width


def test_a_laptops_webcam_waits_to_be_chosen(usb, bench, open_camera):
    (bench.root / "proc/device-tree/model").unlink()
    camera = open_camera("auto")
    assert (camera.take(0.2), camera.present, camera.problem, usb.grabs) == (None, False, None, 0)


def test_a_camera_that_was_found_unasked_is_missed_when_it_goes(usb, open_camera):
    camera = open_camera("auto")
    sees(camera, BLUE)
    usb.unplug()
    eventually(lambda: "No camera was found" in str(camera.problem))
    assert camera.present


@pytest.mark.parametrize("source", ["evening.mp4", "rtsp://127.0.0.1/stream"])
def test_an_opencv_with_no_ffmpeg_is_named(bench, tmp_path, monkeypatch, source):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda api: api != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: mock.Mock(read=lambda: (False, None)))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "evening.mp4").touch()
    with pytest.raises(DeviceError, match="no FFmpeg"):
        source_opener(CameraSettings(source=source), bench.hardware)()


def test_a_switch_closes_one_source_and_leaves_its_fault_behind(usb, photo, bench, open_camera):
    camera = open_camera("auto")
    usb.scene, usb.stalled = plain(RED), True
    eventually(lambda: camera.problem)
    camera.switch(source_opener(CameraSettings(source=str(photo)), bench.hardware))
    assert is_plain(camera.take(PATIENCE_S), BLUE)
    assert (camera.problem, usb.last_capture.isOpened()) == (None, False)
    camera.switch(None)
    assert (camera.present, camera.take(0.2), camera.switches) == (False, None, 2)


def test_a_webcam_is_found_again_under_another_number(usb, open_camera):
    camera = open_camera(usb.node)
    sees(camera, BLUE)
    usb.unplug()
    eventually(lambda: "No camera at" in str(camera.problem))
    usb.scene = plain(RED)
    usb.plug_in(2)
    sees(camera, RED)
    assert camera.problem is None


def test_a_stalled_webcam_recovers(usb, open_camera):
    camera = open_camera("auto")
    usb.stalled = True
    assert "sends no pictures" in problem_of(camera)
    usb.stalled = False
    eventually(lambda: camera.problem is None)


def test_auto_waits_for_a_camera_and_prefers_the_pi_camera(usb, module, bench, open_camera):
    module.scene, module.connected = plain(RED), False
    usb.unplug()
    camera = open_camera("auto")
    assert (camera.take(0.2), camera.present, camera.problem) == (None, False, None)
    usb.plug_in(0)
    sees(camera, BLUE)
    module.connected = True
    sees(open_camera("auto"), RED)


@pytest.mark.parametrize(("modes", "size"), [(MODULE_3, (2304, 1296)), (MODULE_2, (1640, 1232))])
def test_a_pi_camera_sees_its_whole_field(module, modes, size):
    """github.com/raspberrypi/rpicam-apps/issues/511"""
    module.modes = modes
    module.scene = plain(BLUE, (size[0] // 8, size[1] // 8))
    module.scene[:4, :4] = module.scene[-4:, -4:] = RED
    with closing(PiCamera(50)) as source:
        source.advance()
        picture = source.picture()
    assert picture.shape == (size[1], size[0], 3)
    assert [tuple(picture[at, at]) for at in (0, 500, -1)] == [RED, BLUE, RED]


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10000), (60, 8333), (0, None)])
def test_flicker_follows_the_mains(module, mains_hz, period):
    with closing(PiCamera(mains_hz)):
        assert module.controls.get("AeFlickerPeriod") == period
        assert module.controls.get("AeFlickerMode") == (1 if period else None)


def test_the_lens_is_fixed_once_focused_and_stays_if_a_later_try_fails(module):
    with closing(PiCamera(50)) as source:
        advance(source, 25)
        assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, 2.25)
        module.can_focus = False
        source.focus()
        assert module.controls["AfMode"] == 1
        advance(source, 25)
        assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, 2.25)


def test_a_module_with_no_focus_motor_is_not_asked_to_focus(bench, monkeypatch):
    module = PiModule(plain(BLUE), MODULE_2, motor=False)
    monkeypatch.setitem(sys.modules, "picamera2", module.library())
    with closing(PiCamera(50)) as source:
        advance(source, exposure.SETTLING_FRAMES + 1)
    assert module.controls["ExposureTime"] == 8000


def test_a_pi_camera_that_stops_is_closed_and_opened_again(module, open_camera):
    """github.com/raspberrypi/picamera2/issues/1004"""
    camera = open_camera("picamera")
    sees(camera, BLUE)
    module.stalled = True
    assert "ribbon cable" in problem_of(camera)
    module.scene, module.stalled = plain(RED), False
    sees(camera, RED)
    assert module.openings >= 2


def test_the_numpy_clash_is_named(bench, tmp_path, monkeypatch):
    """github.com/raspberrypi/picamera2/issues/1088"""
    (tmp_path / "picamera2.py").write_text(
        'raise ValueError("numpy.dtype size changed, may indicate binary incompatibility")'
    )
    monkeypatch.delitem(sys.modules, "picamera2")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceError, match=r"numpy.*installer"):
        source_opener(CameraSettings(), bench.hardware)()


def test_a_camera_stuck_inside_its_library_is_a_warning(running, monkeypatch):
    monkeypatch.setattr(camera_module, "STUCK_S", 0.02)
    freed = threading.Event()

    class Hanging(Source):
        def advance(self):
            freed.wait()

        def picture(self):
            return plain(BLUE)

    camera = running(Camera(Hanging))
    assert camera.take(0.05) is None
    assert "stuck" in str(camera.problem)
    freed.set()
    sees(camera, BLUE)


def test_a_still_scene_is_decoded_only_now_and_then():
    random = np.random.default_rng(0)
    now, decoded_at = 0.0, []
    scene = StillScene(lambda: now)
    for frame in range(200):
        now = frame / 10
        small = random.normal(90, 2, (135, 240)).astype(np.uint8)
        small[60:64, 100:104] += np.uint8(40 * (frame >= 150))
        scene.picture(small.copy, lambda frame=frame: decoded_at.append(frame) or plain(BLUE))
    assert len([frame for frame in decoded_at if 30 <= frame < 150]) <= 4
    assert set(range(154, 170)) <= set(decoded_at)


def test_a_still_4k_scene_is_glimpsed_seldom_and_yet_a_hand_is_seen_at_once():
    now, glimpsed_at, whole = 0.0, [], np.zeros((2160, 3840, 3), np.uint8)
    scene = StillScene(lambda: now)

    def glimpse():
        glimpsed_at.append(frame)
        return np.full((270, 480), 90, np.uint8) + 99 * np.uint8(frame >= 157)

    for frame in range(160):
        now = frame / 10
        scene.picture(glimpse, lambda: whole, 500_000 + 300 * (frame % 2) + 9000 * (frame >= 157))
    assert len([frame for frame in glimpsed_at if 30 <= frame < 150]) <= 9
    assert min(frame for frame in glimpsed_at if frame >= 157) <= 158
