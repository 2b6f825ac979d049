"""Six people at a table of true size, whose GM snaps each deal or has propped a phone up."""

import math
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain
from random import Random

import cv2
import numpy as np

from firmware_host.web import create_app
from tests.evenings.referee import JOKERS
from vision.scenes import (
    CARDS,
    FULL_HD,
    LARGE_TABLE,
    SMALL_TABLE,
    SNAP,
    UHD,
    Simulator,
    TrueTable,
)

SEATS = dict(enumerate(("Ana", "Bo", "Cy", "Di", "Ed", "Orcs"), 1))
STEEPEST = 70
PATIENCE_S = 4


def party(rules):
    sheets = [
        {"name": name, "side": "foe" if name == "Orcs" else "player"} for name in SEATS.values()
    ]
    sheets[1] |= {"alert": True} if rules == "dnd" else {}
    return {"rules": rules, "combatant": sheets}


@dataclass
class Round:
    """Of its cards, those that are not `right` or `wrong` needed a correction."""

    hands: dict[int, str]
    right: int = 0
    wrong: list[str] = field(default_factory=list)
    trouble: str | None = None
    seconds: float | None = None

    @property
    def cards(self):
        return len(" ".join(self.hands.values()).split())

    def judge(self, dealt):
        """`dealt` holds the cards that each name was given, or would be."""
        truth = {SEATS[seat]: _counted(hand.split()) for seat, hand in self.hands.items()}
        given = {name: _counted(cards) for name, cards in dealt.items()}
        self.right = sum(
            (cards & given.get(name, Counter())).total() for name, cards in truth.items()
        )
        for name, cards in given.items():
            astray = {f"{card} to {name}" for card in cards - truth.get(name, Counter())}
            self.wrong = sorted({*self.wrong, *astray})


def _counted(cards):
    return Counter("Joker" if card in JOKERS else card for card in cards)


class Evening:
    """One seed's table. It is large for an odd seed, and every fifth plays with two decks."""

    def __init__(self, table, seed, size=None, stopwatch=time.perf_counter):
        self.table, self.dice, self.stopwatch = table, Random(seed), stopwatch
        self.sway = np.random.default_rng(seed)
        self.rules = "deadlands" if seed % 5 == 4 else "dnd"
        measures = (SMALL_TABLE, LARGE_TABLE)[seed % 2]
        self.view = TrueTable.at_random(seed, measures, size or self.SIZES[measures], STEEPEST)
        self.scene = Simulator(seed, self.view)
        self.rounds = []
        self.do("set_party", party=party(self.rules))

    def do(self, kind, **fields):
        return self.table.do({"type": kind, **fields})

    def play_round(self):
        """After the first, one or two people often have no card, and nobody has said so."""
        missing = self.dice.choice((0, 0, 1, 2)) if self.rounds else 0
        seats = sorted(self.dice.sample([*SEATS], len(SEATS) - missing))
        deck, marshals = (self.dice.sample(CARDS, len(CARDS)) for _ in range(2))
        hands = {}
        for seat in seats:
            if self.rules == "deadlands":
                cards = [
                    (marshals if seat == 6 else deck).pop() for _ in range(self.dice.randint(1, 3))
                ]
            else:
                cards = [deck.pop() for _ in range(1 + (seat == 2))]
            hands[seat] = " ".join(cards)
        this = Round(hands)
        self.deal(this)
        self.rounds.append(this)
        if not self.table.fight.shown:
            is_begun = any(who.deal.held for who in self.table.fight.visible)
            self.do("go_without" if is_begun else "deal_for_me")
        self.do("next")
        return this

    def seat_at(self, share):
        """The seat nearest to a point that is given in fractions of the picture."""
        pixel = np.multiply(share, self.view.size)
        return min(SEATS, key=lambda seat: math.dist(self.scene.pixel_of(seat), pixel))


