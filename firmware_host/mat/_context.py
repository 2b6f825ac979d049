"""One step's workings: the reading sorted into zones, and the fight as the commands change it."""

from collections import defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import TypedDict

from firmware_host import commands
from firmware_host.mat._memory import NEVER, HandledCard, Memory, ZoneMemory
from firmware_host.mat._report import Remark
from firmware_host.mat._zones import Zones
from firmware_host.rules import Fight, RuleError
from firmware_host.wording import Message
from vision.tracking import LaidCard, Presence, Reading

JOKERS = frozenset({"RJ", "BJ"})

FIDGET_FACTOR = 3
"""A hand that never rests must not stop play: unchanged cards count as still, at this discount."""


@dataclass(frozen=True)
class Options:
    zones: Zones = field(default_factory=Zones)
    quarter_turn: bool | None = None
    """A card turned a quarter uses its option. None leaves it to the system."""
    face_down: bool = True
    """A card turned face down ends its holder's turn."""
    hand_in: bool = False
    """A card that leaves the mat on its holder's turn, and stays away, ends that turn."""


@dataclass(eq=False)
class ZoneState:
    """One zone: what lies in it now, beside what is remembered of it."""

    number: int
    memory: ZoneMemory
    cards: list[LaidCard]
    present: dict[HandledCard, LaidCard] = field(default_factory=dict)
    """The known cards that lie here, in sight or covered."""
    unhandled: list[LaidCard] = field(default_factory=list)
    """The face-up cards that have not been acted on."""

    def match(self) -> None:
        """Pairs the face-up cards with the known ones: the certain pairs first."""
        self.present = {}
        self.unhandled = sorted(
            (laid for laid in self.cards if laid.card and laid.presence is not Presence.ARRIVING),
            key=lambda laid: laid.presence is Presence.COVERED,
        )
        for same in (_is_surely, _may_be):
            for handled in self.memory.known:
                laid = next((laid for laid in self.unhandled if same(laid, handled)), None)
                if laid and handled not in self.present:
                    self.present[handled] = laid
                    self.unhandled.remove(laid)

    def remember(self, laid: LaidCard, now: float) -> HandledCard:
        card, likeliest = (laid.card, ()) if laid.sure else (None, laid.likeliest)
        handled = HandledCard(
            card, likeliest=likeliest, noticed_at=now, present_at=now, angle=laid.angle
        )
        self.memory.known.append(handled)
        self.match()
        return handled

    def forget(self, *gone: HandledCard) -> None:
        self.memory.known = [handled for handled in self.memory.known if handled not in gone]
        self.match()

    @property
    def absent(self) -> list[HandledCard]:
        return [handled for handled in self.memory.known if handled not in self.present]

    @property
    def arrivals(self) -> dict[str, LaidCard]:
        """The cards that are surely read, in plain sight, and yet to be acted on."""
        return {
            laid.card: laid
            for laid in sorted(self.unhandled, key=lambda laid: laid.place)
            if laid.card and laid.sure and laid.presence is Presence.SEEN
        }

    @property
    def doubts(self) -> list[LaidCard]:
        return [laid for laid in self.unhandled if not laid.sure]

    @property
    def playing(self) -> dict[HandledCard, LaidCard]:
        return {
            handled: laid for handled, laid in self.present.items() if handled.role != "leftover"
        }

    @property
    def backs(self) -> int:
        return sum(not laid.card and laid.presence is not Presence.ARRIVING for laid in self.cards)

    @property
    def new_backs(self) -> int:
        return max(self.backs - self.memory.old_backs - self.memory.flipped, 0)

    @property
    def is_bare(self) -> bool:
        """Nothing lies here, in sight or covered, unless it is left over from an earlier deal."""
        leftovers = len(self.present) - len(self.playing) + min(self.backs, self.memory.old_backs)
        return len(self.cards) == leftovers


def _is_surely(laid: LaidCard, handled: HandledCard) -> bool:
    return laid.sure and laid.card == handled.card


def _may_be(laid: LaidCard, handled: HandledCard) -> bool:
    """A "?" may be a card that was once clear, and a Joker's colour is only ever a guess."""
    if laid.sure and handled.card:
        return {laid.card, handled.card} == JOKERS
    if not laid.sure and not handled.card:
        return laid.card in handled.likeliest
    return laid.card in handled.likeliest or handled.card in (laid.card, *laid.likeliest)


def held_in(fight: Fight, zone: int) -> set[str]:
    """The real cards that the fight has for a zone, leaving out any that the device drew."""
    who = fight.in_zone(zone)
    return set(who.deal.held) - set(who.deal.drawn) if who else set()


class Whose(TypedDict):
    name: str | None
    zone: int


class StepContext:
    def __init__(self, memory: Memory, reading: Reading, fight: Fight, options: Options) -> None:
        self.memory, self.fight, self.options = memory, fight, options
        self.now = reading.time
        self.commands: list[commands.Command] = []
        self.notes: list[Remark] = []
        self.troubled: list[ZoneState] = []
        lying: dict[int | None, list[LaidCard]] = defaultdict(list)
        for laid in reading.cards:
            lying[options.zones.at(laid.place)].append(laid)
        self.margin = {laid.card for laid in lying[None] if laid.sure} - {None}
        memory.zones = {
            zone: memory.zones.get(zone) or ZoneMemory()
            for zone in range(1, options.zones.count + 1)
        }
        self.zones = [ZoneState(zone, kept, lying[zone]) for zone, kept in memory.zones.items()]
        self._time_stillness(reading)

    def _time_stillness(self, reading: Reading) -> None:
        moving = {self.options.zones.at(place) for place in reading.moving}
        blind = reading.dark or self.memory.stirred_at == NEVER
        for zone in self.zones:
            zone.match()
            contents = tuple(
                sorted(laid.card or "" for laid in zone.cards if laid.presence != Presence.ARRIVING)
            )
            if blind or contents != zone.memory.contents:
                zone.memory.contents = contents
                self.memory.changed_at = self.now
                moving.add(zone.number)
            if zone.number in moving:
                self.memory.stirred_at = zone.memory.stirred_at = self.now

    @property
    def still_for(self) -> float:
        unchanged_for = self.now - self.memory.changed_at
        return max(self.now - self.memory.stirred_at, unchanged_for / FIDGET_FACTOR)

    def zone_still_for(self, zone: ZoneState) -> float:
        return self.now - zone.memory.stirred_at

    def is_suspended(self, zone: ZoneState) -> bool:
        """After a sweep, a dealt zone's cards mean nothing until it is plain whose deal it is."""
        if not self.memory.swept:
            return False
        newcomer = not zone.memory.bare and all(
            handled.after_sweep for handled in zone.memory.known
        )
        return not self.fight.shown or (zone.memory.is_dealt and not newcomer)

    def attempt(self, command: commands.Command) -> bool:
        """Sends a command if the rules allow it. Only hidden foes' draws depend on the dice."""
        try:
            self.fight = commands.apply(self.fight, command, Random(0))
        except RuleError:
            return False
        self.commands.append(command)
        return True

    def say(self, message: Message, about: ZoneState | None = None) -> None:
        self.notes.append(Remark(about.number if about else None, message))

    def whose(self, zone: ZoneState) -> Whose:
        """A zone and its holder as players may know them: never a hidden foe's name."""
        who = self.fight.in_zone(zone.number)
        return {"name": who.name if who and not who.hidden else None, "zone": zone.number}
