"""`cardmat app` in a process of its own, with a browser that only notes what it is to open."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from firmware_host.cli._windows import check_runtime
from firmware_host.errors import UserError
from firmware_host.store import read_pin
from tests.service.helpers import CARDMAT, PATIENCE_S, Client, until

pytestmark = pytest.mark.slow


@pytest.fixture
def double_click(tmp_path):
    """Gives the process, a client of the page that it opened, and that page's path."""
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >"{opened}"\n')
    browser.chmod(0o755)
    with ExitStack() as stack:

        def start(settings='web = {host = "127.0.0.1", port = 0}', program=CARDMAT):
            (tmp_path / "settings.toml").write_text(settings)
            opened.write_text("")
            options = "--data", tmp_path / "Données", "--config", tmp_path / "settings.toml"
            environment = os.environ | {"BROWSER": str(browser)}
            process = subprocess.Popen(
                [*program, "app", *options], env=environment, text=True,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            )  # fmt: skip
            stack.enter_context(process)
            stack.callback(process.kill)
            url = until(opened.read_text).strip()
            return process, Client(url), urlsplit(url).path

        yield start


def test_a_start_a_second_double_click_and_quit(double_click, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        busy = other_program.getsockname()[1]
        app, browser, path = double_click(f'web = {{host = "127.0.0.1", port = {busy}}}')
        page = browser.get(path)
    pin = read_pin(tmp_path / "Données").digits
    assert f">{pin}<" in page.body.decode()
    table = Client(re.search(r'"address">(\S+)/gm', page.body.decode())[1])
    assert table.log_in(pin).status == 200

    assert urlsplit(browser.url).hostname == "127.0.0.1"
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert [browser.request(how, "/").status for how in ("GET", "POST")] == [404, 404]
    assert table.get(path).status == 404
    assert (tmp_path / "Données/app.url").stat().st_mode & 0o077 == 0

    second, again, _ = double_click()
    assert (second.wait(PATIENCE_S), again.url) == (0, browser.url)

    assert b"has stopped" in browser.request("POST", path).body
    assert app.wait(PATIENCE_S) == 0
    logs = app.stdout.read() + "".join(log.read_text() for log in tmp_path.glob("*/*.log"))
    assert "GM:" in logs
    assert pin not in logs
    assert path not in logs


def test_a_mistake_is_shown(double_click):
    app, browser, path = double_click("[leds]\nbrightnes = 1")
    assert b"Did you mean leds.brightness" in browser.get(path).body
    assert app.wait(PATIENCE_S) == 2


def test_a_library_that_cannot_load_is_shown(double_click):
    broken = f"import sys; sys.modules['cv2'] = None; {CARDMAT[2]}"
    app, browser, path = double_click(program=(sys.executable, "-c", broken))
    assert re.search(b"could not run.*cv2.*Traceback", browser.get(path).body, re.DOTALL)
    assert app.wait(PATIENCE_S) == 1


def test_windows_is_told_which_runtime_it_lacks(monkeypatch):
    def load(_):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")

    monkeypatch.setattr("vision.recognition._models._session", load)
    with pytest.raises(UserError, match=r"Visual C\+\+.*vc_redist"):
        check_runtime()
