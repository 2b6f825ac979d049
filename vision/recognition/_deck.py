"""A deck that the GM has taught: pictures of its cards, with their names.

Pictures are kept rather than anything a network made of them, so a deck outlives the models.
"""

import io
import json
import zipfile
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.errors import VisionError
from vision.picture import Picture
from vision.recognition._geometry import Window, pose_of
from vision.recognition._pyramid import Pyramid
from vision.recognition._sighting import JOKERS, PLAIN_CARDS, Sighting

FORMAT = 1
SAMPLE_WINDOW = Window(size=(150, 200), origin=(-0.125, -0.13), card_width=120)
"""Part of the stored format: to change it is to need a migration."""
MOST_CORRECTIONS = 60


class DeckError(VisionError, ValueError):
    """The bytes are not a taught deck that this version can open."""


@dataclass(frozen=True)
class Sample:
    card: str
    jpeg: bytes = field(repr=False)
    corrected: bool = False

    def __post_init__(self) -> None:
        if self.card not in PLAIN_CARDS + JOKERS:
            raise ValueError(f"{self.card!r} is not a card. Write it like KS, 10H or RJ.")

    @classmethod
    def cut(cls, frame: Picture, seen: Sighting, card: str, *, corrected: bool = False) -> "Sample":
        picture = Pyramid(frame).cut(pose_of(seen.corners), SAMPLE_WINDOW)
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])
        return cls(card, jpeg.tobytes(), corrected)

    def picture(self) -> Picture:
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)
        if picture is None or picture.shape[1::-1] != SAMPLE_WINDOW.size:
            raise ValueError(f"The picture of {self.card} is damaged.")
        return picture


@dataclass(frozen=True)
class Lesson:
    """What `Recogniser.study` made of a layout. Show `sightings` to the GM before keeping it."""

    sightings: tuple[Sighting, ...]
    _samples: tuple[Sample, ...]
    surprises: tuple[tuple[str, str], ...] = ()
    """Each card that was asked for, with the other card that plainly lies in its place."""


@dataclass(frozen=True)
class TaughtDeck:
    """Start from `TaughtDeck()`. Each change gives a new deck."""

    _samples: tuple[Sample, ...] = ()

    @property
    def cards(self) -> frozenset[str]:
        """The cards that lessons have covered."""
        return frozenset(sample.card for sample in self._samples if not sample.corrected)

    @property
    def corrections(self) -> int:
        return sum(sample.corrected for sample in self._samples)

    def with_lesson(self, lesson: Lesson) -> "TaughtDeck":
        """The lesson replaces all that was known of its cards."""
        taught = {sample.card for sample in lesson._samples}
        return TaughtDeck((*(s for s in self._samples if s.card not in taught), *lesson._samples))

    def with_correction(self, frame: Picture, sighting: Sighting, card: str) -> "TaughtDeck":
        """Learns that the sighting in this frame is really `card`. Old corrections make room."""
        corrections = [sample for sample in self._samples if sample.corrected]
        corrections.append(Sample.cut(frame, sighting, card, corrected=True))
        return TaughtDeck((*self.without_corrections()._samples, *corrections[-MOST_CORRECTIONS:]))

    def without_corrections(self) -> "TaughtDeck":
        return TaughtDeck(tuple(sample for sample in self._samples if not sample.corrected))

    def without_last_correction(self) -> "TaughtDeck":
        last = [sample for sample in self._samples if sample.corrected][-1:]
        return TaughtDeck(tuple(sample for sample in self._samples if sample not in last))

    def to_bytes(self) -> bytes:
        """A zip file: `deck.json`, and `0.jpg`, `1.jpg`... for its samples in order."""
        samples = [{"card": s.card, "corrected": s.corrected} for s in self._samples]
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            index = json.dumps({"format": FORMAT, "samples": samples})
            archive.writestr(zipfile.ZipInfo("deck.json"), index)
            for number, sample in enumerate(self._samples):
                archive.writestr(zipfile.ZipInfo(f"{number}.jpg"), sample.jpeg)
        return data.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "TaughtDeck":
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                index = json.loads(archive.read("deck.json"))
                if index["format"] <= FORMAT:
                    return cls(_stored_samples(archive, index["samples"]))
        except (zipfile.BadZipFile, KeyError, TypeError, ValueError, cv2.error) as error:
            raise DeckError("This taught deck is damaged. Teach it again.", "damaged") from error
        raise DeckError("A newer Cardmat saved this taught deck. Upgrade to use it.", "newer")


def _stored_samples(archive: zipfile.ZipFile, entries: list[dict[str, str]]) -> tuple[Sample, ...]:
    samples = tuple(
        Sample(entry["card"], archive.read(f"{number}.jpg"), bool(entry["corrected"]))
        for number, entry in enumerate(entries)
    )
    for sample in samples:
        sample.picture()  # Fails now, not in the middle of a fight.
    return samples
