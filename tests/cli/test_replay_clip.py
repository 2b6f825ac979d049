"""`cardmat replay CLIP`, and the clock of a video whose frames are not evenly spaced."""

import json

import cv2
import pytest

from firmware_host.devices import file_cameras
from firmware_host.devices.file_cameras import VideoFile
from vision.scenes import lay_in_zones

SIZE = (480, 270)


def element(tag, *parts):
    data = b"".join(part.to_bytes(4) if isinstance(part, int) else part for part in parts)
    return bytes.fromhex(tag) + (1 << 56 | len(data)).to_bytes(8) + data


def write_clip(path, hands_at):
    """A Matroska file with a frame at each of those times, which OpenCV's writer cannot make."""
    video = element("E0", element("B0", SIZE[0]), element("BA", SIZE[1]))
    track = element("AE", element("D7", 1), element("83", 1), element("86", b"V_MJPEG"), video)
    clusters = []
    for seconds, hands in hands_at.items():
        jpeg = cv2.imencode(".jpg", lay_in_zones(hands, (2, 1), SIZE))[1].tobytes()
        block = element("A3", b"\x81\x00\x00\x80", jpeg)
        clusters.append(element("1F43B675", element("E7", round(1000 * seconds)), block))
    info = element("1549A966", element("2AD7B1", 1_000_000))
    segment = element("18538067", info, element("1654AE6B", track), *clusters)
    path.write_bytes(element("1A45DFA3", element("4282", b"matroska")) + segment)
    return path


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """A burst of frames, the last of which brings a card; then two frames, seconds apart."""
    burst = {n / 100: {} for n in range(20)}
    hands_at = {**burst, 0.2: {1: "4H"}, 2.5: {1: "4H", 2: "KS"}}
    return write_clip(tmp_path_factory.mktemp("clip") / "deal.mkv", hands_at)


@pytest.fixture
def party(tmp_path):
    (tmp_path / "party.csv").write_text("name\nAna\nBo\n")
    return tmp_path / "party.csv"


def test_each_change_is_one_line_on_the_videos_own_clock(cardmat, clip, party):
    status, out, _ = cardmat("replay", clip, "--party", party, "--zones", "2x1", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [line.pop("t") for line in lines] == pytest.approx([0, 0.35, 2.65], abs=0.15)
    waiting = {"round": 1, "complete": False, "order": []}
    assert lines == [
        {"lying": [], **waiting, "cards": {}},
        {"lying": ["4H"], **waiting, "cards": {"Ana": "4H"}},
        {
            "lying": ["4H", "KS"],
            "round": 1,
            "complete": True,
            "order": [["Bo"], ["Ana"]],
            "cards": {"Ana": "4H", "Bo": "KS"},
        },
    ]


def test_the_rules_may_be_a_file(cardmat, clip, party, tmp_path):
    (rules := tmp_path / "low.toml").write_text('based_on = "dnd"\nfirst = "lowest"\n')
    _, out, _ = cardmat("replay", clip, "--party", party, "--zones", "2x1", "--rules", rules)
    assert out.splitlines()[-1].endswith("Round 1: Ana 4H, Bo KS; lying: 4H KS")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty.mp4"], "not a video that can be played"),
        (["empty.mp4", "empty.mp4"], "only one"),
        (["empty.mp4", "--zones", "many"], "not a grid"),
        (["empty.tar", "--zones", "2x1"], "has its own party"),
    ],
)
def test_a_mistake_gets_one_clear_line(cardmat, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / arguments[0]).touch()
    status, out, err = cardmat("replay", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_as_a_camera_it_shows_each_frame_at_its_own_time(clip, monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(file_cameras, "time", clock := Clock())
    video, shown = VideoFile(clip), {}
    while clock.now < 4:
        video.advance()
        shown.setdefault(video.picture().tobytes(), clock.now)
    video.close()
    assert list(shown.values())[1:] == pytest.approx([0.23, 2.53], abs=0.04)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["baccarat-1", "baccarat-2", "michel-1c", "reedbluue", "sueca"])
def test_a_real_clips_cards_are_believed_while_they_lie_still(cardmat, shared, name):
    stills = json.loads((shared / f"clips/{name}.json").read_text())["stills"]
    _, out, _ = cardmat("replay", shared / f"clips/{name}.mp4", "--json")
    beliefs = [json.loads(line) for line in out.splitlines()]
    for still in stills:
        so_far = [sorted(each["lying"]) for each in beliefs if each["t"] <= still["to"] + 0.5]
        assert sorted(still["cards"]) in so_far
    real = {card for still in stills for card in still["cards"]}
    assert {card for belief in beliefs for card in belief["lying"]} == real
