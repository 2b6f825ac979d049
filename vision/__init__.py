"""Frames in, readings out. Only the names in `__all__` are public.

>>> from vision import Recogniser, load_photo
>>> [seen.card for seen in Recogniser().read(load_photo("table.jpg")) if seen.sure]
['KS', '7H']
"""

from vision._deck import DeckError, Lesson, TaughtDeck
from vision._lesson import LessonError
from vision._photos import PhotoError, load_photo
from vision._recogniser import Recogniser
from vision._sighting import Sighting

__all__ = [
    "DeckError",
    "Lesson",
    "LessonError",
    "PhotoError",
    "Recogniser",
    "Sighting",
    "TaughtDeck",
    "load_photo",
]
