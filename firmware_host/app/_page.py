"""The start page, which holds the PIN.

It has a server of its own, on loopback, so no other computer can ask for it. Its address holds a
secret, so neither can another site that is open in the same browser.
"""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import segno
from flask import Flask, Response, make_response, render_template, request, send_from_directory
from werkzeug.serving import make_server

from firmware_host.wording import Words, best_language
from firmware_host.wording.app import TEXTS

TABLE_STATIC = Path(__file__).parents[1] / "web" / "static"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Running:
    address: Callable[[], str]
    """Empty while there is no network."""
    local_address: str
    pin: Callable[[], str]
    quit: Callable[[], None]


@dataclass(frozen=True)
class Failed:
    reason: Words | str
    details: str = ""


class StartPage:
    def __init__(self) -> None:
        self._outcome: Running | Failed | None = None
        self._is_known = threading.Event()
        self.ending_seen = threading.Event()
        """Set once a browser has all of the page that says why Cardmat is ending."""

    def show(self, outcome: Running | Failed) -> None:
        self._outcome = outcome
        self._is_known.set()

    @contextmanager
    def served(self) -> Iterator[str]:
        """Gives the page's address."""
        logging.getLogger("werkzeug").setLevel(logging.WARNING)  # Its log would hold the secret.
        path = f"/{secrets.token_urlsafe(24)}/"
        server = make_server("127.0.0.1", 0, self._routes(path), threaded=True)
        threading.Thread(target=server.serve_forever, name="start page", daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.port}{path}"
        finally:
            server.shutdown()

    def _routes(self, path: str) -> Flask:
        app = Flask(__package__, static_url_path=f"{path}static")

        @app.route(path, methods=["GET", "POST"])
        def page() -> Response:
            self._is_known.wait()  # The browser starts while the table does.
            match self._outcome:
                case Running() as table if request.method == "POST":
                    response = _render("stopped")
                    response.call_on_close(table.quit)
                case Running() as table:
                    response = _render("running", **_table_facts(table))
                case failure:
                    response = _render("failed", failure=failure)
                    response.call_on_close(self.ending_seen.set)
            return response

        @app.get(f"{path}table/<path:name>")
        def table_file(name: str) -> Response:
            return send_from_directory(TABLE_STATIC, name)

        @app.after_request
        def add_headers(response: Response) -> Response:
            response.headers.update(HEADERS)
            return response

        return app


def _table_facts(table: Running) -> dict[str, object]:
    address = table.address()
    code = segno.make_qr(f"{address}/gm").svg_data_uri(light="white", border=3, omitsize=True)
    return {"address": address, "here": table.local_address, "code": code, "pin": table.pin()}


def _render(state: str, **facts: object) -> Response:
    language = best_language(tag for tag, quality in request.accept_languages if quality > 0)

    def worded(text: Words | str) -> str:
        return text.in_language(language) if isinstance(text, Words) else text

    texts = {name: worded(text) for name, text in TEXTS.items()}
    return make_response(
        render_template(
            "start.html", state=state, language=language, texts=texts, worded=worded, **facts
        )
    )
