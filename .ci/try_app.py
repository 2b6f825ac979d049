"""Uses the built app as a GM would. Needs only Python's own library, and a picture of a deal.

Usage: try_app.py DATA PHOTO COMMAND...
COMMAND starts the app, DATA is the folder in which that keeps its data, and PHOTO is as it sees it.
"""

import json
import re
import ssl
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

PATIENCE_S = 180
CARDS = ["10H", "4C", "7D", "KS"]
COMMANDS = "--version", "order Ana=qd Bo=3s", "rules swade --example", "report --output -"

DATA, PHOTO, APP = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
tls = ssl.create_default_context()
tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # The table signs its own certificate.
browser = urllib.request.build_opener(
    urllib.request.ProxyHandler({}),
    urllib.request.HTTPCookieProcessor(),
    urllib.request.HTTPSHandler(context=tls),
)


def fetch(url, body=None, kind="application/json"):
    headers = {"Content-Type": kind, "Accept-Language": "de"}
    request = urllib.request.Request(url, body, headers)
    with browser.open(request, timeout=PATIENCE_S) as answer:
        return answer.read()


def check_commands():
    reading = json.loads(subprocess.check_output([*APP, "read", "--json", PHOTO]))
    assert sorted(card["card"] for card in reading["cards"]) == CARDS, reading
    for command in COMMANDS:
        assert subprocess.check_output([*APP, *command.split()])
    print("It reads", *CARDS)


def check_double_click():
    address, began = DATA / "app.url", time.monotonic()
    app = subprocess.Popen(APP)
    try:
        while not (address.exists() and (url := address.read_text())):
            assert time.monotonic() - began < PATIENCE_S, "the app made no start page"
            time.sleep(0.05)
        page = fetch(url).decode()
        assert 'class="pin"' in page, page
        print(f"The start page is up after {time.monotonic() - began:.1f} s.")
        use_table(re.search(r'href="(\S+)/gm"', page)[1], re.search(r'"pin">(\d+)', page)[1])
        assert subprocess.run(APP, timeout=PATIENCE_S).returncode == 0
        assert address.read_text() == url, "a second double-click started a second table"
        fetch(url, b"")
        assert app.wait(PATIENCE_S) == 0
        while address.exists():  # On a Mac, the process that was started has long ended.
            assert time.monotonic() - began < PATIENCE_S, "it did not quit"
            time.sleep(0.1)
    finally:
        app.kill()
    print("A second double-click finds the table, and the page quits it.")


def use_table(table, pin):
    fetch(f"{table}/api/gm/login", json.dumps({"pin": pin}).encode())
    party = "Name\nFrançois\nBo\n".encode("cp1252")
    fetch(
        f"{table}/api/gm/party?filename=party.csv&encoding=auto", party, "application/octet-stream"
    )
    view = json.loads(fetch(f"{table}/api/gm/commands", b'{"type": "deal_for_me"}'))
    assert view["complete"], view
    assert sorted(view["cards"]) == ["Bo", "François"], view
    for path in ("/", "/gm", "/static/js/gm/main.js", "/display.png", "/api/gm/mat.pdf"):
        assert fetch(table + path)
    assert b'lang="de"' in fetch(table.replace("http:", "https:"))


check_commands()
check_double_click()
