"""Cards followed by their tracks: on a line, read anew, in doubt, and when the zones change."""

import logging
from dataclasses import replace

import pytest

from firmware_host import mat, rules
from firmware_host.errors import UserError
from firmware_host.wording import verbatim
from tests.mat.helpers import EVERY_SYSTEM, Table, dealt, five, in_order, trio
from vision.tracking import LaidCard


def at(x, card="9S", track=1):
    return LaidCard(card, (x, 0.25), id=track)


class TestACardOnALine:
    def test_goes_to_one_zone_for_good_until_it_is_really_moved(self):
        table = Table()
        for x in (0.249, 0.251, 0.24, 0.27, 0.251):
            table.show([at(x)], 3)
            assert table.cards == {"Seat 1": "9S"}
        table.show([at(0.37)], 3)
        assert table.cards == {"Seat 2": "9S"}

    def test_also_when_it_is_lifted_flipped_or_found_again_after_a_restart(self):
        table = Table(Ana={}, Bo={})
        other = at(0.4, "4D", track=2)
        table.show([at(0.249), other])
        table.show([other])
        table.show([at(0.251, track=3), other], 3)
        table.restart()
        table.show([at(0.252, track=4), other], 3)
        assert (table.order, table.coach) == ("Ana, Bo", [])
        table.show([at(0.253, None, track=5), other])
        assert table.acting == "Bo"


@pytest.mark.parametrize("tenths", range(9, 14))
def test_a_card_put_back_slightly_askew_was_not_turned(tenths):
    table = Table(Ana={})
    table.show([at(0.1)])
    for _ in range(tenths):
        table.show([], 0.1)
    table.show([replace(at(0.1, track=2), angle=4)])
    assert not table.fight.named("Ana").turn.holding


class TestACardThatIsReadAnew:
    def revise(self, table, old, new):
        cards = table.cards_seen
        table.show([replace(laid, card=new) if laid.card == old else laid for laid in cards])

    @pytest.mark.parametrize("started", [False, True])
    def test_is_corrected_and_costs_no_throwback(self, started):
        table = dealt(Cy={"dex": 4})
        if started:
            table.gm("next")
        self.revise(table, "4D", "4H")
        assert table.fight.named("Cy").deal.cards == ("4H",)
        assert not any("many" in line or "counted" in line for line in table.coach)

    def test_unless_the_gm_has_corrected_it(self):
        table = dealt()
        table.gm("set_card", name="Cy", card="QC")
        table.wait(1)
        self.revise(table, "4D", "4H")
        assert (table.cards["Cy"], table.coach) == ("QC", [])


class TestSettlingOneDoubt:
    def test_leaves_the_other_in_its_zone_open(self):
        table = trio(Ana={"alert": True})
        table.lay("KS?KC 2H?2D", "9H", "4D")
        first, second = table.report.doubts
        table.settle(second.track, "2D")
        for _ in range(2):
            assert (table.report.doubts, table.order) == ((first,), "")
            table.wait(1)
        table.settle(first.track, "KC")
        assert (table.cards["Ana"], table.order) == ("KC", "Ana, Bo, Cy")
        table.wait(1)
        table.undo()
        table.wait(1)
        assert table.report.doubts == (first,)

    def test_a_stray_beside_a_full_hand_is_dismissed_until_it_proves_a_card(self):
        table = trio()
        table.lay("KS 2H?2D", "9H", "4D")
        (stray,) = table.report.doubts
        table.settle(stray.track, None)
        assert table.order == "Ana, Bo, Cy"
        table.wait(5)
        assert table.coach == []
        with pytest.raises(UserError, match="settled already"):
            table.settle(stray.track, None)
        table.put(1, "KS 2H")
        assert table.coach == ["Ana: one card too many"]


