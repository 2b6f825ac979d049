"""The routes that are open to the whole room. None of them changes anything."""

import io
from collections.abc import Callable

import segno
from flask import Blueprint, Response, current_app, render_template, request

from firmware_host.table import Table
from firmware_host.web._auth import Auth
from firmware_host.web._broadcast import Broadcaster
from firmware_host.web._gm import gm_check
from firmware_host.web._http import Refusal, event_stream, snapshot
from firmware_host.web._language import request_language
from firmware_host.wording import in_language, page_catalogue, pages


def player_routes(
    table: Table,
    broadcast: Broadcaster,
    display_png: Callable[[], bytes],
    auth: Auth | None,
    *,
    demo: bool,
) -> Blueprint:
    routes = Blueprint("players", __name__)

    @routes.app_context_processor
    def words() -> dict[str, object]:
        language = request_language()
        texts = in_language(pages.TEMPLATE_TEXTS, language)
        return {"language": language, "catalogue": page_catalogue(language), "texts": texts}

    @routes.get("/")
    def page() -> str:
        return render_template("players.html", demo=demo)

    @routes.get("/gm", strict_slashes=False)
    def gm_page() -> str:
        return render_template("gm.html", demo=demo, logged_in=gm_check(auth)())

    @routes.get("/overlay", strict_slashes=False)
    def overlay() -> str:
        return render_template("overlay.html")

    @routes.get("/favicon.ico")
    def icon() -> Response:
        return current_app.send_static_file("icon.svg")

    @routes.get("/api/state")
    def state() -> Response:
        return snapshot(broadcast)

    @routes.get("/api/events")
    def events() -> Response:
        return event_stream(broadcast)

    @routes.get("/display.png")
    def display() -> Response:
        return Response(display_png(), mimetype="image/png")

    @routes.get("/join.svg")
    def join_code() -> Response:
        svg = io.BytesIO()
        code = segno.make_qr(table.public["address"] or request.host_url)
        code.save(svg, kind="svg", light="white", border=3, omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    @routes.get("/portraits/<key>.png")
    def portrait(key: str) -> Response:
        if (png := table.library.portraits.get(key)) is None:
            raise Refusal(404, pages.no_such_portrait())
        forever = {"Cache-Control": "max-age=31536000, immutable"}
        return Response(png, mimetype="image/png", headers=forever)

    return routes
