"""From a library to the items of a backup, and from those into any library."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firmware_host.library._backup import Item
from firmware_host.library._library import Library
from firmware_host.library._rosters import Rosters, party_in, roster_body
from firmware_host.library._saved import MOST_RESTORED, SavedItems
from firmware_host.library._systems import Definition, apart_from, definition_in
from firmware_host.library._titles import restored_titles


class Merged(NamedTuple):
    name: str
    """What it is called here."""
    is_new: bool


def items_in(library: Library) -> Iterator[Item]:
    """The library as it is now, though the items may be taken later and on another thread."""
    kinds = [(saved, saved.rows()) for saved in library.kinds.values()]
    portraits = [Item("portrait", key, png) for key, png in library.portraits.rows().items()]
    named = (
        Item(saved.label, name, saved.portable(body))
        for saved, rows in kinds
        for name, body in rows.items()
    )
    return itertools.chain(named, portraits)


def merge(items: list[Item], library: Library, language: str) -> dict[Item, Merged]:
    """Adds what the library lacks, and replaces nothing. If there is no room, it adds nothing."""
    of_kind = {
        saved: [item for item in items if item.kind == saved.label]
        for saved in library.kinds.values()
    }
    for saved, some in of_kind.items():
        new = sum(each.is_new for _, each in _placed(saved, ((i, i.body) for i in some), language))
        saved.check_room(new, MOST_RESTORED)

    merged: dict[Item, Merged] = {}
    systems: list[tuple[object, Definition]] = []  # As each was in the backup, and as it is here.
    for saved, some in of_kind.items():
        is_roster = isinstance(saved, Rosters)
        bodies = {item: _playing(item.body, systems) if is_roster else item.body for item in some}
        for item, place in _placed(saved, bodies.items(), language):
            merged[item] = place
            if place.is_new:
                saved.put(place.name, saved.arriving(bodies[item], place.name))
            if saved is library.systems:
                was = apart_from(definition_in(item.body), "id")
                systems.append((was, definition_in(saved.load(place.name))))
    for item in items:
        # A portrait's name is its content's hash, so one of that name is the same picture.
        if item.kind == "portrait" and library.portraits.get(item.name) is None:
            library.portraits.put(item.name, item.body)
            merged[item] = Merged(item.name, is_new=True)
    return merged


def _placed(
    saved: SavedItems, items: Iterable[tuple[Item, bytes]], language: str
) -> list[tuple[Item, Merged]]:
    """Each takes the first of its titles that is free, or that holds the same already."""
    held = {name.casefold(): (name, body) for name, body in saved.rows().items()}
    placed = []
    for item, body in items:
        for title in restored_titles(saved.kind, item.name, language):
            is_new = title.casefold() not in held
            name, there = held.setdefault(title.casefold(), (title, body))
            if there == body or saved.is_same(there, body):
                placed.append((item, Merged(name, is_new)))
                break
    return placed


def _playing(body: bytes, systems: list[tuple[object, Definition]]) -> bytes:
    """A party stays with its own system, which may have come back under another title."""
    party = party_in(body)
    for was, now in systems:
        if apart_from(party["rules"], "id") == was:
            return roster_body(party | {"rules": now})
    return body
