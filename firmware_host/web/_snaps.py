"""The GM's routes for a photo of the table. Neither changes the fight: `deal_photo` does."""

import threading
from concurrent.futures import ThreadPoolExecutor

from flask import Blueprint, Response, jsonify, request
from pydantic import ValidationError

from firmware_host.snaps import Draft, Review
from firmware_host.table import Table
from firmware_host.web._http import Refusal, body, json_body
from firmware_host.wording import snaps as words
from vision.picture import Picture
from vision.recognition import PhotoError, PhotoTooLargeError, decode_photo

LARGEST_PHOTO = 30 * 2**20
LONGEST_SIDE = 4096
"""The whole of a phone's usual photo: the cards at a table's far end need every pixel."""


def add_snap_routes(routes: Blueprint, table: Table) -> None:
    reading = threading.Lock()
    # One thread reads them all: each thread that has read one keeps some of the memory it took.
    beside = ThreadPoolExecutor(1, "photos").submit

    def read(data: bytes) -> Review:
        answer = table.sight.read_photo(_decoded(data))
        table.publish()  # The photo may have raised an alert, or cleared one.
        return answer

    @routes.post("/photo")
    def photo() -> Response:
        if not reading.acquire(blocking=False):
            raise Refusal(429, words.still_reading(), retry_after=1)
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
            raise Refusal(400, words.not_a_review()) from error
        return jsonify(table.sight.review(draft))


def _decoded(data: bytes) -> Picture:
    try:
        return decode_photo(data, LONGEST_SIDE)
    except PhotoError as error:
        status = 413 if isinstance(error, PhotoTooLargeError) else 400
        raise Refusal(status, words.bad_photo(cause=error.code if data else "empty")) from error
