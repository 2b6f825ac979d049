"""A deck holds each card once, so one that is clearly seen is unlikely to lie anywhere else."""

from collections import Counter
from dataclasses import replace

from vision.recognition._labels import Kind
from vision.recognition._scoring import Verdict

STRAY_COPY = 0.1
"""The odds of one more of a card than the decks hold."""


def weigh_repeats(verdicts: list[Verdict], copies: int) -> list[Verdict]:
    """Judges each card again in the light of the surer ones. `copies` of each may be in play."""
    seen: Counter[str] = Counter()
    weighed: list[Verdict] = []
    for card in sorted(verdicts, key=lambda card: -card.confidence):
        taken = {name for name, count in seen.items() if count >= copies}
        is_open = card.kind == Kind.PLAIN and not card.is_taught
        weighed.append(_discounted(card, taken) if is_open else card)
        if weighed[-1].sure:
            seen.update(weighed[-1].likeliest[:1])
    return weighed


def _discounted(card: Verdict, taken: set[str]) -> Verdict:
    before = dict(zip(card.likeliest, (card.confidence, *card.other_chances), strict=True))
    after = {name: chance * (STRAY_COPY if name in taken else 1) for name, chance in before.items()}
    total = 1 - sum(before.values()) + sum(after.values())
    offers = tuple(sorted(after, key=lambda name: -after[name]))
    best, *others = (after[name] / total for name in offers)
    return replace(card, confidence=best, likeliest=offers, other_chances=tuple(others))
