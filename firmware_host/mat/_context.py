"""One step's workings: the memory being made, and the fight as the step's commands change it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypedDict

from firmware_host import commands
from firmware_host.mat._memory import HandledCard, Memory, Role, TurnKey
from firmware_host.mat._memory_update import MemoryUpdate
from firmware_host.mat._zoned_reading import ZonedReading
from firmware_host.mat._zones import Zones
from firmware_host.rules import JOKERS, Combatant, Fight, RuleError, can
from vision.tracking import LaidCard, Presence

Cards = tuple[str, ...]

NOBODY = Combatant("")
"""Holds the zones that are nobody's, and no cards."""


@dataclass(frozen=True)
class Options:
    zones: Zones = field(default_factory=Zones)
    quarter_turn: bool | None = None
    """A card turned a quarter uses its option. None leaves it to the system."""
    face_down: bool = True
    """A card turned face down ends its holder's turn."""
    hand_in: bool = False
    """A card that leaves the mat on its holder's turn, and stays away, ends that turn."""


class Whose(TypedDict):
    name: str | None
    zone: int


class Context:
    def __init__(self, update: MemoryUpdate, fight: Fight, options: Options) -> None:
        self.update, self.fight, self.options = update, fight, options
        self.zones = frozenset(options.zones.numbers)
        self.holders = holders_of(fight)
        self.is_first_look = update.memory.fight is None
        self.before = update.memory.fight or fight
        """The fight as the last step left it."""
        self.commands: list[commands.Command] = []
        self.refused: set[str] = set()

    @property
    def memory(self) -> Memory:
        return self.update.memory

    @property
    def zoned(self) -> ZonedReading:
        return self.update.zoned

    def holder(self, zone: int) -> Combatant:
        return self.holders.get(zone, NOBODY)

    def held_by(self, test: Callable[[Combatant], object]) -> set[int]:
        return {zone for zone, who in self.holders.items() if test(who)}

    def whose(self, zone: int) -> Whose:
        return {"name": self.holder(zone).name or None, "zone": zone}

    def dealt(self, **where: object) -> list[HandledCard]:
        """The handled cards of this deal."""
        return self.update.handled(role=Role.DEALT, **where)

    def busy_zones(self) -> list[int]:
        """Those in which something lies that has not been acted on."""
        return sorted(filter(self.update.unhandled, self.zones & self.zoned.by_zone.keys()))

    def faces(self, zone: int) -> dict[str, LaidCard]:
        """The cards that are surely read, in plain view, and yet to be acted on."""
        return {str(laid.card): laid for laid in self.update.unhandled(zone) if is_plain(laid)}

    def arrivals(self, zone: int) -> dict[str, LaidCard]:
        """Those of the `faces` that belong in this system's deck."""
        deck = self.fight.system.cards
        return {card: laid for card, laid in self.faces(zone).items() if card in deck}

    def doubts(self, zone: int) -> list[LaidCard]:
        return [laid for laid in self.update.unhandled(zone) if not laid.sure]

    def new_backs(self, zone: int) -> int:
        return [laid.card for laid in self.update.unhandled(zone)].count(None)

    def count(self, zone: int, card: str, **fields: object) -> None:
        """Marks one of the `arrivals` as acted on, for the zone's holder."""
        self.update.count(self.arrivals(zone)[card], owner=self.holder(zone).id, **fields)

    def in_use(self, cards: Iterable[HandledCard]) -> list[HandledCard]:
        """Those of the cards that stand for a turn."""
        return [card for card in cards if card.role is Role.DEALT and self._is_in_use(card)]

    def _is_in_use(self, card: HandledCard) -> bool:
        who = self.holder(card.zone)
        if who.turn.free and self.fight.system.sleeve:  # It has just come out of the sleeve.
            return True
        if card.counts_as in who.deal.held:
            return card.counts_as in self.fight.hand(who).in_use
        return who.turn.carried

    def is_held(self, card: HandledCard) -> bool:
        """Its zone's holder has it: in their hand, on Hold from an earlier deal, or up a sleeve."""
        who = self.holder(card.zone)
        is_on_hold = who.turn.carried and card.owner in (None, who.id, who.name)
        return card.counts_as in real_cards(who) or is_on_hold or self.is_sleeved(card)

    def is_sleeved(self, card: HandledCard) -> bool:
        """It is put by for a later turn, and so belongs to no deal."""
        sleeve = self.holder(card.zone).sleeve
        return sleeve is not None and sleeve.card == card.counts_as

    def can(self, action: str, zone: int) -> bool:
        return zone in self.holders and can(self.fight, action, self.holders[zone].id)

    def can_now(self, action: str, zone: int) -> bool:
        """An order that the mat holds back is complete to the rules, but nobody may act on it."""
        return self.memory.shown and self.can(action, zone)

    def is_up(self, zone: int) -> bool:
        """It is that holder's turn, or they are in the provisional first slot."""
        return self.can_now("end_turn", zone)

    def turn_of(self, who: Combatant) -> TurnKey:
        return who.id, self.fight.number, self.fight.round, who.turn.taken

    def attempt(self, command: commands.Command) -> bool:
        """Sends a command if the rules allow it. The dice decide only what the device draws."""
        try:
            fight = commands.apply(self.fight, command, Random(0))
        except RuleError as error:
            self.refused.add(f"{command.model_dump_json(exclude_none=True)}: {error}")
            return False
        if fight != self.fight:
            self.fight, self.holders = fight, holders_of(fight)
            self.commands.append(command)
        return True

    def see(self, hands: Mapping[int, Cards], known: Cards = ()) -> bool:
        """Tells the rules of those among these hands that are not as the fight has them.

        The colour of the `known` Jokers is no longer a guess.
        """
        changed = tuple(
            commands.Zone(
                zone=zone, cards=cards, guessed=without(self._guessed(zone, cards), known)
            )
            for zone, cards in sorted(hands.items())
            if cards != (deal := self.holder(zone).deal).cards or {*known} & {*deal.guessed}
        )
        return not changed or self.attempt(commands.See(zones=changed))

    def _guessed(self, zone: int, cards: Cards) -> Cards:
        """The Jokers among them whose colour neither the camera nor the GM has told."""
        deal = self.holder(zone).deal
        unknown = {laid.card for laid in self.zoned.cards_in(zone) if not laid.colour_known}
        guesses = {*deal.guessed, *unknown.difference(deal.cards)}
        return tuple(joker for joker in JOKERS if joker in cards and joker in guesses)


def holders_of(fight: Fight) -> dict[int, Combatant]:
    """By zone. The mat knows nothing of hidden foes, and so can betray nothing."""
    return {who.zone: who for who in fight.visible if who.zone}


def is_plain(laid: LaidCard) -> bool:
    """It lies face up in plain view, and is surely read."""
    return laid.card is not None and laid.sure and laid.presence is Presence.SEEN


def real_cards(*combatants: Combatant) -> set[str]:
    """Their cards, leaving out any that the device drew."""
    return set[str]().union(*(set(who.deal.held) - set(who.deal.drawn) for who in combatants))


def gains(before: Fight, after: Fight) -> dict[int, set[str]]:
    """The real cards that each zone's hand has gained."""
    was, now = holders_of(before), holders_of(after)
    return {zone: real_cards(now[zone]) - real_cards(was.get(zone, NOBODY)) for zone in now}


def without(hand: Cards, gone: Iterable[str | None]) -> Cards:
    gone = set(gone)
    return tuple(card for card in hand if card not in gone)


def zones_of(cards: Iterable[HandledCard]) -> set[int]:
    return {card.zone for card in cards}
