"""The parts of the installer that need no root. .ci/check-installer runs the whole of it."""

import subprocess
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "systemd" / "install.sh"


def call(script, *arguments):
    """Runs some of the installer's functions, and never its `main`."""
    command = ["bash", "-c", f'source "$1"; shift; {script}', "test", INSTALLER, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_options_are_read_in_any_order():
    options = ["--leds", "/dev/serial/by-id/usb-1a86 (a)", "--hotspot", "gb", "--panel", "inky"]
    result = call('read_options "$@"; echo "$action|$panel|$leds|$hotspot"', *options)
    assert result.stdout == "install|inky|/dev/serial/by-id/usb-1a86 (a)|gb\n"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--panle", "inky"], "no option --panle"),
        (["--panel"], "--panel needs a value"),
        (["--panel", "inky2"], "--panel cannot be 'inky2'"),
        (["--hotspot", "--purge"], "--hotspot cannot be '--purge'"),
        (["--hotspot", "UK"], "the United Kingdom is GB"),
        (["--hotspot", "xq"], "--hotspot cannot be 'xq'"),
        (["--leds", '/dev/a"b'], "--leds cannot be"),
        (["--mains", "55"], "--mains cannot be '55'"),
    ],
)
def test_a_mistake_gets_one_line(options, reason):
    result = call('read_options "$@"; echo carried on', *options)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert reason in line


def test_a_command_that_fails_in_silence_is_named():
    pi = "raspi-config() { [[ $2 != do_wifi_country ]]; }; hotspot=gb; SETTINGS=/nowhere"
    result = call(f"{pi}; trap name_failure ERR; prepare_pi; echo carried on")
    assert (result.returncode, result.stdout) == (1, "")
    assert "stopped, because this failed" in result.stderr
