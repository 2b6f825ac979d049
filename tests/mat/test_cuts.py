"""The habits again, through the real table, from pictures that cut from one state to the next."""

import pytest

from firmware_host.store import Database
from firmware_host.table import Table
from tests.sight.mats import Stepper
from vision.scenes import lay_in_zones

pytestmark = pytest.mark.slow


class Filmed:
    def __init__(self, table, rules, names):
        self.table, self.do, self._stepper = table, table.do, Stepper(table)
        party = {"rules": rules, "combatant": [{"name": name} for name in names]}
        self.do({"type": "set_party", "party": party})

    def show(self, *row, seconds=1):
        hands = {zone: cards for zone, cards in enumerate(row, 1) if cards}
        self._stepper.show(lay_in_zones(hands), seconds)

    @property
    def state(self):
        public = self.table.public
        return public["round"], " ".join(name for (name,) in public["order"]), public["now"]


@pytest.fixture
def table():
    with Database() as database:
        yield Table(database)


def test_a_round_of_ten_cards(table):
    game = Filmed(table, "dragonbane", "ABCD")
    game.show("2H", "3H", "5H", "7H")
    game.show("back", "3H", "5H", "7H")
    game.show("back", "3H", "7H", "5H")
    assert game.state == (1, "A B D C", ["B"])
    game.show("back", "3H", "back", "5H")
    assert game.state == (1, "A B D C", ["B"])
    game.show()
    game.show("2H", "7H", "3H", "5H")
    assert game.state == (2, "A C D B", [])


def test_a_forgotten_flip_and_turning_all_up_again(table):
    game = Filmed(table, "year-zero", "ABCD")
    for row in (("2H", "3H", "5H", "7H"), ("2H", "back", "5H", "7H"), ("2H", "back", "back", "7H")):
        game.show(*row)
    assert game.state == (1, "A B C D", ["D"])
    game.show("2H", "back", "back", "back")
    game.show("2H", "3H", "5H", "7H")
    assert game.state == (2, "A B C D", [])


@pytest.mark.parametrize(
    ("change", "order"),
    [
        ({"type": "set_zones", "zones": "3x2"}, "Seat 1 Seat 2 Seat 3"),
        (
            {"type": "set_corners", "corners": [[0, 0], [1, 0], [1, 0.4], [0, 0.4]]},
            "Seat 6 Seat 8 Seat 10",
        ),
    ],
)
def test_zones_changed_while_paused(table, change, order):
    game, row = Filmed(table, "dnd", ""), ("KS", "", "9H", "", "4D")
    game.show(*row, seconds=4)
    game.do({"type": "pause_camera", "paused": True})
    game.do(change)
    game.show(*row)
    game.do({"type": "pause_camera", "paused": False})
    game.show(*row, seconds=2)
    assert game.state == (1, order, [])
