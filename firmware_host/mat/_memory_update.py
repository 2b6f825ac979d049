"""The one place that writes the mat's memory, and the following of tracks that keeps it current.

A handled card is tied to its track, so nothing is matched while cards lie still. Only a track that
is new is compared with the handled cards that are off the mat.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from firmware_host.mat._memory import NO_TRACK, HandledCard, Memory, Role
from firmware_host.mat._zoned_reading import MARGIN, NEVER, Pin, ZonedReading
from vision.tracking import LaidCard, Presence, kind

QUARTER_TURN = 55.0
"""Degrees from the way it lay, at which a card has been turned and not just nudged."""
LIFTED_SECONDS = 1.0
"""A card that was off the mat for longer has landed afresh, however it lies."""
PUSHED_SECONDS = 2.0
"""A card that turns up again within this time was pushed about, not shuffled and dealt."""


class MemoryUpdate:
    """Makes the next memory out of the last."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._cards = {card.key: card for card in memory.cards}
        self._before = dict(self._cards)
        self._next_key = max(self._cards, default=0) + 1

    @property
    def memory(self) -> Memory:
        """Its `cards` are out of date until `close`: ask `handled`."""
        return self._memory

    @property
    def zoned(self) -> ZonedReading:
        return self._memory.zoned

    def handled(self, **where: object) -> list[HandledCard]:
        """The cards with these attributes, as in `handled(zone=3, lies=True)`."""
        cards = list(self._cards.values())
        for name, value in where.items():
            cards = [card for card in cards if getattr(card, name) == value]
        return cards

    def handled_in(self, zones: Iterable[int], **where: object) -> list[HandledCard]:
        return [card for zone in sorted(zones) for card in self.handled(zone=zone, **where)]

    def unhandled(self, zone: int) -> list[LaidCard]:
        """What lies in a zone and has not been acted on."""
        tied = set(map(attrgetter("track"), self._cards.values()))
        return [laid for laid in self.zoned.cards_in(zone) if laid.id not in tied]

    def before(self, card: HandledCard) -> HandledCard:
        """The same card as the last step left it."""
        return self._before.get(card.key, card)

    def changed(self, attribute: str, **where: object) -> list[HandledCard]:
        """Those of the `handled` cards in which this differs from the last step."""
        of = attrgetter(attribute)
        return [card for card in self.handled(**where) if of(card) != of(self.before(card))]

    def track_of(self, card: HandledCard) -> LaidCard:
        return self.zoned.tracks[card.track]

    def vacated(self, tracks: Iterable[LaidCard]) -> list[Pin]:
        """The places of the handled cards that are not among these tracks."""
        ids = {laid.id for laid in tracks}
        return [Pin(card.zone, card.position) for card in self.handled() if card.track not in ids]

    def record(self, **fields: Any) -> None:
        self._memory = replace(self._memory, **fields)

    def change(self, *cards: HandledCard, **fields: Any) -> None:
        for card in cards:
            self._cards[card.key] = replace(self._cards[card.key], **fields)

    def add(self, zone: int, read: str | None, **fields: Any) -> None:
        fields.setdefault("counts_as", read)
        self._cards[self._next_key] = HandledCard(self._next_key, zone, read, **fields)
        self._next_key += 1

    def restore(self, card: HandledCard) -> None:
        """Takes back a card that was forgotten."""
        self._cards[self._next_key] = replace(card, key=self._next_key)
        self._next_key += 1

    def count(self, laid: LaidCard, **fields: Any) -> None:
        """Marks a face-up track as acted on."""
        read, likeliest = (laid.card, ()) if laid.sure else (None, laid.likeliest)
        zone, position = self.zoned.pins[laid.id]
        fields["guessed"] = not laid.colour_known
        as_it_lies = {"track": laid.id, "position": position, "angle": laid.angle}
        self.add(zone, read, likeliest=likeliest, counted_at=self.zoned.now, **as_it_lies, **fields)

    def forget(self, *cards: HandledCard) -> None:
        """Any of these that lie on the mat become new again."""
        for card in cards:
            self._cards.pop(card.key, None)

    def ask_again(self, card: HandledCard) -> None:
        """The GM has taken back their word on a "?"."""
        self.forget(card)
        if card.lies:
            self.doubt(card.track, card.likeliest)

    def doubt(self, track: int, likeliest: tuple[str, ...]) -> None:
        doubted = {**self._memory.doubted, track: likeliest}
        self.record(doubted=doubted, zoned=self.zoned.doubting(doubted))

    def close(self) -> Memory:
        return replace(self._memory, cards=tuple(self._cards.values()))

    def follow(self, *, regridded: bool, anywhere: bool) -> None:
        """Brings the handled cards up to date with the reading.

        When `regridded`, a track that is in another zone has not moved. With `anywhere`, nor has a
        card that is found in another zone.
        """
        now = self.zoned.now
        left_at = now if self._memory.fight else NEVER  # Unwatched, it may have gone long ago.
        for card in self.handled(lies=True):
            pin = self.zoned.pins.get(card.track)
            if pin and (regridded or pin.zone == card.zone):
                self._tie(card, self.track_of(card))
            else:
                self.change(card, track=NO_TRACK, late=False, left_at=left_at)

        def candidates(zone: int) -> list[HandledCard]:
            nearby = self.handled(zone=zone, lies=False) + self._just_left(role=Role.LEFTOVER)
            return self.handled(lies=False) if anywhere else nearby

        self._match(candidates, _reads_the_same)
        self._match(candidates, _may_be)
        for card in self.handled(lies=False):
            if now - card.left_at > LIFTED_SECONDS:
                self.change(card, angle=None)

    def pin(self, card: HandledCard, zone: int) -> None:
        """The card counts as lying in that zone, for as long as it stays where it is."""
        position = self.track_of(card).place
        self.change(card, zone=zone, position=position)
        self.record(zoned=self.zoned.pinning(card.track, Pin(zone, position)))

    def follow_backs(self, **where: object) -> None:
        """A back that takes the place of such a card is that card, face down."""

        def candidates(zone: int) -> list[HandledCard]:
            faces = map(self.track_of, self.handled(zone=zone, shows=True))
            # A covered card is likelier to be the flipped one than is a card discarded long ago.
            covered = Presence.COVERED in {laid.presence for laid in faces}
            away = self._just_left if covered else partial(self.handled, lies=False)
            cards = away(zone=zone, gathered=False, **where)
            return cards + self._just_left(zone=zone, role=Role.LEFTOVER, face_down=True)

        self._match(candidates, lambda card, laid: laid.card is None)

    def _match(
        self,
        candidates: Callable[[int], list[HandledCard]],
        is_same: Callable[[HandledCard, LaidCard], bool],
    ) -> None:
        """Ties each new track to the card that left last, of those that it may be."""
        for zone in self.zoned.by_zone.keys() - {MARGIN}:
            for laid in self.unhandled(zone):
                if away := [k for k in candidates(zone) if is_same(k, laid)]:
                    self._tie(min(away, key=partial(_remoteness, laid)), laid)

    def _tie(self, card: HandledCard, laid: LaidCard) -> None:
        zone, position = self.zoned.pins[laid.id]
        lying = {"track": laid.id, "zone": zone, "position": position, "gathered": False}
        self.change(card, face_down=laid.card is None, angle=_angle(card.angle, laid), **lying)

    def _just_left(self, **where: object) -> list[HandledCard]:
        since = self.zoned.now - PUSHED_SECONDS
        return [card for card in self.handled(lies=False, **where) if card.left_at > since]


