"""The shape of the two views. They are plain JSON, and all that a page or a display is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, Protocol, TypedDict

from firmware_host.view._lock_in import LockInView
from firmware_host.wording import Message, MessageView, Words

Text = Words | str
"""In the JSON, a string in the reader's language."""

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
    "absent",
]
NoteKind = Literal[
    "owed", "must throw back", "may throw back", "unsure", "flip", "ace",
    "shuffle", "shuffled?", "joker", "effect", "round over", "mat", "hold", "redrawn",
    "concentration", "spare",
]  # fmt: skip


class Note(MessageView):
    """One line from the dealer's coach."""

    kind: NoteKind
    tone: Literal["ask", "may", "warn", "tell"]
    id: str | None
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
    def name(self) -> str:
        """Or an id."""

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
    key: str
    """What commands call it."""
    label: Text
    rounds: int | None
    """None lasts until it is removed."""
    counts_at: Literal["start", "end"]
    counts_on: str | None
    counts_on_id: str | None
    secret: bool
    """Never true in the public view."""
    member: int | None
    """Which of a group has it, if not all."""
    concentration: str | None
    """The caster who sustains it."""
    concentration_id: str | None


class CounterView(TypedDict):
    value: int
    most: int


class MemberView(TypedDict):
    number: int
    standing: bool
    counters: dict[str, CounterView]
    effects: list[EffectView]


class CounterKindView(TypedDict):
    key: str
    label: Text
    counts: Literal["down", "up"]
    most: int
    ends: bool
    """At its end a foe is out."""
    overflows: bool


class CombatantView(TypedDict):
    id: str
    """Outlasts a rename, an Undo and a restart, and is never given to another."""
    name: str
    side: Literal["player", "ally", "foe"] | None
    zone: int | None
    colour: str
    """Always "#rrggbb"."""
    portrait: str | None
    count: int
    """Of a group, those who still stand."""
    size: int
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
    """The card that counts, as in "10H"; or one that they are playing from the sleeve."""
    cards: list[str]
    """All the cards that count, one for each turn."""
    label: Text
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
    owed_for: Text
    """Why more than one plain card is owed, as in "Must throw back the King"; or ""."""
    roll: int | None
    may_throw_back: bool
    joker: str | None
    """The Joker that works for them this round."""
    joker_guessed: bool
    """They hold a Joker whose colour is not known, whatever its code says."""
    sleeve: str | None
    reminders: list[Text]
    """What the card that counts means, beside its place."""
    reason: Text
    caption: Text
    """The reason, to go under their name; "" when their one card says it all."""
    clauses: list[MessageView]
    """The parts of the reason."""
    marks: list[Text]
    """What awaits them, as in "Advantage next round". `caption` ends with these."""
    effects: list[EffectView]
    concentrating: list[Text]
    """The effects that they sustain."""
    counters: dict[str, CounterView]
    """Of a group, those of the first who stands. A foe's are never in the public view."""
    members: list[MemberView]
    """Empty unless they are a group whose members can be told apart."""
    acts_with: str | None
    acts_with_id: str | None


class SlotMemberView(CombatantView):
    actions: list["Button"]
    """What the GM may do with this turn. Empty in the public view."""


class SlotView(TypedDict):
    place: int
    state: State
    second_turn: bool
    members: list["SlotMemberView"]
    """Each with its card and state in this slot, which differ between the turns of one creature."""


class JokerView(TypedDict):
    id: str
    name: str
    zone: int | None
    card: str
    guessed: bool
    signal: Signal
    text: Text


class Dealing(TypedDict):
    dealt: int
    """Hands that have all their cards, face up or down."""
    of: int
    face_down: int
    text: Text
    """As in "6 of 8 dealt"."""


class TableView(Outcome):
    """What both views hold."""

    round: int
    now: list[str]
    now_ids: list[str]
    anytime_ids: list[str]
    mat: MatState
    rules: str
    system_id: str
    title: Text
    """The system's name for people."""
    rolled: bool
    """Dice, not cards."""
    chaos: bool
    """Dealt face down, then revealed."""
    deck_cards: Literal["full", "ten"]
    counters: list[CounterKindView]
    phase: Phase
    resting: bool
    """A fight has ended, and the next has not begun."""
    free_action: bool
    """The one who is acting spends no turn by it."""
    up: list[str]
    """Whom to show large: `now`; or, while nobody is acting, whom Next would bring."""
    up_ids: list[str]
    next: list[str]
    """Who follows `up`."""
    next_ids: list[str]
    next_round: bool
    """`next` opens the next round."""
    banner: Text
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
    label: Text
    help: Text
    kind: Literal["flag", "number"]
    least: int
    most: int
    default: int
    rare: bool


class Button(TypedDict):
    """Something that the GM may do now, in one tap."""

    label: Text
    command: dict[str, object]
    """To be posted as it is."""
    group: Literal["card", "turn", "modifier", "status", "table"]
    urgent: bool
    """The table may be waiting for this one."""
    on: bool
    """It is the present choice. A modifier's command then clears it."""
    family: NotRequired[Text]
    """The label that a modifier's amounts share: "Effort", for "Effort 1" and "Effort 2"."""


class OfferView(TypedDict):
    """A question for the GM, which one tap answers."""

    id: str
    name: str
    card: str | None
    label: Text
    command: dict[str, object]


class DoubtView(TypedDict):
    track: int
    zone: int
    id: str | None
    name: str | None
    likeliest: list[str]
    actions: list[Button]
    """One for each of `likeliest`."""


class HouseRuleView(TypedDict):
    key: str
    label: Text
    on: bool


class SystemView(TypedDict):
    id: str
    name: str
    title: Text
    summary: Text
    rolled: bool
    options: dict[str, str]
    own: bool
    """It is the group's own, and not one that ships."""


class ChoiceView(TypedDict):
    value: str
    label: Text


class OptionView(TypedDict):
    key: str
    label: Text
    choices: list[ChoiceView]
    rare: bool


class ConditionView(TypedDict):
    key: str
    """To send as an effect's label."""
    label: Text


class DealRow(TypedDict):
    place: Text
    """As in "1", "2=" for a shared slot, or "any time"."""
    name: str
    card: str | None
    label: Text
    remark: Text


class Sample(TypedDict):
    title: Text
    summary: Text
    options: dict[str, str]
    form: list[OptionView]
    rows: list[DealRow]
    traits: list[TraitView]
    counters: list[CounterKindView]
    conditions: list[ConditionView]
    reminders: list[Text]


class GmCombatantView(CombatantView):
    hidden: bool
    unnamed: bool
    """A card made them, and nobody has named them since."""
    note: str
    deck: Literal["main", "foes"]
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
    """Card to name, for greying out a card picker. A card with a copy to spare is left out."""
    held_ids: dict[str, str]


class GmView(TableView):
    """The same keys with hidden foes included, and all that the GM's controls need."""

    combatants: list[GmCombatantView]
    doubts: list[DoubtView]
    offers: list[OfferView]
    actions: list[Button]
    """For the whole table: deal for me, go on without, shuffled, new round, and so on."""
    can: list[str]
    """Which of next, step_in, deal_for_me and go_without are legal with no name."""
    next_label: Text
    """For the Next button: "Start", "Next" or "End round"."""
    systems: list[SystemView]
    traits: list[TraitView]
    house: list[HouseRuleView]
    colours: dict[str, str]
    conditions: list[ConditionView]
    deck: DeckView
    foes_deck: DeckView | None
    """None unless each side has its own."""
    warnings: list[Text]
    alerts: list[MessageView]
    """The same warnings, with their codes."""
    saving: bool
    resumed: bool
