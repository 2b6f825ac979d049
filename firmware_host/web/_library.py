"""Party files and system files, in and out, and what is saved in the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from flask import Blueprint, Response, jsonify, request, send_file
from werkzeug.exceptions import BadRequest, NotFound

from firmware_host import parties, view
from firmware_host.errors import UserError
from firmware_host.library import Kind
from firmware_host.rules import Party, party_of
from firmware_host.table import Table
from firmware_host.text import parse_system, system_text
from firmware_host.web._http import body, json_body
from firmware_host.wording import Message, MessageJson

_SAVED = "/library/<any(party, group):kind>"
_FORMAT = ".<any(toml, csv):suffix>"


def add_library_routes(routes: Blueprint, table: Table) -> None:
    _add_party_files(routes, table)
    _add_systems(routes, table)

    @routes.get(_SAVED)
    def saved(kind: Kind) -> Response:
        with _refused_as(NotFound):
            fight = table.library.rosters(kind).as_fight(_name())
        zones = table.sight.zones
        return jsonify(view.gm(fight, view.Status(zones=(zones.columns, zones.rows))))


def _add_party_files(routes: Blueprint, table: Table) -> None:
    def uploaded() -> tuple[Party, list[MessageJson]]:
        file = body("application/octet-stream", parties.LARGEST_FILE)
        filename = request.args.get("filename", "party.toml")
        notices: list[Message] = []
        with _refused_as(BadRequest):
            party = parties.parse_party(file, filename, tell=notices.append, table=table.fight)
        return party, [notice.to_json() for notice in notices]

    @routes.post("/party")
    def import_party() -> Response:
        party, notices = uploaded()
        return jsonify({**table.do({"type": "import_party", "party": party}), "notices": notices})

    @routes.post("/library/read-party")
    def read_party() -> Response:
        party, notices = uploaded()
        kind = "group" if parties.is_foe_group(party) else "party"
        return jsonify(party=party, kind=kind, notices=notices)

    @routes.get(f"/party{_FORMAT}")
    def export_party(suffix: str) -> Response:
        return _party_file(party_of(table.fight), "party", suffix)

    @routes.get(_SAVED + _FORMAT)
    def export_saved(kind: Kind, suffix: str) -> Response:
        with _refused_as(NotFound):
            party = table.library.rosters(kind).party(_name())
        return _party_file(party, _name(), suffix)


def _add_systems(routes: Blueprint, table: Table) -> None:
    @routes.post("/library/read-system")
    def read_system() -> Response:
        file = body("application/octet-stream", parties.LARGEST_FILE)
        with _refused_as(BadRequest):
            system = parse_system(file, request.args.get("filename", "system.toml"))
        return jsonify(system)

    @routes.post("/library/sample")
    def sample() -> Response:
        return jsonify(view.sample(json_body()))

    @routes.get("/library/system")
    def saved_system() -> Response:
        with _refused_as(NotFound):
            return jsonify(table.library.system(_name()))

    @routes.get("/library/system.toml")
    def export_system() -> Response:
        with _refused_as(NotFound):
            text = system_text(table.library.system(_name()))
        return _download(text, _name(), "toml")


def _name() -> str:
    """In the query, since a name may hold a slash."""
    return request.args.get("name", "")


@contextmanager
def _refused_as(status: type[BadRequest | NotFound]) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise status(str(error)) from error


def _party_file(party: Party, name: str, suffix: str) -> Response:
    write = parties.to_csv if suffix == "csv" else parties.to_toml
    return _download(write(party), name, suffix)


def _download(text: str, name: str, suffix: str) -> Response:
    mimetype = "text/csv" if suffix == "csv" else "application/toml"
    filename = f"{name}.{suffix}"
    return send_file(BytesIO(text.encode()), mimetype, as_attachment=True, download_name=filename)
