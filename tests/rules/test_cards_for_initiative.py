import pytest

from tests.rules.helpers import Table, sheet

FAMILY = ["dnd", "cypher", "age", "yze", "bb", "savage-worlds"]


@pytest.mark.parametrize("rules", FAMILY)
def test_kings_first_aces_last_and_suits_break_ties(rules):
    table = Table(rules, Ana="AS", Bo="8C", Cy="8H", Di="KC", Ed="8S", Flo="8D", Gus="2C")
    assert table.order == ["Di", "Ed", "Cy", "Flo", "Bo", "Gus", "Ana"]
    assert table.do("new_round").public()["cards"] == {}


@pytest.mark.parametrize(
    ("rules", "traits", "extra"),
    [
        *((rules, {"bonus_cards": 2}, 2) for rules in FAMILY),
        *((rules, {"penalty_cards": 2}, -2) for rules in FAMILY),
        ("dnd", {"alert": True}, 1),
        ("dnd", {"minor_drawbacks": 2}, -2),
        ("dnd", {"major_drawbacks": 2}, -4),
        ("dnd", {"alert": True, "major_drawbacks": 1}, -1),
        ("dnd", {"alert": True, "minor_drawbacks": 1}, 0),
        ("cypher", {"training": 2, "assets": 2}, 4),
        ("cypher", {"inability": True}, -1),
        ("age", {"initiative_focus": True}, 1),
        ("age", {"quick_reflexes_journeyman": True}, 1),
        ("yze", {"combat_veteran": 3}, 3),
        ("savage-worlds", {"level_headed": True}, 1),
        ("savage-worlds", {"improved_level_headed": True}, 2),
        ("savage-worlds", {"level_headed": True, "improved_level_headed": True}, 2),
        ("savage-worlds", {"hesitant": True}, -1),
        ("savage-worlds", {"hesitant": True, "level_headed": True}, 0),
    ],
)
def test_bonus_cards_give_the_best_penalty_cards_the_worst_and_they_cancel(rules, traits, extra):
    table = Table(rules, Ana=sheet(**traits))
    assert table.public()["waiting"] == {"Ana": 1 + abs(extra)}
    rising = ["6C", "7C", "8C", "9C", "10C"][: 1 + abs(extra)]
    table.deal(Ana=" ".join(rising))
    assert table.public()["cards"] == {"Ana": rising[-1] if extra > 0 else rising[0]}


@pytest.mark.parametrize(
    ("rules", "modifier", "amount", "due_by_round", "best"),
    [
        ("dnd", "advantage", 1, [3, 1, 1], True),
        ("dnd", "disadvantage", 1, [3, 1, 1], False),
        ("cypher", "effort", 3, [4, 1, 1], True),
        ("age", "stunt", 4, [1, 5, 1], True),
        ("yze", "stunt", 2, [1, 3, 1], True),
        ("yze", "penalty_card", 1, [1, 2, 1], False),
        ("bb", "penalty_card", 1, [2, 1, 1], False),
    ],
)
def test_a_modifier_lasts_for_its_one_round(rules, modifier, amount, due_by_round, best):
    table = Table(rules, Ana="").do("modify", "Ana", modifier=modifier, amount=amount)
    for suit, due in zip("SHD", due_by_round, strict=True):
        assert table.hand("Ana").due == due
        rising = [f"{rank}{suit}" for rank in range(2, 2 + due)]
        assert table.deal(Ana=" ".join(rising)).hand("Ana").card == rising[-1 if best else 0]
        table.do("new_round")


def test_advantage_given_in_mid_round_is_for_the_coming_deal():
    table = Table(Ana="5S", Bo="4S").do("next").do("modify", "Ana", modifier="advantage")
    assert (table.logged, table.public()["waiting"]) == ("Ana: Advantage, next round", {})
    assert table.do("new_round").hand("Ana").due == 3


def test_a_modifier_is_checked():
    table = Table("age", Ana="")
    table.refuses("from 0 to 4", "modify", "Ana", modifier="stunt", amount=5)
    table.refuses("'stnut'. Did you mean 'stunt'", "modify", "Ana", modifier="stnut")


