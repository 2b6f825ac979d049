"""Backups: the file down and up, and the dated ones in the data folder."""

import threading
from collections.abc import Callable
from datetime import date
from io import BytesIO

from flask import Blueprint, Response, jsonify, send_file

from firmware_host.library import LARGEST_BACKUP, unpack
from firmware_host.table import Table
from firmware_host.web._http import Refusal, body, json_body, refused_as
from firmware_host.web._language import request_language
from firmware_host.wording import http
from firmware_host.wording import library as words


def add_backup_routes(routes: Blueprint, table: Table) -> None:
    dated, restoring = table.backups.dated, threading.Lock()

    def restore(read: Callable[[], bytes]) -> Response:
        if not restoring.acquire(blocking=False):
            raise Refusal(429, words.restore_under_way(), retry_after=1)
        try:
            with refused_as(400):
                backup = unpack(read())
            outcome = table.backups.restore(backup)
        finally:
            restoring.release()
        return jsonify({**table.views.gm.read(request_language()), **outcome})

    def read_dated(name: str) -> bytes:
        if (file := dated.read(name) if dated else None) is None:
            raise Refusal(404, http.not_found())
        return file

    @routes.get("/backup")
    def download() -> Response:
        return _download(table.backups.make(), f"cardmat-backup-{date.today()}.zip")

    @routes.post("/backup")
    def upload() -> Response:
        return restore(lambda: body("application/octet-stream", LARGEST_BACKUP))

    @routes.get("/backups")
    def list_dated() -> Response:
        return jsonify(backups=dated.listing() if dated else [])

    @routes.get("/backups/<name>")
    def download_dated(name: str) -> Response:
        return _download(read_dated(name), name)

    @routes.post("/backups/<name>")
    def restore_dated(name: str) -> Response:
        json_body()
        return restore(lambda: read_dated(name))


def _download(file: bytes, name: str) -> Response:
    return send_file(BytesIO(file), "application/zip", as_attachment=True, download_name=name)
