"""Choosing the camera, pairing a phone, and that phone's frames."""

import hmac
import io
import math
import threading
import time
from collections.abc import Callable, Mapping
from typing import Protocol

import segno
from flask import Blueprint, Response, jsonify, render_template, request
from werkzeug.exceptions import BadRequest, Conflict, TooManyRequests, Unauthorized

from firmware_host.errors import UserError
from firmware_host.table import Table
from firmware_host.web._auth import Auth
from firmware_host.web._gm import gm_check
from firmware_host.web._http import body, json_body

LARGEST_FRAME = 8 * 2**20
FRAMES_A_SECOND, BURST = 30, 15
TAKE_OVER_S = 5.0
"""A second phone is heard once the first has been silent for this long."""


class Cameras(Protocol):
    @property
    def pairing_key(self) -> str: ...
    @property
    def wants_frames(self) -> bool: ...
    def state(self) -> Mapping[str, object]: ...
    def choose(self, source: str) -> None: ...
    def unpair(self) -> None: ...
    def put_frame(self, jpeg: bytes) -> None: ...
    def confirm_frame(self) -> bool: ...


class FrameLimiter:
    """One sender at a time, since two phones' frames would look like a table in uproar."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._sender, self._heard_at = "", -math.inf
        self._allowance: float = BURST

    def admit(self, sender: str) -> None:
        with self._lock:
            silence = self._clock() - self._heard_at
            if sender != self._sender and silence < TAKE_OVER_S:
                raise Conflict("Another phone is the camera. Close its page, and this takes over.")
            allowance = min(BURST, self._allowance + silence * FRAMES_A_SECOND)
            if allowance < 1:
                reason = f"That is too many frames: the limit is {FRAMES_A_SECOND} a second."
                raise TooManyRequests(reason, retry_after=1)
            self._sender, self._heard_at, self._allowance = sender, self._clock(), allowance - 1


def camera_routes(table: Table, cameras: Cameras, auth: Auth | None) -> Blueprint:
    routes = Blueprint("cameras", __name__)

    @routes.get("/camera", strict_slashes=False)
    def page() -> str:
        return render_template("camera.html")

    routes.register_blueprint(_chooser_routes(table, cameras, auth))
    routes.register_blueprint(_frame_routes(cameras, auth))
    return routes


def _chooser_routes(table: Table, cameras: Cameras, auth: Auth | None) -> Blueprint:
    routes = Blueprint("chooser", __name__, url_prefix="/api/gm/camera")

    def pairing_url() -> str:
        # After the "#", the key stays in the phone until its page is on HTTPS.
        address = table.public["address"] or request.host_url.rstrip("/")
        return f"{address}/camera#{cameras.pairing_key}"

    @routes.before_request
    def check_cookie() -> None:
        if not gm_check(auth)():
            raise Unauthorized("Enter the GM's PIN first.")

    @routes.get("")
    def state() -> Response:
        return jsonify({**cameras.state(), "pairing_url": pairing_url()})

    @routes.post("")
    def choose() -> Response:
        sent = json_body()
        if not isinstance(sent, dict) or not isinstance(sent.get("source"), str):
            raise BadRequest('Name the camera, like {"source": "phone"}.')
        try:
            cameras.choose(sent["source"])
        except UserError as error:
            raise BadRequest(str(error)) from None
        return state()

    @routes.post("/unpair")
    def unpair() -> Response:
        json_body()
        cameras.unpair()
        return state()

    @routes.get("/pairing.svg")
    def pairing_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(pairing_url()).save(svg, kind="svg", light="white", border=4, omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    return routes


def _frame_routes(cameras: Cameras, auth: Auth | None) -> Blueprint:
    """The only routes that the pairing key opens."""
    routes = Blueprint("frames", __name__, url_prefix="/api/gm/frame")
    limiter = FrameLimiter()

    @routes.before_request
    def check_sender() -> None:
        given = request.headers.get("Authorization", "").encode()
        is_paired = hmac.compare_digest(given, f"Bearer {cameras.pairing_key}".encode())
        if not is_paired and not gm_check(auth)():
            raise Unauthorized("This phone is not paired. Scan the code on the GM's Table tab.")
        if not cameras.wants_frames:
            raise Conflict("The table is using another camera. Choose the phone on the Table tab.")
        limiter.admit(request.remote_addr or "")

    @routes.post("")
    def frame() -> Response:
        try:
            cameras.put_frame(body("image/jpeg", LARGEST_FRAME))
        except UserError as error:
            raise BadRequest(str(error)) from error
        return jsonify(ok=True)

    @routes.post("/still")
    def still() -> Response:
        return jsonify(ok=cameras.confirm_frame())

    return routes
