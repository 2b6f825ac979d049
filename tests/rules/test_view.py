"""What the views and the log say at awkward moments."""

from tests.rules.helpers import Table, sheet


def test_next_names_the_next_rounds_first_where_the_order_holds():
    table = Table("d20", Ana="18", Bo="5")
    table.next(2)
    shown = table.gm()
    assert (shown["next"], shown["next_round"], shown["next_label"]) == (["Ana"], True, "End round")


def test_the_last_to_act_is_still_up_when_they_hold():
    table = Table(Ana="KS", Ogre="4D")
    table.next(2)
    shown = table.do("hold", "Ogre").public()
    assert (shown["phase"], shown["up"], shown["next"]) == ("playing", ["Ogre"], [])
    assert table.coach() == ["Ogre: act now, before the round ends"]


def test_nobody_is_told_to_shuffle_once_the_cards_lie_face_down():
    table = Table("chaos-2", Ana="3S", Bo="9H").do("new_round")
    assert table.coach()[0].startswith("Shuffle first")
    assert table.coach(face_down={1: 1, 2: 1}) == ["Turn the cards over"]


def test_there_is_no_rest_to_go_without_when_all_are_dealt():
    def labels(**status):
        return [button["label"] for button in Table(Ana="9C", Bo="").gm(**status)["actions"]]

    assert "Go on without the rest" in labels()
    assert "Go on without the rest" not in labels(face_down={2: 1})


def test_next_rounds_advantage_leaves_a_mark():
    table = Table(Ana="9C").do("next").do("modify", "Ana", modifier="advantage")
    assert table.seat("Ana")["caption"] == "9♣; Advantage next round"


def test_the_view_says_why_another_card_is_owed():
    assert Table(Ana=sheet("KS", dex=-1)).seat("Ana")["owed_for"] == "Must throw back the King"
    assert Table("chaos-2", Ana="RJ").seat("Ana")["owed_for"] == "After the Joker"
    assert Table("swade", Ana="4C").do("benny", "Ana").seat("Ana")["owed_for"] == "Benny"


def test_a_correction_is_logged_as_one():
    assert Table(Ana="9H").do("set_card", "Ana", card="TS").logged == "Ana: 10♠ (corrected from 9♥)"
    assert Table("d20", Ana="9").do("set_roll", "Ana", roll=4).logged == "Ana: 4 (corrected from 9)"


def guessed(table, zone, joker):
    return table.do("see", zones=[{"zone": zone, "cards": [joker], "guessed": [joker]}])


def test_a_lone_joker_of_guessed_colour_is_just_a_joker():
    table = guessed(Table(Ana="", Bo="9H"), 1, "BJ")
    assert (table.logged, table.seat("Ana")["joker_guessed"]) == (
        "Ana: Joker; acts at any time",
        True,
    )
    assert "black" not in str(table.public()).casefold()
    assert (
        table.do("set_card", "Ana", card="BJ").public()["jokers"][0]["text"]
        == "Black Joker for Ana!"
    )


def test_a_second_joker_settles_the_guess():
    table = guessed(Table(Ana="", Bo=""), 1, "RJ").deal(Bo="RJ")
    assert (table.public()["anytime"], table.seat("Ana")["joker_guessed"]) == (["Bo", "Ana"], False)
