"""From a definition, shaped like a system file, to a `System`; or the reason that it cannot be."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from firmware_host.rules._describing import summary_of
from firmware_host.rules._errors import RuleError, nearest, quote, unknown
from firmware_host.rules._system import CARDS_ONLY, OPTIONS, System, house_rules_for
from firmware_host.rules._traits import Modifier, Trait
from firmware_host.rules._words import as_key, one_line, whole_number, yes_or_no

Reader = Callable[[Any, str], object]
"""Takes a value as typed, and its key for the refusal. Gives the value in its one clean form."""
Part = TypeVar("Part", Trait, Modifier)

SHEET_KEYS = (
    "name", "side", "zone", "hidden", "colour", "count", "portrait", "turns", "absent",
    "other_traits",
)  # fmt: skip
"""What every sheet may hold, and so what no trait may be called."""
MOST_PARTS = 40
"""Of traits, and of modifiers."""
LONGEST_TEXT = 200

_KEY = re.compile(r"\w{1,40}")
_OTHER_WORDS = {
    "high": "highest", "low": "lowest", "anytime": "any time", "every round": "each round",
    "suit": "suits", "10": "ten",
}  # fmt: skip


def trait_key(word: object, what: str = "A trait") -> str:
    key = as_key(word)
    if not isinstance(word, str) or not _KEY.fullmatch(key):
        raise RuleError(f"{what} is named in up to 40 letters, digits and _, not {quote(word)}.")
    return key


def _one_of(choices: Collection[str]) -> Reader:
    def read(value: object, key: str) -> str:
        word = as_key(value).replace("_", " ")
        for spelling in (word, _OTHER_WORDS.get(word, word)):
            if spelling in choices:
                return spelling
        hint = f" Did you mean {near!r}?" if (near := nearest(word, choices)) else ""
        raise RuleError(f"{key} is one of {', '.join(choices)}; not {quote(value)}.{hint}")

    return read


def _number(least: int, most: int) -> Reader:
    return partial(whole_number, least=least, most=most)


def _text(value: object, key: str) -> str:
    return "" if value == "" else one_line(value, key, LONGEST_TEXT)


def _other_trait(value: object, key: str) -> str:
    return "" if value == "" else trait_key(value, key)


def _other_traits(value: object, key: str) -> list[str]:
    return [trait_key(each, key) for each in (value if isinstance(value, list) else [value])]


def _keys(table: object, what: str, readers: Mapping[str, Reader]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise RuleError(f"{what} is a table of keys, not {quote(table)}.")
    clean: dict[str, Any] = {}
    for word, value in table.items():
        key = as_key(word)
        if key not in readers:
            raise unknown("key", word, readers)
        if key in clean:
            raise RuleError(f"The key {quote(word)} is given twice.")
        clean[key] = readers[key](value, key)
    return clean


def _parts(readers: Mapping[str, Reader]) -> Reader:
    def read(tables: object, kind: str) -> dict[str, object]:
        if not isinstance(tables, Mapping):
            raise RuleError(f"Give each of the {kind} its own heading, like [{kind}.quick].")
        if len(tables) > MOST_PARTS:
            raise RuleError(f"A system may add {MOST_PARTS} {kind} at most.")
        clean: dict[str, object] = {}
        for word, table in tables.items():
            key = trait_key(word, f"Each of the {kind}")
            try:
                clean[key] = table if table is False else _keys(table, "It", readers)
            except RuleError as error:
                raise RuleError(f"In [{kind}.{key}]: {error}") from None
        return clean

    return read


_TRAIT: dict[str, Reader] = {
    "label": one_line,
    "help": _text,
    "cards": _number(-5, 5),
    **dict.fromkeys(("least", "most", "default", "throwback_plus"), _number(-99, 99)),
    "throwback": _number(0, 14),
    **dict.fromkeys(("keeps_joker", "adds_to_roll", "redraws"), yes_or_no),
    "clashes_with": _other_traits,
    "superseded_by": _other_trait,
    "doubled_by": _other_trait,
    "shares_throwback_with": _other_trait,
    "throwback_times": _other_trait,
}
_MODIFIER: dict[str, Reader] = {
    "label": one_line,
    "cards": _number(-5, 5),
    "most": _number(1, 9),
    "when": _one_of(("this", "next")),
}
_CARD_FLAGS = ("face_down", "bennies", "spares_return", "keep_card")
_FLAGS = ("rolled", "hold_carries_over", "parries", "waits_once", "quarter_turn", *_CARD_FLAGS)
_SYSTEM: dict[str, Reader] = {
    "title": lambda value, key: "" if value == "" else one_line(value, key),
    "summary": _text,
    "based_on": one_line,
    **{option.key: _one_of(option.choices) for option in OPTIONS},
    "shuffle": _one_of(("when needed", "each round")),
    "joker_bonus": _text,
    **dict.fromkeys(_FLAGS, yes_or_no),
    "traits": _parts(_TRAIT),
    "modifiers": _parts(_MODIFIER),
}


def cleaned(definition: object) -> dict[str, Any]:
    """The definition with each key and value checked, and spelt in one way."""
    clean = _keys(definition, "A system", _SYSTEM)
    if "based_on" not in clean:
        raise RuleError('Say which system this one starts from, like based_on = "dnd".')
    return clean


def built_on(base: System, clean: Mapping[str, Any]) -> System:
    """The base, with the changes of a clean definition."""
    plain = {k: v for k, v in clean.items() if k not in ("based_on", "traits", "modifiers")}
    system = replace(
        base,
        **plain,
        traits=_merged(base.traits, clean.get("traits", {}), Trait),
        modifiers=_merged(base.modifiers, clean.get("modifiers", {}), Modifier),
    )
    _check_dice(system, base)
    for trait in system.traits:
        _check_trait(system, trait)
    for modifier in system.modifiers:
        if not modifier.cards:
            raise RuleError(f"[modifiers.{modifier.key}] does nothing. Give it cards = 1, or -1.")
    if "summary" not in clean and (system.options != base.options or not base.summary):
        system = replace(system, summary=summary_of(system))
    return replace(system, house_rules=house_rules_for(system))


def _merged(
    inherited: tuple[Part, ...], changes: Mapping[str, Any], kind: type[Part]
) -> tuple[Part, ...]:
    """New parts come first, being what sets the system apart. `false` drops an inherited one."""
    old = {part.key: part for part in inherited}
    parts = {
        key: kind(key, key.replace("_", " ").capitalize()) for key in changes if key not in old
    }
    parts |= old
    for key, fields in changes.items():
        if fields is False:
            del parts[key]
        else:
            frozen: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
            parts[key] = replace(parts[key], **frozen)
    return tuple(parts.values())


def _check_dice(system: System, base: System) -> None:
    if system.rolled != base.rolled and (base.traits or base.modifiers):
        other = "d20" if system.rolled else "dnd"
        raise RuleError(
            f"{base.name} is {'rolled' if base.rolled else 'dealt'}, and its traits with it."
            f' Start from another, like based_on = "{other}".'
        )
    for key in (*CARDS_ONLY, *_CARD_FLAGS, "shuffle", "joker_bonus") if system.rolled else ():
        if getattr(system, key) not in (getattr(base, key), "none"):
            raise RuleError(
                f"{key} is about cards, and this system is rolled with a d20."
                ' Leave it out, or start from cards, like based_on = "dnd".'
            )


def _check_trait(system: System, trait: Trait) -> None:
    keys = [each.key for each in system.traits if each is not trait]
    named = (trait.superseded_by, trait.doubled_by, trait.shares_throwback_with)
    named_too = (trait.throwback_times, *trait.clashes_with)
    missing = next((key for key in (*named, *named_too) if key and key not in keys), None)
    faults = (
        (
            trait.key in (*SHEET_KEYS, "color"),
            "Every sheet has that key. Name the trait otherwise.",
        ),
        (not trait.least <= trait.default <= trait.most, "default must be from least to most."),
        (missing, missing and unknown("trait", missing, keys)),
        (system.rolled and trait.throwback, "A roll cannot be thrown back. Leave throwback out."),
        (trait.adds_to_roll and not system.rolled, "adds_to_roll needs a rolled system."),
        (trait.redraws and not trait.throwback, "redraws needs a limit, like throwback = 5."),
    )
    for applies, fault in faults:
        if applies:
            raise RuleError(f"In [traits.{trait.key}]: {fault}")
