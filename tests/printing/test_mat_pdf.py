import cv2
import numpy as np
import pytest

from tests.vision.camera_view import SCALE, printed
from vision.calibration import STANDARD
from vision.scenes import lay_in_zones

MARGIN = 7 * SCALE


def size(page):
    return page.shape[1] / SCALE, page.shape[0] / SCALE


def markers(page):
    """Each marker's first and third corner, in millimetres, as plain OpenCV finds them."""
    settings = cv2.aruco.DetectorParameters()
    settings.minMarkerDistanceRate = 0.03
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    # As through a lens: OpenCV can reject a marker whose edges are perfectly sharp.
    seen = cv2.GaussianBlur(page, (3, 3), 0)
    corners, ids, _ = cv2.aruco.ArucoDetector(dictionary, settings).detectMarkers(seen)
    return {
        int(i): c.reshape(4, 2)[::2].ravel() / SCALE
        for i, c in zip(ids.ravel(), corners, strict=True)
    }


def test_one_piece_is_true_to_scale_and_as_every_mat_already_printed():
    [page] = printed()
    assert size(page) == pytest.approx((600, 350), abs=0.3)
    assert markers(page) == {
        0: pytest.approx([9, 9, 45, 45], abs=0.5),
        1: pytest.approx([555, 9, 591, 45], abs=0.5),
        2: pytest.approx([555, 305, 591, 341], abs=0.5),
        3: pytest.approx([9, 305, 45, 341], abs=0.5),
    }


@pytest.mark.parametrize(("paper", "sheet"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_six_tiles_make_up_the_same_mat(paper, sheet):
    pages = printed("--paper", paper)
    assert [size(page) for page in pages] == [pytest.approx(sheet, abs=0.3)] * 6
    pieces = [page[MARGIN:, MARGIN:][: 175 * SCALE, : 200 * SCALE] for page in pages]
    glued = np.vstack([np.hstack(pieces[:3]), np.hstack(pieces[3:])])
    whole = printed()[0][: 350 * SCALE, : 600 * SCALE]
    # Rounding may move an edge by a pixel or two. One that moved by more would leave hundreds.
    differing = (cv2.absdiff(glued, whole).max(axis=2) > 8).astype(np.uint8)
    assert cv2.erode(differing, np.ones((3, 3))).sum() < 5


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("form", [(), ("--markers", "--zones", "6x5")])
def test_nothing_falls_where_a_home_printer_cannot_print(paper, form):
    for page in printed("--paper", paper, *form):
        rim = page.copy()
        rim[MARGIN - 3 : 3 - MARGIN, MARGIN - 3 : 3 - MARGIN] = 255
        assert (rim == 255).all()


def test_loose_markers_are_true_to_scale_and_their_own():
    [page] = printed("--markers")
    sides = {marker: (x2 - x1, y2 - y1) for marker, (x1, y1, x2, y2) in markers(page).items()}
    assert sides == dict.fromkeys((4, 5, 6, 7), pytest.approx((36, 36), abs=0.5))


def test_a_zone_holds_a_fan_of_three():
    fan = lay_in_zones({1: "KS 10H 4C"}, zones=(1, 1), size=(800, 800), card_width=254)
    _, _, width, height = cv2.boundingRect(cv2.inRange(fan, (200, 200, 200), (255, 255, 255)))
    zone = STANDARD.zones.grid(5, 2)[0]
    assert 100 < max(width, height) / SCALE < min(zone.width, zone.height)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--size", "big"], "as in 60x35"),
        (["--size", "600x350"], "in centimetres"),
        (["--size", "20x35"], "at least 32 wide"),
        (["--size", "60x0"], "does not fit"),
        (["--zones", "5x3"], "fewer zones"),
        (["--zones", "ten"], "such as 5x2"),
        (["--markers", "--zones", "12x12"], "fewer zones"),
        (["--markers", "--size", "60x35"], "Leave out --size"),
        (["--paper", "a9"], "letter"),
        (["-o", "nowhere/mat.pdf"], "Cannot write"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(options, reason, tmp_path, monkeypatch, cardmat):
    monkeypatch.chdir(tmp_path)
    status, _, errors = cardmat("mat", *options)
    [line] = errors.splitlines()
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert reason in line
