"""Puts the routes together."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from flask import Blueprint, Flask, Response, jsonify
from pydantic import BaseModel

from firmware_host.table import Table
from firmware_host.web._auth import Auth
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._cameras import Cameras, camera_routes
from firmware_host.web._gm import gm_routes
from firmware_host.web._http import guard, json_as
from firmware_host.web._language import word_replies
from firmware_host.web._player_api import player_api
from firmware_host.web._players import player_routes
from firmware_host.web._server import GM_STREAMS, PLAYER_STREAMS
from firmware_host.web._set_up import Judge

Routes = Callable[[Table, Auth | None], Blueprint]
"""Makes the routes of some part that only some tables have."""


class Demo(Protocol):
    def state(self) -> Mapping[str, object]: ...
    def steer(self, system: str | None, playing: bool | None) -> None: ...


class _DemoRequest(BaseModel, extra="forbid", strict=True):
    system: str | None = None
    playing: bool | None = None


def create_app(
    table: Table,
    display_png: Callable[[], bytes],
    auth: Auth | None,
    demo: Demo | None = None,
    *,
    judge: Judge = lambda picture: (),
    cameras: Cameras | None = None,
    routes: Iterable[Routes] = (),
) -> tuple[Flask, Callable[[], None]]:
    """The application, and a function that ends its event streams so that a server can stop."""
    public, private = Broadcaster(PLAYER_STREAMS), Broadcaster(GM_STREAMS)
    table.views.public.subscribe(public.publish)
    table.views.gm.subscribe(private.publish)

    def close_streams() -> None:
        public.close()
        private.close()

    app = Flask(__package__)
    word_replies(app)
    app.json.sort_keys = False  # type: ignore[attr-defined]  # As the streams send them.
    guard(app)
    app.register_blueprint(player_routes(table, public, display_png, auth, demo=demo is not None))
    app.register_blueprint(player_api(table, public))
    app.register_blueprint(gm_routes(table, private, auth, judge))
    if cameras is not None:
        app.register_blueprint(camera_routes(table, cameras, auth))
    if demo is not None:
        app.register_blueprint(_demo_routes(demo))
    for make in routes:
        app.register_blueprint(make(table, auth))
    return app, close_streams


def _demo_routes(demo: Demo) -> Blueprint:
    routes = Blueprint("demo", __name__)

    @routes.get("/api/demo")
    def state() -> Response:
        return jsonify(demo.state())

    @routes.post("/api/demo")
    def steer() -> Response:
        wanted = json_as(_DemoRequest, system="dnd", playing=False)
        demo.steer(wanted.system, wanted.playing)
        return state()

    return routes
