import socket
import uuid

import pytest

from firmware_host.devices.notify import Notifier


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    name = "notify" if request.param == "path" else f"@cardmat-test-{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield name, listener


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100).decode())
        except BlockingIOError:
            return messages


def test_systemd_hears_readiness_then_a_ping_each_half_period(systemd):
    name, listener = systemd
    now = 0
    notifier = Notifier({"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "30000000"}, lambda: now)
    notifier.ready()
    for now in range(31):  # noqa: B007
        notifier.alive()
    notifier.stopping()
    assert heard(listener) == ["READY=1", *["WATCHDOG=1"] * 3, "STOPPING=1"]


def test_there_are_no_pings_without_a_watchdog(systemd):
    name, listener = systemd
    Notifier({"NOTIFY_SOCKET": name}).alive()
    assert heard(listener) == []


def test_a_missing_socket_is_only_logged(tmp_path, caplog):
    Notifier({}).ready()
    assert caplog.text == ""
    Notifier({"NOTIFY_SOCKET": str(tmp_path / "gone")}).ready()
    assert "Could not send READY=1" in caplog.text
