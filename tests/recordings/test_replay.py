import json
import re
import tarfile
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import pytest

from firmware_host.errors import UserError
from firmware_host.recordings import Recorder, parts_in, read_part
from firmware_host.recordings._format import Start
from firmware_host.store import Database
from firmware_host.table import Table
from tests.service.helpers import PATIENCE_S, running, until
from vision.scenes import Simulator, lay_in_zones
from vision.tracking import Reading

ROOMY = 10**9
KEPT = Path(__file__).parent / "released"
PARTY = {
    "combatant": [
        {"name": "Ana"},
        {"name": "Bo"},
        {"name": "Orc", "side": "foe"},
        {"name": "Spy", "side": "foe", "hidden": True},
    ]
}


@pytest.fixture
def replay(cardmat):
    def run(*args):
        status, out, err = cardmat("replay", *args)
        return status, out + err

    return run


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Two rounds, with a correction, a hidden foe's drawn card, and a foe who is not dealt."""
    folder, mat = tmp_path_factory.mktemp("evening"), Simulator(seed=1)
    with Database() as database, Recorder(folder, ROOMY) as recorder:
        table = Table(database, clock=lambda: mat.now)
        table.do({"type": "set_party", "party": PARTY})
        table.record(recorder)

        def show(*actions):
            for frame in chain(*actions):
                table.see(*frame)
                recorder.flush()

        show(mat.deal("5S", 1), mat.deal("KH", 2), mat.deal("9D", 3), mat.wait(1))
        table.do({"type": "set_card", "name": "Ana", "card": "QC"})
        table.do({"type": "reveal", "name": "Spy"})
        table.do({"type": "remove", "name": "Spy"})
        show(mat.sweep(), mat.wait(1), mat.deal("7C", 1), mat.deal("3D", 2), mat.wait(8))
        assert (table.public["round"], table.public["order"]) == (2, [["Ana"], ["Bo"]])
    return folder, round(mat.now * 12)


def test_a_replay_comes_to_the_same_orders_from_a_part_of_the_frames(evening, replay):
    folder, frames_shown = evening
    status, out = replay(folder)
    assert status == 0, out
    assert "Round 1: Bo KH, Orc 9D, Ana 5S" in out
    assert "gm: set_card Ana QC" in out
    assert "Round 2: Ana 7C, Bo 3D" in out
    assert int(out.splitlines()[-1].split()[0]) < frames_shown / 2


@pytest.mark.parametrize("part", sorted(KEPT.glob("*.tar")), ids=lambda part: part.stem)
def test_a_kept_recording_comes_to_its_expected_orders(part, replay):
    _, out = replay("--json", part)
    assert out.splitlines() == part.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()


def altered(tmp_path, old, new):
    """The kept recording, with some bytes changed."""
    data = (KEPT / "format-1.tar").read_bytes()
    assert old in data
    (tmp_path / "altered.tar").write_bytes(data.replace(old, new))
    return tmp_path / "altered.tar"


def test_a_different_outcome_is_shown_and_gives_status_1(tmp_path, replay):
    status, out = replay(altered(tmp_path, b'"Ana":"5S"', b'"Ana":"6S"'))
    assert status == 1
    differences = [line.split() for line in out.partition("Not as recorded:\n")[2].splitlines()]
    assert {(words[0], words[7][:2]) for words in differences} == {("then", "6S"), ("now", "5S")}


def test_a_command_that_is_now_refused_is_reported_and_play_goes_on(tmp_path, replay):
    status, out = replay(altered(tmp_path, b'"type":"next"', b'"type":"redo"'))
    assert status == 1
    assert "Refused: There is nothing to redo." in out


def test_a_recording_cannot_steer_the_terminal(tmp_path, replay):
    _, out = replay(altered(tmp_path, b'{"type":"next"}', b'{"t":"\\u001b["}'))
    assert "gm: ? ?[" in out


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"format":1,"cardmat"', b'"format":9,"cardmat"', "newer Cardmat"),
        (b'"kind":"start"', b'"kind":"stare"', "not a recording"),
        (b'"kind":"command"', b'"kind":"comment"', "damaged at"),
        (b'"shelves"', b'"shelved"', "table that cannot be read"),
        (b"\xff\xd8\xff", b"\0\0\0", "damaged frame"),
    ],
)
def test_a_bad_recording_gets_one_clear_line(tmp_path, replay, old, new, reason):
    status, out = replay(altered(tmp_path, old, new))
    assert status == 2
    assert reason in out.splitlines()[-1]


