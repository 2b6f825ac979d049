"""The keys of a system file, as people type them. `docs/systems.md` explains each."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from firmware_host.rules._cards import RANKS
from firmware_host.rules._errors import RuleError, unknown, worded_fault
from firmware_host.rules._typed import as_flag, as_key, as_number, keyed, one_line, own_key
from firmware_host.wording import SUIT_SIGNS, bad_input

MOST_PARTS = 40
"""Of traits, of modifiers, and so on."""
LONGEST_TEXT = 200
LARGEST_COUNT = 9999

_OTHER_WORDS = {
    "high": "highest", "low": "lowest", "anytime": "any time", "every round": "each round",
    "suit": "suits", "10": "ten",
}  # fmt: skip
_SUITS = {sign: suit for suit, sign in SUIT_SIGNS.items()} | {
    spelling: name[0].upper()
    for name in ("spade", "heart", "diamond", "club")
    for spelling in (name[0], name, f"{name}s")
}
_COURT = {rank.casefold(): value for value, rank in enumerate(RANKS, 1) if rank in "JQK"}

Value = TypeVar("Value")


def _tidied(read: Callable[[Any], object]) -> BeforeValidator:
    """What `read` cannot make sense of is left as it is, for pydantic to refuse."""
    return BeforeValidator(lambda value: value if (tidy := read(value)) is None else tidy)


def _word(value: object) -> str:
    return as_key(value).replace("_", " ")


def _line(longest: int) -> BeforeValidator:
    def read(value: object, info: ValidationInfo) -> str:
        return "" if value == "" else one_line(value, info.field_name or "", longest)

    return BeforeValidator(read)


Word = Annotated[Value, _tidied(_word)]
Choice = Annotated[Value, _tidied(lambda value: _OTHER_WORDS.get(_word(value), _word(value)))]
Several = Annotated[
    list[Value],
    Field(max_length=MOST_PARTS),
    _tidied(lambda value: [] if value is False else [value] if isinstance(value, str) else None),
]
Flag = Annotated[bool, _tidied(as_flag)]
Whole = Annotated[int, Field(strict=True), _tidied(as_number)]
Cards = Annotated[Whole, Field(ge=-5, le=5)]
Points = Annotated[Whole, Field(ge=-99, le=99)]
Line = Annotated[str, _line(LONGEST_TEXT)]
Label = Annotated[str, Field(min_length=1), _line(80)]
Key = Annotated[str, BeforeValidator(lambda value: value and own_key(value))]
End = Word[Literal["", "first", "last"]]

_UNSET: Any = None
"""A key that is left out keeps the value of the base."""


class _Keys(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        for word in table:
            if as_key(word) not in cls.model_fields:
                raise unknown("key", word, cls.model_fields)
        return keyed(table)


class _Trait(_Keys):
    label: Label = _UNSET
    help: Line = _UNSET
    cards: Cards = _UNSET
    least: Points = _UNSET
    most: Points = _UNSET
    default: Points = _UNSET
    throwback: Annotated[Whole, Field(ge=0, le=14)] = _UNSET
    throwback_plus: Points = _UNSET
    keeps_joker: Flag = _UNSET
    adds_to_roll: Flag = _UNSET
    redraws: Flag = _UNSET
    clashes_with: Several[Key] = _UNSET
    superseded_by: Key = _UNSET
    doubled_by: Key = _UNSET
    shares_throwback_with: Key = _UNSET
    throwback_times: Key = _UNSET
    spare_cards: Annotated[Whole, Field(ge=0, le=5)] = _UNSET
    place: End = _UNSET
    rare: Flag = _UNSET


class _Modifier(_Keys):
    label: Label = _UNSET
    cards: Cards = _UNSET
    most: Annotated[Whole, Field(ge=1, le=9)] = _UNSET
    when: Word[Literal["this", "next"]] = _UNSET
    place: End = _UNSET


class _Counter(_Keys):
    label: Label = _UNSET
    counts: Word[Literal["down", "up"]] = _UNSET
    most: Annotated[Whole, Field(ge=1, le=LARGEST_COUNT)] = _UNSET
    ends: Flag = _UNSET
    overflows: Flag = _UNSET
    shields: Key = _UNSET


class _Reminder(_Keys):
    text: Annotated[Line, Field(min_length=1)]
    suit: Annotated[
        Literal["S", "H", "D", "C"], _tidied(lambda value: _SUITS.get(_word(value).strip("\ufe0f")))
    ] = _UNSET
    rank_at_most: Annotated[
        Whole, Field(ge=1, le=14), _tidied(lambda value: _COURT.get(_word(value)))
    ] = _UNSET
    joker: Annotated[Word[Literal["red", "black"]] | Flag, Field(union_mode="left_to_right")] = (
        _UNSET
    )
    trait: Key = _UNSET
    side: Word[Literal["player", "ally", "foe"]] = _UNSET


def _parts(model: type[_Keys]) -> BeforeValidator:
    """A table of tables, in which `false` drops one that the base has."""

    def read(tables: object, info: ValidationInfo) -> dict[str, object]:
        kind = info.field_name or ""
        if not isinstance(tables, Mapping):
            raise RuleError(bad_input.own_headings(kind=kind))
        if len(tables) > MOST_PARTS:
            raise RuleError(bad_input.too_many(what=kind, most=MOST_PARTS))
        return {
            own_key(word): table is not False and _read(model, table, f"[{kind}.{as_key(word)}]")
            for word, table in tables.items()
        }

    return BeforeValidator(read)


def _reminders(tables: object) -> object:
    if isinstance(tables, Mapping):  # Written with single brackets.
        tables = [tables]
    if not isinstance(tables, list):
        return [] if tables is False else tables
    return [_read(_Reminder, table, "[[reminders]]") for table in tables]


class _System(_Keys):
    id: Annotated[str, _line(80)] = _UNSET
    title: Annotated[str, _line(80)] = _UNSET
    summary: Line = _UNSET
    based_on: Label = _UNSET
    first: Choice[Literal["highest", "lowest"]] = _UNSET
    ace: Word[Literal["low", "high", "choice"]] = _UNSET
    ties: Choice[Literal["suits", "together", "players first", "foes first"]] = _UNSET
    joker: Choice[Literal["any time", "second turn", "first", "none"]] = _UNSET
    deal: Choice[Literal["each round", "once"]] = _UNSET
    deck: Choice[Literal["full", "ten"]] = _UNSET
    hand: Word[Literal["due", "as dealt"]] = _UNSET
    decks: Word[Literal["one", "by side"]] = _UNSET
    jokers: Annotated[Literal[2, 4], _tidied(as_number)] = _UNSET
    black_joker: Word[Literal["as red", "no turn"]] = _UNSET
    shuffle: Choice[Literal["when needed", "each round"]] = _UNSET
    joker_bonus: Line = _UNSET
    rolled: Flag = _UNSET
    face_down: Flag = _UNSET
    bennies: Flag = _UNSET
    hold_carries_over: Flag = _UNSET
    sleeve: Flag = _UNSET
    spares_return: Flag = _UNSET
    keep_card: Flag = _UNSET
    parries: Flag = _UNSET
    waits_once: Flag = _UNSET
    quarter_turn: Flag = _UNSET
    conditions: Several[Label] = _UNSET
    ends_hold: Several[Label] = _UNSET
    traits: Annotated[dict[str, object], _parts(_Trait)] = _UNSET
    modifiers: Annotated[dict[str, object], _parts(_Modifier)] = _UNSET
    counters: Annotated[dict[str, object], _parts(_Counter)] = _UNSET
    reminders: Annotated[list[object], BeforeValidator(_reminders)] = _UNSET


def cleaned(definition: object) -> dict[str, Any]:
    """The definition with each key and value checked, and spelt in one way."""
    clean = _read(_System, definition)
    if "based_on" not in clean:
        raise RuleError(bad_input.no_base())
    return clean


def _read(model: type[_Keys], table: object, where: str = "") -> dict[str, Any]:
    try:
        return model.model_validate(table).model_dump(exclude_unset=True)
    except ValidationError as error:
        first = error.errors()[0]
        fault = worded_fault(first, str(first["loc"][0]) if first["loc"] else where)
    except RuleError as error:
        fault = error.message
    raise RuleError(bad_input.within(where=where, fault=fault) if where else fault)
