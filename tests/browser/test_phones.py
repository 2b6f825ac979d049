"""Players who have picked their names, and a screen that is the table's display."""

from contextlib import ExitStack

from playwright.sync_api import expect

from firmware_host.web._server import PLAYER_STREAMS
from tests.browser.helpers import TV, deal, party
from tests.service.helpers import until

LISTEN = """() => {
    const heard = { buzzes: [], notes: 0, speech: [] };
    navigator.vibrate = (pattern) => heard.buzzes.push(pattern.length);
    speechSynthesis.speak = ({ text }) => heard.speech.push(text);
    window.OscillatorNode = class extends OscillatorNode {
        start(at) { heard.notes += 1; super.start(at); }
    };
    return heard;
}"""
SLEEP = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Its first lock is granted only during a tap, and a tap on plain text is no click.
IPHONE = """
    locks = 0;
    navigator.audioSession = { type: "auto" };
    Object.defineProperty(navigator, "userActivation", { value: undefined });
    navigator.wakeLock = { async request() {
        if (window.event?.type !== "touchend") throw new DOMException("", "NotAllowedError");
        locks += 1;
        return { released: false };
    } };
"""


def phone_of(name, service, visit):
    phone = visit(service, "/", {"width": 320, "height": 568})
    phone.tap("I am…", name)
    return phone


def test_a_chaos_round_with_a_gm_and_three_phones(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy", rules="chaos-2", Orc={"side": "foe"}))
    ana, bo, cy = (phone_of(name, service, visit) for name in ("Ana", "Bo", "Cy"))
    gm = visit(service, "/gm")
    gm.tap("table", "Players may act")
    expect(gm(".group", "Players’ phones").get_by_role("button")).to_have_text(["Free"] * 3)
    gm.tap("fight")

    deal(service, Ana="7H", Bo="AS", Cy="7C", Orc="4D")
    expect(bo(".cue")).to_have_text("Your turn")
    bo.tap("Ace is 13")
    expect(ana(".cue")).to_have_text("You’re next")
    gm.catch_up(service)
    gm.tap("Start")
    expect(cy(".now bdi")).to_have_text("Orc")
    service.do("next")

    ana.type("What will you do?", "Kick the <b>brazier</b>")
    expect(ana(".lock-in")).to_contain_text("Kick the <b>brazier</b>")
    for other in gm, bo, cy:
        expect(other(".locks li")).to_have_text(["Analocked in", "Cychoosing…"])
        assert "brazier" not in other.page.content()
    expect(bo(".lock-in form")).to_have_count(0)
    cy.tap("Defend")
    for screen in gm, ana, bo, cy:
        expect(screen(".locks b")).to_have_text(["Kick the <b>brazier</b>", "Defend"])
        expect(screen(".lock-in form")).to_have_count(0)

    ana.tap("End my turn")
    cy.tap("End my turn")
    bo.tap("Hold")
    expect(ana(".now h2")).to_contain_text("holding")
    bo.tap("Step in", "End my turn")
    expect(ana(".now")).to_contain_text("Round over")
    gm.catch_up(service)
    gm.tap("Undo")
    expect(bo(".cue")).to_have_text("Your turn")


def test_the_gm_calls_time_on_a_slow_player(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="chaos-2"))
    deal(service, Ana="7H", Bo="7S")
    gm = visit(service, "/gm")
    expect(gm(".banner")).to_be_visible()
    expect(gm(".lock-in")).to_have_count(0)
    service.do("lock_in", name="Ana", action="Flee")
    gm.page.get_by_role("button", name="Call time").tap()
    expect(gm(".locks li")).to_have_text(["AnaFlee", "Bonothing in time"])


def test_a_phone_that_may_not_act_is_alerted_once_a_turn_through_a_rename(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy"))
    deal(service, Ana="KS", Bo="9S", Cy="2S")
    cy = phone_of("Cy", service, visit)
    heard = cy.page.evaluate_handle(LISTEN)
    service.do("edit", name="Cy", changes={"name": "Mira"})
    expect(cy(".cue")).to_have_text("Mira")
    for _ in range(3):
        service.do("next")
    service.do("add_effect", name="Mira", label="Bless", rounds=2)
    expect(cy(".now .badge")).to_be_visible()
    assert heard.json_value() == {"buzzes": [1, 5], "notes": 5, "speech": []}
    expect(cy(".my-turn button")).to_have_count(0)
    cy.page.reload()
    expect(cy(".cue")).to_have_text("Your turn")


def test_a_seat_outlasts_sleep_and_a_rename_but_not_being_freed(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="chaos-2"))
    service.do("set_player_phones", allowed=True)
    ana = phone_of("Ana", service, visit)
    expect(ana.control("Take my seat")).to_have_count(0)
    ana.page.evaluate(SLEEP, True)
    service.do("edit", name="Ana", changes={"name": "Mira"})
    service.do("add", combatants=[{"name": "Ana"}])
    deal(service, Mira="RJ 2S", Bo="9S", Ana="KS")
    ana.page.evaluate(SLEEP, False)

    ana.tap_quickly("End my turn")
    expect(ana(".now h2")).to_contain_text("Second turn")
    assert service.state()["now"] == ["Mira"]

    service.do("free_seat", name="Mira")
    expect(ana(".my-turn button")).to_have_text(["Take my seat"])
    assert service.state()["phones"]["seats"] == []
    rival = phone_of("Mira", service, visit)
    expect(rival.control("End my turn")).to_be_visible()
    ana.tap("Take my seat")
    expect(ana(".problem")).to_contain_text("Another phone is playing Mira")
    ana.expect_failed_requests("409")
    rival.tap("Me", "Bo")
    expect(rival(".my-turn button")).to_have_text(["Hold"])
    ana.tap("Take my seat", "End my turn")
    expect(rival(".cue")).to_have_text("Your turn")


