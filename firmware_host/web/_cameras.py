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
from pydantic import BaseModel

from firmware_host.table import Table
from firmware_host.web._auth import Auth
from firmware_host.web._gm import gm_blueprint, gm_check
from firmware_host.web._http import Refusal, body, json_as, json_body, refused_as
from firmware_host.wording import camera_choice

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
    def trust_certificate(self) -> None: ...
    def put_frame(self, jpeg: bytes, *, is_moving: bool) -> None: ...
    def confirm_frame(self) -> bool: ...


class _Choice(BaseModel, strict=True):
    source: str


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
                raise Refusal(409, camera_choice.other_phone())
            allowance = min(BURST, self._allowance + silence * FRAMES_A_SECOND)
            if allowance < 1:
                raise Refusal(429, camera_choice.too_many_frames(most=FRAMES_A_SECOND), 1)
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
    routes = gm_blueprint("chooser", auth)

    def pairing_url() -> str:
        # After the "#", the key stays in the phone until its page is on HTTPS.
        address = table.public["address"] or request.host_url.rstrip("/")
        return f"{address}/camera#{cameras.pairing_key}"

    @routes.get("/camera")
    def state() -> Response:
        return jsonify({**cameras.state(), "pairing_url": pairing_url()})

    @routes.post("/camera")
    def choose() -> Response:
        with refused_as(400):
            cameras.choose(json_as(_Choice, source="phone").source)
        return state()

    @routes.post("/camera/trust")
    def trust() -> Response:
        json_body()
        cameras.trust_certificate()
        return state()

    @routes.post("/camera/unpair")
    def unpair() -> Response:
        json_body()
        cameras.unpair()
        return state()

    @routes.get("/camera/pairing.svg")
    def pairing_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(pairing_url()).save(svg, kind="svg", light="white", border=4, omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    return routes


def _frame_routes(cameras: Cameras, auth: Auth | None) -> Blueprint:
    """The only routes that the pairing key opens."""
    routes = Blueprint("frames", __name__, url_prefix="/api/gm/frame")
    limiter, decoding = FrameLimiter(), threading.Lock()

    @routes.before_request
    def check_sender() -> None:
        given = request.headers.get("Authorization", "").encode()
        is_paired = hmac.compare_digest(given, f"Bearer {cameras.pairing_key}".encode())
        if not is_paired and not gm_check(auth)():
            raise Refusal(401, camera_choice.not_paired())
        if not cameras.wants_frames:
            raise Refusal(409, camera_choice.other_camera())
        limiter.admit(request.remote_addr or "")

    @routes.post("")
    def frame() -> Response:
        with decoding, refused_as(400):  # One at a time is in memory. The rest wait on disk.
            cameras.put_frame(body("image/jpeg", LARGEST_FRAME), is_moving="moving" in request.args)
        return jsonify(ok=True)

    @routes.post("/still")
    def still() -> Response:
        return jsonify(ok=cameras.confirm_frame())

    return routes
