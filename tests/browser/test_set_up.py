"""Setting a table up from the phone, with no file to edit."""

from playwright.sync_api import expect

from tests.browser.helpers import party


def sheets(service):
    return {who["name"]: who["sheet"] for who in service.gm_state()["combatants"]}


def test_a_party_is_made_from_nothing(service, visit):
    gm = visit(service, "/gm")
    gm.tap("Set up the party", "D&D", "Savage Worlds (SWADE)", "A penalty hand keeps a Joker")
    gm.type("A player’s name", "Ana")
    gm.tap("Edit Ana")
    gm.page.get_by_label("Name", exact=True).fill("Anastasia")
    gm.tap("Ally", "Quick", "More traits", "Bonus cards: more", "Bonus cards: more")
    gm.tap("Zone", "Zone 7", "Colour and portrait", "pink")

    state = service.gm_state()
    assert (state["rules"], state["house"][0]["on"]) == ("swade", True)
    wanted = {"side": "ally", "quick": True, "bonus_cards": 2, "zone": 7}
    wanted["colour"] = state["colours"]["pink"]
    assert sheets(service)["Anastasia"].items() >= wanted.items()
    gm.tap("Remove from the table")
    assert sheets(service) == {}


def test_a_refusal_is_shown_and_changes_nothing(service, visit):
    service.do("set_party", party=party(rules="swade", Ana={"quick": True}))
    gm = visit(service, "/gm#party")
    gm.type("A player’s name", "ana")
    expect(gm(".toast.refusal")).to_contain_text("is used twice")
    expect(gm.page.get_by_label("A player’s name")).to_have_value("ana")
    gm.tap("Edit Ana", "Hesitant")
    expect(gm(".toast.refusal")).to_contain_text("esitant")
    expect(gm.control("Hesitant")).not_to_be_checked()
    gm.expect_failed_requests("409")


def test_parties_and_foe_groups_are_kept(service, visit):
    foe = {"side": "foe"}
    service.do("set_party", party=party("Ana", Orc=foe, Wolf=foe))
    gm = visit(service, "/gm#party")
    gm.type("Name of this party", "Tuesday")
    gm.tap("Save these foes", "Wolf")
    gm.type("Name of the encounter", "Patrol")

    gm.tap("Seat Tuesday")
    assert list(sheets(service)) == ["Ana"]
    gm.tap("fight", "More", "Bring in a foe", "Hidden")
    gm.tap_quickly("Patrol")
    assert sheets(service) == {
        "Ana": {"name": "Ana", "zone": 1},
        "Orc": {"name": "Orc", "side": "foe", "hidden": True},
    }
    gm.tap("party", "Open Patrol", "Delete")
    assert service.gm_state()["setup"]["groups"] == []


def test_a_party_file_goes_out_and_comes_back(service, visit, tmp_path):
    service.do("set_party", party=party(Zoë={"dex": 3}))
    gm = visit(service, "/gm#party")
    with gm.page.expect_download() as download:
        gm.tap("Export CSV")
    download.value.save_as(tmp_path / "good.csv")
    (tmp_path / "bad.csv").write_text("name,dex\nAna,lots\n")
    service.do("set_party", party=party("Bo"))

    importer = gm.page.get_by_label("Import a party file")
    importer.set_input_files(tmp_path / "bad.csv")
    expect(gm(".toast.refusal")).to_contain_text("lots")
    gm.expect_failed_requests("400")
    importer.set_input_files(tmp_path / "good.csv")
    gm.tap("Seat them")
    expect(gm(".member")).to_contain_text("Zoë")
    assert sheets(service)["Zoë"]["dex"] == 3


def test_a_sheet_edits_the_person_that_it_shows(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    gm = visit(service, "/gm#party")
    name = gm.page.get_by_label("Name", exact=True)
    gm.tap("Edit Ana")
    name.fill("Bo")
    gm.tap("Alert")
    expect(name).to_have_value("Ana")
    gm.expect_failed_requests("409")
    gm.type("Name", "Cy")
    gm.tap("Undo")
    expect(name).to_have_value("Ana")
    gm.tap("Dexterity modifier: more")
    ana = {"name": "Ana", "zone": 1, "dex": 1, "alert": True}
    assert sheets(service) == {"Ana": ana, "Bo": {"name": "Bo", "zone": 2}}


def test_back_closes_a_sheet_and_stays_on_the_page(service, visit):
    gm = visit(service, "/gm")
    gm.tap("More")
    gm.page.go_back()
    expect(gm(".sheet")).to_have_count(0)
    expect(gm(".empty")).to_be_visible()


def test_typing_survives_a_change_at_the_table(service, visit):
    gm = visit(service, "/gm#party")
    field = gm.page.get_by_label("A player’s name")
    field.fill("Bran")
    service.do("add", combatants=[{"name": "Ana"}])
    expect(gm(".member")).to_contain_text("Ana")
    expect(field).to_have_value("Bran")
    expect(field).to_be_focused()
