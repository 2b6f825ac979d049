import socket
import subprocess
from contextlib import closing

import cv2
import pytest

from firmware_host.cli._run import greet
from firmware_host.store import Database
from tests.benchmarks.kills import kill_repeatedly
from tests.service.helpers import CARDMAT, PATIENCE_S, Client, running, until
from vision.scenes import lay_in_zones


def show(path, cards):
    cv2.imwrite(str(path), lay_in_zones(cards, zones=(3, 1)))


def test_an_image_file_is_a_camera_that_shows_what_it_holds_now(tmp_path):
    mat, party = tmp_path / "mat.png", tmp_path / "party.csv"
    party.write_text("name\nAna\nBo\nCy\n")
    show(mat, {1: "4H", 2: "KS"})
    with running(tmp_path / "data", "--camera", mat, "--party", party, "--zones", "3x1") as gm:
        until(lambda: gm.state()["waiting"] == {"Cy": 1})
        show(mat, {1: "4H", 2: "KS", 3: "9C"})
        until(lambda: gm.state()["order"] == [["Bo"], ["Cy"], ["Ana"]])
        mat.unlink()
        until(lambda: gm.state()["mat"] == "no camera")
        assert any("mat.png" in warning for warning in gm.do("next")["warnings"])
        show(mat, {1: "4H", 2: "KS", 3: "9C"})
        until(lambda: gm.state()["mat"] == "cards")
        assert gm.state()["now"] == ["Bo"]


def test_a_real_photo_gives_its_order_with_no_party(shared, tmp_path):
    photo = shared / "photos/arnabdotorg/test.jpg"
    with running(tmp_path, "--camera", photo, "--zones", "2x2") as gm:
        until(lambda: gm.state()["complete"])
        state = gm.state()
    assert [state["cards"][seat] for (seat,) in state["order"]] == ["9S", "8S", "7H", "3H"]


def test_the_settings_can_ask_for_a_recording(tmp_path, cardmat):
    show(tmp_path / "mat.png", {1: "4H", 2: "KS"})
    settings = tmp_path / "settings.toml"
    settings.write_text('camera.source = "mat.png"\nrecording.folder = "evening"\n')
    with running(tmp_path / "data", "--config", settings, "--zones", "3x1") as gm:
        until(lambda: gm.state()["complete"])
        gm.process.terminate()
        gm.process.wait(PATIENCE_S)
    status, orders, _ = cardmat("replay", tmp_path / "evening")
    assert status == 0
    assert "Seat 2" in orders


def test_no_answered_command_is_lost_to_a_kill(tmp_path):
    assert kill_repeatedly(tmp_path, kills=3).lost == 0


def test_systemd_hears_of_the_start_the_loop_and_a_clean_stop(tmp_path):
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(PATIENCE_S)
        told = {"NOTIFY_SOCKET": str(tmp_path / "notify"), "WATCHDOG_USEC": "2000000"}
        with running(tmp_path, "--camera", "none", environment=told) as gm, gm.events() as views:
            heard = [systemd.recv(64) for _ in range(3)]
            assert set(heard) == {b"READY=1", b"WATCHDOG=1"}
            gm.process.terminate()
            until(lambda: systemd.recv(64) == b"STOPPING=1")
            assert gm.process.wait(PATIENCE_S) == 0
            assert len(list(views)) == 1


def test_the_pin_is_printed_to_a_terminal_and_to_nothing_else(capsys, monkeypatch):
    def greeting():
        greet(lambda: "", "http://localhost:8080", lambda: "246810")
        return capsys.readouterr().out

    assert greeting().endswith("PIN:     run `cardmat pin` to see it\n")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert greeting().endswith("PIN:     246810\n")


def test_the_pin_can_be_recovered_and_reset_while_running(tmp_path):
    def pin(*options):
        command = [*CARDMAT, "pin", "--data", tmp_path, *options]
        return subprocess.check_output(command, text=True).strip()

    with running(tmp_path, "--camera", "none", environment={"CARDMAT_PIN": ""}) as gm:
        assert pin() == gm.pin
        new = pin("--reset")
        assert gm.get("/api/gm/state").status == 401
        assert Client(gm.url).log_in(new).status == 200


@pytest.fixture
def refusal(tmp_path, cardmat):
    def run(*options):
        usual = ["--camera", "none", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
        status, _, errors = cardmat("run", *usual, *options)
        (line,) = errors.splitlines()
        assert status == 2
        return line

    return run


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [
        ("--camera", "nowhere.jpg", "nowhere.jpg"),
        ("--zones", "five", "such as 5x2"),
        ("--rules", "dndd", "Did you mean 'dnd'"),
        ("--party", "nowhere.toml", "nowhere.toml"),
        ("--port", "70000", "65535"),
    ],
)
def test_a_mistake_is_one_line(refusal, option, value, advice):
    assert advice in refusal(option, value)


def test_a_busy_port_says_what_to_do(refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "choose another with --port" in refusal("--port", other.getsockname()[1])


def test_a_second_service_on_the_folder_is_refused(refusal, tmp_path):
    with Database(tmp_path):
        assert "Another Cardmat" in refusal()