def test_the_best_is_preselected_red_joker_then_black_and_any_may_be_chosen():
    table = Table(Ana=sheet("KS BJ 3D RJ", bonus_cards=3), Bo="7H")
    assert table.hand("Ana").options == ("RJ", "BJ", "KS", "3D")
    assert table.do("choose", "Ana", card="3d").order == ["Bo", "Ana"]
    assert table.do("choose", "Ana", card=None).public()["anytime"] == ["Ana"]


def test_a_penalty_hand_must_use_its_worst():
    table = Table(Ana=sheet("KS 3D", penalty_cards=1))
    table.refuses(r"may not use the K♠ \(KS\), only 3D", "choose", "Ana", card="KS")
    table.refuses("3♥ .* not held by Ana. Did you mean '3D'", "choose", "Ana", card="3H")


@pytest.mark.parametrize(("house", "card"), [((), "KS"), (["penalty_keeps_joker"], "BJ")])
def test_a_penalty_hand_loses_its_joker_unless_the_house_says(house, card):
    assert Table("dnd", house, Ana=sheet("BJ KS", penalty_cards=1)).hand("Ana").card == card


@pytest.mark.parametrize(
    ("rules", "traits", "may", "may_not"),
    [
        ("dnd", {"dex": 4}, "4S", "5C"),
        ("dnd", {"dex": 4, "alert": True, "minor_drawbacks": 1}, "8S", "9C"),
        ("dnd", {"dex": 2, "throwback_up_to": 11}, "JS", "QC"),
        ("dnd", {"dex": 4, "throwback_up_to": 2}, "4S", "5C"),
        ("dnd", {"dex": 20}, "KS", "BJ"),
        ("cypher", {"speed_edge": 2}, "2S", "3C"),
        ("age", {"dex": 1}, "AS", "2C"),
        ("yze", {"move": 3}, "3S", "4C"),
        ("bb", {"quickness_die": 8}, "7S", "8C"),
        ("savage-worlds", {"quick": True}, "5S", "6C"),
    ],
)
def test_who_may_throw_back_what(rules, traits, may, may_not):
    seen = Table(rules, Ana=sheet(may, **traits), Bo=sheet(may_not, **traits)).public()
    assert (seen["complete"], seen["may_throw_back"]) == (True, ["Ana"])


def test_a_throwback_takes_the_worst_card_and_keeps_the_better():
    table = Table(Ana=sheet("9S 2D 7C", dex=3, penalty_cards=1), Bo=sheet("3S AD", dex=3))
    assert (table.hand("Ana").card, table.hand("Ana").thrown) == ("7C", ("2D",))
    assert (table.hand("Bo").card, table.hand("Bo").thrown) == ("3S", ("AD",))


@pytest.mark.parametrize(("throwbacks", "cards"), [(0, "2S"), (1, "2S 2H"), (2, "2S 2H 2D")])
def test_throwbacks_are_counted(throwbacks, cards):
    table = Table(Ana=sheet(cards, dex=3, throwbacks=throwbacks))
    table.refuses("K♠ .* is a card too many", "add_card", "Ana", card="KS")


@pytest.mark.parametrize("closer", ["next", "sweep"])
def test_throwbacks_close_at_the_first_turn_or_a_sweep(closer):
    table = Table(Ana=sheet("2S", dex=3), Bo=sheet("AS 9H", dex=3)).do(closer)
    assert (table.public()["may_throw_back"], table.hand("Bo").card) == ([], "9H")
    table.refuses("throwbacks have closed", "add_card", "Ana", card="KS")


def test_a_replacement_cancels_a_choice():
    table = Table(Ana=sheet("2S 9D", dex=1, alert=True)).do("choose", "Ana", card="2S")
    assert table.deal(Ana="AC").hand("Ana").card == "9D"


