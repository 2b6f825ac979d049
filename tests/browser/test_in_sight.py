"""With long names and a long order, what the GM needs next is on the smallest screen."""

from playwright.sync_api import expect

from tests.browser.crowd import LONG_NAMES, long_names
from tests.browser.helpers import SMALL_PHONE, party
from tests.service.helpers import serving

CRYPT = "The Flooded Crypt beneath Saltmarsh"


def test_a_resumed_fight_says_so_and_then_shows_who_is_up(visit, tmp_path):
    with serving(data=tmp_path, party=long_names(8, "d20")) as service:
        service.do("deal_for_me")
        for _ in range(7):
            service.do("next")
    with serving(data=tmp_path) as service:
        gm = visit(service, "/gm", SMALL_PHONE)
        expect(gm.control("Carry on")).to_be_in_viewport(ratio=0.99)
        gm.tap("Carry on")
        expect(gm(".row[data-state=now]")).to_be_in_viewport(ratio=0.99)
        gm.close()


def test_the_deck_stays_put_while_a_deadlands_hand_grows(service, visit):
    service.do("set_party", party=party("Ana", LONG_NAMES[1], rules="deadlands"))
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Type the cards")
    before = gm(".deck").bounding_box()
    gm.tap(*(f"{rank} of spades" for rank in range(2, 7)))
    assert gm(".deck").bounding_box() == before
    gm.control("King of clubs").scroll_into_view_if_needed()
    expect(gm(".onward")).to_be_in_viewport(ratio=0.99)


def test_an_encounter_from_its_making_to_a_hidden_start_and_another_campaign(service, visit):
    service.do("set_party", party=long_names(6, "dnd"))
    service.do("end_fight")
    service.do("put_saved", kind="group", name=CRYPT)
    foes = [{"name": name, "side": "foe"} for name in LONG_NAMES[6:9]]
    service.do("edit_saved", kind="group", name=CRYPT, change={"type": "add", "combatants": foes})
    gm = visit(service, "/gm#party", SMALL_PHONE)
    expect(gm(".saved .label")).to_have_css("font-size", "16px")
    expect(gm.control("Recently deleted")).not_to_contain_text(CRYPT)

    gm.tap(f"Start {CRYPT}", "Start hidden")
    expect(gm.control("Deal for me")).to_be_in_viewport(ratio=0.99)

    gm.tap("party", "New party")
    gm.type("Name of the new campaign", "Friday")
    expect(gm.control("D&D")).to_be_in_viewport(ratio=0.99)
