"""Uses an installed Cardmat as a newcomer would. Run by that environment's Python.

Usage: try_installed.py SOURCE, where SOURCE is the tree that it was installed from.
"""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from importlib.metadata import files
from pathlib import Path

import cv2

from vision.scenes import lay_in_zones

CARDMAT = str(Path(sys.executable).with_name("cardmat"))
PATIENCE_S = 180
DEAL = {1: "KS", 2: "10H", 3: "4C", 4: "AD"}


def check_files(source):
    """Every file of both packages is there, be it code, model, font or page, bar the training."""
    meant = {
        path.relative_to(source).as_posix()
        for package in ("firmware_host", "vision")
        for path in (source / package).rglob("*")
        if path.is_file() and not path.is_relative_to(source / "vision" / "training")
    }
    shipped = {
        path.as_posix()
        for path in files("cardmat")
        if path.parts[0] != ".." and not path.parts[0].endswith(".dist-info")
    }
    assert not meant - shipped, f"missing from the wheel: {sorted(meant - shipped)}"
    assert not shipped - meant, f"should not be in the wheel: {sorted(shipped - meant)}"
    for kind in (".onnx", ".ttf", ".html", ".css", ".js"):
        assert any(name.endswith(kind) for name in shipped), f"the wheel has no {kind} file"
    print(f"It carries all {len(shipped)} files, and no training code.")


def check_read():
    cv2.imwrite("deal.jpg", lay_in_zones(DEAL, zones=(2, 2)))
    reading = json.loads(subprocess.check_output([CARDMAT, "read", "--json", "deal.jpg"]))
    cards = sorted(card["card"] for card in reading["cards"])
    assert cards == sorted(DEAL.values()), reading
    print("cardmat read:", *cards)


def check_mat():
    subprocess.run([CARDMAT, "mat"], check=True)
    assert Path("mat.pdf").read_bytes().startswith(b"%PDF")


def check_demo():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([CARDMAT, "demo", "--port", str(port)]) as demo:
        try:
            order = wait_for_an_order(demo, port)
            assert b"<html" in fetch(port, "/")
            assert b"<html" in fetch(port, "/gm")
            assert fetch(port, "/display.png").startswith(b"\x89PNG")
        finally:
            demo.terminate()
    print("cardmat demo:", order)


def wait_for_an_order(demo, port):
    deadline = time.monotonic() + PATIENCE_S
    while demo.poll() is None and time.monotonic() < deadline:
        try:
            state = json.loads(fetch(port, "/api/state"))
        except OSError:
            state = {}
        if state.get("complete") and state["order"]:
            return state["order"]
        time.sleep(0.2)
    raise AssertionError(f"the demo showed no order (its exit status is {demo.poll()})")


def fetch(port, path):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}", timeout=30) as response:
        return response.read()


if __name__ == "__main__":
    check_files(Path(sys.argv[1]))
    check_read()
    check_mat()
    check_demo()
