"""Serves the application with waitress, on a thread beside the table's loop."""

import errno
import logging
import mimetypes
import socket
import ssl
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server
from waitress.task import WSGITask

from firmware_host.errors import UserError
from firmware_host.web._tls import tls_channels
from firmware_host.wording import verbatim

PLAYER_STREAMS = 40
GM_STREAMS = 6
SPARE_THREADS = 8
# An abandoned stream loses its thread at once, but its socket only after IDLE_S.
# Windows has no poll, and its select takes 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 800
IDLE_S = 30
# Above the application's own limits, so that a client hears why it was refused.
LARGEST_BODY = 32 * 2**20
# Of what a slow page has yet to read, the kernel holds this much, and waitress this and one view.
BACKLOG = 64 * 2**10
IS_BEHIND = "cardmat.is_behind"
"""In a request's environment: a function that says whether to send more would mean waiting."""


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment = super().get_environment()
        environment[IS_BEHIND] = lambda: self.channel.total_outbufs_len > BACKLOG
        return environment


def listen(host: str, port: int) -> socket.socket:
    """Takes the port. Done before anything slow, so that a busy one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise UserError(verbatim(text=_cannot_listen(host, port, error))) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Linux would otherwise go on writing to a vanished phone for a quarter of an hour.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_S * 1000)
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, BACKLOG)
    return listener


def _cannot_listen(host: str, port: int, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop what is using it, or choose another with --port."
        case errno.EACCES:
            return f"Port {port} needs special rights. Choose one above 1023 with --port."
        case _:
            return f"{host!r} is not an address of this machine. Try --host 0.0.0.0."


@contextmanager
def served(
    app: WSGIApplication, listener: socket.socket, tls: Callable[[], ssl.SSLContext]
) -> Iterator[None]:
    """Answers both HTTP and HTTPS on the listener."""
    # A burst of reconnecting pages queues for a moment, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("waitress").setLevel(logging.WARNING)  # Nor is each page that closes news.
    # Windows's registry often calls scripts plain text, and a browser then refuses to run them.
    mimetypes.add_type("text/javascript", ".js")
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        ident="Cardmat",
        threads=PLAYER_STREAMS + GM_STREAMS + SPARE_THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=IDLE_S,
        cleanup_interval=IDLE_S // 3,
        channel_request_lookahead=1,  # Lets a stream notice that its page has closed.
        max_request_body_size=LARGEST_BODY,
        outbuf_high_watermark=BACKLOG,
        asyncore_use_poll=True,
        log_socket_errors=False,  # A phone that falls asleep is no news.
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    with tls_channels(tls) as server.channel_class:
        server.channel_class.task_class = _Task
        thread.start()
        try:
            yield
        finally:
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
            thread.join()
