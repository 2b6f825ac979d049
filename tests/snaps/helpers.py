"""Photos without pixels: cards are put where the recogniser would have reported them."""

import cmath
import math
from random import Random

from firmware_host import commands, rules, snaps
from firmware_host.wording import in_language
from vision import Sighting
from vision.calibration import CARD_WIDTH, Plane

WIDTH = 100
SIZE = (2000, 1500)
PLANE = Plane.overhead(WIDTH, SIZE)


def seen(card, at, *, indices=2, degrees=0):
    """`at` is x + yj, in card widths. "8D?" is a doubtful card, and "back" lies face down."""
    turn = cmath.rect(WIDTH, math.radians(degrees))
    corners = [
        at * WIDTH + turn * each for each in (-0.5 - 0.7j, 0.5 - 0.7j, 0.5 + 0.7j, -0.5 + 0.7j)
    ]
    code = None if card == "back" else card.rstrip("?")
    points = tuple((corner.real, corner.imag) for corner in corners)
    return Sighting(code, "?" not in card, 1.0, points, (code,) if code else (), indices)


def laid(hands, places=None):
    """Each hand is fanned, its last card on top. With no places they lie in a row."""
    places = places or [complex(2 + 2.5 * at, 7) for at in range(len(hands))]
    return [
        seen(card, place + 0.3 * at, indices=1 + (card == hand.split()[-1]))
        for hand, place in zip(hands, places, strict=True)
        for at, card in enumerate(hand.split())
    ]


def fight_of(system, *names, **sheets):
    everyone = [{"name": name} for name in names] + [{"name": n, **s} for n, s in sheets.items()]
    return rules.set_party(rules.Fight(), {"rules": system, "combatant": everyone})


def reviewed(fight, sightings, positions=None, **changes):
    """`positions` are the known seats, in card widths from the middle of the photo."""
    ready = commands.before_photo(fight, same_round=changes.get("same_round", False))
    draft = snaps.draft_of(sightings, PLANE, SIZE, fight.system.copies).model_copy(update=changes)
    seats = {
        fight.named(name).id: snaps.Seat(at * CARD_WIDTH) for name, at in (positions or {}).items()
    }
    return in_language(snaps.review(draft, ready, snaps.Seats(seats)))


def dealt(fight, *hands, **changes):
    review = reviewed(fight, laid(hands), **changes)
    assert review["trouble"] is None
    return commands.apply(fight, commands.parse(review["command"]), Random(0))


def hands_in(review):
    return {h["label"]: " ".join(card["card"] for card in h["cards"]) for h in review["hands"]}


def held(fight):
    return {who.name: " ".join(who.deal.held) for who in fight.combatants if who.deal.held}
