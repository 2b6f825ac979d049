"""The GM's routes for a photo of the table. Neither changes the fight: `deal_photo` does."""

import threading
from concurrent.futures import ThreadPoolExecutor

from flask import Blueprint, Response, jsonify, request
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, TooManyRequests

from firmware_host.snaps import Draft, Review
from firmware_host.table import Table
from firmware_host.web._http import body, json_body
from vision.picture import Picture
from vision.recognition import PhotoError, PhotoTooLargeError, decode_photo

LARGEST_PHOTO = 30 * 2**20
LONGEST_SIDE = 2048
"""Ten cards in a row are still 140 pixels wide each."""


def add_snap_routes(routes: Blueprint, table: Table) -> None:
    reading = threading.Lock()
    # One thread reads them all: each thread that has read one keeps some of the memory it took.
    beside = ThreadPoolExecutor(1, "photos").submit

    def read(data: bytes) -> Review:
        return table.sight.read_photo(_decoded(data))

    @routes.post("/photo")
    def photo() -> Response:
        if not reading.acquire(blocking=False):
            raise TooManyRequests("Another photo is being read. Try again.", retry_after=1)
        try:
            is_file = request.mimetype.startswith(("image/", "application/octet-stream"))
            data = body(request.mimetype if is_file else "image/jpeg", LARGEST_PHOTO)
            return jsonify(beside(read, data).result())
        finally:
            reading.release()

    @routes.post("/photo/review")
    def review() -> Response:
        try:
            draft = Draft.model_validate(json_body())
        except ValidationError as error:
            raise BadRequest("Send what /api/gm/photo answered, with your changes.") from error
        return jsonify(table.sight.review(draft))


def _decoded(data: bytes) -> Picture:
    try:
        return decode_photo(data, LONGEST_SIDE)
    except PhotoTooLargeError as error:
        raise RequestEntityTooLarge(str(error)) from error
    except PhotoError as error:
        raise BadRequest(str(error)) from error