def test_a_display_stays_awake_over_plain_http_and_says_who_is_up(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="9S")
    tv = visit(service, "/", TV)
    assert tv.page.evaluate("navigator.wakeLock") is None
    expect(tv("video")).to_have_js_property("readyState", 4)
    expect(tv("video")).to_have_js_property("paused", False)
    assert tv("video").bounding_box() == {"x": 0, "y": 0} | TV

    heard = tv.page.evaluate_handle(LISTEN)
    tv.tap("I am…", "Stay awake", "Say who is up", "Done")
    expect(tv("video")).to_have_js_property("paused", True)
    service.do("next")
    service.do("next")
    expect(tv(".now bdi")).to_have_text("Bo")
    assert heard.json_value()["speech"] == ["Ana. Next, Bo.", "Bo."]


def test_a_display_with_a_wake_lock_takes_it_again_on_waking(service, visit):
    tv = visit(service, "/", TV)
    tv.page.add_init_script("asked = 0; navigator.wakeLock = { request: async () => void asked++ }")
    tv.page.reload()
    expect(tv(".welcome")).to_be_visible()
    for hidden in True, False:
        tv.page.evaluate(SLEEP, hidden)
    assert tv.page.evaluate("asked") == 2
    expect(tv("video")).to_have_count(0)


def test_a_page_that_is_crowded_out_keeps_up_and_crowds_out_nobody(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    screen = visit(service, "/")
    expect(screen(".deal")).to_be_visible()
    with ExitStack() as pages, screen.page.expect_request("**retry=1*"):
        oldest, *_ = (pages.enter_context(service.events()) for _ in range(PLAYER_STREAMS))
        deal(service, Ana="KS", Bo="9S")
        expect(screen(".now bdi")).to_have_text("Ana")
        service.do("next")
        assert [next(oldest)["now"] for _ in range(4)][-1] == ["Ana"]


def seated(name, service, visit):
    service.do("set_player_phones", allowed=True)
    phone = phone_of(name, service, visit)
    until(lambda: name in [seat["name"] for seat in service.state()["phones"]["seats"]])
    return phone


def test_a_phone_never_becomes_someone_else_who_has_the_name(service, visit):
    service.do("set_party", party=party("Mira", "Bo"))
    phone = phone_of("Mira", service, visit)
    phone.page.evaluate(SLEEP, True)
    service.do("edit", name="Mira", changes={"name": "Wren"})
    service.do("edit", name="Bo", changes={"name": "Mira"})
    phone.page.evaluate(SLEEP, False)
    expect(phone(".cue")).to_have_text("Wren")

    service.do("remove", name="Wren")
    service.do("edit", name="Mira", changes={"name": "Wren"})
    expect(phone(".my-turn")).to_contain_text("Are you Wren?")
    expect(phone(".cue")).to_have_count(0)
    phone.tap("Yes")
    expect(phone(".cue")).to_have_text("Wren")


def test_undo_takes_a_locked_action_off_the_phone(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="chaos-2"))
    deal(service, Ana="7H", Bo="7S")
    ana = seated("Ana", service, visit)
    ana.tap("Attack", "Spell")
    chosen = ana(".usual [aria-pressed=true]")
    expect(chosen).to_have_text(["Spell"])
    service.do("undo")
    expect(chosen).to_have_text(["Attack"])
    service.do("undo")
    expect(ana(".lock-in")).not_to_contain_text("secret")
    expect(chosen).to_have_count(0)


def test_did_not_answer_goes_once_the_table_does(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="7S")
    ana = seated("Ana", service, visit)
    ana.page.route("**/api/player/commands", lambda route: route.abort())
    ana.tap("End my turn")
    expect(ana(".problem")).to_contain_text("did not answer")
    expect(ana(".problem")).to_have_count(0)
    ana.expect_failed_requests("ERR_FAILED")


def test_a_player_enters_their_roll_and_changes_their_counters(service, visit):
    ana, orc = {"counters": {"hp": 27}}, {"side": "foe", "counters": {"hp": 15}}
    service.do("set_party", party=party(rules="d20", Ana=ana, Orc=orc))
    phone = seated("Ana", service, visit)
    phone.tap("17")
    assert service.state()["combatants"][0]["roll"] == 17
    expect(phone(".roll")).to_have_count(0)

    phone(".chip").tap()
    phone.settle()
    phone(".counters input").fill("12")
    phone.tap("Hit points: less")
    expect(phone(".chip b")).to_have_text(["15/27"])
    service.do("set_player_phones", allowed=False)
    expect(phone("button.chip")).to_have_count(0)


def test_an_iphone_is_asked_for_the_tap_that_its_wake_lock_and_chime_need(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    phone = phone_of("Ana", service, visit)
    phone.page.add_init_script(IPHONE)
    phone.page.reload()
    expect(phone(".wake")).to_be_visible()
    phone(".deal h2").dispatch_event("touchend")
    expect(phone(".wake")).to_have_count(0)
    assert phone.page.evaluate("[locks, navigator.audioSession.type]") == [1, "playback"]
