"""All that the table does with a camera or a photo, behind one class."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypedDict, TypeVar

from firmware_host import commands, mat, snaps
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.rules import Fight
from firmware_host.sight import _preferences as preferences
from firmware_host.sight import _requests as requests
from firmware_host.sight._decks import Decks, LessonState, Proposal
from firmware_host.sight._migration import migrate
from firmware_host.sight._pipeline import CloseUp, Observation, Pipeline, most_alike
from firmware_host.sight._places import FoundPlaces, PlaceKeeper, PlaceState
from firmware_host.sight._portraits import doodle_of
from firmware_host.sight._preferences import Preferences
from firmware_host.sight._rows import stored
from firmware_host.sight._snaps import Snaps
from firmware_host.store import Actor, Bucket, Database
from firmware_host.view import MatState
from firmware_host.wording import Message, Words, aiming, mat_notes
from firmware_host.wording.names import shown_title
from vision.calibration import WHOLE
from vision.picture import Picture, Quad
from vision.tracking import Framing

log = logging.getLogger(__name__)

MEMORY_ROW = "mat"

Job = Callable[[Actor], None]
AnyCommand = TypeVar("AnyCommand")


class Steps(Protocol):
    """The open campaign's fight, and its Undo history."""

    @property
    def fight(self) -> Fight: ...
    def position(self) -> int: ...
    def play(self, moves: Sequence[Command], by: Actor, note: Message | None = None) -> None: ...


class DeckState(TypedDict):
    name: Words | str
    taught: list[requests.Suit]
    corrections: int


class SightState(TypedDict):
    paused: bool
    zones: str
    corners: Quad | None
    places: list[PlaceState]
    calibration: Framing
    outline: Quad
    gestures: dict[str, bool]
    decks: list[Words | str]
    deck: DeckState
    lesson: LessonState | None


