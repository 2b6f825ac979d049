"""`cardmat bench`: how long this machine takes to read a frame."""

import json
import math
import platform
import statistics
import time
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from vision.picture import Picture

FRAME = (1920, 1080)
CARD_WIDTH = 178
"""A poker card under a 1080p webcam that just covers the mat."""
CROWDED_WIDTH = 120
"""Small enough for fifty cards to lie apart."""
CASES = (
    (12, CARD_WIDTH, True),
    (12, CARD_WIDTH, False),
    (5, CROWDED_WIDTH, True),
    (50, CROWDED_WIDTH, True),
)


@click.command()
@click.option(
    "--repeats", type=click.IntRange(1), default=30, show_default=True, help="Reads to time."
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each case.")
def command(repeats: int, as_json: bool) -> None:
    """Time the reading of drawn 1080p frames, on one thread."""
    import cv2

    from vision import Recogniser

    cv2.setNumThreads(1)
    recogniser = Recogniser()
    if not as_json:
        click.echo(f"{platform.machine()}, OpenCV {cv2.__version__}, median of {repeats} reads")
    for count, width, known in CASES:
        frame, dealt = _deal(count, width)
        hint = width if known else None
        right = len(dealt & {seen.card for seen in recogniser.read(frame, hint) if seen.sure})
        times = []
        for _ in range(repeats):
            started = time.thread_time()
            recogniser.read(frame, hint)
            times.append((time.thread_time() - started) * 1000)
        ms = round(statistics.median(times), 1)
        result = {
            "cards": count,
            "card_width": width,
            "width_known": known,
            "right": right,
            "ms": ms,
        }
        words = f"{count:2} cards, {width} px wide, width {'known' if known else 'unknown':7}"
        click.echo(json.dumps(result) if as_json else f"{words} {ms:7.1f} ms  {right} read right")


def _deal(count: int, width: int) -> tuple["Picture", set[str]]:
    from vision.recognition import PLAIN_CARDS
    from vision.scenes import Laid, lay

    columns = math.ceil(math.sqrt(2 * count))
    across, down = FRAME[0] / columns, FRAME[1] / math.ceil(count / columns)
    laid = [
        Laid(
            PLAIN_CARDS[n * 11 % 52],
            ((n % columns + 0.5) * across, (n // columns + 0.5) * down),
            n * 37 % 50 - 25,
        )
        for n in range(count)
    ]
    return lay(laid, size=FRAME, card_width=width), {card.card for card in laid}
