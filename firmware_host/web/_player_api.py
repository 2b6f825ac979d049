"""The routes by which a player takes a seat, and acts for that one combatant."""

import secrets
from functools import partial

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import BadRequest

from firmware_host.table import Table
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._gm import COOKIE_LIFE
from firmware_host.web._http import json_body, snapshot

COOKIE = "cardmat_player"
DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac or iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}
"""A word of the User-Agent, and what the GM is told. The first match counts."""


def player_api(table: Table, public: Broadcaster) -> Blueprint:
    routes = Blueprint("player", __name__, url_prefix="/api/player")

    @routes.post("/claim")
    def claim() -> Response:
        sent = json_body()
        if not isinstance(sent, dict) or not isinstance(sent.get("name"), str):
            raise BadRequest('Send your combatant\'s name, like {"name": "Ana"}.')
        # A phone that has a seat keeps its token, so a lost answer cannot lock it out.
        token = _token() if table.seats.find(_token()) else secrets.token_urlsafe()
        table.call(partial(table.seats.claim, sent["name"], token, _device()))
        seat = table.seats.of(token)
        response = jsonify(name=seat.name, number=seat.number)
        response.set_cookie(COOKIE, token, COOKIE_LIFE, httponly=True, samesite="Strict")
        return response

    @routes.post("/leave")
    def leave() -> Response:
        token = _token()
        table.call(lambda: table.seats.free(table.seats.of(token).name))
        response = jsonify(ok=True)
        response.delete_cookie(COOKIE, httponly=True, samesite="Strict")
        return response

    @routes.post("/commands")
    def command() -> Response:
        seat = table.seats.of(_token())
        table.do_for(seat, json_body())
        return snapshot(public)

    return routes


def _token() -> str:
    return request.cookies.get(COOKIE, "")


def _device() -> str:
    agent = request.headers.get("User-Agent", "")
    kind = next((name for word, name in DEVICES.items() if word in agent), "A device")
    return f"{kind} at {request.remote_addr}"
