"""A seeded table at which cards are dealt, flipped and swept, with all the mess of a real one.

Each action is a generator of the camera's frames, so nothing happens until they are taken:

    table = Simulator(seed=7)
    for picture, now in chain(table.deal("KS", zone=1), table.roll_die(zone=1), table.wait(2)):
        ...
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.calibration import STANDARD, project
from vision.picture import Picture, Point
from vision.scenes import _props
from vision.scenes._deck import BACK
from vision.scenes._doodles import index_card
from vision.scenes._props import Sprite
from vision.scenes._setting import Placed, Pose, Rig
from vision.scenes._stage import Light, Stage
from vision.scenes._true_table import TrueTable

FRAME_RATE = 12

_SHUTTER = 0.3
"""The share of the time between frames for which the shutter is open."""
_REACH_S = 0.25
_FAN_STEP_MM, _APART_MM = 17, 70
_FAN_TURN = 4
_FAN_ROOM_MM = 32
"""A fan is straightened when its last card's centre comes this near the zone's edge."""
_LINE_MM = 2.5
_OFF_THE_TABLE_MM = 90


class Frame(NamedTuple):
    picture: Picture
    now: float
    """Seconds since the first frame."""


Frames = Iterator[Frame]


@dataclass(eq=False)
class Thing:
    """Something on the table. Its fields are the truth against which a reading is judged."""

    sprite: Sprite
    pose: Pose
    card: str | None = None
    face_down: bool = False
    zone: int | None = None


class Simulator:
    """Cards are named as "KS" or "RJ", and zones count from 1."""

    def __init__(self, seed: int = 0, rig: Rig | TrueTable | None = None, start: float = 0) -> None:
        self.rig = rig or Rig()
        self.now = start
        self.cards_rested_at = start
        """When a card last came to rest in a zone."""
        self._dice = np.random.default_rng(seed)
        self.stage = Stage(self.rig.setting(), self._dice)
        self._seats, self._depth = self.stage.setting.seats, self.stage.setting.depth
        self._deck = Thing(self._face(BACK), self.stage.setting.deck)
        self._things = [self._deck]
        self._clutter: list[Thing] = []
        self._arm: Thing | None = None
        self._in_hand: dict[str, Thing] = {}
        self.restless = False
        """Someone's fingers never stop drumming at the edge of the zones."""

    @property
    def has_hand_in(self) -> bool:
        return self._arm is not None

    def cards(self, zone: int | None = None) -> list[Thing]:
        """The cards in one zone, or in all, lowest first."""
        return [t for t in self._things if t.card and t.zone and zone in (None, t.zone)]

    def is_on_a_line(self, card: Thing) -> bool:
        seat = self._seats[(card.zone or 1) - 1]
        return card.pose.x > seat.pose.x + seat.width / 2 - 4 * _LINE_MM

    def off_centre(self, card: Thing) -> float:
        """How far it lies to the right of its zone's middle, in the zone's widths."""
        seat = self._seats[(card.zone or 1) - 1]
        return (card.pose.x - seat.pose.x) / seat.width

    def pixel_of(self, zone: int) -> Point:
        """Where a zone's middle is in the picture."""
        x, y = project(self.stage.homography, self._seats[zone - 1].pose[:2])[0].tolist()
        return x, y

    def lay(self, hands: Mapping[int, str], *, apart: bool = False) -> None:
        """At a stroke, in place of the last deal: {1: "KS", 2: "4H 9C", 3: "back"}.

        A hand is fanned, unless its cards lie `apart`.
        """
        self._things = [thing for thing in self._things if not thing.zone]
        for zone, hand in hands.items():
            middle, step = self._somewhere(zone), _APART_MM if apart else _FAN_STEP_MM
            for place, card in enumerate(hand.split()):
                steps = place - (len(hand.split()) - 1) / 2
                pose = self._nudged(middle.beside(steps * step, 0, steps * _FAN_TURN), 0.7)
                self._things.append(Thing(self._face(card), pose, card, card == BACK, zone))

    def snap(self, view: TrueTable | None = None) -> Picture:
        """One photo of the table as it lies. From a new `view` of it, the camera stays there."""
        if view:
            self.rig, self.stage = view, Stage(view.setting(), self._dice)
        return self._frame([]).picture

    def wait(self, seconds: float) -> Frames:
        """Takes the hand away, and leaves the table alone."""
        yield from self._withdraw()
        yield from self._hold(seconds)

    def deal(
        self,
        card: str,
        zone: int,
        *,
        face_down: bool = False,
        sideways: bool = False,
        on_the_line: bool = False,
    ) -> Frames:
        """Pitches a card from the deck. It fans out over any that lie in the zone.

        One that lands `on_the_line` has its centre just inside the zone's right-hand edge.
        """
        # If it lay on the discards, it has been shuffled back in.
        self._things = [other for other in self._things if other.zone or other.card != card]
        thing = Thing(self._face(BACK if face_down else card), self._deck.pose, card, face_down)
        places, seat = self._make_room(thing, zone), self._seats[zone - 1]
        if sideways:
            places[thing] = places[thing]._replace(angle=seat.pose.angle + self._dice.normal(90, 5))
        if on_the_line:
            places[thing] = places[thing]._replace(x=seat.pose.x + seat.width / 2 - _LINE_MM)
        yield from self._reach(self._deck.pose, person=0)
        release = _between(self._deck.pose, places[thing], 0.5)
        yield from self._move(0.17, {thing: release}, hand=release)
        thing.zone = zone
        yield from self._move(0.25, places, hand=self._deck.pose)

    def flip(self, *cards: str) -> Frames:
        """Turns cards over where they lie, all at once."""
        things = [self._find(card) for card in cards]
        yield from self._reach(self._edge(things[0].pose))
        yield from self._move(0.17, {t: t.pose._replace(breadth=0.15) for t in things})
        for card, thing in zip(cards, things, strict=True):
            thing.face_down = not thing.face_down
            thing.sprite = self._face(BACK if thing.face_down else card)
        yield from self._move(0.17, {t: self._nudged(t.pose, 1.5) for t in things})

    def turn(self, card: str) -> Frames:
        """Gives a card a quarter turn."""
        thing = self._find(card)
        turned = thing.pose._replace(angle=thing.pose.angle + self._dice.choice((-90, 90)))
        yield from self._reach(thing.pose)
        yield from self._move(0.4, {thing: self._nudged(turned, 2)})

    def move(self, card: str, zone: int) -> Frames:
        thing = self._find(card)
        places = self._make_room(thing, zone)
        yield from self._reach(thing.pose)
        thing.zone = zone
        yield from self._move(0.4, places, hand=self._edge(places[thing]))

    def discard(self, card: str) -> Frames:
        yield from self._reach(self._find(card).pose, person=0)
        yield from self._gather([self._find(card)])

    def sweep(self, *, leaving: tuple[str, ...] = ()) -> Frames:
        """Gathers the cards, a row at a time, onto the discards."""
        columns = self.rig.zones[0]
        for first in range(1, len(self._seats) + 1, columns):
            zones = range(first, first + columns)
            cards = [t for t in self.cards() if t.zone in zones and t.card not in leaving]
            if cards:
                yield from self._reach(min(t.pose for t in cards), person=0)
                yield from self._gather(cards)

    def pick_up(self, *cards: str) -> Frames:
        """Takes cards out of the picture, all at once, until `put_down`."""
        things = [self._find(card) for card in cards]
        yield from self._reach(things[0].pose)
        away = {thing: self._beyond(thing.pose) for thing in things}
        for card, thing in zip(cards, things, strict=True):
            thing.zone, self._in_hand[card] = None, thing
        yield from self._move(0.33, away, hand=away[things[0]])
        self._things = [thing for thing in self._things if thing not in away]

    def put_down(self, card: str, zone: int) -> Frames:
        """Lays a card that was picked up in a zone."""
        thing = self._in_hand.pop(card)
        places = self._make_room(thing, zone)
        thing.pose = self._beyond(places[thing])
        yield from self._reach(thing.pose)
        thing.zone = zone
        yield from self._move(0.33, places, hand=self._edge(places[thing]))

    def nudge(self, card: str, millimetres: float) -> Frames:
        """Pushes a card a little to the right."""
        thing = self._find(card)
        yield from self._reach(self._edge(thing.pose))
        yield from self._move(0.17, {thing: thing.pose._replace(x=thing.pose.x + millimetres)})

    def peek(self, card: str, seconds: float) -> Frames:
        """Picks a card up, out of the picture, and puts it back nearly where it was."""
        thing = self._find(card)
        place, away = thing.pose, self._beyond(thing.pose)
        yield from self._reach(place)
        yield from self._move(0.33, {thing: away}, hand=away)
        yield from self._hold(seconds)
        yield from self._move(0.33, {thing: self._nudged(place, 2)}, hand=self._edge(place))

    def cover(self, zone: int, seconds: float) -> Frames:
        """Rests a hand on a zone, quite still."""
        x, y, *_ = self._seats[zone - 1].pose
        yield from self._reach(Pose(x, y - 55), person=0)
        assert self._arm
        self._things.append(self._arm)
        arm, self._arm = self._arm, None
        yield from self._hold(seconds)
        self._arm = self._things.pop(self._things.index(arm))

    def roll_die(self, zone: int) -> Frames:
        """Rolls a die, which stops anywhere in the zone: perhaps on a card's index."""
        rest = self._somewhere(zone, spread=18)._replace(angle=self._dice.uniform(300, 700))
        die = Thing(_props.die(int(self._dice.integers(4)), self.stage.scale), self._beyond(rest))
        self._clutter.append(die)
        yield from self._withdraw()
        yield from self._move(0.6, {die: rest})

    def put_mug(self, zone: int) -> Frames:
        """Stands a mug on a zone, where it hides most of a card."""
        yield from self._bring(_props.mug(self.stage.scale), self._somewhere(zone, spread=3))

    def lay_doodle(self, doodle: str, zone: int) -> Frames:
        """Lays down an index card with a "wizard", a "goblin" or a "knight" on it."""
        yield from self._bring(index_card(doodle, self.stage.scale), self._somewhere(zone, 1.5))

    def tidy(self) -> Frames:
        """Takes away the dice, mugs and index cards."""
        while self._clutter:
            thing = self._clutter.pop()
            yield from self._reach(thing.pose)
            yield from self._move(
                _REACH_S, {thing: self._beyond(thing.pose)}, self._beyond(thing.pose)
            )
            self._things.remove(thing)

    def bump(self) -> Frames:
        """Knocks the mat, with all that lies on it, a centimetre or so askew."""
        start = self.stage.mat_pose
        end = Pose(*self._dice.uniform((-14, -6, -1.2), (14, 6, 1.2)))
        for share in (0.7, 1):
            self.stage.mat_pose = _between(start, end, share)
            yield from self._hold(1 / FRAME_RATE)

    def light(self, level: float, warmth: float = 0) -> Frames:
        """Changes the room's light: 1 is as it began, and 0 is dark. Warmth runs from 0 to 1."""
        halfway = np.mean([self.stage.light, (level, warmth)], axis=0)
        for light in (Light(*halfway), Light(level, warmth)):
            self.stage.light = light
            yield from self._hold(1 / FRAME_RATE)

    def _face(self, card: str) -> Sprite:
        return _props.card(card, self.stage.scale)

    def _find(self, card: str) -> Thing:
        for thing in self.cards():
            if thing.card == card:
                return thing
        raise ValueError(f"{card} lies in no zone.")

    def _somewhere(self, zone: int, spread: float | None = None) -> Pose:
        seat = self._seats[zone - 1]
        return self._nudged(seat.pose, spread or seat.scatter)

    def _nudged(self, pose: Pose, spread: float) -> Pose:
        """Moved by about so many millimetres, and turned by about as many degrees."""
        slip = np.clip(self._dice.normal(0, spread, 3), -2 * spread, 2 * spread)
        return Pose(*np.add(pose[:3], slip).tolist())

    def _make_room(self, card: Thing, zone: int) -> dict[Thing, Pose]:
        """Where a new card goes, and where its neighbours go if the fan must be straightened."""
        fan, seat = self.cards(zone), self._seats[zone - 1]
        if not fan:
            return {card: self._somewhere(zone)}
        x, y, angle, _ = fan[-1].pose
        after = Pose(x, y, seat.pose.angle).beside(_FAN_STEP_MM, 1)
        edge = seat.pose.beside(seat.width / 2 - _FAN_ROOM_MM, 0)
        has_room = np.subtract(edge[:2], after[:2]) @ np.subtract(edge[:2], seat.pose[:2]) > 0
        if has_room and abs(angle - seat.pose.angle) < 45:
            return {card: self._nudged(after._replace(angle=angle + _FAN_TURN), 0.7)}
        steps = np.arange(len(fan) + 1) - len(fan) / 2
        return {
            thing: self._nudged(seat.pose.beside(step * _FAN_STEP_MM, 0, step * _FAN_TURN), 0.7)
            for thing, step in zip([*fan, card], steps, strict=True)
        }

    def _is_far(self, place: Pose) -> bool:
        """Whether it is on the side away from the dealer."""
        return place.y < sum(seat.pose.y for seat in self._seats) / len(self._seats)

    def _edge(self, card: Pose) -> Pose:
        """Where fingers hold a card, on the side from which they came."""
        return card._replace(y=card.y + (-30 if self._is_far(card) else 30))

    def _beyond(self, place: Pose) -> Pose:
        """Off the table, on the nearer side."""
        is_far = self._is_far(place)
        return Pose(place.x, -_OFF_THE_TABLE_MM if is_far else self._depth + _OFF_THE_TABLE_MM)

    def _bring(self, sprite: Sprite, place: Pose) -> Frames:
        thing = Thing(sprite, self._beyond(place))
        self._clutter.append(thing)
        yield from self._reach(thing.pose)
        yield from self._move(0.4, {thing: place}, hand=self._edge(place))

    def _gather(self, cards: list[Thing]) -> Frames:
        for thing in cards:
            thing.zone = None
        pile = self.stage.setting.discards
        yield from self._move(0.4, {t: self._nudged(pile, 1.5) for t in cards}, pile)
        for buried in [t for t in self._things if t.card and not t.zone][:-2]:
            self._things.remove(buried)

    def _reach(self, to: Pose, person: int | None = None) -> Frames:
        """Brings a hand in: the dealer's (person 0) from below, a player's from the nearer side."""
        if person is None:
            person = int(self._dice.integers(1, len(_props.SKINS)))
        sprite = _props.arm(person)
        if not self._arm or self._arm.sprite is not sprite:
            yield from self._withdraw()
            from_above = person > 0 and self._is_far(to)
            y = -_OFF_THE_TABLE_MM if from_above else self._depth + _OFF_THE_TABLE_MM
            angle = 180 * from_above + self._dice.uniform(-14, 14)
            self._arm = Thing(sprite, Pose(to.x, y, angle))
        if self._arm.pose[:2] != to[:2]:
            yield from self._move(_REACH_S, {}, hand=to)

    def _withdraw(self) -> Frames:
        if self._arm:
            x, _, angle, _ = self._arm.pose
            y = -_OFF_THE_TABLE_MM if angle > 90 else self._depth + _OFF_THE_TABLE_MM
            if self._arm.pose.y != y:
                yield from self._move(_REACH_S, {}, hand=Pose(x, y))
            self._arm = None

    def _move(
        self, seconds: float, places: Mapping[Thing, Pose], hand: Pose | None = None
    ) -> Frames:
        """Slides things, and the hand, to new places. They end on top of whatever lies there."""
        self._things = [thing for thing in self._things if thing not in places]
        paths = {thing: (thing.pose, place) for thing, place in places.items()}
        if arm := self._arm:
            paths[arm] = arm.pose, Pose(hand.x, hand.y, arm.pose.angle) if hand else arm.pose
        count = round(seconds * FRAME_RATE)
        for step in range(1, count + 1):
            share = 1 - (1 - step / count) ** 1.6
            moving = []
            for thing, (start, end) in paths.items():
                was, thing.pose = thing.pose, _between(start, end, share)
                open_for = _SHUTTER if step < count or thing is arm else 0
                smear = open_for * (thing.pose.x - was.x), open_for * (thing.pose.y - was.y)
                moving.append(Placed(thing.sprite, thing.pose, smear))
            yield self._frame(moving)
        self._things += places
        if any(thing.card and thing.zone for thing in places):
            self.cards_rested_at = self.now

    def _hold(self, seconds: float) -> Frames:
        arm = [Placed(self._arm.sprite, self._arm.pose)] if self._arm else []
        for _ in range(round(seconds * FRAME_RATE)):
            yield self._frame(arm)

    def _frame(self, moving: list[Placed]) -> Frame:
        self.now += 1 / FRAME_RATE
        resting = [Placed(thing.sprite, thing.pose) for thing in self._things]
        fingers = [Placed(_props.arm(1), _drumming(self.now))] if self.restless else []
        return Frame(self.stage.frame(resting, moving + fingers), self.now)


def _drumming(now: float) -> Pose:
    """A hand that reaches a little way over the zones' top edge, and never keeps still."""
    x, y = STANDARD.zones.centre[0], STANDARD.zones.top
    return Pose(x + 9 * np.sin(2.3 * now), y - 12 + 5 * np.sin(9 * now), 180)


def _between(start: Pose, end: Pose, share: float) -> Pose:
    return Pose(*(a * (1 - share) + b * share for a, b in zip(start, end, strict=True)))