@pytest.mark.parametrize(
    ("rules", "traits", "forced", "free"),
    [
        ("dnd", {"dex": -1}, "KC", "QS"),
        ("age", {"dex": -2}, "QC", "JS"),
        ("dnd", {"dex": -3, "alert": True, "minor_drawbacks": 1}, "KC", "QS"),
        ("dnd", {"dex": -4, "alert": True, "minor_drawbacks": 1}, "QC", "JS"),
        ("dnd", {"dex": -13}, "AC", "RJ"),
    ],
)
def test_a_dex_penalty_forces_back_a_top_rank_and_holds_up_the_deal(rules, traits, forced, free):
    seen = Table(rules, Ana=sheet(forced, **traits), Bo=sheet(free, **traits)).public()
    assert (seen["complete"], seen["waiting"]) == (False, {"Ana": 1})


def test_alert_halves_minus_one_to_nothing():
    assert Table(Ana=sheet("KS KH", dex=-1, alert=True)).public()["complete"]


def test_the_best_such_card_is_forced_back_and_only_once():
    table = Table("age", Ana=sheet("QS KD", dex=-2, initiative_focus=True))
    assert table.coach() == ["Ana must throw back the King"]
    assert table.deal(Ana="KC").hand("Ana").options == ("KC", "QS")
    assert table.public()["complete"]


@pytest.mark.parametrize(("house", "card"), [((), "2C"), (["forced_throwback_keeps_better"], "KS")])
def test_a_forced_replacement_stands_unless_the_house_says(house, card):
    assert Table("dnd", house, Ana=sheet("KS 2C", dex=-1)).hand("Ana").card == card


def test_the_forced_throwback_comes_before_an_optional_one():
    table = Table(Ana=sheet("KS 2C 8H", dex=-1, throwback_up_to=3))
    assert table.hand("Ana").thrown == ("KS", "2C")


def test_a_joker_interrupts_a_turn_which_then_resumes():
    table = Table(Ana="KS", Bo="5H", Cy="RJ").do("next").do("step_in")
    assert (table.now, table.seat("Ana")["state"]) == ("Cy", "interrupted")
    assert table.rest_of_round() == ["Ana", "Bo"]


def test_a_joker_has_only_one_turn():
    table = Table(Ana="KS", Cy="RJ").do("step_in", "Cy")
    assert table.next() == "Ana"
    table.refuses("no Joker to use", "step_in", "Cy")
    table.refuses("Nobody has a Joker", "step_in")


@pytest.mark.parametrize("asking", [("Red", "Black"), ("Black", "Red"), (None, None)])
def test_red_goes_first_in_a_clash(asking):
    table = Table(Ana="KS", Black="BJ", Red="RJ").do("next")
    for name in asking:
        table.do("step_in", name)
    assert [table.now, *table.rest_of_round()] == ["Red", "Black", "Ana"]


def test_unused_jokers_are_offered_their_turn_red_first():
    table = Table(Black="BJ", Red="RJ", Ana="KS")
    assert table.next(2) == "Red"
    assert "Red: use the Joker now, before the round ends" in table.coach()
    assert table.rest_of_round() == ["Black"]


@pytest.mark.parametrize(
    ("person", "reason"),
    [
        (sheet("7H"), "Ana: 7♥"),
        (sheet("5S QD", alert=True), "Ana: Q♦, best of 2 (Alert)"),
        (sheet("3S AD", dex=3), "Ana threw back 3♠ and kept it: the A♦ was worse"),
        (sheet("3S JD", dex=3), "Ana threw back 3♠ and drew J♦"),
        (sheet("KS 2D", dex=-1), "Ana had to throw back K♠ and drew 2♦"),
        (sheet("RJ"), "Ana: red Joker; acts at any time"),
        (sheet("5S", alert=True), "Ana: 1 more card to come (Alert)"),
        (
            sheet("RJ 4D", minor_drawbacks=1),
            "Ana: 4♦, worst of 2 (Minor drawbacks), so the Joker is lost",
        ),
        (
            sheet("4D", minor_drawbacks=1, alert=True),
            "Ana: 4♦, extra cards cancel (Alert, Minor drawbacks)",
        ),
    ],
)
def test_every_result_has_its_reason(person, reason):
    assert Table(Ana=person).hand("Ana").reason == reason
