"""Choosing the panel, the LEDs and the mains frequency, and trying them."""

from collections.abc import Mapping
from typing import Any, Protocol

from flask import Blueprint, Response, jsonify
from pydantic import BaseModel, RootModel

from firmware_host.settings import Changes, Stretch
from firmware_host.web._auth import Auth
from firmware_host.web._gm import gm_blueprint
from firmware_host.web._http import json_as, refused_as
from firmware_host.wording import Message


class Parts(Protocol):
    def state(self) -> Mapping[str, Any]: ...
    def choose(self, changes: Changes) -> None: ...
    def test(self, part: str, stretch: Stretch | None) -> Message: ...


class _Test(BaseModel, extra="forbid"):
    part: str
    stretch: Stretch | None = None


def parts_routes(parts: Parts, auth: Auth | None) -> Blueprint:
    routes = gm_blueprint("parts", auth)

    @routes.get("/parts")
    def state() -> Response:
        return jsonify(parts.state())

    @routes.post("/parts")
    def choose() -> Response:
        with refused_as(400):
            parts.choose(json_as(RootModel[Changes], leds={"host": "wled.local"}).root)
        return state()

    @routes.post("/parts/test")
    def test() -> Response:
        wanted = json_as(_Test, part="panel")
        return jsonify(text=parts.test(wanted.part, wanted.stretch))

    return routes
