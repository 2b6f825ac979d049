import pytest

from firmware_host.parties import parse_party
from firmware_host.text import Report


@pytest.fixture
def read():
    """Gives each sheet without its zone, and the args of each question and notice by its code."""

    def read(text, filename="party.csv", *, answers=None, **options):
        report = Report(answers or {})
        party = parse_party(text.encode(), filename, report=report, **options)
        sheets = [{k: v for k, v in each.items() if k != "zone"} for each in party["combatant"]]
        return sheets, {said["code"]: said["args"] for said in report.view()}

    return read
