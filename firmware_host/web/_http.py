"""What every route shares: request bodies, event streams, security headers and errors."""

import logging
from collections.abc import Callable
from typing import Any

import pydantic_core
from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    HTTPException,
    RequestEntityTooLarge,
    UnsupportedMediaType,
)

from firmware_host.commands import BadCommandError
from firmware_host.errors import UserError
from firmware_host.table import ClosedError
from firmware_host.web._broadcast import PING_COMMENT, PING_EVENT, Broadcaster

log = logging.getLogger(__name__)

LARGEST_COMMAND = 256 * 2**10
PIECE = 8000
"""Once waitress is handed 8 KiB at a time, it holds on to all that it has sent on that stream."""
STATUSES: dict[type[Exception], int] = {BadCommandError: 400, ClosedError: 503}
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def body(content_type: str, largest: int) -> bytes:
    """Another site's page cannot send either of our content types without asking first."""
    if request.mimetype != content_type:
        raise UnsupportedMediaType(f"Send this with Content-Type: {content_type}.")
    if (request.content_length or 0) > largest:
        limit = f"{largest // 2**20} MB" if largest > 2**20 else f"{largest // 2**10} kB"
        raise RequestEntityTooLarge(f"That is too large: the limit is {limit}.")
    return request.get_data()


def json_body() -> Any:
    # Unlike the json module, this parser refuses bottomless nesting and half a surrogate pair.
    try:
        data = body("application/json", LARGEST_COMMAND)
        return pydantic_core.from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise BadRequest(f"That is not JSON: {error}.") from error


def snapshot(broadcast: Broadcaster) -> Response:
    return Response(broadcast.text, mimetype="application/json")


def event_stream(broadcast: Broadcaster, allowed: Callable[[], bool] = lambda: True) -> Response:
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    ping = PING_EVENT if request.args.get("ping") else PING_COMMENT
    is_retry = "retry" in request.args or "Last-Event-ID" in request.headers
    events = broadcast.stream(ping, lambda: not gone() and allowed(), evict=not is_retry)
    pieces = (text[at : at + PIECE] for text in events for at in range(0, len(text), PIECE))
    response = Response(pieces, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    response.call_on_close(events.close)
    return response


def guard(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _refusal)


def _refuse_other_sites() -> None:
    if request.method in ("GET", "HEAD") or request.origin is None:
        return
    if request.origin.lower().partition("://")[2] != request.headers.get("Host", "").lower():
        raise Forbidden("That came from another site's page. Use Cardmat's own.")


def _add_headers(response: Response) -> Response:
    response.headers.update(SAFETY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refusal(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        wait = getattr(error, "retry_after", None)
        response = jsonify({"error": error.description} | ({"retry_after": wait} if wait else {}))
        response.status_code = error.code or 400
        response.headers.update([item for item in error.get_headers() if item[0] != "Content-Type"])
        return response
    if isinstance(error, UserError):
        reason = str(error)
    else:
        log.error("Failed to answer %r", request.path, exc_info=error)
        reason = "Cardmat could not do that. The fault is its own, and is in its log."
    response = jsonify(error=reason)
    response.status_code = STATUSES.get(type(error), 409)
    return response
