import cv2
import numpy as np
import pytest

from tests.vision.camera_view import SCALE, View, plain, printed, put
from vision.calibration import STANDARD
from vision.doodle import DoodleError, portrait
from vision.scenes import Laid, lay

ZONE = STANDARD.zones.grid(5, 2)[2]
WHITE, YELLOW = (236, 243, 246), (140, 235, 245)
BLACK, RED, PENCIL = (40, 35, 35), (50, 40, 200), (140, 140, 140)
FLAG = np.array([(0, 50), (0, 0), (50, 12), (0, 24), (0, 50), (20, 50)])
"""In millimetres. It is like none of its own turns or mirror images."""


def index_card(paper=WHITE, pen=BLACK, size=(127, 76), at=(40, 14)):
    card = plain(*size, paper)
    for y in range(10, size[1], 6):
        rule = (150, 140, 230) if y == 10 else np.multiply(paper, (0.97, 0.8, 0.66)).tolist()
        cv2.line(card, (0, y * SCALE), (size[0] * SCALE, y * SCALE), rule)
    if pen:
        cv2.polylines(card, [(FLAG + at) * SCALE], False, pen, 3, cv2.LINE_AA)
    return card


def photograph(card, angle=9, on=None, view=None):
    """The portrait of a card under a warm lamp that stands to one side."""
    view = view or View(size=(1280, 720))
    table = printed()[0] if on is None else on
    if card is not None:
        table = put(table, card, ZONE.centre, angle)
    lamp = np.linspace(0.35, 1, view.size[0])[:, None] * (0.75, 0.92, 1)
    return portrait((view.of(table) * lamp).astype(np.uint8), view.pixels(table, ZONE.corners))


def assert_is_the_flag(picture):
    """Upright, filling the square, whole, and with nothing else on the paper."""
    assert picture.shape == (256, 256, 3)
    flag = [(FLAG * 4.25 + 22).astype(int)]
    near_flag = cv2.polylines(np.zeros((256, 256), np.uint8), flag, False, 1, 22) > 0
    on_flag = cv2.polylines(np.zeros((256, 256), np.uint8), flag, False, 1) > 0
    darkest = picture.min(axis=2)
    assert np.mean(darkest[~near_flag] > 235) > 0.995
    assert np.mean(cv2.erode(darkest, np.ones((15, 15)))[on_flag] < 90) > 0.98


@pytest.mark.parametrize(
    ("angle", "view"),
    [(0, None), (-38, None), (25, View(tilt=30, turn=180, distance=680)), (5, View(light=0.3))],
)
def test_the_drawing_comes_out_upright_and_clean(angle, view):
    assert_is_the_flag(photograph(index_card(), angle, view=view))


@pytest.mark.parametrize(
    "card",
    [{"pen": PENCIL}, {"paper": YELLOW}, {"size": (152, 102)}, {"size": (76, 76), "at": (13, 14)}],
    ids=["pencil", "yellow", "large", "square"],
)
def test_any_card_and_pen_will_do(card):
    assert_is_the_flag(photograph(index_card(**card)))


def test_a_card_with_its_ruling_running_down():
    card = cv2.rotate(index_card(pen=None), cv2.ROTATE_90_CLOCKWISE)
    cv2.polylines(card, [(FLAG + np.array((8, 40))) * SCALE], False, BLACK, 3, cv2.LINE_AA)
    assert_is_the_flag(photograph(card))


def test_a_pale_mat_or_table_will_do():
    assert_is_the_flag(photograph(index_card(), on=printed("--pale")[0]))
    assert_is_the_flag(photograph(index_card(), on=plain(600, 350, (205, 212, 215))))


def test_a_playing_card_that_it_touches_is_left_out():
    beside = Laid("KS", ((ZONE.centre[0] + 92) * SCALE, ZONE.centre[1] * SCALE))
    assert_is_the_flag(photograph(index_card(), on=lay([beside], card_width=254, on=printed()[0])))


def test_colouring_in_keeps_its_colour():
    card = cv2.circle(index_card(pen=None), (254, 152), 100, RED, cv2.FILLED)
    blue, green, red = np.median(photograph(card)[90:166, 90:166], axis=(0, 1))
    assert red > 180
    assert max(blue, green) < 80


@pytest.mark.parametrize("options", [(), ("--pale",)])
def test_an_empty_zone_says_so(options):
    with pytest.raises(DoodleError, match="No index card"):
        photograph(None, on=printed(*options)[0])


@pytest.mark.parametrize("corner", [(-60, -40), (400, 200), (1020, 500), (500, -80)])
def test_bare_wood_is_no_card_even_at_the_pictures_edge(corner):
    grain = np.random.default_rng(1).normal(1, 0.2, (180, 9))
    wood = cv2.convertScaleAbs(cv2.resize(grain, (1280, 720))[..., None] * (60, 110, 160))
    with pytest.raises(DoodleError, match="No index card"):
        portrait(wood, np.add([(0, 0), (330, 0), (330, 330), (0, 330)], corner))


def test_ruling_alone_is_no_drawing():
    with pytest.raises(DoodleError, match="looks blank"):
        photograph(index_card(pen=None))


@pytest.mark.parametrize("quad", [[(5, 5)] * 4, [(0, 0), (900, 0), (900, 3), (0, 3)]])
def test_a_zone_with_no_room_says_so(quad):
    with pytest.raises(DoodleError, match="too thin"):
        portrait(plain(300, 200, 30), quad)
