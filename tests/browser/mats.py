"""Still pictures for the camera."""

from vision.recognition import RANKS
from vision.scenes import Laid, Simulator, lay


def suit_in_rows(suit):
    places = ((130 + 170 * (at % 7), 220 + 260 * (at // 7)) for at in range(len(RANKS)))
    return lay(Laid(rank + suit, place) for rank, place in zip(RANKS, places, strict=True))


def doodle_on_the_mat(doodle, zone=1):
    table = Simulator()
    *_, last = *table.lay_doodle(doodle, zone), *table.wait(1)
    return last.picture
