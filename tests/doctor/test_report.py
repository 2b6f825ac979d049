import pytest

from firmware_host.store import Pin, write_pin
from tests.service.helpers import running

SECRETS = ["482913", "111222", "765432", "hunter2hotspot", "cam:pa55", "qu3ry", "admin"]
SETTINGS = """
[hotspot]
name = "Cardmat"
password = "hunter2hotspot"
[camera]
source = "none"
[leds]
count = 48
"""
LOG = """PIN:     111222
WARNING: Cannot open rtsp://admin:cam:pa55@camera.local/stream
WARNING: Cannot open http://camera.local/shot.jpg?user=admin&pwd=qu3ry
Somebody typed 482913, 765432 and hunter2hotspot
ERROR: The last words
"""


def test_a_report_has_all_four_parts_and_no_secret(cardmat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDMAT_PIN", "765432")
    write_pin(tmp_path, Pin(digits="482913", secret="s" * 32))
    (tmp_path / "settings.toml").write_text(SETTINGS)
    (tmp_path / "cardmat.log").write_text("old\n" * 100_000 + LOG)
    status, _, errors = cardmat("report", "--config", "settings.toml", "--data", tmp_path)
    report = (tmp_path / "cardmat-report.txt").read_text(encoding="utf-8")
    assert (status, errors.split(". ")[0]) == (0, "Wrote cardmat-report.txt")
    for part in (
        "onnxruntime",
        "leds.count = 48",
        "off   Camera",
        "camera.local",
        "The last words",
    ):
        assert part in report
    assert [secret for secret in SECRETS if secret in report] == []
    assert len(report) < 250_000


@pytest.mark.slow
def test_the_service_keeps_the_log_that_a_report_quotes(cardmat, tmp_path):
    (tmp_path / "cardmat.db").write_text("damaged")
    with running(tmp_path, "--camera", "none"):
        pass
    _, report, _ = cardmat("report", "--camera", "none", "--data", tmp_path, "-o", "-")
    assert "A saved file was damaged" in report.partition("## Log")[2]
