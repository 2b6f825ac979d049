"""A network camera's address, which prints without its secrets."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, unquote, urlsplit

SCHEMES = ("http", "https", "rtsp")
LOOKS_LIKE_ONE = re.compile(r".*://|(https?|rtsp):|[^/\\]+:(?![/\\]).*@", re.IGNORECASE)
"""Mistyped ones too: taken for a file's name, they would be quoted in the error."""
# People paste a password as it is, so the login runs to the last "@", unless that is in a query.
PARTS = re.compile(
    r"(?P<scheme>\w+)://((?P<user>[^:/]*)(:(?!\d+/.*=)(?P<password>.*))?@)?(?P<rest>.*)"
)
HOST = re.compile(r"[\w.:%-]+", re.ASCII)
URL_PUNCTUATION = "%/:?&=#@+,;$!*'()[]~"


def is_url(source: str) -> bool:
    return bool(LOOKS_LIKE_ONE.match(source))


@dataclass(frozen=True)
class CameraUrl:
    """As text it ends at the port, since some cameras take a password in the path or the query."""

    scheme: str
    host: str
    port: int | None
    user: str = field(repr=False)
    password: str = field(repr=False)
    path: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises a ValueError that does not quote the text."""
        parts = PARTS.fullmatch(text)
        if not parts or parts["scheme"].lower() not in SCHEMES:
            raise ValueError("no scheme that a camera has")
        try:
            place = urlsplit(f"//{parts['rest']}")
            host, port = place.hostname or "", place.port
        except ValueError:
            host, port = "", None
        if not HOST.fullmatch(host):
            raise ValueError("no host")
        path = quote(parts["rest"].removeprefix(place.netloc), safe=URL_PUNCTUATION)
        user, password = (unquote(parts[name] or "") for name in ("user", "password"))
        return cls(parts["scheme"].lower(), host, port, user, password, path)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}" + (f":{self.port}" if self.port else "")

    @property
    def without_login(self) -> str:
        return f"{self}{self.path}"

    @property
    def with_login(self) -> str:
        if not (self.user or self.password):
            return self.without_login
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}"
        return self.without_login.replace("://", f"://{login}@", 1)