def look_away(memory: Memory) -> Memory:
    """The camera is paused or dead: the next reading is a first look, as after a restart."""
    unwatched = Memory.from_json(memory.to_json())
    # The tracker runs on, so its ids stay good; and a change of view must still be noticed.
    return replace(unwatched, cards=memory.cards, view=memory.view, doubted=memory.doubted)


def _remoteness(laid: LaidCard, card: HandledCard) -> tuple[float, bool, float]:
    """If a face and a back go as one back comes, the face was flipped onto the other."""
    return -card.left_at, card.face_down, math.dist(card.position, laid.place)


def _angle(was: float | None, laid: LaidCard) -> float | None:
    """It changes only by a quarter turn, so that nudges never add up to one."""
    if laid.card is None:
        return None
    turned = was is None or QUARTER_TURN < (laid.angle - was) % 180 < 180 - QUARTER_TURN
    return laid.angle if turned else was


def _reads_the_same(card: HandledCard, laid: LaidCard) -> bool:
    return card.read in {laid.card} - {None}


def _may_be(card: HandledCard, laid: LaidCard) -> bool:
    """A "?" may be a card that was once clear, and a Joker the same one in another colour."""
    if card.read is None:
        return laid.card in card.likeliest
    return kind(laid.card) == kind(card.read) if laid.sure else card.read in laid.likeliest
