"""One picture in, cards out: finder, reader, pairing, suppression, scoring and taught decks."""

from vision.recognition._annotate import annotate
from vision.recognition._deck import DeckError, Lesson, TaughtDeck
from vision.recognition._evidence import EVIDENCE, closer_evidence, evidence_of
from vision.recognition._geometry import (
    ANCHOR,
    CARD_WINDOW,
    FINDER_STRIDE,
    FINDER_WIDTH,
    HALF_TURN,
    INDEX_WINDOW,
    LENGTH,
    MIDDLE,
    Floats,
    Window,
)
from vision.recognition._labels import (
    COURTS,
    JOKER_MARK,
    LETTERS,
    MARKS,
    NO_MARK,
    PIP_COUNTS,
    STRANGE_LETTER,
    Kind,
)
from vision.recognition._lesson import LessonError
from vision.recognition._models import use_models
from vision.recognition._pairing import Candidate
from vision.recognition._photos import PhotoError, PhotoTooLargeError, decode_photo, load_photo
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index
from vision.recognition._recogniser import Recogniser, Survey
from vision.recognition._scoring import SURE
from vision.recognition._scouting import SMALLEST_CARD
from vision.recognition._search import find_candidates
from vision.recognition._sighting import JOKERS, PLAIN_CARDS, RANKS, SUITS, Sighting

__all__ = [
    "ANCHOR",
    "CARD_WINDOW",
    "COURTS",
    "EVIDENCE",
    "FINDER_STRIDE",
    "FINDER_WIDTH",
    "HALF_TURN",
    "INDEX_WINDOW",
    "JOKERS",
    "JOKER_MARK",
    "LENGTH",
    "LETTERS",
    "MARKS",
    "MIDDLE",
    "NO_MARK",
    "PIP_COUNTS",
    "PLAIN_CARDS",
    "RANKS",
    "SMALLEST_CARD",
    "STRANGE_LETTER",
    "SUITS",
    "SURE",
    "Candidate",
    "DeckError",
    "Floats",
    "Index",
    "Kind",
    "Lesson",
    "LessonError",
    "PhotoError",
    "PhotoTooLargeError",
    "Pyramid",
    "Recogniser",
    "Sighting",
    "Survey",
    "TaughtDeck",
    "Window",
    "annotate",
    "closer_evidence",
    "decode_photo",
    "evidence_of",
    "find_candidates",
    "load_photo",
    "use_models",
]