class TestChangingTheZones:
    def change(self, table, how, zones):
        if how != "live":
            table.memory = mat.look_away(table.memory)
        if how == "restart":
            table.restart()
        table.set_zones(zones)
        table.wait(6)

    @pytest.mark.parametrize("how", ["live", "paused", "restart"])
    @pytest.mark.parametrize("turns", [0, 2])
    @pytest.mark.parametrize("system", ["dnd", "chaos-1", "dragonbane"])
    def test_seats_go_with_their_cards(self, how, turns, system):
        table = Table(system, zones="5x2")
        first, second, third, *_ = in_order(system)
        table.lay(first, "", "", "", "", second, "", "", third)
        table.wait(3.1)
        for _ in range(turns):
            table.gm("next")
        number = table.fight.number
        self.change(table, how, "4x2")
        assert (table.fight.number, table.fight.round) == (number, 1)
        assert table.cards == {"Seat 1": first, "Seat 5": second, "Seat 7": third}
        assert (table.order, table.coach) == ("Seat 1, Seat 5, Seat 7", [])
        assert table.acting == ("Seat 5" if turns else "")

    @pytest.mark.parametrize("how", ["live", "paused", "restart"])
    @pytest.mark.parametrize("system", EVERY_SYSTEM, ids=str)
    def test_a_partys_cards_go_to_whoever_has_their_zones(self, how, system):
        table = Table(system, zones="6x1", Ana={}, Bo={}, Cy={})
        first, second, third, *_ = in_order(system)
        table.lay(third, "", first, "", second)
        self.change(table, how, "3x1")
        assert (table.fight.round, table.order) == (1, "Bo, Cy, Ana")

    @pytest.mark.parametrize("other", ["5x1", "5x3", "4x2", "2x2"])
    @pytest.mark.parametrize("turns", [0, 2])
    @pytest.mark.parametrize("how", ["live", "paused"])
    def test_changing_the_grid_and_back_leaves_everyone_their_cards(self, how, turns, other):
        table = Table(zones="5x2", **{name: {} for name in "ABCDEFG"})
        table.lay("KS", "QS", "JS", "9H", "8H", "7H", "4D")
        for _ in range(turns):
            table.gm("next")
        before = table.cards, table.acting, table.fight.combatants
        self.change(table, how, other)
        assert table.cards == before[0]
        self.change(table, how, "5x2")
        assert (table.cards, table.acting, table.fight.combatants) == before
        assert table.coach == []
        table.sweep()
        table.lay("2S", "3S", "4S", "5S", "6S", "7S", "8S")
        assert (table.fight.round, table.order) == (2, "G, F, E, D, C, B, A")

    @pytest.mark.parametrize("how", ["live", "paused"])
    @pytest.mark.parametrize("names", ["", "ABC"])
    @pytest.mark.parametrize(("system", "third"), [("swade", "4D>"), ("deadlands", "4D> 2S")])
    def test_a_card_on_hold_or_up_a_sleeve_outlasts_another_grid(self, how, names, system, third):
        table = Table(system, zones="3x1", **{name: {} for name in names})
        table.lay("3S", "2H", "4D")
        table.wait(3.1)
        table.put(3, "4D>")
        table.lay("", "", "4D>")
        table.lay("KS", "9H", third)
        table.wait(3.1)
        before = table.order, table.fight.combatants
        assert table.fight.round == 2
        assert table.fight.combatants[2].turn.carried or table.fight.combatants[2].sleeve
        for zones in ("9x1", "3x1"):
            self.change(table, how, zones)
            table.wait(3.1)
        assert (table.order, table.fight.combatants, table.coach) == (*before, [])

    def test_two_cards_that_now_share_a_zone_leave_one_seat_and_a_word(self):
        table = Table(zones="4x1")
        table.lay("KS", "9H", "", "4D")
        table.wait(3.1)
        self.change(table, "live", "2x1")
        assert table.cards == {"Seat 1": "KS", "Seat 2": "4D"}
        assert table.coach == ["Seat 1: one card too many"]

    def test_someone_named_whose_zone_is_gone_takes_the_one_where_their_card_lies(self):
        table = Table(zones="5x2", Ana={}, Bo={"zone": 9})
        table.lay("KS", "", "", "", "", "", "", "", "9H")
        self.change(table, "live", "4x2")
        assert (table.fight.named("Bo").zone, table.cards) == (7, {"Ana": "KS", "Bo": "9H"})

    def test_a_seat_beyond_the_new_grid_goes_even_with_no_card(self):
        table = Table(zones="5x2")
        table.lay("KS", "9H", "", "", "", "", "", "", "4D")
        table.wait(3.1)
        table.sweep()
        self.change(table, "live", "4x2")
        assert [who.name for who in table.fight.combatants] == ["Seat 1", "Seat 2"]

    @pytest.mark.parametrize("system", ["dnd", "dragonbane"])
    @pytest.mark.parametrize("new_tracks", [False, True])
    def test_new_corners_or_another_camera(self, system, new_tracks):
        table = Table(system)
        first, second, third, *_ = in_order(system)
        table.lay(first, second, third)
        table.wait(3.1)
        table.gm("next")
        table.view += 1
        turned_round = [
            replace(
                laid, place=(1 - laid.place[0], 1 - laid.place[1]), id=laid.id + 50 * new_tracks
            )
            for laid in table.cards_seen
        ]
        table.show(turned_round, 6)
        assert (table.fight.round, table.order) == (1, "Seat 8, Seat 7, Seat 6")
        assert table.acting == "Seat 8"

    def test_ten_cards_dealt_again_during_a_power_cut_are_still_the_next_round(self):
        table = five("dragonbane")
        table.gm("next")
        table.restart()
        table.lay("9H", "2H", "3H", "5H", "7H")
        assert (table.fight.round, table.order) == (2, "Bo, Cy, Di, Ed, Ana")


def test_a_command_that_the_rules_refuse_is_logged_once(caplog, monkeypatch):
    def refuse(*_):
        raise rules.RuleError(verbatim(text="No room."))

    table = trio()
    monkeypatch.setattr(rules, "see", refuse)
    with caplog.at_level(logging.WARNING):
        table.lay("KS")
        table.wait(2)
    (record,) = caplog.records
    assert "KS" in record.message
    assert "No room." in record.message
    assert "Ana: that card cannot be dealt here" in table.coach
