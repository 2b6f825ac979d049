"""Runs the examples in README.md and docs/ of the current folder, which also holds photo.jpg.

Installing is left to the other checks. A table that an example starts listens on loopback.
"""

import doctest
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import cv2

from firmware_host.cli import cardmat

CARDMAT = (sys.executable, "-c", "from firmware_host.cli import main; main()")
PIN = "123456"
FOR_CONTRIBUTORS = ("architecture", "measurements", "training")
INSTALLING = re.compile(r"(make|python3|(\.venv/bin/)?pip|scp|ssh|sudo) ")
BLOCK = re.compile(r"^ *```(\w+)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
READS_THE_FILE = {
    "parties": ("party", "order --party"),
    "systems": ("tuesday", "rules"),
    "settings": ("settings", "pin --config"),
}
"""By page: what its file is called, and a command that must accept it."""


def run(arguments):
    with redirect_stdout(io.StringIO()) as output:
        assert not cardmat.main(arguments, standalone_mode=False)
    return output.getvalue()


@contextmanager
def started(*arguments):
    command = [*CARDMAT, *arguments, "--host", "127.0.0.1", "--port", "0"]
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"CARDMAT_PIN": PIN, "XDG_DATA_HOME": data}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as table:
            try:
                yield re.search(r"http://\S+", table.stdout.readline())[0]
            finally:
                table.terminate()
    assert table.returncode == 0


def try_command(line, shown):
    line, _, file = line.removeprefix(".venv/bin/").partition(" > ")
    program, *arguments = shlex.split(line, comments=True)
    assert program == "cardmat"
    if arguments[0] in ("run", "demo"):
        with started(*arguments) as url:
            curl(f"curl {url}/api/state")
        return
    output = run(arguments)
    if file:
        Path(file.split()[0]).write_text(output)
    assert not shown.strip() or output.split() == shown.split(), output


def curl(line):
    command = [*shlex.split(line), "--silent", "--fail-with-body", "--noproxy", "*"]
    assert all(word.startswith("http://127.0.0.1:") for word in command if "://" in word)
    answer = subprocess.run(command, capture_output=True, text=True)
    assert answer.returncode == 0, answer.stdout
    return json.loads(answer.stdout)


def try_requests(page, lines):
    """On a table at which Ana is up, or on an empty one for a snap."""
    with started("run", "--camera", "phone" if page == "cameras" else "none") as url:

        def post(path, body):
            return curl(
                f"curl -b cookies -c cookies --json '{json.dumps(body)}' {url}/api/gm/{path}"
            )

        post("login", {"pin": PIN})
        if page != "snaps":
            post("commands", {"type": "add", "combatants": [{"name": "Ana"}]})
        if page in ("http", "players"):
            post("commands", {"type": "add_card", "name": "Ana", "card": "KS"})
            post("commands", {"type": "next"})
        if page == "players":
            post("commands", {"type": "set_player_phones", "allowed": True})
        for line in lines:
            answer = curl(re.sub(r"\$TABLE|http://(cardmat\.local|localhost:8080)", url, line))
    return answer


def try_shell(page, text):
    if text.startswith("curl"):
        try_requests(page, text.splitlines())
        return
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] or text.splitlines():
        line, _, shown = step.partition("\n")
        if not INSTALLING.match(line):
            try_command(line, shown)


def try_json(page, text):
    if page == "commands":
        try_requests(page, [f"curl -b cookies --json '{text}' $TABLE/api/gm/commands"])
    elif page == "http":
        has_keys(try_requests(page, ["curl -b cookies $TABLE/api/gm/state"]), json.loads(text))
    else:
        last = run(["replay", "deal.mp4", "--zones", "2x2", "--json"]).splitlines()[-1]
        assert json.loads(last).keys() >= json.loads(text).keys()


def has_keys(actual, shown):
    if isinstance(shown, dict) and actual is not None:
        for key in shown:
            has_keys(actual[key], shown[key])
    elif isinstance(shown, list) and shown and actual:
        has_keys(actual[0], shown[0])


def try_page(page, text):
    names = {}
    for language, indented in BLOCK.findall(text):
        block = textwrap.dedent(indented)
        if language == "python" and block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page, None, 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif language == "python":
            with redirect_stdout(io.StringIO()) as output:
                exec(block, {})
            assert "KS" in output.getvalue()
        elif language in ("toml", "csv"):
            stem, command = READS_THE_FILE[page]
            Path(f"{stem}.{language}").write_text(block)
            run([*command.split(), f"{stem}.{language}"])
        elif language == "json":
            try_json(page, block)
        elif language in ("sh", "console"):
            try_shell(page, block)
        else:
            continue
        yield


def make_inputs():
    for name in ("table.jpg", "deal.jpg", "frame.jpg"):
        shutil.copy("photo.jpg", name)
    picture = cv2.imread("photo.jpg")
    video = cv2.VideoWriter("deal.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 5, picture.shape[1::-1])
    for _ in range(10):
        video.write(picture)
    video.release()
    os.environ["XDG_DATA_HOME"] = str(Path("data").absolute())


if __name__ == "__main__":
    make_inputs()
    count = 0
    for path in [Path("README.md"), *sorted(Path("docs").glob("*.md"))]:
        if path.stem not in FOR_CONTRIBUTORS:
            try:
                count += len(list(try_page(path.stem, path.read_text(encoding="utf-8"))))
            except Exception as error:
                error.add_note(f"That was an example in {Path.cwd().name}'s {path}.")
                raise
    assert count, "no examples were found"
    print(f"{Path.cwd().name}: all {count} examples run.")
