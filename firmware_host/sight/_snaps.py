"""“Snap the table”: the last photo's hands, and where each person sits."""

from pydantic import BaseModel

from firmware_host import commands, snaps
from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.rules import Fight
from firmware_host.sight._pipeline import Pipeline, most_alike
from firmware_host.sight._rows import stored
from firmware_host.store import Bucket
from firmware_host.wording import snaps as words
from vision.calibration import CARD_WIDTH, MarkerTracker, Motion, Tabletop
from vision.picture import Picture, Point

ROW = "photo positions"
BARELY_READ = 45
"""A card's width in pixels."""


class _Position(BaseModel, frozen=True):
    at: Point
    facing: Point = (0, 0)
    id: str = ""
    """Who sat there. Once they have left the table, it says nothing about their zone."""
    name: str
    """A party that is seated afresh has new ids, but sits as it did."""


class _Stored(BaseModel, frozen=True):
    positions: dict[int, _Position] = {}
    """By zone, so that two who trade zones trade places in the photo too."""
    unit: float = CARD_WIDTH
    """In millimetres. The second release stored card widths, and no ids."""


class Snaps:
    """`read` and `review` change no fight, and may run on any thread."""

    def __init__(self, bucket: Bucket, pipeline: Pipeline) -> None:
        self._bucket, self._pipeline = bucket, pipeline
        self._stored = stored(bucket, ROW, _Stored.model_validate_json, _Stored())
        self._last: snaps.Draft | None = None
        self._dealt_into: Fight | None = None
        """Once the last photo is dealt, only an Undo back to this fight frees it again."""
        self._unread_in: Fight | None = None
        """The fight for which the last photo's cards were too small."""
        self._tabletop: Tabletop | None = None
        """The last photo's."""
        self._seated_at: tuple[Tabletop, complex] | None = None
        """That of the last one dealt, and how far the seats are from where it showed them."""

    def read(self, photo: Picture, fight: Fight, grid: Zones) -> snaps.Review:
        placement = MarkerTracker().track(photo)
        survey, plane = self._pipeline.survey(photo, most_alike(fight))
        size = photo.shape[1], photo.shape[0]
        # Beyond cards that are barely read may lie others, of which nothing at all is found.
        are_small = any(plane.card_width_at(seen.center) < BARELY_READ for seen in survey.sightings)
        may_hide_some = are_small or plane.is_seen_from_too_low(size)
        too_small = survey.too_small or (may_hide_some and bool(fight.visible))
        draft = snaps.draft_of(
            survey.sightings,
            plane,
            size,
            fight.system.copies,
            (lambda pixel: grid.at(placement.to_mat(pixel))) if placement else None,
        ).model_copy(update={"too_small": too_small})
        places = [hand.at for hand in draft.hands if hand.at]
        self._tabletop = Tabletop(photo, plane, places) if places else None
        review = self.review(draft, fight)
        self._last, self._dealt_into = draft, None
        self._unread_in = fight if review["alerts"] else None
        return review

    def review(self, draft: snaps.Draft, fight: Fight) -> snaps.Review:
        ready = commands.before_photo(fight, same_round=draft.same_round)
        return snaps.review(draft, ready, snaps.Seats(self._seats(fight), self._motion()))

    def was_too_small(self, fight: Fight) -> bool:
        return self._unread_in is fight

    def fill_in(self, command: object, fight: Fight) -> commands.DealPhoto | None:
        """A `deal_photo` with no hands, given the last photo's."""
        if not isinstance(command, commands.DealPhoto) or command.hands or self._last is None:
            return None
        if self._dealt_into not in (None, fight):
            raise UserError(words.dealt_already())
        review = self.review(
            self._last.model_copy(update={"same_round": command.same_round}), fight
        )
        if review["trouble"]:
            raise UserError(review["trouble"])
        found = commands.DealPhoto.model_validate(review["command"])
        if snaps.are_in_rows([complex(*hand.at) for hand in found.hands if hand.at]):
            # Nobody has checked these names, and cards in rows say nothing of where people sit.
            hands = tuple(hand.model_copy(update={"at": None}) for hand in found.hands)
            return found.model_copy(update={"hands": hands})
        return found

    def note(self, command: commands.DealPhoto, before: Fight, after: Fight) -> None:
        """That photo has been dealt."""
        self._dealt_into = before
        seen = {
            who.id: snaps.Seat.of(complex(*hand.at), hand.facing)
            for hand in command.hands
            if hand.at and (who := after.in_zone(hand.zone))
        }
        known = self._seats(before)
        seats = snaps.reseated(known, seen) if seen else known
        self._keep(seats, after)
        if self._tabletop and len(seen) > 1:
            shift = sum(seats[id].at - seen[id].at for id in seen) / len(seen)
            self._seated_at = self._tabletop, shift

    def _motion(self) -> Motion | None:
        if not (self._tabletop and self._seated_at):
            return None
        tabletop, shift = self._seated_at
        motion = self._tabletop.motion_to(tabletop)
        return motion and Motion(motion.turn, motion.shift + shift)

    def _seats(self, fight: Fight) -> dict[str, snaps.Seat]:
        positions, names = self._stored.positions, {who.name for who in fight.combatants}
        present = [zone for zone, each in positions.items() if fight.find(each.id)]
        return {
            who.id: snaps.Seat(complex(*each.at) * self._stored.unit, complex(*each.facing))
            for zone, each in positions.items()
            if (zone in present if present else each.name in names) and (who := fight.in_zone(zone))
        }

    def _keep(self, seats: dict[str, snaps.Seat], fight: Fight) -> None:
        positions = {
            who.zone: _Position(
                at=_point(seat.at), facing=_point(seat.facing), id=who.id, name=who.name
            )
            for who in fight.visible
            if who.zone and (seat := seats.get(who.id))
        }
        self._stored = _Stored(positions=positions, unit=1)
        self._bucket.put(ROW, self._stored.model_dump_json().encode())


def _point(number: complex) -> Point:
    return round(number.real, 2), round(number.imag, 2)
