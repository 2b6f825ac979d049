"""The routes behind the GM's PIN."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel
from werkzeug.exceptions import NotFound

from firmware_host.store import STEPS_KEPT
from firmware_host.table import Table
from firmware_host.web import _pictures as pictures
from firmware_host.web._auth import Auth
from firmware_host.web._backup import add_backup_routes
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._http import Refusal, event_stream, json_as, json_body, snapshot
from firmware_host.web._library import add_library_routes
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
        return jsonify(log=table.whole_log(), kept=STEPS_KEPT)

    @routes.get("/events")
    def events() -> Response:
        return event_stream(broadcast, gm_check(auth))

    @routes.post("/commands")
    def command() -> Response:
        table.do(json_body())
        return snapshot(broadcast)

    add_library_routes(routes, table)
    _add_pictures(routes, table)
    add_backup_routes(routes, table)
    add_snap_routes(routes, table)
    add_set_up_routes(routes, table, judge)
    return routes


def _add_pictures(routes: Blueprint, table: Table) -> None:
    # One thread draws them all: OpenCV loads its fonts afresh for each, and never frees them.
    draw = ThreadPoolExecutor(1, "pictures").submit

    @routes.get("/camera.jpg")
    def camera() -> Response:
        if (observation := table.observation) is None:
            raise NotFound("The camera is giving no picture.")
        plain = bool(request.args.get("plain"))
        return _jpeg(draw(pictures.live_view, observation, table.zones, plain=plain))

    @routes.get("/unsure/<int:zone>.jpg")
    def unsure(zone: int) -> Response:
        observation = table.observation
        for card in observation.cards_in(table.zones, zone) if observation else ():
            if not card.sighting.sure:
                return _jpeg(draw(pictures.upright, card.picture, card.sighting))
        raise NotFound(f"The camera sees no doubtful card in zone {zone}.")

    @routes.get("/tracks/<int:track>.jpg")
    def close_up(track: int) -> Response:
        if (card := table.close_up(track)) is None:
            raise NotFound("That card is no longer on the mat.")
        return _jpeg(draw(pictures.upright, card.picture, card.sighting))

    @routes.get("/lesson.jpg")
    def lesson() -> Response:
        if (proposal := table.proposal) is None:
            raise NotFound("No lesson is waiting to be confirmed.")
        return _jpeg(draw(pictures.labelled, proposal.frame, proposal.lesson.sightings))


def _jpeg(picture: Future[bytes]) -> Response:
    return Response(picture.result(), mimetype="image/jpeg")
