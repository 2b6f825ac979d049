"""Reads single frames of a simulated mat that is full of fans, rich in pairs and in Jokers.

python -m tests.benchmarks.fans
"""

from collections import Counter, deque
from random import Random

import cv2

from tests.evenings.parties import random_rig
from tests.vision.recognition.test_photos import either_joker
from vision import Recogniser
from vision.calibration import CARD_WIDTH
from vision.scenes import CARDS, Simulator

MATS, ZONES, HANDS = 100, 8, (1, 2, 2, 2, 3, 3)
PAIRS = 0.2


def deal(mat, dice):
    deck = dice.sample(CARDS, len(CARDS))
    for joker in ("RJ", "BJ") if dice.random() < 0.6 else ():
        deck.remove(joker)
        deck.insert(dice.randrange(14), joker)
    for zone in dice.sample(range(1, 11), ZONES):
        card = ""
        for _ in range(dice.choice(HANDS)):
            twins = [other for other in deck if other[:-1] == card[:-1]]
            card = twins[0] if twins and dice.random() < PAIRS else deck[0]
            deck.remove(card)
            yield from mat.deal(card, zone)
    if dice.random() < 0.4:
        yield from mat.light(dice.uniform(0.5, 1.05), dice.random())
    yield from mat.wait(0.2)


def main():
    cv2.setNumThreads(1)
    score = Counter()
    for seed in range(MATS):
        dice = Random(seed)
        mat = Simulator(seed, random_rig(dice))
        [(frame, _)] = deque(deal(mat, dice), 1)
        seen = Recogniser().read(frame, CARD_WIDTH * mat.stage.scale)
        said = Counter(either_joker(each.card) for each in seen if each.sure and each.card)
        truth = Counter(either_joker(thing.card) for thing in mat.cards())
        score.update(cards=truth.total(), right=(said & truth).total())
        score.update(wrong=(said - truth).total())
    share = score["right"] / score["cards"]
    print(f"sure and right {score['right']}/{score['cards']} ({share:.1%}), wrong {score['wrong']}")


if __name__ == "__main__":
    main()
