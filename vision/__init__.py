"""Frames in, readings out. Only the names in `__all__` are public.

>>> from vision import Recogniser, load_photo
>>> [seen.card for seen in Recogniser().read(load_photo("table.jpg")) if seen.sure]
['KS', '7H']
"""

from vision.recognition import (
    DeckError,
    Lesson,
    LessonError,
    PhotoError,
    Recogniser,
    Sighting,
    TaughtDeck,
    load_photo,
)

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
