"""The GM's routes for setting a table up: the picture judged, the aim, the mat to print."""

import threading
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from flask import Blueprint, Response, jsonify, request

from firmware_host.table import Table
from firmware_host.web._http import Refusal
from firmware_host.web._language import request_language
from firmware_host.wording import aiming
from vision.calibration import Layout, aim
from vision.picture import Picture


class Finding(Protocol):
    def _asdict(self) -> dict[str, Any]: ...


Judge = Callable[[Picture], Iterable[Finding]]
"""A finding for each thing that `cardmat doctor` checks in a picture."""


def add_set_up_routes(routes: Blueprint, table: Table, judge: Judge) -> None:
    judging = threading.Lock()

    def frame() -> Picture:
        if (observation := table.sight.observation) is None:
            raise Refusal(404, aiming.no_picture())
        return observation.frame

    @routes.get("/checkup")
    def checkup() -> Response:
        with judging:
            findings = list(judge(frame()))
        return jsonify(findings=[each._asdict() for each in findings])

    @routes.get("/aim")
    def advice() -> Response:
        markers, moves = aim(frame())
        text = aiming.advice(markers=markers, moves=list(moves))
        return jsonify(markers=markers, moves=moves, text=text)

    @routes.get("/mat.pdf")
    def mat() -> Response:
        from firmware_host import printing  # Most evenings never need its memory.

        paper = request.args.get("paper", "")
        if paper and paper not in printing.PAPERS:
            raise Refusal(400, aiming.no_such_paper())
        grid = table.sight.grid
        layout = Layout.for_grid(grid.columns, grid.rows)
        sheet, inks = printing.PAPERS[paper or "a4"], printing.DARK
        language = request_language()
        if request.args.get("markers"):
            pdf = printing.loose_markers(grid.columns, grid.rows, inks, sheet, language)
        elif paper:
            pdf = printing.tiled(layout, grid.columns, grid.rows, inks, sheet, language)
        else:
            pdf = printing.one_piece(layout, grid.columns, grid.rows, inks, language)
        attachment = {"Content-Disposition": 'attachment; filename="mat.pdf"'}
        return Response(pdf, mimetype="application/pdf", headers=attachment)
