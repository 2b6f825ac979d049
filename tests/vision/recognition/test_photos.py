"""Real photographs, which judge the models and never train them."""

import json
from collections import Counter, defaultdict

import pytest

from vision import Recogniser, load_photo

MISLABELLED = {"dy27-robot/06.jpg": {"JD": "KD"}, "dy27-robot/07.jpg": {"KD": "JD"}}
"""Enlarged, the first has the King's crown and axe, and the second the deck's Jacks' red hat."""


def either_joker(card):
    """A Joker's colour is only a guess, and some decks have two alike."""
    return "JOKER" if card in ("RJ", "BJ") else card


@pytest.fixture(scope="module")
def tiers(shared):
    scores = defaultdict(Counter)
    for labels in sorted(shared.glob("*photos/*/labels.json")):
        for photo in json.loads(labels.read_text())["images"]:
            seen = Recogniser().read(load_photo(labels.with_name(photo["file"])))
            said = Counter(either_joker(s.card) for s in seen if s.sure and s.card)
            fixes = MISLABELLED.get(f"{labels.parent.name}/{photo['file']}", {})
            truth = Counter(either_joker(fixes.get(card, card)) for card in photo["cards"])
            is_wide = "wide-photos" in labels.parts and photo["tier"] != "empty"
            backs = sum(s.card is None for s in seen)
            scores["wide" if is_wide else photo["tier"]].update(
                cards=truth.total(),
                right=(said & truth).total(),
                wrong=(said - truth).total(),
                backs=photo.get("backs") or 0,
                counted=min(backs, photo.get("backs") or 0),
                false=backs if photo["tier"] == "empty" else 0,
            )
    return scores


SHARES = {
    "mat": 0.995,
    "overlap": 0.98,
    "joker": 0.95,
    "wild": 0.98,
    "foreign": 0.97,
    "dark": 0.88,
    "wide": 0.96,
}


@pytest.mark.parametrize(("tier", "share"), SHARES.items())
def test_most_cards_are_read_surely(tiers, tier, share):
    assert tiers[tier]["right"] / tiers[tier]["cards"] >= share


def test_no_card_is_sure_and_wrong(tiers):
    judged = (*SHARES, "empty", "teach")
    assert {tier: dict(tiers[tier])["wrong"] for tier in judged} == dict.fromkeys(judged, 0)


def test_few_other_things_pass_for_a_back(tiers):
    assert dict(tiers["empty"])["false"] <= 2


def test_most_backs_on_a_whole_table_are_counted(tiers):
    assert tiers["wide"]["counted"] / tiers["wide"]["backs"] >= 0.75
