"""The shape of the two views. They are plain JSON, and all that a page or a display is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, Protocol, TypedDict

from firmware_host.view._lock_in import LockInView
from firmware_host.wording import Message, MessageJson

MatState = Literal["cards", "empty", "moving", "dark", "no camera"]
Phase = Literal["empty", "dealing", "provisional", "playing", "round over"]
"""No fight; no order yet; an order, but no first turn; turns; all turns taken."""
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
    "owed", "must throw back", "may throw back", "unsure", "flip", "ace",
    "shuffle", "shuffled?", "joker", "effect", "round over", "mat", "hold", "redrawn",
]  # fmt: skip


class Note(MessageJson):
    """One line from the dealer's coach."""

    kind: NoteKind
    tone: Literal["ask", "may", "warn", "tell"]
    name: str | None
    """Whom it is about."""


class Doubt(Protocol):
    """A face-up card that the camera cannot read surely."""

    @property
    def zone(self) -> int: ...
    @property
    def likeliest(self) -> Sequence[str]: ...
    @property
    def track(self) -> int: ...


class Offer(Protocol):
    """A card too many that a Benny would explain."""

    @property
    def name(self) -> str: ...
    @property
    def card(self) -> str: ...


class MatNote(Protocol):
    """Something amiss on the mat, such as a card too many."""

    @property
    def zone(self) -> int | None: ...
    @property
    def message(self) -> Message: ...
    @property
    def tone(self) -> Literal["ask", "warn", "tell"]: ...


@dataclass(frozen=True)
class Status:
    """What the table knows beside the fight."""

    mat: MatState = "no camera"
    dealing: bool = False
    """The mat says that the deal is still going on, however full the hands are."""
    face_down: Mapping[int, int] = field(default_factory=dict)
    """How many cards lie face down, by zone."""
    doubts: Sequence[Doubt] = ()
    notes: Sequence[MatNote] = ()
    zones: tuple[int, int] = (5, 2)
    """Columns and rows."""
    address: str = ""
    """Where players point their phones."""
    paused: bool = False
    # The rest is for the GM's eyes only.
    warnings: Sequence[Message] = ()
    offers: Sequence[Offer] = ()
    saving: bool = True
    resumed: bool = False
    """A stored fight was resumed at start-up, so a new one is on offer."""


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
    rounds: int | None
    """None lasts until it is removed."""
    counts_at: Literal["start", "end"]
    counts_on: str | None
    secret: bool
    """Never true in the public view."""


class CombatantView(TypedDict):
    name: str
    side: Literal["player", "ally", "foe"] | None
    zone: int | None
    colour: str
    """Always "#rrggbb"."""
    portrait: str | None
    count: int
    condition: Literal["up", "down", "out"]
    absent: bool
    """Never true in the public view, which leaves them out."""
    turns: int
    """How many they have a round, a Joker's second turn apart."""
    turns_left: int
    turn: int
    """In a slot, which of their slots it is, from 1. Elsewhere 1."""
    state: State
    place: int | None
    """From 1. None before the order is up, and for anyone outside it."""
    card: str | None
    """The card that counts, as in "10H". None in `d20`."""
    cards: list[str]
    """All the cards that count, one for each turn."""
    label: str
    """To print beside the name: "10♥", "A♠ (13)", "Joker +2", a d20 total, "?" or ""."""
    hand: list[str]
    """All their face-up cards, in the order dealt."""
    thrown: list[str]
    """Those of `hand` that a throwback discarded."""
    face_down: int
    unsure: int
    due: int
    owed: int
    """Cards that the dealer has yet to put down."""
    owed_for: str
    """Why more than one plain card is owed, as in "Must throw back the King"; or ""."""
    roll: int | None
    may_throw_back: bool
    joker: str | None
    """The Joker that works for them this round."""
    reason: str
    caption: str
    """The reason, to go under their name; "" when their one card says it all."""
    clauses: list[MessageJson]
    """The parts of the reason."""
    marks: list[str]
    """What awaits them, as in "Advantage next round". `caption` ends with these."""
    effects: list[EffectView]


