"""The pages and the HTTP interface: views go out, commands come in."""

from firmware_host.web._app import Demo, create_app
from firmware_host.web._auth import Auth
from firmware_host.web._server import listen, served

__all__ = ["Auth", "Demo", "create_app", "listen", "served"]
