"""Whole fights played on the GM's phone with no camera, while a player's phone follows."""

from playwright.sync_api import expect

from firmware_host.parties import example_party
from firmware_host.rules import SYSTEMS
from tests.browser.helpers import combatant, deal, party

FOE = {"side": "foe"}
# A flourish is brief, and a loaded machine would look too late.
CATCH_A_FLOURISH = """() => {
    new MutationObserver(() => {
        window.seen ??= document.querySelector(".flourish")?.outerHTML;
    }).observe(document.body, { childList: true, subtree: true });
}"""


def expect_flourish(players, signal, name):
    seen = players.page.wait_for_function("() => window.seen").json_value()
    assert signal in seen
    assert name in seen


def expect_up(players, now, following=None):
    expect(players(".now .names bdi")).to_have_text(now)
    if following is not None:
        expect(players(".next .names bdi")).to_have_text(following)


def test_a_dnd_fight(service, visit):
    lurker = {"side": "foe", "hidden": True}
    service.do(
        "set_party", party=party(Ana={"alert": True}, Bo={"dex": 3}, Cy={"dex": -1}, Orc=FOE)
    )
    gm, players = visit(service, "/gm"), visit(service, "/")

    gm.tap("Type the cards", "4 of spades", "Queen of diamonds", "2 of clubs", "King of hearts")
    expect(players(".coach")).to_contain_text("Cy must throw back the King")
    expect(players(".deal h2")).to_have_text("2 of 4 dealt")
    players.page.evaluate(CATCH_A_FLOURISH)
    gm.tap("9 of spades", "Red Joker")
    expect_flourish(players, "dread", "Orc")
    expect(players(".order bdi")).to_have_text(["Orc", "Ana", "Cy", "Bo"])
    expect(players(".now")).to_contain_text("Q♦, best of 2 (Alert)")
    expect(players(".coach")).to_contain_text("Bo may throw back the 2♣")

    gm.tap("Throw back", of="Bo")
    gm.tap("Jack of clubs", "Start")
    expect_up(players, ["Ana"], ["Bo"])
    gm.tap("Step in", of="Orc")
    expect_up(players, ["Orc"], ["Ana"])
    gm.tap("Next", "Hold")
    expect_up(players, ["Bo"], ["Cy"])
    gm.tap("Undo")
    expect_up(players, ["Ana"], ["Bo"])
    gm.tap("Redo", "Bo", "Effect", "Poisoned for 3")
    expect(players(".now .effect")).to_have_text("Poisoned3")

    service.do("add", combatants=[{"name": "Lurker", **lurker}])
    gm.tap("Cy", "Out")
    expect(players(".row[data-state=out]")).to_contain_text("Cy")
    assert "Lurker" not in players.page.content()
    gm.tap("Reveal", of="Lurker")
    expect(players(".order")).to_contain_text("Lurker")

    gm.tap("More", "New round")
    expect(players("h1")).to_have_text("Round 2")
    expect(players(".coach")).to_contain_text("Shuffle first")
    gm.tap("Shuffled", "Deal for me", "log")
    expect(players(".now.provisional")).to_be_visible()
    expect(gm(".log li").first).to_contain_text("Dealt by the device")