class SlotView(TypedDict):
    place: int
    state: State
    second_turn: bool
    members: list[CombatantView]
    """Each with its card and state in this slot, which differ between the turns of one creature."""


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
    deck_cards: Literal["full", "ten"]
    phase: Phase
    resting: bool
    """A fight has ended, and the next has not begun."""
    free_action: bool
    """The one who is acting spends no turn by it."""
    up: list[str]
    """Whom to show large: `now`; or, while nobody is acting, whom Next would bring."""
    next: list[str]
    """Who follows `up`."""
    next_round: bool
    """`next` opens the next round."""
    banner: str
    """On a shared slot, the call to lock in actions, and then whom it waits for; else ""."""
    lock_in: LockInView | None
    """None outside a shared slot."""
    slots: list[SlotView]
    dealing: Dealing
    jokers: list[JokerView]
    """Sound one's signal when its card was not in the previous view's list."""
    coach: list[Note]
    """Most pressing first."""
    zones: list[int]
    """Columns and rows."""
    address: str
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


class Button(TypedDict):
    """Something that the GM may do now, in one tap."""

    label: str
    command: dict[str, object]
    """To be posted as it is."""
    group: Literal["card", "turn", "modifier", "status", "table"]
    urgent: bool
    """The table may be waiting for this one."""
    on: bool
    """It is the present choice. A modifier's command then clears it."""
    family: NotRequired[str]
    """The label that a modifier's amounts share: "Effort", for "Effort 1" and "Effort 2"."""


class OfferView(TypedDict):
    name: str
    card: str
    label: str
    command: dict[str, object]


class DoubtView(TypedDict):
    track: int
    zone: int
    name: str | None
    likeliest: list[str]
    actions: list[Button]
    """One for each of `likeliest`."""


class HouseRuleView(TypedDict):
    key: str
    label: str
    on: bool


class SystemView(TypedDict):
    name: str
    title: str
    summary: str
    rolled: bool
    options: dict[str, str]
    own: bool
    """It is the group's own, and not one that ships."""


class ChoiceView(TypedDict):
    value: str
    label: str


class OptionView(TypedDict):
    key: str
    label: str
    choices: list[ChoiceView]


class DealRow(TypedDict):
    place: str
    """As in "1", "2=" for a shared slot, or "any time"."""
    name: str
    card: str | None
    label: str
    remark: str


class Sample(TypedDict):
    title: str
    summary: str
    options: dict[str, str]
    form: list[OptionView]
    rows: list[DealRow]


class GmCombatantView(CombatantView):
    id: str
    """The same through a rename, Undo and every round of one fight."""
    hidden: bool
    sheet: dict[str, Any]
    """As in a party file; `edit` takes the same keys."""
    actions: list[Button]
    can: list[str]
    """The types of command that are legal for them now, of those that ever are not."""
    spare: list[str]
    """Their cards that `give_card` may hand to another."""


class DeckView(TypedDict):
    cards: list[str]
    """Those that belong, for a card picker to offer."""
    left: int
    played: list[str]
    held: dict[str, str]
    """Card to name, for greying out a card picker."""


class GmView(TableView):
    """The same keys with hidden foes included, and all that the GM's controls need."""

    combatants: list[GmCombatantView]
    doubts: list[DoubtView]
    offers: list[OfferView]
    actions: list[Button]
    """For the whole table: deal for me, go on without, shuffled, new round, and so on."""
    can: list[str]
    """Which of next, step_in, deal_for_me and go_without are legal with no name."""
    next_label: str
    """For the Next button: "Start", "Next" or "End round"."""
    systems: list[SystemView]
    traits: list[TraitView]
    house: list[HouseRuleView]
    colours: dict[str, str]
    deck: DeckView
    warnings: list[str]
    alerts: list[MessageJson]
    """The same warnings, with their codes."""
    saving: bool
    resumed: bool
