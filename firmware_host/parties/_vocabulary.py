"""What the words in a party file mean, however they are spelt. `vocabulary.toml` lists them."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import resources
from itertools import product

from firmware_host.rules import ALL_TRAITS, HOUSE_RULES, KEYS, SYSTEMS, System
from firmware_host.wording import Term, languages

COUNTER = "counters."
"""Starts the meaning of a counter's column, as it would the key in TOML."""
LONGEST_WORD = 60

_WORDS = tomllib.loads((resources.files(__package__) / "vocabulary.toml").read_text("utf-8"))
_PIECES: dict[str, list[str]] = _WORDS["pieces"]
_NO_COLUMN = ("portrait", "counters")
_NEAR = 0.8
"""How alike two words must be for one to be a slip of the other."""


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Letters and digits alone, so that "Mod. de Dextérité" and "mod_dexterite" are one word."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:LONGEST_WORD]))
    words = re.findall(r"[^\W_]+", bare.casefold())
    return "".join([word for word in words if word not in _WORDS["fillers"]] or words)


def _by_word(lists: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """The key of the first list that holds each word, in the lists' order."""
    found: dict[str, str] = {}
    for key, words in lists.items():
        for word in words:
            found.setdefault(plain(word), key)
    return found


SIDE_GROUPS = _by_word(_WORDS["groups"])
SIDES = _by_word(_WORDS["sides"]) | SIDE_GROUPS
COLOURS = _by_word(_WORDS["colours"])
SUMS = frozenset(map(plain, _WORDS["sums"]))
LABELS = frozenset(map(plain, _WORDS["labels"]))
CHALLENGE = frozenset(map(plain, _WORDS["challenge"]))
NOTHING = frozenset(word.casefold() for word in _WORDS["nothing"])
_NAME_WORDS = frozenset(map(plain, _PIECES["name"]))
_SYSTEMS = _by_word(_WORDS["systems"]) | _by_word(
    {s.name: [s.name, s.title] for s in SYSTEMS.values()}
)
_TICKS = {plain(word) or word: word in _WORDS["yes"] for word in _WORDS["yes"] + _WORDS["no"]}


def tick(cell: str) -> bool | None:
    """Yes, no, or neither."""
    return _TICKS.get(plain(cell) or cell)


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(plain(word), list(known), 1, _NEAR)), None)


def side_of(word: str) -> str | None:
    """One of "player", "ally", "foe" and "npc"."""
    return SIDES.get(plain(word))


def side_of_heading(heading: str) -> str | None:
    """A column headed "Monster name" needs no other to say whose side they are on."""
    return _sides_by_heading().get(plain(heading))


def mentions_name(heading: str) -> bool:
    return any(plain(word) in _NAME_WORDS for word in re.split(r"[\W_]+", heading[:LONGEST_WORD]))


def system_named(word: object) -> object:
    """The name of the shipped system that is meant, or else the word as it is."""
    return _SYSTEMS.get(plain(word), word) if isinstance(word, str) else word


def meaning_of(heading: str, system: System | None = None) -> str | None:
    """What a column holds, heedless of a remark such as "(y/n)" or the number in "Edge 2"."""
    known = headings(system)
    if found := known.get(plain(heading)):
        return found
    found = known.get(plain(re.sub(r"\(.*|(?<=\D)\d$", "", heading[:LONGEST_WORD])))
    if found and found != "name":  # "Player 1" is somebody.
        return found
    return _translated_labels(system).get(plain(heading)) if system else None


@lru_cache(maxsize=8)
def headings(system: System | None) -> dict[str, str]:
    """The meaning of each plain heading: a sheet's key, or one that `_columns` makes into one.

    Of two headings with one meaning, the earlier wins: Character over Player, and Max HP over HP.
    With no system, they are those of every shipped one.
    """
    traits = system.traits if system and system.traits else ALL_TRAITS.values()
    counters = [counter for each in _or_all(system) for counter in each.counters]
    dex, initiative, modifier = (_PIECES[key] for key in ("dex", "initiative", "modifier"))
    own = {
        "name": _name_headings(),
        "dex_modifier": _pairs(dex, modifier),
        "dex_score": _pairs(dex, _PIECES["score"]),
        "dex": dex,
        "initiative_bonus": _pairs(initiative, modifier),
        **{key: [key] for key in KEYS if key not in (*_NO_COLUMN, "name", "note")},
        **{
            each.key: [each.key, each.label]
            for each in (*traits, *HOUSE_RULES.values())
            if each.key != "dex"
        },
        **{COUNTER + each.key: _counter_headings(each.key, each.label) for each in counters},
    }
    usual = {
        **_WORDS["headings"],
        "initiative": initiative,
        "modifier": modifier,
        # With no such counter in the system, the note keeps them in sight.
        "defence": [*_WORDS["headings"]["defence"], *_counter_headings("hp", "hp")],
    }
    found = _by_word(own)
    return found | {word: key for word, key in _by_word(usual).items() if word not in found}


def trait_named(text: str, system: System | None) -> str | None:
    """The trait that a list names, as in "Level Headed (Improved)" or "Hesitant (minor)"."""
    text = re.sub(r"(?i)\bimp\b\.?", "improved", text[:LONGEST_WORD])
    name, _, remark = text.partition("(")
    traits = system.traits if system and system.traits else ALL_TRAITS.values()
    flags = {trait.key for trait in traits if trait.is_flag or trait.cards}
    spellings = (f"{remark} {name}", text)
    return next((key for s in spellings if (key := meaning_of(s, system)) in flags), None)


def _or_all(system: System | None) -> Iterable[System]:
    return [system] if system else SYSTEMS.values()


@lru_cache(maxsize=8)
def _translated_labels(system: System) -> dict[str, str]:
    """The last resort, since it loads every catalogue."""
    labels = {each.key: each.label for each in system.traits}
    labels |= {COUNTER + each.key: each.label for each in system.counters}
    return _by_word(
        {key: map(Term(label).in_language, languages()) for key, label in labels.items()}
    )


def _pairs(some: Iterable[str], others: Iterable[str]) -> Iterator[str]:
    for one, other in product(some, others):
        yield from (f"{one} {other}", f"{other} {one}")


def _named(people: Iterable[str]) -> Iterator[str]:
    for word in people:
        yield from (*_pairs([word], _PIECES["name"]), word)


def _name_headings() -> Iterator[str]:
    sides, groups = _WORDS["sides"], _WORDS["groups"]
    yield from _pairs(_PIECES["character"], _PIECES["name"])
    yield from _PIECES["name"]
    yield from _named((*_PIECES["character"], *_PIECES["creature"]))
    # Last of all comes "Player", who may be the person and not the character.
    for side in ("foe", "npc", "ally", "player"):
        yield from _named((*sides[side], *groups[side]))


@cache
def _sides_by_heading() -> dict[str, str]:
    sides, groups = _WORDS["sides"], _WORDS["groups"]
    return _by_word({side: _named((*sides[side], *groups[side])) for side in sides})


def _counter_headings(key: str, label: str) -> list[str]:
    words = [key, label]
    if plain(key) in map(plain, _PIECES["hit_points"]):
        words += _PIECES["hit_points"]
    return [*_pairs(_PIECES["most"], words), *words, *_pairs(_PIECES["now"], words)]
