"""Hit points, groups, summons and concentration, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, combatant, deal, party
from tests.service.helpers import serving

FOE = {"side": "foe"}
MONDAY = party(
    Mira={"counters": {"hp": 27}},
    Bo={"counters": {"hp": 14}},
    Rats={"count": 3, "counters": {"hp": 4}, "note": "AC 10. They flee from fire.", **FOE},
    Ogre={"counters": {"hp": 59}, **FOE},
)


def value(service, name, counter="hp"):
    return combatant(service, name)["counters"][counter]["value"]


def rats(service):
    return [each["counters"]["hp"]["value"] for each in combatant(service, "Rats")["members"]]


def blessed(service):
    return [who["name"] for who in service.state()["combatants"] if who["effects"]]


def begin_mondays_fight(service):
    service.do("set_party", party=MONDAY)
    deal(service, Mira="KS", Bo="9H", Rats="JC", Ogre="4D")
    service.do("next")


def test_a_fight_is_parked_for_another_campaign_and_resumed_after_a_restart(visit, tmp_path):
    with serving(data=tmp_path) as service:
        begin_mondays_fight(service)
        monday = service.gm_state()["setup"]["campaign"]
        gm = visit(service, "/gm", SMALL_PHONE)

        gm.tap("More", "Bring in a foe", "Ally, summons or mount")
        gm.select("Acts with", "Mira")
        gm.type("Name", "Wolf")
        gm.tap("Bo", "Effect")
        gm.page.get_by_label("Effect", exact=True).fill("Bless")
        gm.tap("Several targets", "Wolf", "Concentration, secret, counting")
        gm.select("Who concentrates on it", "Mira")
        gm.tap("Bless for 10")
        assert blessed(service) == ["Bo", "Wolf"]

        gm.tap("Hit points of Ogre", "1", "2", "Damage")
        gm.tap("Hit points of Rats", "Rats #2", "5", "Damage")
        assert (value(service, "Ogre"), rats(service)) == (47, [4, 0, 4])
        expect(gm(".note")).to_have_count(0)
        gm.tap("Next", "Next")
        expect(gm(".row[data-state=now]")).to_contain_text("Rats ×2")
        expect(gm(".note")).to_have_text("AC 10. They flee from fire.")
        gm.tap("Hit points of Mira", "7", "Damage")
        expect(gm(".needs")).to_contain_text("Bless")
        gm.tap("Mira: End concentration")
        assert blessed(service) == []

        gm.tap("party", "New party")
        gm.type("Name of the new campaign", "Friday")
        wild_card = {"counters": {"wounds": 3, "bennies": 3}}
        service.do("set_party", party=party(rules="swade", Cy=wild_card, Orc=wild_card | FOE))
        gm.tap("fight", "Type the cards", "9 of clubs", "5 of hearts", "Cy", "Spend a Benny")
        gm.tap("Type the cards", "Queen of clubs", "Start", "Wounds of Orc", "Damage")
        gm.tap("Next", "End round")
        assert (value(service, "Cy", "bennies"), value(service, "Orc", "wounds")) == (2, 1)
        gm.close()

    with serving(data=tmp_path) as service:
        gm = visit(service, "/gm", SMALL_PHONE)
        gm.tap("More", f"Switch to {monday}")
        expect(gm(".row[data-state=now]")).to_contain_text("Rats ×2")
        gm.tap("Undo")
        assert blessed(service) == ["Bo", "Wolf"]
        gm.tap("Undo")
        assert (value(service, "Mira"), rats(service)) == (27, [4, 0, 4])
        gm.close()


def test_one_blast_hits_several_and_a_player_is_only_offered_as_down(service, visit):
    begin_mondays_fight(service)
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Hit points of Bo", "Several targets", "Ogre", "Rats #1", "Rats #3", "1", "4")
    gm.check()
    gm.tap("Damage")
    assert (value(service, "Bo"), value(service, "Ogre"), rats(service)) == (0, 45, [0, 4, 0])
    assert combatant(service, "Bo")["condition"] == "up"
    gm.tap("Mark Bo down")
    assert combatant(service, "Bo")["condition"] == "down"
    gm.tap("Undo", "Undo")
    assert (value(service, "Bo"), value(service, "Ogre"), rats(service)) == (14, 59, [4, 4, 4])

    gm.tap("Hit points of Mira", "9", "9", "Erase", "Damage", "Hit points of Mira")
    gm.page.keyboard.type("5")
    gm.tap("Heal")
    assert value(service, "Mira") == 23
    gm.tap("More", "End the fight", "Rest the party")
    assert value(service, "Mira") == 27


def test_counters_and_a_note_are_out_of_sight_until_someone_has_them(service, visit):
    service.do("set_party", party=party("Ana", Orc=FOE))
    deal(service, Ana="KS", Orc="9H")
    gm = visit(service, "/gm", SMALL_PHONE)
    expect(gm(".row button")).to_have_count(4)
    gm.tap("Ana", "Edit")
    hit_points = gm.page.get_by_label("Hit points", exact=True)
    expect(hit_points).to_be_hidden()
    gm.tap("Counters and note")
    hit_points.fill("27")
    gm.page.get_by_label("Note", exact=True).fill("AC 15")
    gm.page.keyboard.press("Escape")
    expect(gm(".counter")).to_have_text("27/27")
    expect(gm(".note")).to_have_text("AC 15")


def test_members_of_a_group_have_their_own_effects_and_fall_alone(service, visit):
    service.do("set_party", party=party("Ana", Rats={"count": 3, **FOE}))
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Rats", "Effect", "Several targets", "Rats #3", "Prone until removed")
    expect(gm(".effect")).to_have_text("Prone #3")
    gm.tap("Rats", "Rats #1: out", "Close")
    assert [each["standing"] for each in combatant(service, "Rats")["members"]] == [0, 1, 1]


def test_the_join_code_is_on_the_displays_while_the_gm_shows_it(service, visit):
    begin_mondays_fight(service)
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("More", "Join code")
    expect(gm(".join-code")).to_be_in_viewport(ratio=0.99)
    assert service.state()["joining"]
    gm.tap("Close")
    assert not service.state()["joining"]
