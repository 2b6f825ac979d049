"""What a phone as the camera costs over a still table, and how soon its order is up.

    python -m tests.benchmarks.phone [1080p | 4K]

Chromium's fake camera plays a noisy deal at a whole table to `cardmat run`, over HTTPS.
At 4K the film takes 2 GB of the temporary folder.
"""

import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright

from firmware_host.service._certificate import tls_context
from tests.benchmarks.cameras import COLUMNS, MOST_OF_A_CORE, ROWS, TABLES, ZONES
from tests.benchmarks.footprint import peak_mb, processor_s
from tests.browser.phone import HANDS, go_past_the_warning, open_code, spare_phone
from tests.service.helpers import running
from vision.scenes import FRAME_RATE, Simulator, TrueTable

BEFORE_S, AFTER_S, SETTLE_S, STILL_S = 8, 2, 5, 20
DEALS = 15
"""The wait depends on where the last card falls between two frames, so the median counts."""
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


def write_film(path, size, pictures):
    """Raw, as a camera gives it. Chromium spends a core on 4K MJPEG, and plays it too slowly."""
    with path.open("wb") as film:
        film.write(f"YUV4MPEG2 W{size[0]} H{size[1]} F{FRAME_RATE}:1 Ip C420\n".encode())
        for picture in pictures:
            film.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def shots(frames, *, marked):
    """The first pixels turn white in the frame after the last card comes to rest."""
    for picture, _ in frames:
        yield cv2.rectangle(picture.copy(), (0, 0), (7, 7), (255 * marked,) * 3, cv2.FILLED)


@contextmanager
def evening(folder, film, party):
    """A new table, and the phone that plays that film to it."""
    data = Path(tempfile.mkdtemp(dir=folder))
    tls_context(data)  # As on every evening but the first.
    with (
        sync_playwright() as playwright,
        running(data, "--camera", "phone", *ZONES) as gm,
        spare_phone(playwright.chromium, film) as phone,
    ):
        gm.do("set_party", party=party)
        open_code(phone, gm.get("/api/gm/camera").json["pairing_url"])
        go_past_the_warning(phone)
        phone.get_by_text("The table sees this").wait_for()
        phone.evaluate(WATCH)
        yield gm, phone


def main(folder, name="4K"):
    table, size, most_mb = TABLES[name]
    scene = Simulator(1, TrueTable.at_random(1, table, size))
    party = {"combatant": list(seated(scene, size))}
    dealing = chain(scene.wait(BEFORE_S), *(scene.deal(card, zone) for zone, card in HANDS.items()))
    whole = chain(shots(dealing, marked=False), shots(scene.wait(AFTER_S), marked=True))
    deal = write_film(folder / "deal.y4m", size, whole)
    still = write_film(folder / "still.y4m", size, shots(scene.wait(0.5), marked=True))
    waits, peaks = [], []
    for _ in range(DEALS):
        with evening(folder, deal, party) as (gm, phone), gm.events() as views:
            next(view for view in views if view["complete"])
            waits.append(time.time() - phone.evaluate("restedAt") + 1 / FRAME_RATE)
            peaks.append(peak_mb(gm.process))
    with evening(folder, still, party) as (gm, phone):
        time.sleep(SETTLE_S)
        spent, sent = processor_s(gm.process), phone.evaluate("sent")
        time.sleep(STILL_S)
        share = (processor_s(gm.process) - spent) / STILL_S
        rate = (phone.evaluate("sent") - sent) / STILL_S / 1000
        megabytes = max(*peaks, peak_mb(gm.process))
    order_s = statistics.median(waits)
    print(f"The service held {megabytes:.0f} MB at most.")
    print(f"Order up {order_s:.2f} s after the last card ({min(waits):.2f} to {max(waits):.2f}).")
    print(f"Still table: {share:.1%} of a core, and {rate:.1f} kB a second.")
    is_light = share < MOST_OF_A_CORE and rate < MOST_KB_A_SECOND and megabytes < most_mb
    return order_s < SLOWEST_ORDER_S and is_light


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch), *sys.argv[1:]) else 1)
