"""“Snap the table”: the last photo's hands, and where the GM said that each person sits."""

from pydantic import BaseModel

from firmware_host import commands, snaps
from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.rules import Fight
from firmware_host.sight._pipeline import Pipeline
from firmware_host.store import Bucket
from vision.calibration import MarkerTracker
from vision.picture import Picture, Point

ROW = "photo positions"


class _Position(BaseModel, frozen=True):
    at: Point
    name: str
    """Who sat there. Once they have left the table, it says nothing about their zone."""


class _Stored(BaseModel, frozen=True):
    positions: dict[int, _Position] = {}
    """By zone, so that two who trade zones trade places in the photo too."""


class Snaps:
    """`read` and `review` change no fight, and may run on any thread."""

    def __init__(self, bucket: Bucket, pipeline: Pipeline) -> None:
        self._bucket, self._pipeline = bucket, pipeline
        self._stored = _Stored.model_validate_json(bucket.get(ROW) or "{}")
        self._last: snaps.Draft | None = None
        self._dealt_into: Fight | None = None
        """Once the last photo is dealt, only an Undo back to this fight frees it again."""

    def read(self, photo: Picture, fight: Fight, grid: Zones) -> snaps.Review:
        placement = MarkerTracker().track(photo)
        draft = snaps.draft_of(
            self._pipeline.read(photo),
            (photo.shape[1], photo.shape[0]),
            commands.before_photo(fight, same_round=False),
            (lambda pixel: grid.at(placement.to_mat(pixel))) if placement else None,
        )
        self._last, self._dealt_into = draft, None
        return self.review(draft, fight)

    def review(self, draft: snaps.Draft, fight: Fight) -> snaps.Review:
        ready = commands.before_photo(fight, same_round=draft.same_round)
        known = self._positions(fight)
        positions = {w.name: complex(*known[w.zone].at) for w in ready.visible if w.zone in known}
        return snaps.review(draft, ready, positions)

    def fill_in(self, command: object, fight: Fight) -> commands.DealPhoto | None:
        """A `deal_photo` with no hands, given the last photo's, so that a recording holds them."""
        if not isinstance(command, commands.DealPhoto) or command.hands or self._last is None:
            return None
        if self._dealt_into not in (None, fight):
            raise UserError("That photo has been dealt already. Snap the table again.")
        review = self.review(
            self._last.model_copy(update={"same_round": command.same_round}), fight
        )
        if review["trouble"]:
            raise UserError(review["trouble"])
        found = commands.DealPhoto.model_validate(review["command"])
        # Nobody has checked these names, so they say nothing of where people sit.
        hands = tuple(hand.model_copy(update={"at": None}) for hand in found.hands)
        return found.model_copy(update={"hands": hands})

    def note(self, command: commands.DealPhoto, before: Fight, after: Fight) -> None:
        """That photo has been dealt."""
        self._dealt_into = before
        said = {
            hand.zone: _Position(at=hand.at, name=who.name)
            for hand in command.hands
            if hand.at and (who := after.in_zone(hand.zone))
        }
        self._stored = _Stored(positions=self._positions(after) | said)
        self._bucket.put(ROW, self._stored.model_dump_json().encode())

    def _positions(self, fight: Fight) -> dict[int, _Position]:
        names = {who.name for who in fight.combatants}
        return {zone: each for zone, each in self._stored.positions.items() if each.name in names}
