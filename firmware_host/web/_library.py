"""Party files and system files, in and out, and what is saved in the library."""

from io import BytesIO

from flask import Blueprint, Response, jsonify, request, send_file

from firmware_host import parties, view
from firmware_host.library import Kind
from firmware_host.rules import Fight, Party, find_system, party_of
from firmware_host.table import Table
from firmware_host.text import Report, parse_system, system_text
from firmware_host.web._http import body, json_body, refused_as

_SAVED = "/library/<any(party, group):kind>"
_FORMAT = ".<any(toml, csv):suffix>"


def add_library_routes(routes: Blueprint, table: Table) -> None:
    _add_party_files(routes, table)
    _add_systems(routes, table)

    @routes.get(_SAVED)
    def saved(kind: Kind) -> Response:
        with refused_as(404):
            fight = table.library.rosters(kind).as_fight(_name())
        return jsonify(_as_if_seated(fight, table))


def _add_party_files(routes: Blueprint, table: Table) -> None:
    def uploaded(report: Report) -> Party:
        file = body("application/octet-stream", parties.LARGEST_FILE)
        filename = request.args.get("filename", "party.toml")
        with refused_as(400):
            return parties.parse_party(file, filename, report=report, table=table.fight)

    @routes.post("/party")
    def import_party() -> Response:
        report = Report(request.args)
        state = table.do({"type": "import_party", "party": uploaded(report)})
        return jsonify({**state, "notices": report.view()})

    @routes.post("/library/read-party")
    def read_party() -> Response:
        report = Report(request.args, is_preview=True)
        party = uploaded(report)
        kind = "group" if parties.is_foe_group(party) else "party"
        seated = _as_if_seated(parties.seated_apart(party, table.fight), table)
        return jsonify(party=party, kind=kind, notices=report.view(), view=seated)

    @routes.get(f"/party{_FORMAT}")
    def export_party(suffix: str) -> Response:
        return _party_file(party_of(table.fight), "party", suffix)

    @routes.get(_SAVED + _FORMAT)
    def export_saved(kind: Kind, suffix: str) -> Response:
        with refused_as(404):
            party = table.library.rosters(kind).party(_name())
        return _party_file(party, _name(), suffix)


def _add_systems(routes: Blueprint, table: Table) -> None:
    @routes.post("/library/read-system")
    def read_system() -> Response:
        file = body("application/octet-stream", parties.LARGEST_FILE)
        report = Report(request.args, is_preview=True)
        with refused_as(400):
            system = parse_system(file, request.args.get("filename", "system.toml"), report)
        # With this key in it, the definition is refused until the question has been answered.
        is_open = any(question.key not in request.args for question in report.questions)
        return jsonify(system | ({"notices": report.view()} if is_open else {}))

    @routes.post("/library/sample")
    def sample() -> Response:
        rules, fight = json_body(), table.fight
        is_other = not find_system(rules).plays_like(find_system(fight.system.rules))
        return jsonify({**view.sample(rules), "restarts_round": fight.started and is_other})

    @routes.get("/library/system")
    def saved_system() -> Response:
        with refused_as(404):
            return jsonify(table.library.system(_name()))

    @routes.get("/library/system.toml")
    def export_system() -> Response:
        with refused_as(404):
            text = system_text(table.library.system(_name()))
        return _download(text, _name(), "toml")


def _name() -> str:
    """In the query, since a name may hold a slash."""
    return request.args.get("name", "")


def _as_if_seated(fight: Fight, table: Table) -> view.GmView:
    zones = table.sight.zones
    return view.gm(fight, view.Status(zones=(zones.columns, zones.rows)))


def _party_file(party: Party, name: str, suffix: str) -> Response:
    write = parties.to_csv if suffix == "csv" else parties.to_toml
    return _download(write(party), name, suffix)


def _download(text: str, name: str, suffix: str) -> Response:
    mimetype = "text/csv" if suffix == "csv" else "application/toml"
    filename = f"{name}.{suffix}"
    return send_file(BytesIO(text.encode()), mimetype, as_attachment=True, download_name=filename)
