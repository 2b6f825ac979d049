"""A GM prepares on the phone, and then plays what was prepared."""

from playwright.sync_api import expect

from tests.browser.helpers import deal, party
from tests.service.helpers import serving
from tests.store.helpers import full_disk

SMALL_PHONE = {"width": 320, "height": 568}


def names(state):
    return [who["name"] for who in state["combatants"]]


def listed(service, kind):
    return {each["name"]: each["about"] for each in service.gm_state()["setup"]["library"][kind]}


def upload(gm, label, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    gm.page.get_by_label(label).set_input_files(file)


def test_a_dragonbane_fight_is_prepared_unseen_and_played(service, visit):
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Set up the party", "D&D", "Dragonbane")
    for name in ("Aodhan", "Orla", "Makander"):
        gm.type("A player’s name", name)
    gm.tap("Edit Makander", "Absent", "Close")
    public = service.state()

    gm.tap("New encounter")
    gm.type("Name of the encounter", "Riddermound")
    gm.type("A foe’s name", "Wight")
    gm.type("A foe’s name", "Bats")
    gm.tap("Edit Wight", "Turns: more", "Close", "Edit Bats")
    gm.page.get_by_label("How many", exact=True).fill("12")
    gm.tap("Close")
    expect(gm(".sheet .member", "Bats")).to_contain_text("×12")
    gm.check()
    gm.tap("Close")
    assert service.state() == public

    gm.tap("Start Riddermound", "Start")
    expect(gm(".order")).to_contain_text("Wight")
    deal(service, Aodhan="7H", Orla="AH", Wight="2H 9H", Bats="5H")
    gm.catch_up(service)
    turns = []
    for label in ("Start", "Next", "Next", "Next", "Next"):
        gm.tap(label)
        turns += service.state()["up"]
    assert turns == ["Orla", "Wight", "Bats", "Aodhan", "Wight"]

    gm.tap("party", "Start Riddermound", "Start hidden")
    state = service.gm_state()
    assert [(who["name"], who["hidden"]) for who in state["combatants"][3:]] == [
        ("Wight", True),
        ("Bats", True),
    ]
    assert [who["name"] for who in state["combatants"] if who["absent"]] == ["Makander"]
    assert "Wight" not in service.get("/api/state").body.decode()


def test_a_fight_is_played_under_rules_made_on_the_phone(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy"))
    gm = visit(service, "/gm#party", SMALL_PHONE)
    gm.tap("D&D", "Make your own")
    gm.page.get_by_label("Title").fill("Tuesday’s rules")
    sample = gm(".sample").inner_html()
    for at, value in ((1, "lowest"), (2, "high"), (3, "together")):
        gm("select").nth(at).select_option(value)
    expect(gm(".sample")).to_contain_text("=")
    assert gm(".sample").inner_html() != sample
    gm.check()
    gm.tap("Save and use", "fight")

    deal(service, Ana="AS", Bo="9H", Cy="9C")
    gm.catch_up(service)
    gm.tap("Start")
    state = service.state()
    assert (state["title"], state["up"], state["next"]) == (
        "Tuesday’s rules",
        ["Bo", "Cy"],
        ["Ana"],
    )

    gm.tap("party", "Tuesday’s rules", "D&D", "D&D", "Tuesday’s rules")
    assert service.state()["title"] == "Tuesday’s rules"


def test_the_form_speaks_of_dice_for_a_system_that_is_rolled(service, visit):
    gm = visit(service, "/gm#party", SMALL_PHONE)
    gm.tap("D&D", "Make your own")
    gm.page.get_by_label("Based on").select_option("d20")
    expect(gm(".sheet .select .label")).to_have_text(["Based on", "Who goes first", "Ties", "Roll"])
    expect(gm(".select", "Ties")).to_contain_text("Go by bonus")


def test_a_system_file_shows_its_sample_before_it_is_used(service, visit):
    gm = visit(service, "/gm#party")
    gm.tap("D&D")
    upload(gm, "Import a system file", "ours.toml", b'title = "Ours"\nbased_on = "swade"')
    expect(gm(".sample")).to_be_visible()
    assert service.state()["rules"] == "dnd"
    gm.tap("Save and use")
    assert service.state()["title"] == "Ours"


def test_an_import_says_what_it_made_of_the_file_and_need_not_be_seated(service, visit):
    gm = visit(service, "/gm#party")
    sheet = "Name,Dex,Notes\nИван,16,высокий человек\n".encode("cp1251")
    upload(gm, "Import a party file", "Friday.csv", sheet)
    expect(gm(".sheet .notice")).to_contain_text(["Windows-1251", "Notes", "16"])
    gm.tap("Use +3", "Save")
    expect(gm(".sheet .member", "Иван")).to_contain_text("Dexterity modifier 3")
    gm.tap("Duplicate")
    gm.type("Name of the party", "Monday")
    gm.type("A new player’s name", "Bo")
    assert listed(service, "party") == {"Friday": "Иван", "Monday": "Иван, Bo"}
    assert names(service.gm_state()) == []


def test_whatever_would_lose_something_asks_first(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    service.do("save_party", name="Tuesday")
    service.do("set_party", party=party("Cy"))
    deal(service, Cy="KS")
    service.do("next")
    gm = visit(service, "/gm#party")
    gm.type("Name of this party", "TUESDAY")
    gm.tap("Keep it", "Seat Tuesday", "Play on")
    gm.tap("Open Tuesday", "Edit Bo", "Remove", "Keep it", "Close", "Delete", "Keep it", "Close")
    assert (listed(service, "party"), service.state()["up"]) == ({"Tuesday": "Ana, Bo"}, ["Cy"])

    gm.tap("Save", "Replace")
    assert listed(service, "party") == {"Tuesday": "Cy"}
    gm.tap("New party", "Clear the table")
    assert names(service.gm_state()) == []


def test_a_failing_disk_is_never_called_saved(visit, tmp_path):
    with serving(party=party("Ana"), data=tmp_path) as service:
        gm = visit(service, "/gm#party")
        with full_disk():
            gm.type("Name of this party", "Tuesday")
            expect(gm(".toast")).to_contain_text("a restart would lose this")
        gm.close()
