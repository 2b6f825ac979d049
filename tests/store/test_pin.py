import os

from firmware_host.store import Logouts, Pin, PinKeeper, write_pin
from tests.store.helpers import full_disk


def test_each_device_makes_its_own_pin_and_keeps_it_private(tmp_path):
    pins = [PinKeeper(tmp_path / str(device))() for device in range(5)]
    assert len({pin.digits for pin in pins}) > 3
    assert PinKeeper(tmp_path / "0")() == pins[0]
    assert (tmp_path / "0/pin.json").stat().st_mode & 0o777 == 0o600


def test_a_reset_or_another_override_ends_old_logins(tmp_path):
    running = PinKeeper(tmp_path)
    before = running().token("a")
    write_pin(tmp_path, Pin.random())
    assert running().token("a") != before
    assert PinKeeper(tmp_path, "1234")().token("a") == PinKeeper(tmp_path, "1234")().token("a")
    assert PinKeeper(tmp_path, "1234")().token("a") != PinKeeper(tmp_path, "4321")().token("a")


def test_a_full_disk_still_gives_a_steady_pin(tmp_path):
    with full_disk():
        keeper = PinKeeper(tmp_path)
    assert keeper() == keeper()


def test_the_pin_is_written_without_the_calls_that_windows_lacks(tmp_path, monkeypatch):
    for name in "geteuid", "getuid", "fchown", "chown":
        monkeypatch.delattr(os, name, raising=False)
    assert PinKeeper(tmp_path)() == PinKeeper(tmp_path)()


def test_logouts_outlive_a_restart_and_a_full_disk_or_a_damaged_file_stops_none(tmp_path):
    (tmp_path / "logouts.txt").write_bytes(b"\xff\x00junk")
    logouts = Logouts(tmp_path)
    with full_disk():
        logouts.add("first")
    assert "first" in logouts
    logouts.add("second")
    later = Logouts(tmp_path)
    assert [cookie in later for cookie in ("first", "second", "third")] == [True, True, False]
