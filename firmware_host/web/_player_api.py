"""The routes by which a player takes a seat, and acts for that one combatant."""

import re
import secrets

from flask import Blueprint, Response, jsonify, request
from pydantic import AliasChoices, BaseModel, Field

from firmware_host.table import Device, Table
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._gm import COOKIE_LIFE
from firmware_host.web._http import json_as, json_body, snapshot
from firmware_host.web._language import untranslated

COOKIE = "cardmat_player"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
"""What `secrets.token_urlsafe(32)` makes."""
DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac/iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}
"""A word of the User-Agent, and what the GM is told. The first match counts."""


class _Claim(BaseModel, strict=True):
    who: str = Field(validation_alias=AliasChoices("id", "name"))


def player_api(table: Table, public: Broadcaster) -> Blueprint:
    routes = Blueprint("player", __name__, url_prefix="/api/player")

    @routes.post("/claim")
    def claim() -> Response:
        # A phone keeps its token: it may hold a seat in another campaign.
        token = _token() if TOKEN.fullmatch(_token()) else secrets.token_urlsafe(32)
        table.phones.claim(json_as(_Claim, name="Ana").who, token, _device())
        response = jsonify(table.phones.seat(token))
        response.set_cookie(COOKIE, token, COOKIE_LIFE, httponly=True, samesite="Strict")
        return response

    @routes.get("/seat")
    def seat() -> Response:
        return jsonify(table.phones.seat(_token()))

    @routes.post("/leave")
    def leave() -> Response:
        table.phones.leave(_token())
        return jsonify(ok=True)

    @routes.post("/commands")
    def command() -> Response:
        table.phones.do(_token(), untranslated(json_body()))
        return snapshot(public)

    return routes


def _token() -> str:
    return request.cookies.get(COOKIE, "")


def _device() -> Device:
    agent = request.headers.get("User-Agent", "")
    kind = next((name for word, name in DEVICES.items() if word in agent), None)
    return Device(kind, request.remote_addr or "")