class BySnaps(Evening):
    SIZES = {SMALL_TABLE: SNAP, LARGE_TABLE: SNAP}  # noqa: RUF012

    def __init__(self, table, *arguments, **options):
        super().__init__(table, *arguments, **options)
        self.phone = create_app(table, display_png=bytes, auth=None)[0].test_client()

    def photo(self, hands):
        self.scene.lay(hands, apart=bool(self.rounds) and self.dice.random() < 0.2)
        view = self.view.swayed(self.sway, rise=self.dice.uniform(-100, 150))
        picture = self.scene.snap(view if view.steepest <= STEEPEST else self.view)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    def deal(self, this):
        photo, began = self.photo(this.hands), self.stopwatch()
        answer = self.phone.post("/api/gm/photo", data=photo, content_type="image/jpeg").json
        this.seconds = self.stopwatch() - began
        if not self.rounds:  # The GM names people once.
            answer = self.review(answer, [self.named(hand) for hand in answer["hands"]])
        this.trouble = answer["trouble"]
        dealt = {}
        for hand in filter(lambda hand: hand["label"], answer["hands"]):
            sure = (card["card"] for card in hand["cards"] if card["sure"])
            dealt.setdefault(hand["label"], []).extend(sure)
        this.judge(dealt)
        if this.right < this.cards or this.wrong or this.trouble:
            answer = self.review(answer | {"too_small": False}, self.corrected(answer, this))
        self.table.do(answer["command"])

    def review(self, answer, hands):
        return self.phone.post("/api/gm/photo/review", json=answer | {"hands": hands}).json

    def named(self, hand):
        return hand | {"name": SEATS[self.seat_at(hand["centre"])], "is_named_by_gm": True}

    def corrected(self, answer, this):
        found = {self.seat_at(hand["centre"]): hand for hand in answer["hands"]}
        return [
            found.get(seat, {"centre": (0, 0)})
            | {"name": SEATS[seat], "cards": [{"card": card} for card in cards.split()]}
            for seat, cards in this.hands.items()
        ]


class ByPhone(Evening):
    SIZES = {SMALL_TABLE: FULL_HD, LARGE_TABLE: UHD}  # noqa: RUF012
    by_hand = True
    """Otherwise each deal and sweep is a cut, which is several times quicker to draw."""

    def deal(self, this):
        if self.rounds:
            if not self.by_hand:
                self.scene.lay({})
            self.show(chain(self.scene.sweep(), self.scene.wait(1)))
            self.put_down(this)
        else:
            self.find_the_places(this)
        for frame in self.scene.wait(PATIENCE_S):
            began = self.stopwatch()
            self.show([frame], this)
            if this.right == this.cards:
                waited = frame.now - self.scene.cards_rested_at + self.stopwatch() - began
                this.seconds = waited if self.rounds and self.by_hand else None
                self.show(self.scene.wait(0.5), this)  # A false card may yet follow.
                return
        this.trouble = "; ".join(note["text"] for note in self.table.public["coach"])
        if self.table.fight.round <= len(self.rounds):
            self.do("new_round")
            self.show(self.scene.wait(1))  # The GM's next tap does not come between two frames.

    def put_down(self, this):
        if self.by_hand:
            for seat, hand in this.hands.items():
                for card in hand.split():
                    self.show(self.scene.deal(card, seat), this)
        else:
            self.scene.lay(this.hands)

    def find_the_places(self, this):
        self.do("pause_camera", paused=True)
        self.scene.lay(this.hands)
        self.show(self.scene.wait(0.5))
        places = self.do("find_places")["setup"]["places"]
        zones = {self.seat_at(place["at"]): place["zone"] for place in places}
        for seat in SEATS.keys() - zones.keys():
            at = np.divide(self.scene.pixel_of(seat), self.view.size).tolist()
            places = self.do("add_place", at=at)["setup"]["places"]
        for place in places:
            self.do("take_zone", name=SEATS[self.seat_at(place["at"])], zone=place["zone"])
        self.do("pause_camera", paused=False)

    def show(self, frames, this=None):
        for frame in frames:
            self.table.see(*frame)
            fight = self.table.fight
            if this and fight.round > len(self.rounds):
                this.judge({who.name: who.deal.held for who in fight.visible})
