import json
import os
from pathlib import Path

import pytest

from firmware_host.cli import main

pytest.register_assert_rewrite("tests.browser.helpers", "tests.service.helpers")

pytest_plugins = ["tests.devices.fixtures"]

# Each core has a worker already, and idle helper threads spin. Every process started inherits this.
os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Files whose tests mostly draw and read many frames, or start a process.
SLOW_FILES = (
    "tests/demo/",
    "tests/devices/test_exposure.py",
    "tests/doctor/test_doctor.py",
    "tests/evenings/test_rounds.py",
    "tests/recordings/",
    "tests/service/test_run.py",
    "tests/service/test_whole_table.py",
    "tests/snaps/test_routes.py",
    "tests/sight/test_camera.py",
    "tests/vision/calibration/test_markers.py",
    "tests/vision/calibration/test_scene.py",
    "tests/vision/recognition/test_teaching.py",
    "tests/vision/scenes/test_simulator.py",
    "tests/vision/test_doodle.py",
    "tests/vision/tracking/",
    "tests/web/test_cameras.py",
)


def pytest_collection_modifyitems(items):
    for item in items:
        # One seed of a seeded test is enough for a quick run.
        seed = item.callspec.params.get("seed") if hasattr(item, "callspec") else None
        has_slow_fixture = {"browser", "shared"} & set(item.fixturenames)
        if seed or has_slow_fixture or item.nodeid.startswith(SLOW_FILES):
            item.add_marker("slow")
    # Workers take files in this order. With the short ones last, they finish together.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and clips that may lie beside the project."""
    if not SHARED.is_dir():
        pytest.skip("needs the real photos and clips in ../shared, which may not be copied here")
    return SHARED


@pytest.fixture(scope="session")
def rule_cases():
    """Deals whose orders were worked out from the rules' own text."""
    return json.loads((Path(__file__).parent / "rules/rule-cases.json").read_text(encoding="utf-8"))


@pytest.fixture
def cardmat(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments])
        return stop.value.code, *capsys.readouterr()

    return run
