"""The backup file, down and up."""

from datetime import date
from io import BytesIO

from flask import Blueprint, Response, jsonify, send_file
from werkzeug.exceptions import BadRequest

from firmware_host.errors import UserError
from firmware_host.library import LARGEST_BACKUP, unpack_backup
from firmware_host.table import Table
from firmware_host.web._http import body


def add_backup_routes(routes: Blueprint, table: Table) -> None:
    @routes.get("/backup")
    def download() -> Response:
        name = f"cardmat-backup-{date.today()}.zip"
        file = BytesIO(table.backup())
        return send_file(file, "application/zip", as_attachment=True, download_name=name)

    @routes.post("/backup")
    def restore() -> Response:
        try:
            items = unpack_backup(body("application/octet-stream", LARGEST_BACKUP))
        except UserError as error:
            raise BadRequest(str(error)) from error
        restored = [{"kind": item.kind, "name": item.name} for item in table.restore_backup(items)]
        return jsonify({**table.gm, "restored": restored})
