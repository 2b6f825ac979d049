"""A spare phone: Chromium, whose fake camera plays a film of a deal."""

from contextlib import closing, contextmanager
from itertools import cycle, islice

import cv2

from tests.browser.helpers import FLAGS, HOST, PHONE_ON_ITS_SIDE, chromium_path
from tests.service.helpers import PATIENCE_S
from vision.scenes import FRAME_RATE, Simulator

FILM_RATE = 30
"""Chromium plays an MJPEG file at this rate, over and over."""
HANDS = {1: "4C", 2: "KS", 3: "9H"}


def film_a_deal(path, rig=None, before_s=1, after_s=20):
    """From the frame after the last card comes to rest, the picture's first pixels are white."""

    def shots(frames, marked=False):
        for picture, now in frames:
            shot = cv2.rectangle(picture.copy(), (0, 0), (7, 7), (255 * marked,) * 3, cv2.FILLED)
            repeats = round(now * FILM_RATE) - round((now - 1 / FRAME_RATE) * FILM_RATE)
            yield from [
                cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
            ] * repeats

    def still(seconds, marked=False):
        return islice(cycle(shots(table.wait(0.5), marked)), seconds * FILM_RATE)

    table = Simulator(seed=1, rig=rig)
    with path.open("wb") as file:
        file.writelines(still(before_s))
        for zone, card in HANDS.items():
            file.writelines(shots(table.deal(card, zone)))
        file.writelines(shots(table.wait(0.5), marked=True))
        file.writelines(still(after_s, marked=True))
    return table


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
