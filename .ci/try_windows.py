"""Uses Cardmat as a GM with a Windows laptop would. Run by Windows Python, in a scratch folder."""

import json
import platform
import socket
import ssl
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import cv2
from try_installed import DEAL, PATIENCE_S, fetch, wait_for_an_order

from vision.scenes import lay_in_zones

CARDMAT = (sys.executable, "-c", "from firmware_host.cli import main; main()")
PHOTO, DATA = Path("donne été.jpg"), "Données"
NAMES = ("Zoë", "Bo", "Łucja", "Orc")


def cardmat(*arguments):
    return subprocess.run([*CARDMAT, *arguments], capture_output=True, timeout=PATIENCE_S)


@contextmanager
def started(*arguments):
    """Gives the process and its port once it answers, and ends it with a kill."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*CARDMAT, *arguments, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            print(" ", process.stdout.readline().decode().strip())
            yield process, port
        finally:
            process.kill()


class Gm:
    """Logged in over HTTPS, trusting the table's own certificate as a phone does."""

    def __init__(self, port):
        self.url = f"https://127.0.0.1:{port}/api/gm"
        tls = ssl.create_default_context()
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        handlers = urllib.request.HTTPSHandler(context=tls), urllib.request.HTTPCookieProcessor()
        self.client = urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)
        self.post("/login", {"pin": json.loads(Path(DATA, "pin.json").read_bytes())["digits"]})

    def post(self, path, body):
        is_frame = isinstance(body, bytes)
        headers = {"Content-Type": "image/jpeg" if is_frame else "application/json"}
        data = body if is_frame else json.dumps(body).encode()
        with self.client.open(urllib.request.Request(self.url + path, data, headers)) as answer:
            return json.load(answer)


def state(port):
    return json.loads(fetch(port, "/api/state"))


def check_read():
    reading = cardmat("read", "--json", PHOTO)
    assert reading.returncode == 0, reading.stderr
    cards = sorted(card["card"] for card in json.loads(reading.stdout)["cards"])
    assert cards == sorted(DEAL.values()), cards
    for command in ("order Łucja=qd Bo=3s", "rules", "mat", "doctor --camera none", "pin"):
        done = cardmat(*command.split())
        assert done.returncode == 0, done.stderr
    print("cardmat read:", *cards)


def check_demo():
    with started("demo") as (demo, port):
        order = wait_for_an_order(demo, port)
        assert b"<html" in fetch(port, "/gm")
        assert fetch(port, "/display.png").startswith(b"\x89PNG")
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/static/js/gm/main.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
    print("cardmat demo:", ascii(order))


def check_run():
    party = "".join(f'[[combatant]]\nname = "{name}"\n' for name in NAMES)
    Path("party.toml").write_text(party, encoding="utf-8")
    with started("run", "--data", DATA, "--party", "party.toml", "--zones", "2x2") as (_, port):
        gm = Gm(port)
        gm.post("/camera", {"source": "phone"})
        deadline = time.monotonic() + PATIENCE_S
        while not state(port)["complete"]:
            assert time.monotonic() < deadline, state(port)
            gm.post("/frame", PHOTO.read_bytes())
            time.sleep(0.5)
        before = gm.post("/commands", {"type": "next"})
        assert sorted(name for (name,) in before["order"]) == sorted(NAMES)
        assert cardmat("run", "--data", DATA, "--port", "0").returncode == 2, "the lock is not held"
        assert b"is in use" in cardmat("run", "--data", "other", "--port", str(port)).stderr
    certificate = Path(DATA, "https.pem").read_bytes()
    with started("run", "--data", DATA) as (_, port):
        after = state(port)
        assert [after[key] for key in ("order", "up")] == [before[key] for key in ("order", "up")]
        assert Gm(port).post("/frame", PHOTO.read_bytes()) == {"ok": True}
        assert Path(DATA, "https.pem").read_bytes() == certificate
    print(f"cardmat run: dealt by a phone over HTTPS, killed, and resumed with {after['up']!a} up")


if __name__ == "__main__":
    assert sys.platform == "win32"
    print(f"{platform.platform()}, Python {platform.python_version()}, OpenCV {cv2.__version__}")
    PHOTO.write_bytes(cv2.imencode(".jpg", lay_in_zones(DEAL, zones=(2, 2)))[1].tobytes())
    check_read()
    check_demo()
    check_run()
