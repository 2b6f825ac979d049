"""The pages and the HTTP interface: views go out, commands come in."""

from firmware_host.web._app import Demo, Routes, create_app
from firmware_host.web._auth import Auth
from firmware_host.web._parts import parts_routes
from firmware_host.web._server import listen, served
from firmware_host.web._wifi import wifi_routes

__all__ = [
    "Auth",
    "Demo",
    "Routes",
    "create_app",
    "listen",
    "parts_routes",
    "served",
    "wifi_routes",
]
