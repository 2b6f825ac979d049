"""The GM's routes for setting a table up: the picture judged, the aim, the mat to print."""

import threading
from collections.abc import Callable, Iterable

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import BadRequest, NotFound

from firmware_host.mat import Places, Zones
from firmware_host.table import Table
from firmware_host.wording import aiming
from vision.calibration import Layout, aim
from vision.picture import Picture

Judge = Callable[[Picture], Iterable[tuple[str, str, str]]]
"""A verdict, a subject and a text for each thing that `cardmat doctor` checks in a picture."""


def add_set_up_routes(routes: Blueprint, table: Table, judge: Judge) -> None:
    judging = threading.Lock()

    def frame() -> Picture:
        if (observation := table.observation) is None:
            raise NotFound("The camera is giving no picture.")
        return observation.frame

    @routes.get("/checkup")
    def checkup() -> Response:
        with judging:
            findings = list(judge(frame()))
        keys = ("verdict", "subject", "text")
        return jsonify(findings=[dict(zip(keys, each, strict=True)) for each in findings])

    @routes.get("/aim")
    def advice() -> Response:
        markers, moves = aim(frame())
        text = aiming.advice(markers=markers, moves=list(moves)).text
        return jsonify(markers=markers, moves=moves, text=text)

    @routes.get("/mat.pdf")
    def mat() -> Response:
        from firmware_host import printing  # Most evenings never need its memory.

        paper = request.args.get("paper", "")
        if paper and paper not in printing.PAPERS:
            raise BadRequest("Ask for paper=a4 or paper=letter, or for neither to get one piece.")
        grid = Zones() if isinstance(table.zones, Places) else table.zones
        layout = Layout.for_grid(grid.columns, grid.rows)
        sheet, inks = printing.PAPERS[paper or "a4"], printing.DARK
        if request.args.get("markers"):
            pdf = printing.loose_markers(grid.columns, grid.rows, inks, sheet)
        elif paper:
            pdf = printing.tiled(layout, grid.columns, grid.rows, inks, sheet)
        else:
            pdf = printing.one_piece(layout, grid.columns, grid.rows, inks)
        attachment = {"Content-Disposition": 'attachment; filename="mat.pdf"'}
        return Response(pdf, mimetype="application/pdf", headers=attachment)
