"""The shape of the two views. They are plain JSON, and all that a page or a display is told."""

from dataclasses import dataclass
from typing import Literal, TypedDict

MatState = Literal["cards", "empty", "moving", "dark", "no camera"]
Phase = Literal["empty", "dealing", "provisional", "playing", "round over"]
"""Nobody at the table; no order yet; an order, but no first turn; turns; all turns taken."""
Signal = Literal["cheer", "dread", "neutral"]
State = Literal[
    "waiting",  # for a card
    "dealt",  # while others still wait
    "not dealt",
    "first",  # in the provisional first slot
    "now",
    "next",
    "ready",  # later this round, or at any time with a Joker
    "interrupted",
    "holding",
    "acted",
    "late",  # waits for the next round
    "out",
]
NoteKind = Literal[
    "owed", "must throw back", "may throw back", "unsure", "trouble", "flip", "ace",
    "shuffle", "shuffled?", "joker", "effect", "round over", "mat",
]  # fmt: skip


class Note(TypedDict):
    """One line from the dealer's coach."""

    kind: NoteKind
    text: str
    name: str | None
    """Whom it is about. A note about a hidden foe is never public."""


@dataclass(frozen=True)
class Status:
    """What the table knows beside the fight."""

    mat: MatState = "no camera"
    notes: tuple[Note, ...] = ()
    """The mat's own lines for the coach."""
    zones: tuple[int, int] = (5, 2)
    """Columns and rows."""
    address: str = ""
    """Where players point their phones."""
    show_address: bool = False
    """Someone has asked for the join code."""
    paused: bool = False
    # The rest is for the GM's eyes only.
    warnings: tuple[str, ...] = ()
    saving: bool = True
    resumed: bool = False
    """A stored fight was resumed at start-up, so a new one is on offer."""
    revision: int = 0
    can_undo: bool = False
    can_redo: bool = False


class Outcome(TypedDict):
    """What a deal comes to; `cardmat order --json` prints this."""

    complete: bool
    order: list[list[str]]
    anytime: list[str]
    waiting: dict[str, int]
    cards: dict[str, str]
    may_throw_back: list[str]


class EffectView(TypedDict):
    label: str
    rounds: int
    counts_at: Literal["start", "end"]


class CombatantView(TypedDict):
    name: str
    side: Literal["player", "ally", "foe"] | None
    zone: int | None
    colour: str
    """Always "#rrggbb"."""
    portrait: str | None
    count: int
    condition: Literal["up", "down", "out"]
    state: State
    place: int | None
    """From 1. None before the order is up, and for anyone outside it."""
    card: str | None
    """The card that counts, as in "10H". None in `d20`."""
    label: str
    """To print beside the name: "10♥", "A♠ (13)", "Joker +2", a d20 total, "?" or ""."""
    hand: list[str]
    """All their face-up cards, in the order dealt."""
    face_down: int
    unsure: int
    owed: int
    """Cards that the dealer has yet to put down."""
    may_throw_back: bool
    joker: str | None
    """The Joker that works for them this round."""
    reason: str
    effects: list[EffectView]


class SlotView(TypedDict):
    place: int
    state: State
    second_turn: bool
    members: list[CombatantView]
    """Each with its state in this slot, which differs between a Joker's two turns."""


class JokerView(TypedDict):
    name: str
    zone: int | None
    card: str
    signal: Signal
    text: str


class Dealing(TypedDict):
    dealt: int
    """Hands that have all their cards, face up or down."""
    of: int
    face_down: int
    text: str
    """As in "6 of 8 dealt"."""


class TableView(Outcome):
    """What both views hold."""

    round: int
    now: list[str]
    mat: MatState
    rules: str
    title: str
    """The system's name for people."""
    rolled: bool
    """Dice, not cards."""
    chaos: bool
    """Dealt face down, then revealed."""
    phase: Phase
    up: list[str]
    """Whom to show large: `now`, or the first slot while it is provisional."""
    next: list[str]
    """Who follows `up`."""
    banner: str
    """A call to lock in actions, a Joker's last call, or ""."""
    slots: list[SlotView]
    dealing: Dealing
    jokers: list[JokerView]
    """Sound one's signal when its card was not in the previous view's list."""
    coach: list[Note]
    """Most pressing first."""
    zones: list[int]
    """Columns and rows."""
    address: str
    show_address: bool
    paused: bool


class PublicView(TableView):
    combatants: list[CombatantView]
    """In party order."""


class TraitView(TypedDict):
    key: str
    label: str
    help: str
    kind: Literal["flag", "number"]
    least: int
    most: int
    default: int


class ModifierView(TypedDict):
    key: str
    label: str
    most: int
    """1 for one that is simply on or off."""
    when: Literal["this", "next"]
    """The round that it would be given for now."""
    amount: int
    """What is set for that round."""


class HouseRuleView(TypedDict):
    key: str
    label: str
    on: bool


class SystemView(TypedDict):
    name: str
    title: str
    summary: str


class GmCombatantView(CombatantView):
    hidden: bool
    sheet: dict[str, str | int | bool]
    """As in a party file; `edit` takes the same keys."""
    roll: int | None
    ace_high: bool
    can: list[str]
    """The types of command that are legal for them now, of those that ever are not."""
    choices: list[str]
    """The cards that `choose` accepts."""
    spare: list[str]
    """Their cards that `give_card` may hand to another."""
    likeliest: list[list[str]]
    """For each "?" card. `set_card` settles the first."""
    modifiers: list[ModifierView]


class DeckView(TypedDict):
    left: int
    played: list[str]
    held: dict[str, str]
    """Card to name, for greying out a card picker."""


class GmView(TableView):
    """The same keys with hidden foes included, and all that the GM's controls need."""

    combatants: list[GmCombatantView]
    can: list[str]
    """Which of next, step_in, deal_for_me, go_without and shuffled are legal with no name."""
    next_label: str
    """For the Next button: "Start", "Next" or "End round"."""
    systems: list[SystemView]
    traits: list[TraitView]
    house: list[HouseRuleView]
    colours: dict[str, str]
    deck: DeckView
    warnings: list[str]
    saving: bool
    resumed: bool
    revision: int
    can_undo: bool
    can_redo: bool
