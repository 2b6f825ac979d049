"""A GM prepares on the phone, and then plays what was prepared."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, deal, party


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
    gm.tap("Edit Wight", "Turns, summons, fixed place", "Turns: more", "Close", "Edit Bats")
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

    gm.tap("party", "Tuesday’s rules", "D&D", "Start again", "D&D", "Tuesday’s rules")
    assert service.state()["title"] == "Tuesday’s rules"


def test_the_form_speaks_of_dice_for_a_system_that_is_rolled(service, visit):
    gm = visit(service, "/gm#party", SMALL_PHONE)
    gm.tap("D&D", "Make your own")
    gm.page.get_by_label("Based on").select_option("d20")
    expect(gm(".sheet-body > .select .label")).to_have_text(
        ["Based on", "Who goes first", "Ties", "Roll"]
    )
    expect(gm(".select", "Ties")).to_contain_text("Go by bonus")


def test_the_form_makes_traits_counters_conditions_and_reminders(service, visit):
    service.do("set_party", party=party("Ana"))
    gm = visit(service, "/gm#party", SMALL_PHONE)
    gm.tap("D&D")
    expect(gm(".sheet button.field").first).to_contain_text("SWADE")
    gm.tap("Make your own")
    expect(gm.control("Alert")).to_be_hidden()
    gm.tap("Traits", "Dexterity modifier", "Alert", "Alert")
    gm.type("A new trait", "Sixth Sense")
    gm.tap("Extra cards: more", "Traits", "Counters")
    gm.type("A new counter", "Luck")
    gm.tap("Counts up from 0", "Counters", "Conditions")
    gm.type("A new condition", "Cursed")
    gm.tap("Conditions", "Reminders")
    gm.type("A new reminder", "Complication")
    gm.page.get_by_label("Trait", exact=True).select_option("sixth_sense")
    gm.check()
    gm.tap("Save and use", "Edit Ana", "Sixth Sense")

    deal(service, Ana="2H 3H 9C")
    state = service.gm_state()
    assert state["combatants"][0]["reminders"] == ["Complication"]
    assert {each["key"] for each in state["traits"] if not each["rare"]} == {"alert", "sixth_sense"}
    assert {each["label"]: each["counts"] for each in state["counters"]}["Luck"] == "up"
    assert state["conditions"][-1]["label"] == "Cursed"


def test_a_system_is_renamed_in_place_and_warns_before_it_restarts_a_round(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    gm = visit(service, "/gm#party")
    gm.tap("D&D", "Make your own", "Save and use")
    deal(service, Ana="KS", Bo="5H")
    service.do("next")
    service.do("next")
    gm.catch_up(service)

    gm.tap("Our rules", "Edit Our rules")
    gm.page.get_by_label("Title").fill("Tuesday")
    gm.tap("Save and use")
    expect(gm(".sheet")).to_have_count(0)
    state = service.gm_state()
    assert (state["title"], state["up"]) == ("Tuesday", ["Bo"])
    assert state["setup"]["library"]["system"] == ["Tuesday"]

    gm.tap("Tuesday", "Edit Tuesday")
    gm("select").nth(1).select_option("lowest")
    gm.tap("Save and use", "Play on")
    assert service.state()["up"] == ["Bo"]
    gm.tap("Save and use", "Start again")
    assert service.state()["next"] == ["Ana"]


def test_a_guessed_encoding_is_seen_and_changed_before_anything_is_saved(service, visit):
    gm = visit(service, "/gm#party", SMALL_PHONE)
    upload(
        gm, "Import a party file", "Friday.csv", "Name,Dex,Class\nZoë,16,Bard".encode("mac_roman")
    )
    expect(gm(".sheet .notice")).to_contain_text(["not Unicode", "scores", "Class"])
    gm(".notice select").first.select_option(label="Zoë (MacRoman)")
    expect(gm(".sheet .member", "Zoë")).to_contain_text("Dexterity modifier 3")
    gm.check()
    gm.tap("Save", "Duplicate")
    gm.type("Name of the party", "Monday")
    gm.type("A new player’s name", "Bo")
    expect(gm(".sheet .member", "Bo")).to_be_visible()
    assert listed(service, "party") == {"Friday": "Zoë", "Monday": "Zoë, Bo"}
    assert names(service.gm_state()) == []

    gm.tap("Close", "D&D")
    upload(
        gm, "Import a system file", "a.toml", 'title="Zoë"\nbased_on="swade"'.encode("mac_roman")
    )
    expect(gm(".sample")).to_be_visible()
    gm(".notice select").select_option("MacRoman")
    expect(gm.page.get_by_label("Title")).to_have_value("Zoë")
    assert service.state()["rules"] == "dnd"
    gm.tap("Save and use")
    expect(gm(".sheet")).to_have_count(0)
    assert service.state()["title"] == "Zoë"


def test_one_encounter_of_a_note_is_kept_under_its_name(service, visit):
    gm = visit(service, "/gm#party", SMALL_PHONE)
    block = "```encounter\nname: {}\ncreatures:\n - {}\n```\n"
    note = block.format("Gate", "Rat") + block.format("Hall", "3: Goblin, 7, 15")
    upload(gm, "Import a party file", "cave.md", note.encode())
    gm(".notice select").select_option(label="Hall")
    expect(gm(".sheet .member", "Goblin")).to_contain_text(re.compile("×3.*7.*AC 15"))
    gm.tap("Save", "Close")
    assert listed(service, "group") == {"Hall": "Goblin ×3"}

    upload(gm, "Import a party file", "pack.csv", b"Name\nWolf")
    gm.tap("Foes", "Bring in hidden")
    assert [(who["side"], who["hidden"]) for who in service.gm_state()["combatants"]] == [
        ("foe", True)
    ]


def test_what_is_deleted_or_saved_over_comes_back_with_one_tap(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    service.do("save_party", name="Tuesday")
    service.do("set_party", party=party("Cy"))
    gm = visit(service, "/gm#party", SMALL_PHONE)
    expect(gm.control("Recently deleted")).to_be_hidden()
    gm.type("Name of this party", "TUESDAY")
    expect(gm(".toast")).to_contain_text("Saved over Tuesday")
    gm.tap("Open Tuesday", "Delete")
    assert listed(service, "party") == {}
    gm.tap("Restore", "Recently deleted")
    gm.check()
    gm.tap("Restore Tuesday")
    assert listed(service, "party") == {"Tuesday": "Cy", "Tuesday (restored)": "Ana, Bo"}


def test_undo_in_the_encounter_editor_leaves_the_fight_alone(service, visit):
    service.do("set_party", party=party("Ana"))
    service.do("put_saved", kind="group", name="Cave", party=party("Orc", "Rat", "Bat"))
    deal(service, Ana="KS")
    service.do("next")
    live = service.state()
    gm = visit(service, "/gm#party", SMALL_PHONE)
    gm.tap("Open Cave")
    expect(gm.control("Undo")).to_be_disabled()
    gm.tap("Edit Rat")
    service.do("edit_saved", kind="group", name="Cave", change={"type": "remove", "name": "Orc"})
    gm.tap("How many: more", "Close", "Edit Bat", "Remove")
    gm.type("Name of the encounter", "Den")
    expect(gm(".sheet .member")).to_have_count(1)
    assert listed(service, "group") == {"Den": "Rat ×2"}
    gm.tap("Undo", "Undo", "Undo")
    expect(gm.control("Undo")).to_be_disabled()
    assert (listed(service, "group"), service.state()) == ({"Cave": "Rat, Bat"}, live)


def test_fast_typing_on_a_slow_link_loses_nothing(service, visit):
    service.do("put_saved", kind="group", name="Cave")
    gm = visit(service, "/gm#party")
    gm.slow_the_link(120)
    gm.page.get_by_label("A player’s name").press_sequentially("Ana\nBo\nCyril\n", delay=25)
    gm.tap("Open Cave")
    gm.page.get_by_label("Name of the encounter").focus()
    gm.page.keyboard.type("Den\n", delay=25)
    gm.page.get_by_label("A foe’s name").press_sequentially("Orc\nOrc\nWight\n", delay=25)
    expect(gm(".sheet .member")).to_have_count(3)
    assert names(service.gm_state()) == ["Ana", "Bo", "Cyril"]
    assert listed(service, "group") == {"Den": "Orc, Orc 2, Wight"}


def test_a_second_group_gets_a_campaign_and_the_first_waits(service, visit):
    service.do("set_party", party=party("Ana"))
    deal(service, Ana="KS")
    service.do("next")
    gm = visit(service, "/gm#party", SMALL_PHONE)
    expect(gm("#page")).not_to_contain_text(re.compile("campaign|zone", re.IGNORECASE))
    gm.tap("New party")
    gm.type("Name of the new campaign", "Friday")
    gm.type("A player’s name", "Bo")
    gm.tap("More", "Switch to My campaign")
    assert service.state()["up"] == ["Ana"]
    gm.tap("Campaigns")
    gm.type("Name of this campaign", "Monday")
    gm.check()
    gm.tap("Delete Friday", "Restore", "Open Friday")
    state = service.gm_state()
    assert (names(state), sorted(state["setup"]["campaigns"])) == (["Bo"], ["Friday", "Monday"])


def test_seating_a_party_in_mid_fight_asks_first(service, visit):
    service.do("put_saved", kind="party", name="Tuesday", party=party("Ana"))
    service.do("set_party", party=party("Cy"))
    deal(service, Cy="KS")
    service.do("next")
    gm = visit(service, "/gm#party")
    gm.tap("Seat Tuesday", "Play on")
    assert service.state()["up"] == ["Cy"]
    gm.tap("New party", "Clear the table")
    assert names(service.gm_state()) == []
