"""A fight as a frozen value. Every other module here takes one and returns another.

The field names are also the stored format: add fields with defaults. Any other change needs a new
FORMAT, and a step in `_stored.py`.
"""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, wraps
from typing import Literal, Self, TypeVar, cast

from pydantic import TypeAdapter

from firmware_host.rules._cards import Card
from firmware_host.rules._combatant import Combatant, Deal, SortKey, Turn
from firmware_host.rules._errors import NewerFightError, RuleError, unknown
from firmware_host.rules._hands import Hand
from firmware_host.rules._stored import from_format_1, from_format_2
from firmware_host.rules._system import System
from firmware_host.rules._systems import DEFAULT_RULES, in_play
from firmware_host.rules._turn_places import placed
from firmware_host.rules._typed import fold
from firmware_host.rules._working_out import hand_of_follower, worked_out
from firmware_host.wording import ENGLISH, bad_input, refusals

ShuffleCause = Literal["", "each round", "joker", "black joker", "too few", "new fight"]
DeckName = Literal["main", "foes"]
Result = TypeVar("Result")

FORMAT = 3
_ID = re.compile("c[0-9a-f]{11}")


@dataclass(frozen=True)
class Deck:
    """What has left the deck since the last shuffle, apart from the cards now in hands."""

    played: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()
    """Played too, but dealt by the device: no surprise if the real one turns up."""
    shuffle_asked: ShuffleCause = ""
    """Why the table is being told to shuffle before this deal."""
    returned: Card | None = None
    """A played card that came back though no shuffle was asked for."""
    hidden_joker: bool = False
    """A hidden foe has had a Joker, so the GM alone is asked to shuffle."""


@dataclass(frozen=True)
class Trade:
    """A swap made on the phone or with the cards, which the table may yet repeat the other way."""

    pair: tuple[str, ...]
    """The two ids, sorted."""
    with_cards: bool


