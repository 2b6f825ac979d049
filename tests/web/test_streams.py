"""More pages than there are streams, and pages that stop reading."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from firmware_host.web._broadcast import VIEWS_QUEUED, Broadcaster
from firmware_host.web._server import PLAYER_STREAMS
from firmware_host.wording import Multilingual
from tests.service.helpers import TRIO, serving


def test_a_page_that_reconnects_to_a_full_table_polls_and_evicts_nobody():
    with serving(party=TRIO) as gm, ExitStack() as pages:
        first, *_ = (pages.enter_context(gm.events()) for _ in range(PLAYER_STREAMS))
        with gm.events("/api/events?retry=1") as polled:
            assert list(polled) == [gm.state()]
        by_a_browser = gm.request("GET", "/api/events", headers={"Last-Event-ID": "full"})
        assert by_a_browser.body.startswith(b"data: ")
        assert by_a_browser.body.endswith(b"id: full\n\n")
        gm.do("deal_for_me")
        assert [next(first)["complete"] for _ in range(2)] == [False, True]


def test_a_page_that_reconnects_takes_a_free_stream():
    with serving(party=TRIO) as gm, gm.events("/api/events?retry=1") as views:
        gm.do("deal_for_me")
        assert [next(views)["complete"] for _ in range(2)] == [False, True]


def test_a_stream_that_falls_behind_skips_to_the_newest_views():
    broadcaster = Broadcaster(1)
    stream = broadcaster.stream("en", "ping", lambda: True)
    next(stream)
    for number in range(100):
        broadcaster.publish(Multilingual(number))
    broadcaster.close()
    assert list(stream)[:-1] == [f"data: {n}\n\n" for n in range(100 - VIEWS_QUEUED, 100)]


def test_a_page_that_is_behind_is_sent_only_the_newest_view_once_it_has_caught_up():
    broadcaster, behind = Broadcaster(1), iter([True] * VIEWS_QUEUED)
    stream = broadcaster.stream("en", "ping", lambda: True, lambda: next(behind, False))
    next(stream)
    for number in range(100):
        broadcaster.publish(Multilingual(number))
    assert next(stream) == "data: 99\n\n"


def test_pages_that_stop_reading_hold_no_thread_that_a_command_needs():
    crowd = {"rules": "d20", "combatant": [{"name": f"Rat {n}"} for n in range(150)]}
    with serving(party=crowd) as gm, ExitStack() as pages:
        for _ in range(2):  # The second lot evicts the first.
            for _ in range(PLAYER_STREAMS):
                page = pages.enter_context(socket.socket())
                page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                page.connect(("127.0.0.1", urlsplit(gm.url).port))
                page.sendall(b"GET /api/events HTTP/1.1\r\nHost: table\r\n\r\n")
                page.recv(1)
            for name in "Rat 1", "Rat 2":
                gm.do("set_roll", name=name)
        assert gm.do("deal_for_me")["complete"]
