"""The strip over the network, against a stand-in on loopback."""

import socket
import time
from contextlib import ExitStack

import pytest

from firmware_host import screens
from firmware_host.devices import ddp, strip
from firmware_host.devices.output import Scene
from firmware_host.devices.strip import StripOutput
from tests.devices.helpers import eventually, fitted, problem_of
from tests.devices.standins.ddp import NetworkWled
from tests.screens.gallery import FIVE
from tests.screens.helpers import NEXT, view_of

END = {"type": "end_fight"}


@pytest.fixture
def board():
    """Makes stand-ins, which outlast the output that sends to them."""
    with ExitStack() as boards:
        yield lambda count=24: boards.enter_context(NetworkWled(count))


@pytest.fixture
def light(bench, board, running, monkeypatch):
    monkeypatch.setattr(strip, "RESEND_S", 0.02)
    for name in ("PROBE_EVERY_S", "PROBE_TIMEOUT_S", "REFUSAL_LASTS_S"):
        monkeypatch.setattr(ddp, name, 0.1)

    def light(host, view, count=24):
        output = running(StripOutput(fitted(leds={"host": host, "count": count}), bench.hardware))
        output.present(Scene(view))
        return output

    return light


@pytest.fixture
def names(monkeypatch):
    """The only names that resolve, each to a stand-in's port on loopback."""
    known = {}

    def resolve(name, port, *_, **__):
        if name not in known and name != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", known.get(name, port)))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return known


def test_the_header_is_the_one_that_wled_documents():
    assert [packet[:10].hex(" ") for packet in ddp.packets(bytes(180))] == [
        "41 00 0b 01 00 00 00 00 00 b4"
    ]


@pytest.mark.parametrize(("count", "packets"), [(24, 1), (480, 1), (600, 2)])
def test_it_shows_the_pattern_that_serial_would_and_keeps_it_alive(board, light, count, packets):
    view = view_of(
        dict(zip("ABCDEFGHIJ", [f"{n}S" for n in (*range(2, 11), "K")], strict=True)), NEXT
    )
    pixels = screens.Lights(screens.StripLayout(count, 0.6), view).at(0)
    wled = board(count)
    light(wled.host, view, count)
    eventually(lambda: len(wled.frames) > 4)
    assert wled.frames[-1] == list(zip(*[iter(pixels)] * 3, strict=True))
    assert max(wled.frames[-1][-1]) == 153
    assert [packet[0] for packet in wled.packets[:packets]] == [0x40] * (packets - 1) + [0x41]


def test_at_rest_it_is_handed_back_until_the_next_fight(board, light):
    def falls_quiet():
        return wled.times and time.monotonic() - wled.times[-1] > 20 * strip.RESEND_S

    wled = board()
    output = light(wled.host, view_of(FIVE, NEXT))
    eventually(lambda: len(wled.frames) > 2)
    output.present(Scene(view_of(FIVE, NEXT, END)))
    eventually(falls_quiet)
    sent = len(wled.frames)
    output.present(Scene(view_of(FIVE)))
    eventually(lambda: len(wled.frames) > sent + 2)
    assert output.problem is None


@pytest.mark.parametrize("then", [[], [END]])
def test_a_host_with_no_wled_is_reported_and_picked_up_again(board, light, then):
    wled = board()
    wled.stop()
    output = light(wled.host, view_of(FIVE, *then))
    assert f"{wled.host} does not answer" in problem_of(output)
    wled.start()
    eventually(lambda: wled.frames and output.problem is None)


def test_a_host_that_is_switched_off_is_reported_and_picked_up_again(board, light):
    wled = board()
    output = light(wled.host, view_of(FIVE))
    eventually(lambda: wled.frames)
    wled.fall_silent()
    assert "does not answer" in problem_of(output)
    wled.answer_again()
    eventually(lambda: output.problem is None)


def test_a_name_is_looked_up_until_it_is_known_and_again_if_it_moves(names, board, light):
    first, second = board(), board()
    output = light("wled.local", view_of(FIVE))
    assert "wled.local is not known" in problem_of(output)
    names["wled.local"] = first.port
    eventually(lambda: first.frames and output.problem is None)
    names["wled.local"] = second.port
    first.fall_silent()
    eventually(lambda: second.frames and output.problem is None)