def test_what_is_no_recording_gets_one_clear_line(tmp_path, replay):
    assert "holds no recording" in replay(tmp_path)[1]
    (tmp_path / "empty.tar").touch()
    assert "not a recording" in replay(tmp_path / "empty.tar")[1]


@pytest.mark.parametrize("size", [2**26 + 1, 2**40, 2**70])
@pytest.mark.parametrize("kind", [tarfile.REGTYPE, tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE])
def test_a_huge_member_gets_one_clear_line(tmp_path, replay, kind, size):
    member = tarfile.TarInfo("000000.json")
    member.type, member.size = kind, size
    (tmp_path / "huge.tar").write_bytes(member.tobuf(tarfile.GNU_FORMAT) + bytes(1024))
    status, out = replay(tmp_path / "huge.tar")
    assert status == 2
    # tarfile reads a long name itself, and finds the file or the memory too short for it.
    cause = "over 64 MB" if kind == tarfile.REGTYPE else "is damaged|is not a recording"
    assert re.search(cause, out.splitlines()[-1])


def test_a_part_cut_off_by_a_power_cut_is_good_as_far_as_it_goes(tmp_path):
    data = (KEPT / "format-1.tar").read_bytes()
    (tmp_path / "cut.tar").write_bytes(data[: len(data) * 2 // 3])
    whole, cut = (list(read_part(p)[1]) for p in (KEPT / "format-1.tar", tmp_path / "cut.tar"))
    assert 0 < len(cut) < len(whole)
    assert cut == whole[: len(cut)]


def record_noise(folder, limit, seconds, *, calm=True):
    noise = np.random.default_rng(0).integers(0, 256, (90, 160, 3), np.uint8)
    with Recorder(folder, limit) as recorder:
        recorder.start(dict)
        for second in range(seconds):
            recorder.frame(noise, Reading(time=second, looked=True))
            recorder.flush()
            if calm:
                recorder.frame(noise, Reading(time=second + 0.5))
                recorder.flush()
            assert sum(part.stat().st_size for part in parts_in(folder)) <= limit


def test_old_parts_make_way_and_other_files_are_left_alone(tmp_path):
    (tmp_path / "holiday.tar").write_text("mine")
    record_noise(tmp_path, limit=400_000, seconds=60)
    first_run = parts_in(tmp_path)
    record_noise(tmp_path, limit=400_000, seconds=5)
    parts = parts_in(tmp_path)
    assert parts[0] > first_run[0]
    assert parts[-1] > first_run[-1]
    assert all(isinstance(read_part(part)[0], Start) for part in parts)
    assert (tmp_path / "holiday.tar").read_text() == "mine"


def test_a_mat_that_is_never_calm_is_still_recorded_to_the_end(tmp_path):
    record_noise(tmp_path, limit=400_000, seconds=60, calm=False)
    assert parts_in(tmp_path)[0].name != "cardmat-000001.tar"


def test_a_failed_disk_stops_the_recording_and_not_the_fight(tmp_path):
    with Database() as database, Recorder(tmp_path / "gone", ROOMY) as recorder:
        (tmp_path / "gone").rmdir()
        table = Table(database)
        table.record(recorder)
        recorder.flush()
        state = table.do({"type": "set_party", "party": PARTY})
    assert len(state["combatants"]) == 4
    assert any("Recording has stopped" in warning for warning in state["warnings"])


def test_a_folder_that_cannot_be_made_is_refused_at_once(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="Cannot record in"):
        Recorder(tmp_path / "file" / "folder", ROOMY)


def test_what_the_service_records_replays(tmp_path, replay):
    photo, kept = tmp_path / "mat.png", tmp_path / "kept"
    cv2.imwrite(str(photo), lay_in_zones({1: "5S", 2: "KH"}, (2, 1), (480, 270)))
    with running(tmp_path / "data", "--camera", photo, "--zones", "2x1", "--record", kept) as gm:
        until(lambda: gm.state()["complete"])
        gm.do("next")
        gm.process.terminate()
        gm.process.wait(PATIENCE_S)
    status, out = replay("--json", kept)
    assert status == 0, out
    assert json.loads(out.splitlines()[-1])["now"] == ["Seat 2"]
