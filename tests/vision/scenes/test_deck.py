import cv2
import numpy as np
import pytest

from vision.scenes import BACK, CARDS, Laid, card_picture, lay, lay_in_zones


def colourfulness(card):
    return np.ptp(card_picture(card)[..., :3], axis=2).mean()


def test_every_card_has_its_own_picture():
    assert len({card_picture(card, 60).tobytes() for card in (*CARDS, BACK)}) == 55


@pytest.mark.parametrize("count", range(2, 11))
def test_a_number_card_has_that_many_pips(count):
    inside_the_indices = card_picture(f"{count}S")[20:-20, 46:-46, 1]
    blobs, _ = cv2.connectedComponents((inside_the_indices < 128).astype(np.uint8))
    assert blobs - 1 == count


@pytest.mark.parametrize("card", ["KS", "QH", "JD", "10C", BACK])
def test_a_card_looks_the_same_either_way_up(card):
    picture = card_picture(card, 100).astype(int)
    assert np.abs(picture - picture[::-1, ::-1]).mean() < 3


def test_only_the_red_joker_is_in_colour():
    assert colourfulness("RJ") > 3 * colourfulness("BJ")


def test_an_unknown_card_is_refused():
    with pytest.raises(ValueError, match="'1S' is no card"):
        card_picture("1S")


def test_a_card_is_laid_where_and_how_it_is_asked():
    picture = lay([Laid("2C", (300, 200), angle=90)], size=(640, 360), card_width=100)
    box = cv2.boundingRect((picture[..., 2] > 200).astype(np.uint8))
    assert box == pytest.approx((230, 150, 140, 100), abs=2)


def test_a_card_may_hang_over_the_edge_or_lie_beyond_it():
    picture = lay([Laid("2C", (0, 0)), Laid("3C", (900, 900))], size=(640, 360))
    assert picture[5, 5].min() > 200


def test_zones_count_from_the_top_left():
    picture = lay_in_zones({2: "2C", 3: "3C"}, zones=(2, 2), size=(400, 400), card_width=100)
    paper = cv2.resize(picture[..., 2], (2, 2), interpolation=cv2.INTER_AREA) > 70
    assert paper.tolist() == [[False, True], [True, False]]