class Sight:
    """The loop calls it. `prepare`, `read_photo`, `review` and the properties suit any thread."""

    def __init__(
        self,
        database: Database,
        pipeline: Pipeline,
        steps: Steps,
        campaign: Bucket,
        keep_portrait: Callable[[bytes], str],
    ) -> None:
        self._database, self._pipeline, self._keep_portrait = database, pipeline, keep_portrait
        self._shared = Bucket(database, "table")
        migrate(self._shared, campaign)
        parse = Preferences.model_validate_json
        self._preferences = stored(self._shared, preferences.ROW, parse, Preferences())
        self._dropped: Sequence[Command] = ()
        self.observation: Observation | None = None
        """The newest frame, and what was made of it."""
        self._load(steps, campaign)

    def open(self, steps: Steps, campaign: Bucket) -> None:
        """Another fight takes the table. The cards that lie there now are not its deal."""
        self._load(steps, campaign)
        self._remember(mat.come_back(self._memory))

    def reload_deck(self) -> None:
        self._decks = Decks(self._database, self._pipeline, self._preferences.deck, self._campaign)

    @property
    def zones(self) -> mat.Zones:
        return self._options.zones

    @property
    def grid(self) -> mat.Zones:
        """The zones of the printed mat, be there places or not."""
        return mat.Zones.parse(self._preferences.zones)

    @property
    def paused(self) -> bool:
        return self._preferences.paused

    @property
    def mat_state(self) -> MatState:
        return self.observation.reading.state if self.observation else "no camera"

    @property
    def proposal(self) -> Proposal | None:
        return self._decks.proposal

    @property
    def alerts(self) -> tuple[Message, ...]:
        too_small = self._sees_too_small() or self._snaps.was_too_small(self._steps.fight)
        alerts = (self._decks.trouble, aiming.cards_too_small() if too_small else None)
        return tuple(filter(None, alerts))

    def close_up(self, track: int) -> CloseUp | None:
        observation = self.observation
        return observation.close_up(track) if observation else None

    def report(self) -> mat.Report:
        return mat.report(self._memory, self._steps.fight)

    def shown(self) -> object:
        """Differs whenever `state` has changed with no command."""
        reading = self.observation and self.observation.reading
        return reading and (reading.framing, reading.outline)

    def state(self) -> SightState:
        chosen, decks = self._preferences, self._decks
        reading = self.observation.reading if self.observation else None
        return SightState(
            paused=chosen.paused,
            zones=chosen.zones,
            corners=chosen.corners,
            places=self._places.state(),
            calibration=reading.framing if reading else "picture",
            outline=reading.outline if reading else WHOLE,
            gestures={
                "quarter_turn": chosen.quarter_turn is not False,
                "face_down": chosen.face_down,
                "hand_in": chosen.hand_in,
            },
            decks=[shown_title("deck", name) for name in decks.names()],
            deck=DeckState(
                name=shown_title("deck", decks.name),
                taught=decks.suits_taught(),
                corrections=decks.deck.corrections,
            ),
            lesson=decks.proposal.state() if decks.proposal else None,
        )

    def follow(self, observation: Observation | None) -> None:
        """Follows the mat. None means that the camera has stopped giving pictures."""
        self.observation = observation
        self._places.keep_nudge()
        if observation is None or self.paused:
            self._remember(mat.look_away(self._memory))
            return
        fight = self._steps.fight
        if most_alike(fight) != self._pipeline.calibration.copies:
            self._calibrate()
        if observation.calibration != self._pipeline.calibration:
            return  # It was being read as the zones changed, so its positions mean nothing now.
        memory, moves = mat.step(self._memory, observation.reading, fight, self._options)
        try:
            self._steps.play(moves, "camera")
        except UserError as refusal:
            # The memory stays as it was, so the next reading tries these cards again.
            if moves != self._dropped:
                log.warning("Dropped the mat's commands %s: %s", moves, refusal)
            self._dropped = moves
        else:
            self._remember(memory)

    def read_photo(self, photo: Picture) -> snaps.Review:
        return self._snaps.read(photo, self._steps.fight, self.grid)

    def review(self, draft: snaps.Draft) -> snaps.Review:
        return self._snaps.review(draft, self._steps.fight)

    def prepare(self, request: requests.AnySightRequest) -> Job:
        """Does a request's slow image work, which changes nothing. The loop runs the job."""
        match request:
            case requests.Study():
                proposal = self._decks.study(request, self._lit_observation())
                return lambda by: setattr(self._decks, "proposal", proposal)
            case requests.FindPlaces():
                frame, copies = self._lit_observation().frame, most_alike(self._steps.fight)
                found = self._places.find(frame, copies)
                return lambda by: self._use_places(found)
            case requests.Portrait(type="take_portrait"):
                who = self._steps.fight.named(request.name)
                png = doodle_of(who, self._lit_observation(), self.zones)
                return partial(self._set_portrait, request.name, png)
            case requests.Portrait():
                return partial(self._set_portrait, request.name, None)
            case requests.SettleDoubt():
                return partial(self._settle, request.track, request.card)
            case requests.Misread():
                return partial(self._correct, request)
            case requests.NamedDeck() | requests.RenameDeck() | requests.Teach():
                return lambda by: self._teach(request)
            case requests.Preference():
                changes = request.model_dump(exclude={"type"}, exclude_unset=True)
                return lambda by: self._prefer(**changes)
            case _:
                return lambda by: self._change_places(request)

    def complete(self, command: AnyCommand) -> AnyCommand | commands.DealPhoto:
        """A `deal_photo` with no hands gets the last photo's, so that a recording holds them."""
        return self._snaps.fill_in(command, self._steps.fight) or command

    def played(self, command: Command, before: Fight) -> None:
        """The GM's command has made the fight out of `before`."""
        fight = self._steps.fight
        if isinstance(command, commands.DealPhoto):
            self._snaps.note(command, before, fight)
        elif isinstance(command, commands.SetCard | commands.AddCard) and fight is not before:
            self._learn(mat.settled_by_typing(self._memory, before, fight))

    def undone(self, step: int) -> None:
        self._decks.take_back(step)
        self._remember(mat.undone(self._memory, step))

    def redone(self, step: int) -> None:
        self._decks.repeat(step)
        self._remember(mat.redone(self._memory, step))

    def _load(self, steps: Steps, campaign: Bucket) -> None:
        self._steps, self._campaign = steps, campaign
        self._memory = stored(campaign, MEMORY_ROW, mat.Memory.from_json, mat.Memory())
        self._snaps = Snaps(campaign, self._pipeline)
        self._places = PlaceKeeper(campaign, self._pipeline)
        self.reload_deck()
        self._calibrate()

    def _calibrate(self) -> None:
        chosen, zones = self._preferences, self._places.zones or self.grid
        copies = most_alike(self._steps.fight)
        self._options = mat.Options(zones, chosen.quarter_turn, chosen.face_down, chosen.hand_in)
        self._pipeline.calibration = self._places.calibration(chosen.corners, copies)

    def _prefer(self, **changes: object) -> None:
        if changes.get("zones", self._preferences.zones) != self._preferences.zones:
            self._places.clear()  # Whoever sets a grid means to use it.
        self._preferences = Preferences.model_validate(self._preferences.model_dump() | changes)
        self._shared.put(preferences.ROW, self._preferences.model_dump_json().encode())
        self._calibrate()

    def _use_places(self, found: FoundPlaces) -> None:
        self._places.use(found, self._steps.fight)
        self._calibrate()

    def _change_places(self, request: requests.PlaceChange) -> None:
        self._places.change(request)
        self._calibrate()

    def _remember(self, memory: mat.Memory) -> None:
        self._campaign.put(MEMORY_ROW, memory.to_json().encode())
        self._memory = memory

    def _set_portrait(self, name: str, png: bytes | None, by: Actor) -> None:
        key = self._keep_portrait(png) if png else None
        self._steps.play([commands.Edit(name=name, changes={"portrait": key})], by)

    def _settle(self, track: int, card: str | None, by: Actor) -> None:
        before = self._steps.fight
        memory, moves = mat.settle(self._memory, before, track, card, self._steps.position() + 1)
        self._steps.play(moves, by, None if card else mat_notes.doubt_ignored())
        self._remember(memory)
        if card and self._steps.fight is not before:
            self._learn({track: card})

    def _correct(self, request: requests.Misread, by: Actor) -> None:
        before, card, replaces = self._steps.fight, request.card, request.replaces
        tracks = mat.tracks_of(self._memory, before.named(request.name), replaces)
        self._steps.play([commands.SetCard(name=request.name, card=card, replaces=replaces)], by)
        if self._steps.fight is not before:
            self._learn(dict.fromkeys(tracks[:1], card))

    def _learn(self, cards: dict[int, str]) -> None:
        """The GM's last step has said which cards these tracks are."""
        for track, card in cards.items():
            if close_up := self.close_up(track):
                try:
                    self._decks.learn(close_up, track, card, self._steps.position())
                except Exception:  # The correction is stored by now, and stands all the same.
                    log.exception("Learning from a correction failed")

    def _teach(self, request: requests.DeckChange) -> None:
        match request.type:
            case "new_deck":
                self._decks.new(request.name)
            case "use_deck":
                self._decks.use(request.name)
            case "rename_deck":
                self._decks.rename(request.name, request.to)
            case "delete_deck":
                self._decks.delete(request.name)
            case "confirm_lesson":
                self._decks.confirm()
            case "cancel_lesson":
                self._decks.proposal = None
            case "forget_corrections":
                self._decks.forget_corrections()
        self._prefer(deck=self._decks.name)

    def _sees_too_small(self) -> bool:
        if self.paused or not (observation := self.observation):
            return False
        reading = observation.reading
        return reading.too_small or (reading.may_miss_cards and not self._steps.fight.shown)

    def _lit_observation(self) -> Observation:
        if (observation := self.observation) is None:
            raise UserError(aiming.no_picture())
        if observation.reading.dark:
            raise UserError(aiming.only_darkness())
        return observation