def test_a_chaos_fight(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy", rules="chaos-2", Orc=FOE))
    gm, players = visit(service, "/gm"), visit(service, "/")

    expect(players(".deal h2")).to_have_text("0 of 4 dealt")
    players.page.evaluate(CATCH_A_FLOURISH)
    gm.tap("Type the cards", "Ace of spades", "Black Joker", "9 of hearts")
    expect_flourish(players, "cheer", "Bo")
    gm.tap("King of clubs", "9 of clubs")
    expect_up(players, ["Ana"], ["Bo", "Orc"])
    gm.tap("Ace is 13", "Start")

    expect_up(players, ["Bo", "Orc"], ["Bo"])
    expect(players(".banner")).to_contain_text("Lock in your actions")
    gm.tap("End turn", of="Orc")
    expect_up(players, ["Bo"])
    gm.tap("Next")
    expect(players(".now h2")).to_have_text("Now · Second turn")
    gm.tap("Next")
    expect_up(players, ["Ana", "Cy"], [])
    gm.tap("End round")
    expect(players("h1")).to_have_text("Round 2")
    expect(players(".deal h2")).to_have_text("0 of 4 dealt")


def test_rolls_are_typed_and_places_are_numbered(service, visit):
    service.do("set_party", party=party("Ana", rules="d20", Bo={"bonus": 5}))
    gm, players = visit(service, "/gm"), visit(service, "/")
    gm.tap("Type the rolls", "14", "11")
    expect(players(".order bdi")).to_have_text(["Bo", "Ana"])
    expect(players(".now").get_by_label("Number 1")).to_be_visible()


def test_a_round_of_every_system_needs_only_the_phone(service, visit):
    gm = visit(service, "/gm")
    for name, system in SYSTEMS.items():
        service.do("set_party", party=example_party(name))
        expect(gm(".system")).to_have_text(system.title)
        gm.tap("Roll for me" if system.rolled else "Deal for me", "Start")
        acted = set()
        while (state := service.gm_state())["round"] == 1:
            acted.update(state["now"])
            gm.tap(state["next_label"])
        assert acted == {who["name"] for who in state["combatants"]}, name


def test_a_creature_with_several_turns_in_a_ten_card_system(service, visit):
    troll = {"turns": 2, **FOE}
    service.do("set_party", party=party("Ana", "Bo", rules="dragonbane", Troll=troll))
    gm = visit(service, "/gm")
    gm.tap("Type the cards")
    expect(gm(".deck button")).to_have_count(40)
    gm.tap("5 of hearts", "7 of hearts", "2 of hearts", "9 of hearts")
    expect(gm(".order .name")).to_have_text(["Troll", "Ana", "Bo", "Troll"])
    expect(gm(".order .why b")).to_have_text(["Turn 1 of 2", "Turn 2 of 2"])

    gm.page.get_by_label("Card for Troll").last.tap()
    gm.tap("6 of hearts")
    assert combatant(service, "Troll")["cards"] == ["2H", "6H"]
    gm.tap("Start", "Bo", "Parry or dodge", "Next", "Ana", "Swap", "Troll, turn 2")
    assert service.state()["now"] == ["Troll"]
    assert combatant(service, "Ana")["cards"] == ["6H"]
    gm.tap("Next")
    assert service.state()["now"] == ["Ana"]


def test_ambushers_extra_actions_and_the_end_of_the_fight(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="swade", Orc=FOE, Ogre=FOE))
    gm, players = visit(service, "/gm"), visit(service, "/")
    gm.tap("Orc", "Begin on Hold")
    deal(service, Ana="KS", Bo="9H", Ogre="4C")
    gm.tap("Start", "Ogre", "Extra action")
    expect_up(players, ["Ogre"])
    expect(gm(".row[data-state=now] .name")).to_have_text("Ogre")
    gm.tap("Next", "Step in")
    expect_up(players, ["Orc"])

    gm.tap("More", "End the fight")
    expect(gm(".empty h2")).to_have_text("Between fights")
    expect(gm(".order .name")).to_have_text(["Ana", "Bo"])
    gm.tap("Undo")
    expect_up(players, ["Orc"])

    service.do("save_group", name="Cave", combatants=["Ogre"])
    gm.tap("More", "End the fight", "Cave", "Start")
    expect(gm(".order .name")).to_have_text(["Ana", "Bo", "Ogre"])


def test_a_card_is_kept_into_the_next_round(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="dragonbane"))
    deal(service, Ana="2H", Bo="9H")
    gm = visit(service, "/gm")
    gm.tap("Start", "Ana", "Keep the card next round")
    expect(gm(".row", "Ana")).to_contain_text("keeps the 2♥ next round")
    gm.tap("More", "New round")
    assert combatant(service, "Ana")["hand"] == ["2H"]


def test_effects_with_no_end_secret_or_on_anothers_turn(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="9H")
    gm = visit(service, "/gm")
    gm.tap("Ana", "Effect", "Prone until removed")
    gm.tap("Ana", "Effect", "Concentration, secret, counting", "Secret")
    gm.select("Whose turn counts it", "Bo")
    gm.check()
    gm.tap("Start of their turn", "Stunned for 2")
    prone, stunned = combatant(service, "Ana")["effects"]
    assert (prone["label"], prone["rounds"], prone["secret"]) == ("Prone", None, False)
    assert (stunned["label"], stunned["rounds"], stunned["secret"]) == ("Stunned", 2, True)
    assert (stunned["counts_on"], stunned["counts_at"]) == ("Bo", "start")
    gm.tap("Ana", "End secret Stunned", "End Prone")
    assert combatant(service, "Ana")["effects"] == []


def test_a_row_says_each_thing_once_and_marks_what_is_to_come(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="9H")
    gm = visit(service, "/gm")
    gm.tap("Start", "Bo", "Out", "Ana", "Advantage (next round)")
    expect(gm(".row[data-state=out] .why")).to_have_text("Out")
    expect(gm(".row", "Ana")).to_contain_text("Advantage next round")


def test_the_log_tells_a_correction_from_a_deal(service, visit):
    service.do("set_party", party=party("Ana", Orcs=FOE))
    deal(service, Ana="KS", Orcs="9H")
    gm = visit(service, "/gm")
    gm.tap("Card for Orcs", "10 of spades", "log")
    expect(gm(".log span").first).to_have_text("Orcs: 10♠ (corrected from 9♥)")
    expect(gm(".log span").nth(1)).to_have_text("Orcs: 9♥")
