"""What every route shares: request bodies, event streams, security headers and errors."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import pydantic_core
from flask import Flask, Response, jsonify, request
from pydantic import BaseModel, ValidationError
from waitress.channel import ClientDisconnected
from werkzeug.exceptions import HTTPException

from firmware_host.commands import BadCommandError
from firmware_host.errors import UserError
from firmware_host.table import ClosedError, NoSeatError, NotAllowedError
from firmware_host.web._broadcast import PING_COMMENT, PING_EVENT, Broadcaster
from firmware_host.web._language import request_language
from firmware_host.web._server import IS_BEHIND
from firmware_host.wording import Message, http

log = logging.getLogger(__name__)

LARGEST_COMMAND = 256 * 2**10
STATUSES: dict[type[Exception], int] = {
    BadCommandError: 400,
    NoSeatError: 401,
    NotAllowedError: 403,
    ClosedError: 503,
}
"""Any other refusal is a 409."""
ROUTING_ERRORS = {404: http.not_found(), 405: http.wrong_method()}
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}

Shape = TypeVar("Shape", bound=BaseModel)


class Refusal(UserError):  # noqa: N818 - raised as a sentence: `raise Refusal(404, ...)`
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, message: Message, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


@contextmanager
def refused_as(status: int) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except UserError as error:
        raise Refusal(status, error.message) from error


def body(content_type: str, largest: int) -> bytes:
    """Another site's page cannot send either of our content types without asking first."""
    if request.mimetype != content_type:
        raise Refusal(415, http.wrong_content_type(wanted=content_type))
    if (request.content_length or 0) > largest:
        raise Refusal(413, http.too_large(most=largest))
    return request.get_data()


def json_body() -> Any:
    # Unlike the json module, this parser refuses bottomless nesting and half a surrogate pair.
    try:
        data = body("application/json", LARGEST_COMMAND)
        return pydantic_core.from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(400, http.not_json(cause=str(error))) from error


def json_as(shape: type[Shape], /, **example: object) -> Shape:
    """The request's body. One of another shape is refused, with the example."""
    try:
        return shape.model_validate(json_body())
    except ValidationError as error:
        raise Refusal(400, http.wrong_shape(example=json.dumps(example))) from error


def snapshot(broadcast: Broadcaster) -> Response:
    return Response(broadcast.text(request_language()), mimetype="application/json")


def event_stream(broadcast: Broadcaster, allowed: Callable[[], bool] = lambda: True) -> Response:
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    is_behind = request.environ.get(IS_BEHIND, lambda: False)
    ping = PING_EVENT if request.args.get("ping") else PING_COMMENT
    is_retry = "retry" in request.args or "Last-Event-ID" in request.headers
    events = broadcast.stream(
        request_language(), ping, lambda: not gone() and allowed(), is_behind, evict=not is_retry
    )

    def sent() -> Iterator[str]:
        yield from events
        if is_behind():  # To end the stream politely, its thread would have to wait for the page.
            raise ClientDisconnected

    response = Response(sent(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    response.call_on_close(events.close)
    return response


def guard(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    app.register_error_handler(UserError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _own_fault)


def _refuse_other_sites() -> None:
    if request.method in ("GET", "HEAD") or request.origin is None:
        return
    if request.origin.lower().partition("://")[2] != request.headers.get("Host", "").lower():
        raise Refusal(403, http.another_site())


def _add_headers(response: Response) -> Response:
    response.headers.update(SAFETY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refusal(error: UserError) -> Response:
    if isinstance(error, Refusal):
        return _answer(error.status, error.message, error.retry_after)
    return _answer(STATUSES.get(type(error), 409), error.message)


def _http_error(error: HTTPException) -> Response:
    status, reason = error.code or 400, error.description
    worded = ROUTING_ERRORS.get(status) if reason == type(error).description else None
    response = _answer(status, worded or reason, getattr(error, "retry_after", None))
    response.headers.update([item for item in error.get_headers() if item[0] != "Content-Type"])
    return response


def _own_fault(error: Exception) -> Response:
    log.error("Failed to answer %r", request.path, exc_info=error)
    return _answer(409, http.own_fault())


def _answer(status: int, reason: object, retry_after: int | None = None) -> Response:
    response = jsonify({"error": reason} | ({"retry_after": retry_after} if retry_after else {}))
    response.status_code = status
    if retry_after:
        response.headers["Retry-After"] = str(retry_after)
    return response
