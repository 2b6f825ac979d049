"""Real Chromium against the real service, with an eye on every screen."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import cv2
from playwright.sync_api import expect, sync_playwright

from firmware_host.settings import Settings
from tests.service.helpers import CARDMAT, PATIENCE_S, Client, serving

PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 320, "height": 568}
PHONE_ON_ITS_SIDE = {"width": 740, "height": 360}
LAPTOP = {"width": 1440, "height": 810}
TV = {"width": 1920, "height": 1080}
TABS = ("fight", "party", "table", "log")

# Browsers treat 127.0.0.1 as secure, and a table's plain http is not. By name, the tests lack
# the same features that a player's phone does.
HOST = "cardmat.local"
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--disable-gpu"]

SIDEWAYS_SCROLLERS = """() => [...document.querySelectorAll("html, body :not(svg *)")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .filter((box) => box === document.documentElement
        || ["auto", "scroll"].includes(getComputedStyle(box).overflowX))
    .map((box) => `${box.tagName}.${box.className}`)"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input, select, summary")]
    .filter((each) => each.getClientRects().length > 0)
    .filter((each) => !each.closest("details:not([open]) > :not(summary)"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""
# Words that are split, or spill out of their control or of a box that clips them; controls that
# overlap. A line that ends in an ellipsis holds only users' own text, and may be cut.
FLAWS = """() => {
    const top = document.querySelector(".sheet") ?? document.body;
    const flaws = [];
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("svg, option, noscript, script")) continue;
        let box = text.parentElement;
        const clips = () => getComputedStyle(box).overflowX === "hidden";
        while (box !== top && !box.matches("button, a, .row, .field") && !clips()) {
            box = box.parentElement;
        }
        if (getComputedStyle(box).textOverflow === "ellipsis") continue;
        const room = box.getBoundingClientRect();
        for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [rect, rest] = range.getClientRects();
            if (!rect) continue;
            if (rest && rest.top > rect.top + 1) flaws.push(`split: ${word}`);
            const scrolls = box === top || getComputedStyle(box).overflowY === "auto";
            const isBelow = !scrolls && rect.top + rect.height / 2 > room.bottom;
            if (rect.left < room.left - 1 || rect.right > room.right + 1 || isBelow) {
                flaws.push(`cut off: ${word}`);
            }
        }
    }
    for (const control of top.querySelectorAll("button, a, input, select")) {
        const next = control.nextElementSibling;
        if (!next || control.closest(".viewfinder")) continue;
        const [a, b] = [control, next].map((each) => each.getBoundingClientRect());
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) flaws.push(`overlap: ${control.textContent}`);
    }
    return flaws;
}"""
# The taps are timed in the page, all from the start, so a loaded machine cannot spread them out.
TAP_QUICKLY = """([clientX, clientY, times, apartMs]) => {
    const how = { clientX, clientY, detail: 1, bubbles: true, cancelable: true };
    const tap = () => {
        const under = document.elementFromPoint(clientX, clientY);
        under.dispatchEvent(new PointerEvent("pointerdown", how));
        if (!under.closest(":disabled")) under.dispatchEvent(new MouseEvent("click", how));
    };
    const tapAt = (ms) => new Promise((done) => setTimeout(() => done(tap()), ms));
    return Promise.all(Array.from({ length: times }, (_, at) => tapAt(at * apartMs)));
}"""
SLOW_ANSWERS = """(ms) => {
    const quick = fetch;
    const late = (answer) => new Promise((done) => setTimeout(done, ms, answer));
    window.fetch = (...request) => quick(...request).then(late);
}"""

expect.set_options(timeout=PATIENCE_S * 1000)


def chromium_path(*, whole=False):
    """The headless shell opens a page for half the CPU, but has no pages of Chromium's own."""
    shell = () if whole else ("chromium-headless-shell",)
    names = (
        os.environ.get("CHROMIUM", ""),
        *shell,
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


class Screen:
    """One person's browser. `errors` gathers whatever its console complains of."""

    def __init__(
        self, browser, service, path, size=PHONE, *, motion=False, scale=1, gm=True, language="en"
    ):
        self.origin = service.url.rstrip("/").replace("127.0.0.1", HOST)
        self.context = browser.new_context(
            viewport=size,
            device_scale_factor=scale,
            has_touch=True,
            locale=language,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE_S * 1000)
        if gm and service.cookie and path.startswith("/gm"):
            name, _, value = service.cookie.partition("=")
            self.context.add_cookies([{"name": name, "value": value, "url": self.origin}])
        self.errors = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self.page.goto(self.origin + path)

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def __call__(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def control(self, label, *, of=None):
        """The control with that label, in the row `of` a combatant, or else in the open sheet."""
        if of:
            within = self(".row").filter(has=self.page.get_by_label(of, exact=True))
        else:
            within = self(".sheet, .thumb-bar, .toast, .tabs:not([inert]), .login, .screen, .demo")
        button, link, switch = (
            within.get_by_role(role, name=name, exact=True)
            for role, name in (
                ("button", label),
                ("link", re.compile(f"^{label}$", re.IGNORECASE) if label in TABS else label),
                ("switch", re.compile(f"^{re.escape(label)}")),
            )
        )
        fold = within.locator("summary").filter(has_text=re.compile(f"^{re.escape(label)}$"))
        return button.or_(link).or_(switch).or_(fold).first

    def tap(self, *labels, of=None):
        """Taps each in turn, and waits for the table's answer to whatever that sends."""
        for label in labels:
            self.control(label, of=of).tap()
            self.settle()
            assert self.page.evaluate(SIDEWAYS_SCROLLERS) == []

    def tap_quickly(self, label, *, of=None, times=2, apart_ms=60):
        """Taps where that control is now, again and again, whatever comes to lie there."""
        control = self.control(label, of=of)
        control.tap(trial=True)
        box = control.bounding_box()
        where = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        self.page.evaluate(TAP_QUICKLY, [*where, times, apart_ms])
        self.settle()

    def settle(self):
        """Waits for the table's answers, and skips the moment in which a tap counts as a double."""
        expect(self("#page[aria-busy]")).to_have_count(0)
        self(".tap-shield").evaluate_all("(shields) => shields.forEach((each) => each.remove())")

    def slow_the_link(self, ms):
        """Holds back each answer to a command. The event stream is as quick as ever."""
        self.page.evaluate(SLOW_ANSWERS, ms)

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(text)
        field.press("Enter")
        expect(self("#page[aria-busy]")).to_have_count(0)

    def select(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        self.settle()

    def catch_up(self, service):
        """Waits until the GM's page shows the fight as it now is."""
        revision = str(service.gm_state()["revision"])
        expect(self(".desk")).to_have_attribute("data-revision", revision)

    def stop_the_clock(self):
        """From here on the page's timers run only with `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1)

    def expect_failed_requests(self, pattern):
        """Chromium logs every refused or failed request, also one that a test provoked."""
        wanted = re.compile(f"Failed to load resource.*({pattern})")
        self.errors = [error for error in self.errors if not wanted.search(error)]

    def check(self):
        assert self.errors == []
        assert self.page.evaluate(SIDEWAYS_SCROLLERS) == []
        if "/gm" in self.page.url:
            assert self.page.evaluate(SMALL_TARGETS) == []

    def flaws(self):
        self.page.evaluate("document.fonts.ready")
        return self.page.evaluate(FLAWS)

    def close(self):
        """Checks the page a last time. Do so before its service stops, or it will complain."""
        if not self.page.is_closed():
            try:
                self.check()
            finally:
                self.context.close()


@contextmanager
def serving_a_picture(folder, picture, **options):
    """The service with an image file for its camera. `service.show(picture)` changes it."""
    path = folder / "camera.png"

    def show(new):
        cv2.imwrite(str(folder / "next.png"), new)
        (folder / "next.png").replace(path)

    show(picture)
    settings = Settings().overridden(camera={"source": str(path)})
    with serving(settings=settings, **options) as service:
        service.show = show
        yield service


@contextmanager
def running_the_demo(*options):
    command = [*CARDMAT, "demo", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Client(re.search(r"http://[\d.:]+", process.stdout.readline())[0])
        finally:
            process.kill()


def party(*names, rules="dnd", **sheets):
    """Plain players by name; then others with their sheets, as in `Orc={"side": "foe"}`."""
    everyone = [{"name": name} for name in names]
    everyone += [{"name": name, **sheet} for name, sheet in sheets.items()]
    return {"rules": rules, "combatant": everyone}


def combatant(service, name):
    return next(who for who in service.gm_state()["combatants"] if who["name"] == name)


def deal(service, **hands):
    for name, cards in hands.items():
        for card in cards.split():
            service.do("add_card", name=name, card=card)
