"""A spare phone: Chromium, whose fake camera plays a film of a deal."""

from contextlib import closing, contextmanager
from itertools import cycle, islice

import cv2

from tests.browser.helpers import FLAGS, HOST, PHONE_ON_ITS_SIDE, chromium_path
from tests.service.helpers import PATIENCE_S
from vision.scenes import FRAME_RATE, Simulator

FILM_RATE = 30
"""Chromium plays an MJPEG file at this rate, over and over."""
STILL_S = 20
HANDS = {1: "4C", 2: "KS", 3: "9H"}


def film_a_deal(path):
    def shots(frames):
        for picture, now in frames:
            repeats = round(now * FILM_RATE) - round((now - 1 / FRAME_RATE) * FILM_RATE)
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
            yield from [jpeg.tobytes()] * repeats

    table = Simulator(seed=1)
    with path.open("wb") as file:
        file.writelines(shots(table.wait(1)))
        for zone, card in HANDS.items():
            file.writelines(shots(table.deal(card, zone)))
        file.writelines(shots(table.wait(0.5)))
        file.writelines(islice(cycle(shots(table.wait(0.5))), STILL_S * FILM_RATE))


@contextmanager
def spare_phone(browser_type, film):
    """Gives a page. It meets the certificate's warning, as a phone does."""
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    flags = [*FLAGS, *camera, "--use-fake-ui-for-media-stream"]
    path = chromium_path(whole=True)
    with closing(browser_type.launch(executable_path=path, args=flags)) as browser:
        page = browser.new_page(viewport=PHONE_ON_ITS_SIDE)
        page.set_default_timeout(PATIENCE_S * 1000)
        yield page


def open_code(page, url):
    """By name, since a browser takes 127.0.0.1 for secure even over plain HTTP."""
    page.goto(url.replace("127.0.0.1", HOST))


def go_past_the_warning(page):
    page.get_by_role("link", name="Continue").click()
    page.locator("#details-button").click()
    page.locator("#proceed-link").click()
