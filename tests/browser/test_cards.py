"""Deadlands, reminders, extra cards, fixed places and typed totals, on the GM's phone."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, deal, party

FOE = {"side": "foe"}


def test_a_deadlands_round_is_typed_from_two_decks_and_a_card_goes_up_the_sleeve(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="deadlands", Bandit=FOE))
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Type the cards", "Ace of spades", "9 of hearts", "3 of clubs", "Next: Bo")
    expect(gm(".deck .gone")).to_have_count(3)
    gm.tap("King of hearts", "Next: Bandit")
    expect(gm(".deck .gone")).to_have_count(0)
    gm.tap("9 of hearts", "Done", "Start")
    expect(gm(".order .name")).to_have_text(["Ana", "Bo", "Ana", "Bandit", "Ana"])
    gm.tap("Up the sleeve", of="Ana")
    expect(gm(".sleeve")).to_have_text("Up the sleeve: Ace of spades")
    assert service.state()["now"] == ["Bo"]
    gm.tap("Play A♠ from the sleeve", of="Ana")
    expect(gm(".row[data-state=now] .name")).to_have_text("Ana")
    expect(gm(".row[data-state=now] .card")).to_have_attribute("aria-label", "Ace of spades")
    assert [who["card"] for who in service.state()["combatants"]] == ["AS", "KH", "9H"]


def test_of_four_jokers_each_colour_is_offered_until_both_are_out(service, visit):
    rules = {"based_on": "swade", "jokers": 4}
    service.do("set_party", party=party("Ana", "Bo", "Cy", rules=rules))
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Type the cards", "Red Joker")
    expect(gm(".deck .gone")).to_have_count(0)
    gm.tap("Red Joker")
    expect(gm(".deck .gone")).to_have_attribute("aria-label", "Red Joker")
    gm.tap("Black Joker")
    assert service.state()["cards"] == {"Ana": "RJ", "Bo": "RJ", "Cy": "BJ"}


def test_a_joker_has_no_colour_for_the_players_until_it_is_known(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    players = visit(service, "/")
    expect(players(".deal")).to_be_visible()
    jokers = players.page.get_by_role("img", name="Joker")
    service.do("see", zones=[{"zone": 1, "cards": ["RJ"], "guessed": ["RJ"]}])
    expect(players(".flourish")).to_be_visible()
    for hands in {}, {"Bo": "9H"}:
        deal(service, **hands)
        expect(players(".order" if hands else ".deal")).to_be_visible()
        assert {each.get_attribute("aria-label") for each in jokers.all()} == {"Joker"}
        assert not re.search(r"\b(red|black)\b", players("#page").inner_text(), re.IGNORECASE)
    service.do("set_card", name="Ana", card="RJ", replaces="RJ")
    expect(players(".order .joker")).to_have_attribute("aria-label", "Red Joker")


def test_a_joker_among_several_turns_has_a_row_to_step_in_from(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="deadlands"))
    deal(service, Ana="AS", Bo="QH RJ")
    gm = visit(service, "/gm", SMALL_PHONE)
    expect(gm(".order .name")).to_have_text(["Bo", "Ana", "Bo"])
    gm.tap("Start", "Step in")
    expect(gm(".row[data-state=now] .card")).to_have_attribute("aria-label", "Red Joker")
    gm.tap("Next")
    assert service.state()["now"] == ["Ana"]


def test_a_club_in_a_chase_is_marked_in_its_row(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="swade-chase"))
    deal(service, Ana="KS", Bo="9C")
    gm = visit(service, "/gm", SMALL_PHONE)
    expect(gm(".row", "Complication").locator(".name")).to_have_text("Bo")


def test_a_tactician_draws_a_card_and_hands_it_out(service, visit):
    service.do("set_party", party=party("Bo", rules="swade", Ana={"tactician": True}))
    deal(service, Ana="8S", Bo="3C")
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Ana", "Draw a card to hand out", "King of hearts", "Ana", "Hand over", "Bo")
    assert service.state()["cards"] == {"Ana": "8S", "Bo": "KH"}


def test_totals_are_typed_one_after_another_and_a_lair_has_its_place(service, visit):
    service.do("set_party", party=party("Ana", rules="d20", Bo={"bonus": 5}, Lair=FOE))
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Lair", "Edit", "Turns, summons, fixed place")
    gm.select("Fixed place", "At a number")
    gm.tap("Close", "Type the rolls")
    gm.page.get_by_label("Or the total").focus()
    for total in "19", "23":
        gm.page.keyboard.type(f"{total}\n")
        gm.settle()
    assert service.state()["order"] == [["Bo"], ["Lair"], ["Ana"]]