@dataclass(frozen=True)
class Fight:
    """Everything about one fight. `Fight()` is an empty table under the default rules."""

    rules: str = DEFAULT_RULES
    house: tuple[str, ...] = ()
    """The house rules that are switched on."""
    combatants: tuple[Combatant, ...] = ()
    number: int = 1
    """Rises with each new fight at this table."""
    round: int = 1
    deals: int = 0
    """Rises whenever the hands are cleared."""
    shown: bool = False
    """The deal is complete, and the order is up."""
    started: bool = False
    """This round's first turn has begun."""
    swept: bool = False
    """This deal's cards have been swept off the mat."""
    under_way: bool = False
    """There has been a first turn or a first sweep."""
    acting: tuple[tuple[str, ...], ...] = ()
    """The turns in progress, by id. The last is the current one; it interrupted the others."""
    reached: SortKey | None = None
    """How far down the order this round has come."""
    deck: Deck = Deck()
    foes_deck: Deck = Deck()
    """In use only where each side has its own."""
    trades: tuple[Trade, ...] = ()
    resting: bool = False
    """The last fight has ended, and the next has neither a foe nor a card."""
    follows_a_fight: bool = False
    """The last fight was ended, so the party is known before the first deal."""
    definition: str = ""
    """A group's own system, whole, so that the fight outlives the file."""
    salt: str = field(default="", compare=False)
    """Secret. Newcomers' ids are made from it."""
    joined: tuple[int, int] = (0, 0)
    """How many have ever arrived in the open, and how many hidden."""
    language: str = field(default=ENGLISH, compare=False)
    """In which a seat that a card makes is named."""
    format: int = FORMAT

    @cached_property
    def system(self) -> System:
        return in_play(self.rules, self.definition, self.house)

    @property
    def now(self) -> tuple[str, ...]:
        """Who is acting, by name. Empty before the first turn and after the last."""
        return tuple(self._by_id[each].name for each in self.now_ids)

    @property
    def now_ids(self) -> tuple[str, ...]:
        return self.acting[-1] if self.acting else ()

    @cached_property
    def visible(self) -> tuple[Combatant, ...]:
        return tuple(who for who in self.combatants if not who.hidden)

    @cached_property
    def turns_have_begun(self) -> bool:
        """Whether anyone has acted on the present deal."""
        return self.started or (
            self.system.dealt_once and any(who.deal.settled for who in self.visible)
        )

    @property
    def throwbacks_open(self) -> bool:
        return not (self.swept or self.turns_have_begun)

    @cached_property
    def _by_id(self) -> dict[str, Combatant]:
        return {who.id: who for who in self.combatants}

    @property
    def cards_make_foes(self) -> bool:
        """Whether a card in a free zone is a foe's, and not a seat of no side yet."""
        return self.under_way or self.follows_a_fight

    def named(self, name: str) -> Combatant:
        """The combatant of that id, or name in any case. Raises RuleError, naming the nearest."""
        if name in self._by_id:
            return self._by_id[name]
        for spelling in (str, fold):
            for who in self.combatants:
                if spelling(who.name) == spelling(name):
                    return who
        if _ID.fullmatch(name):
            raise RuleError(refusals.has_left())
        raise unknown("combatant", name, (who.name for who in self.combatants))

    def find(self, id_: str | None) -> Combatant | None:
        return self._by_id.get(id_ or "")

    def in_zone(self, zone: int) -> Combatant | None:
        """Whose the zone's cards are. A hidden foe's zone is free unless its card lies there."""
        for who in self.combatants:
            if who.zone == zone and (not who.hidden or who.has_real_cards):
                return who
        return None

    def is_acting(self, id_: str) -> bool:
        """Whether their turn is in progress, even if it stands interrupted."""
        return any(id_ in ids for ids in self.acting)

    def turns_begun(self, who: Combatant) -> int:
        return who.turn.taken + (self.is_acting(who.id) and not who.turn.free)

    def hand(self, who: Combatant, most_throwbacks: int | None = None) -> Hand:
        """What their deal comes to."""
        if who.deal.follows and who.condition != "out" and (owner := self.find(who.acts_with)):
            return hand_of_follower(who, owner)
        is_as_it_stands = most_throwbacks is None and self._by_id.get(who.id) is who
        if is_as_it_stands and who.id in self._hands:
            return self._hands[who.id]
        rules = (self.rules, self.definition, self.house)
        hand = worked_out(rules, who, self.round > 1, self.throwbacks_open, most_throwbacks)
        return self._hands.setdefault(who.id, hand) if is_as_it_stands else hand

    @cached_property
    def _hands(self) -> dict[str, Hand]:
        return {}

    def placed(self, who: Combatant, hand: Hand) -> Combatant:
        """With their places brought into step with that hand."""
        return placed(who, hand, self.turns_begun(who), self.reached, started=self.started)

    @property
    def decks(self) -> tuple[DeckName, ...]:
        return ("main", "foes") if self.system.decks == "by side" else ("main",)

    def deck_name(self, who: Combatant) -> DeckName:
        return self.decks[-1] if who.side == "foe" else "main"

    def deck_called(self, name: DeckName) -> Deck:
        return self.foes_deck if name == "foes" else self.deck

    def with_deck(self, name: DeckName, deck: Deck) -> Self:
        return replace(self, foes_deck=deck) if name == "foes" else replace(self, deck=deck)

    def dealt_from(self, name: DeckName, *, hidden: bool = False) -> list[Combatant]:
        """The visible combatants who draw from that deck; with `hidden`, all who do."""
        known = self.combatants if hidden else self.visible
        return [who for who in known if self.deck_name(who) == name]

    def updated(self, who: Combatant) -> Self:
        """This fight with `who` in place of the combatant of the same id."""
        combatants = tuple(who if each.id == who.id else each for each in self.combatants)
        return replace(self, combatants=combatants)

    def with_deal(self, who: Combatant, deal: Deal) -> Self:
        return self.updated(replace(who, deal=deal))

    def with_turn(self, who: Combatant, turn: Turn) -> Self:
        return self.updated(replace(who, turn=turn))

    def salted(self, token: str) -> Self:
        """Makes the ids to come unlike any others, such as those that an Undo took back."""
        return replace(self, salt=_digest(self.salt, token)[:32])

    def with_new_id(self, *, hidden: bool) -> tuple[Self, str]:
        """Hidden arrivals are counted apart, so that they change no id in the open."""
        joined = (self.joined[0] + (not hidden), self.joined[1] + hidden)
        return replace(self, joined=joined), "c" + _digest(self.salt, hidden, joined[hidden])[:11]

    def to_json(self) -> str:
        return _adapter().dump_json(self).decode()

    @staticmethod
    def from_json(text: str | bytes, *, after: "Fight | None" = None) -> "Fight":
        """Raises RuleError if the text is no fight, or was saved by a newer version.

        One that was saved without ids takes them from the step that it came `after`.
        """
        try:
            fight = _loaded(text, after or Fight())
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise RuleError(bad_input.damaged_fight()) from error
        ids = [id_ for ids in fight.acting for id_ in ids]
        ids += [who.deal.follows for who in fight.combatants if who.deal.follows]
        if len(fight._by_id) < len(fight.combatants) or not all(map(fight.find, ids)):
            raise RuleError(bad_input.damaged_fight())
        return fight


def per_fight(work: Callable[[Fight], Result]) -> Callable[[Fight], Result]:
    """Works it out once for each fight, since a view asks the same of it for every combatant."""

    @wraps(work)
    def cached(fight: Fight) -> Result:
        known = vars(fight)  # Where a cached property would be.
        if work.__name__ not in known:
            known[work.__name__] = work(fight)
        return cast("Result", known[work.__name__])

    return cached


def _loaded(text: str | bytes, previous: Fight) -> Fight:
    stored = json.loads(text)
    saved_as = stored.get("format", 1)
    if saved_as > FORMAT:
        raise NewerFightError(bad_input.newer_fight())
    if saved_as == 1:
        from_format_1(stored)
    if saved_as < FORMAT:
        # An arrival's number stood for them within one fight, until they left.
        is_same_fight = stored.get("number", 1) == previous.number
        earlier, ids = {who.arrival: who for who in previous.combatants}, []
        for who in stored.get("combatants", ()):
            old = earlier.pop(who.get("arrival", 0), None)
            if old and (is_same_fight or old.name == who["name"]):
                ids.append(old.id)
            else:
                previous, id_ = previous.with_new_id(hidden=who.get("hidden", False))
                ids.append(id_)
        from_format_2(stored, ids)
        stored |= {"salt": previous.salt, "joined": previous.joined, "format": FORMAT}
    fight = _adapter().validate_python(stored)
    try:
        _ = fight.system
    except (RuleError, ValueError) as error:
        raise NewerFightError(bad_input.newer_fight()) from error
    if saved_as == 1:  # It stored one place each, with no card, and none for a Joker.
        combatants = (fight.placed(who, fight.hand(who)) for who in fight.combatants)
        return replace(fight, combatants=tuple(combatants))
    return fight


@cache
def _adapter() -> TypeAdapter[Fight]:
    return TypeAdapter(Fight)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
