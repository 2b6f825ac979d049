"""The PIN, sleeping phones, lost answers and restarts."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.helpers import deal, party
from tests.service.helpers import PIN, serving

BROKEN_LINK = "ERR_"
AS_IOS_15 = """
for (const name of ["at", "with", "findLast", "findLastIndex", "toSorted", "toReversed"]) {
    delete Array.prototype[name];
}
delete String.prototype.at;
delete Object.hasOwn;
delete AbortSignal.timeout;
delete window.structuredClone;
"""


def start_a_fight(service):
    service.do("set_party", party=party("Ana", "Bo", "Cy"))
    deal(service, Ana="KS", Bo="9H", Cy="4C")
    service.do("next")


def test_the_pin_opens_the_gms_page(service, visit):
    gm = visit(service, "/gm", gm=False)
    pin = gm.page.get_by_label("Enter the table’s PIN")
    expect(pin).to_be_visible()
    gm.check()
    pin.fill("000000")
    gm.tap("Log in")
    expect(gm(".refused")).to_contain_text("PIN")
    gm.expect_failed_requests("401")
    pin.fill(PIN)
    gm.tap("Log in", "More", "Log out")
    expect(pin).to_be_visible()
    gm.page.reload()
    expect(pin).to_be_visible()


def test_pages_say_when_they_are_not_live_and_recover_after_a_restart(visit, tmp_path):
    with serving(data=tmp_path) as service:
        start_a_fight(service)
        gm, players = visit(service, "/gm"), visit(service, "/")
        gm.catch_up(service)
        expect(players(".now bdi")).to_have_text("Ana")
    for screen in gm, players:
        expect(screen(".not-live")).to_be_visible()

    with serving(data=tmp_path, port=urlsplit(service.url).port):
        gm.tap("Carry on", "Next")
        expect(players(".now bdi")).to_have_text("Bo")
        for screen in gm, players:
            expect(screen(".not-live")).to_have_count(0)
            screen.expect_failed_requests(BROKEN_LINK)
            screen.close()


def test_a_stream_that_falls_silent_is_replaced(service, visit):
    players = visit(service, "/")
    players.page.clock.install()
    players.page.reload()
    expect(players(".welcome")).to_be_visible()
    with players.page.expect_request("**/api/events*"):
        players.page.clock.fast_forward(13_000)


def test_a_waking_phone_reconnects_at_once(service, visit):
    players = visit(service, "/")
    expect(players(".welcome")).to_be_visible()
    with players.page.expect_request("**/api/events*"):
        players.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_next_whose_answer_is_lost_advances_one_turn(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")

    def lose_the_answer(route):
        service.post("/api/gm/commands", route.request.post_data_json)
        route.abort()

    gm.page.route("**/api/gm/commands", lose_the_answer, times=1)
    gm.tap("Next")
    assert service.state()["now"] == ["Bo"]
    expect(gm(".toast")).to_have_count(0)
    gm.expect_failed_requests(BROKEN_LINK)


def test_a_next_from_a_stale_page_is_refused(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")

    def overtake(route):
        service.do("next")
        route.continue_()

    gm.page.route("**/api/gm/commands", overtake, times=1)
    gm.tap("Next")
    expect(gm(".toast.refusal")).to_be_visible()
    assert service.state()["now"] == ["Bo"]
    gm.expect_failed_requests("409")


def test_the_gms_page_needs_nothing_that_ios_15_lacks(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.page.add_init_script(AS_IOS_15)
    gm.page.reload()
    gm.tap("Next", "Bo", "Effect", "Poisoned for 1", "party", "Edit Ana", "Close", "table", "log")
    expect(gm(".log li").first).to_contain_text("Poisoned")
