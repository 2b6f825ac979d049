"""What the cards that are clearly seen say of the others."""

from tests.vision.recognition.evidence import verdict
from vision.recognition._repeats import weigh_repeats


def beside_a_jack_of_spades(card, copies=1):
    jack, other = weigh_repeats([card, verdict("JS", 200)], copies)
    assert jack.sure
    return other.likeliest[0], other.sure


def test_one_more_of_a_card_than_the_decks_hold_must_be_beyond_doubt():
    likely = verdict("JS", 0, confidence=0.97)
    assert beside_a_jack_of_spades(likely) == ("JS", False)
    assert beside_a_jack_of_spades(likely, copies=2) == ("JS", True)
    assert beside_a_jack_of_spades(verdict("JS", 0, confidence=0.998)) == ("JS", True)


def test_a_card_that_lies_elsewhere_is_not_offered_first():
    smeared = verdict("JS", 0, confidence=0.6, others={"KS": 0.35})
    assert beside_a_jack_of_spades(smeared) == ("KS", False)


def test_a_doubt_is_settled_only_if_the_other_reading_lies_elsewhere():
    def settled(rival, copies=1):
        return beside_a_jack_of_spades(verdict("JC", 0, confidence=0.9, others=rival), copies)[1]

    assert settled({"JS": 0.09})
    assert not settled({"JS": 0.09}, copies=2)
    assert not settled({"QC": 0.09})
