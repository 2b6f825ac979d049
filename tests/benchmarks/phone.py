"""What a phone as the camera costs over a still table, and how soon its order is up.

    python -m tests.benchmarks.phone [1080p | 4K]

Chromium's fake camera plays a noisy deal at a whole table to `cardmat run`, over HTTPS.
"""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from firmware_host.service._certificate import tls_context
from tests.benchmarks.cameras import COLUMNS, MOST_OF_A_CORE, ROWS, TABLES, ZONES
from tests.benchmarks.footprint import peak_mb, processor_s
from tests.browser.phone import HANDS, film_a_deal, go_past_the_warning, open_code, spare_phone
from tests.service.helpers import running
from vision.scenes import FRAME_RATE, TrueTable

BEFORE_S, SETTLE_S, STILL_S = 12, 5, 20
MOST_KB_A_SECOND, SLOWEST_ORDER_S = 100, 0.5

# A call's headers, its answer and their framing are counted as a kilobyte.
# The mark is copied from the frame: to draw it would convert the whole, and slow the page.
WATCH = """() => {
    window.sent = 0;
    const send = window.fetch;
    window.fetch = (url, how) => ((sent += 1000 + (how.body?.size ?? 0)), send(url, how));
    const video = document.querySelector("video");
    const look = async () => {
        const [now, frame, pixels] = [Date.now(), new VideoFrame(video), new Uint8Array(16)];
        await frame.copyTo(pixels, { rect: { x: 2, y: 2, width: 2, height: 2 } });
        frame.close();
        if (pixels[0] > 128) window.restedAt = now / 1000;
        else video.requestVideoFrameCallback(look);
    };
    video.requestVideoFrameCallback(look);
}"""


def seated(scene, size):
    """Each in the zone of the grid where their card will lie."""
    for seat in HANDS:
        x, y = scene.pixel_of(seat)
        zone = int(y * ROWS / size[1]) * COLUMNS + int(x * COLUMNS / size[0]) + 1
        yield {"name": f"Hero {seat}", "zone": zone}


def main(folder, name="4K"):
    table, size, most_mb = TABLES[name]
    (folder / "data").mkdir()
    tls_context(folder / "data")  # As on every evening but the first.
    film = folder / "deal.mjpeg"
    scene = film_a_deal(
        film, TrueTable.at_random(1, table, size), BEFORE_S, after_s=SETTLE_S + STILL_S + 5
    )
    with (
        sync_playwright() as playwright,
        running(folder / "data", "--camera", "phone", *ZONES) as gm,
        spare_phone(playwright.chromium, film) as phone,
    ):
        gm.do("set_party", party={"combatant": list(seated(scene, size))})
        open_code(phone, gm.get("/api/gm/camera").json["pairing_url"])
        go_past_the_warning(phone)
        phone.get_by_text("The table sees this").wait_for()
        phone.evaluate(WATCH)
        with gm.events() as views:
            next(view for view in views if view["complete"])
        order_s = time.time() - phone.evaluate("restedAt") + 1 / FRAME_RATE
        time.sleep(SETTLE_S)
        spent, sent = processor_s(gm.process), phone.evaluate("sent")
        time.sleep(STILL_S)
        share = (processor_s(gm.process) - spent) / STILL_S
        rate = (phone.evaluate("sent") - sent) / STILL_S / 1000
        megabytes = peak_mb(gm.process)
    print(f"The service held {megabytes:.0f} MB at most.")
    print(f"Order up {order_s:.2f} s after the last card.")
    print(f"Still table: {share:.1%} of a core, and {rate:.1f} kB a second.")
    is_light = share < MOST_OF_A_CORE and rate < MOST_KB_A_SECOND and megabytes < most_mb
    return order_s < SLOWEST_ORDER_S and is_light


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch), *sys.argv[1:]) else 1)
