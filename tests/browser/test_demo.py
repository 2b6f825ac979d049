"""The page around `cardmat demo`."""

from contextlib import suppress

from playwright.sync_api import expect

from tests.browser.helpers import LAPTOP, running_the_demo


def undo_until_the_dealer_waits(visitor, phone):
    """A card that is already on its way when Undo is tapped ends the chance to Redo."""
    for _ in range(4):
        phone.get_by_role("button", name="Undo").first.tap()
        with suppress(AssertionError):
            expect(visitor(".caption")).to_contain_text("The dealer waits", timeout=20_000)
            return
    raise AssertionError("The dealer never waited.")


def test_a_visitor_watches_chooses_a_system_and_takes_over(visit):
    with running_the_demo() as demo:
        visitor = visit(demo, "/", LAPTOP)
        expect(visitor(".caption")).not_to_be_empty()
        for picture in "camera", "panel":
            expect(visitor(f".{picture} img")).not_to_have_js_property("naturalWidth", 0)

        visitor.page.get_by_label("System").select_option("swade")
        visitor.tap("Take over as GM")
        expect(visitor(".masthead")).to_contain_text("SWADE")
        for still_there in ".caption", ".camera", ".phone":
            expect(visitor(still_there)).to_be_in_viewport(ratio=0.99)
        phone = visitor.page.frame_locator(".phone")
        expect(visitor(".now")).to_be_visible()
        undo_until_the_dealer_waits(visitor, phone)
        expect(visitor(".deal")).to_be_visible()

        phone.get_by_role("button", name="Bring in a foe").tap()
        phone.get_by_label("Name").fill("Owlbear")
        phone.get_by_role("button", name="Bring in", exact=True).tap()
        expect(visitor(".screen")).to_contain_text("Owlbear")

        visitor.tap("Let it play")
        expect(visitor(".panel")).to_be_visible()
        visitor.expect_failed_requests(
            "404.*camera.jpg"
        )  # The page may be up before the first frame.
        visitor.close()
