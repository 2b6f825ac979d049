"""Blocking calls on the system's D-Bus."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

ANSWER_S = 25.0
PROPERTIES = "org.freedesktop.DBus.Properties"


class RefusedError(OSError):
    """The service answered with an error, or is not running."""


class Bus:
    def __init__(self) -> None:
        self._connection = open_dbus_connection("SYSTEM")

    def close(self) -> None:
        self._connection.close()

    def call(self, service: str, path: str, method: str, signature: str = "", *body: Any) -> Any:
        """`method` is named with its interface. Gives the first value of the answer, if any."""
        interface, _, name = method.rpartition(".")
        call = new_method_call(DBusAddress(path, service, interface), name, signature or None, body)
        try:
            values = unwrap_msg(self._connection.send_and_get_reply(call, timeout=ANSWER_S))
        except DBusErrorResponse as error:
            raise RefusedError(f"{name}: {error.data[0] if error.data else error.name}") from error
        return values[0] if values else None

    def properties(self, service: str, path: str, interface: str) -> dict[str, Any]:
        variants = self.call(service, path, f"{PROPERTIES}.GetAll", "s", interface)
        return {name: value for name, (_, value) in variants.items()}

    @contextmanager
    def signals(self, path: str, signal: str, patience_s: float) -> Iterator[Iterator[Any]]:
        """The values of each such signal from now on. Too long a silence is a TimeoutError."""
        interface, _, name = signal.rpartition(".")
        rule = MatchRule(type="signal", path=path, interface=interface, member=name)
        self._connection.send_and_get_reply(message_bus.AddMatch(rule), timeout=ANSWER_S)
        with self._connection.filter(rule, queue=deque()) as queue:
            receive = self._connection.recv_until_filtered
            yield iter(lambda: receive(queue, timeout=patience_s).body, None)
