"""The routes behind the GM's PIN."""

from collections.abc import Callable
from datetime import timedelta

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel

from firmware_host.store import STEPS_KEPT
from firmware_host.table import Table
from firmware_host.web._auth import Auth
from firmware_host.web._backup import add_backup_routes
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._http import Refusal, event_stream, json_as, json_body, snapshot
from firmware_host.web._language import untranslated
from firmware_host.web._library import add_library_routes
from firmware_host.web._pictures import add_picture_routes
from firmware_host.web._set_up import Judge, add_set_up_routes
from firmware_host.web._snaps import add_snap_routes
from firmware_host.wording import http

COOKIE = "cardmat_gm"
COOKIE_LIFE = timedelta(days=365)


def gm_check(auth: Auth | None) -> Callable[[], bool]:
    """Whether the sender is the GM. A stream asks again, to end on a logout or a new PIN."""
    cookie = request.cookies.get(COOKIE, "")
    return lambda: auth is None or auth.admits(cookie)


def gm_blueprint(name: str, auth: Auth | None) -> Blueprint:
    """For routes under /api/gm, behind the PIN. With no `auth`, as in the demo, all are the GM."""
    routes = Blueprint(name, __name__, url_prefix="/api/gm")

    @routes.before_request
    def check_cookie() -> None:
        if request.endpoint != "gm.log_in" and not gm_check(auth)():
            raise Refusal(401, http.pin_needed())

    return routes


class _Login(BaseModel, strict=True):
    pin: str


def gm_routes(table: Table, broadcast: Broadcaster, auth: Auth | None, judge: Judge) -> Blueprint:
    routes = gm_blueprint("gm", auth)

    @routes.post("/login")
    def log_in() -> Response:
        sent = json_as(_Login, pin="123456")
        response = jsonify(ok=True)
        if auth:
            token = auth.log_in(request.remote_addr or "", sent.pin)
            response.set_cookie(COOKIE, token, COOKIE_LIFE, httponly=True, samesite="Strict")
        return response

    @routes.post("/logout")
    def log_out() -> Response:
        if auth:
            auth.log_out(request.cookies[COOKIE])
        response = jsonify(ok=True)
        response.delete_cookie(COOKIE, httponly=True, samesite="Strict")
        return response

    @routes.get("/state")
    def state() -> Response:
        return snapshot(broadcast)

    @routes.get("/log")
    def whole_log() -> Response:
        return jsonify(log=table.views.whole_log(), kept=STEPS_KEPT)

    @routes.get("/events")
    def events() -> Response:
        return event_stream(broadcast, gm_check(auth))

    @routes.post("/commands")
    def command() -> Response:
        table.submit(untranslated(json_body()), "gm").result()
        return snapshot(broadcast)

    add_library_routes(routes, table)
    add_picture_routes(routes, table)
    add_backup_routes(routes, table)
    add_snap_routes(routes, table)
    add_set_up_routes(routes, table, judge)
    return routes
