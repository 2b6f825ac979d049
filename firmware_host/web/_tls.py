"""HTTPS on the same port as HTTP, for the one page that needs it: a phone's camera.

Waitress has no TLS. So a connection that opens with a TLS record is decrypted here, and waitress
reads the plain end of a socket pair in its place. Its limits and the client's address still hold.
"""

import asyncio
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from typing import Any

from waitress.channel import HTTPChannel

TLS_HANDSHAKE = b"\x16"
"""The first byte of a TLS connection, and of no HTTP request."""
HANDSHAKE_S = 10
PIECE = 2**16


@contextmanager
def tls_channels(context: Callable[[], ssl.SSLContext]) -> Iterator[type[HTTPChannel]]:
    """Gives a channel class for waitress. `context` is not called until a client needs it."""
    # Windows's default loop would take over the main thread's signals.
    loop, stop = asyncio.SelectorEventLoop(), asyncio.Event()
    relays: set[Future[None]] = set()  # The loop itself would let a waiting one be collected.

    class Channel(HTTPChannel):
        socket: Any
        is_new = True

        def handle_read(self) -> None:
            is_new, self.is_new = self.is_new, False
            if not is_new or not _starts_tls(self.socket):
                return super().handle_read()
            outer, (inner, plain) = self.socket, socket.socketpair()
            inner.setblocking(False)
            self.del_channel()
            self.set_socket(inner)
            relay = asyncio.run_coroutine_threadsafe(_relay(outer, plain, context), loop)
            relays.add(relay)
            relay.add_done_callback(relays.discard)
            return None

    def work() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(stop.wait())

    thread = threading.Thread(target=work, name="tls", daemon=True)
    thread.start()
    try:
        yield Channel
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


def _starts_tls(connection: socket.socket) -> bool:
    try:
        return connection.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE
    except OSError:
        return False


async def _relay(
    outer: socket.socket, plain: socket.socket, context: Callable[[], ssl.SSLContext]
) -> None:
    loop, from_client = asyncio.get_running_loop(), asyncio.StreamReader()
    from_server, to_server = await asyncio.open_connection(sock=plain)
    # Each browser breaks off its first handshake, to show its warning.
    with closing(to_server), suppress(OSError):
        transport, protocol = await loop.connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(from_client),
            outer,
            ssl=context(),
            ssl_handshake_timeout=HANDSHAKE_S,
            ssl_shutdown_timeout=HANDSHAKE_S,
        )
        to_client = asyncio.StreamWriter(transport, protocol, from_client, loop)
        await asyncio.gather(_copy(from_client, to_server), _copy(from_server, to_client))


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with closing(sink), suppress(OSError):
        while piece := await source.read(PIECE):
            sink.write(piece)
            await sink.drain()
