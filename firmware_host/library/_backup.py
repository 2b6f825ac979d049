"""One file that holds all that the GM has made, to keep or to take to another table."""

import io
import itertools
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from PIL import Image
from pydantic import BaseModel, Field

from firmware_host.errors import UserError
from firmware_host.library._library import MOST_OF_A_KIND, Library
from firmware_host.library._requests import LONGEST_TITLE, Title
from firmware_host.rules import Fight, party_of
from firmware_host.rules.internal import find_system, quote
from firmware_host.store import Bucket, Database
from vision import TaughtDeck

Kind = Literal["party", "foe group", "system", "deck", "portrait"]
LIBRARY: tuple[Kind, ...] = get_args(Kind)
"""The buckets that hold what the GM has made."""

FORMAT = 1
INDEX = "backup.json"
LARGEST_BACKUP = 30 * 2**20
LARGEST_PORTRAIT = 1024
"""In pixels, each way."""
MOST_ITEMS = 5000
SEATED = "At the table"

_DAMAGED = (
    zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, SyntaxError,
    ValueError, Image.DecompressionBombError,
)  # fmt: skip


class _Entry(BaseModel):
    kind: Kind
    name: Title


class _Index(BaseModel):
    format: int = FORMAT
    items: list[_Entry] = Field(max_length=MOST_ITEMS)


class _Version(BaseModel):
    format: int


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str
    body: bytes


def gather(database: Database, fight: Fight) -> list[Item]:
    """The library, and those at the table, who may never have been saved."""
    items = list(_items_in(database))
    if fight.combatants:
        with Database() as scratch:
            Library(scratch).parties.save(SEATED, party_of(fight))
            items += _items_in(scratch)
    return items


def pack(items: list[Item]) -> bytes:
    index = _Index(items=[_Entry(kind=item.kind, name=item.name) for item in items])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(INDEX, index.model_dump_json(indent=1))
        for number, item in enumerate(items):
            archive.writestr(str(number), item.body)
    if file.tell() > LARGEST_BACKUP:
        raise UserError(
            f"The backup would pass {LARGEST_BACKUP // 2**20} MB. "
            "Delete some taught decks, or copy the data folder instead."
        )
    return file.getvalue()


def unpack_backup(data: bytes) -> list[Item]:
    """Raises UserError unless every item is sound."""
    try:
        with _opened(data) as archive:
            text = archive.read(INDEX)
            if _Version.model_validate_json(text).format > FORMAT:
                raise UserError("A newer Cardmat made that backup. Upgrade to restore it.")
            entries = enumerate(_Index.model_validate_json(text).items)
            items = [Item(each.kind, each.name, archive.read(str(at))) for at, each in entries]
    except _DAMAGED as error:
        raise UserError(
            "That is not a Cardmat backup, or it is damaged. Download it again; leave it zipped."
        ) from error
    for item in items:
        try:
            _check(item)
        except (UserError, TypeError, *_DAMAGED) as error:
            raise UserError(
                f"The {item.kind} {quote(item.name)} in that backup is damaged, so nothing was "
                "restored. Delete it on the table that it came from, and download a new backup."
            ) from error
    return items


def restore(items: list[Item], database: Database) -> list[Item]:
    """Adds what this table lacks, replacing nothing. Gives what was added, under its new names."""
    held = {kind: dict[str, bytes]() for kind in LIBRARY}
    for item in _items_in(database):
        held[item.kind][item.name.casefold()] = item.body
    added = []
    for item in items:
        kept = held[item.kind]
        # A portrait's name is its content's hash, so one of that name is the same picture.
        names = [item.name] if item.kind == "portrait" else _names_for(item.name)
        name = next((n for n in names if kept.get(n.casefold(), item.body) == item.body), item.name)
        if name.casefold() not in kept:
            kept[name.casefold()] = item.body
            added.append(Item(item.kind, name, item.body))
    for kind, kept in held.items():
        if kind != "portrait" and len(kept) > MOST_OF_A_KIND:
            raise UserError(
                f"That would make {len(kept)} of the kind {kind}, and there is room for "
                f"{MOST_OF_A_KIND}. Delete some here first."
            )
    for item in added:
        Bucket(database, item.kind).put(item.name, item.body)
    return added


def _items_in(database: Database) -> Iterator[Item]:
    for kind in LIBRARY:
        bucket = Bucket(database, kind)
        yield from (Item(kind, name, bucket.get(name) or b"") for name in bucket.names())


def _names_for(name: str) -> Iterator[str]:
    yield name
    for count in itertools.count(1):
        ending = " (restored)" if count == 1 else f" (restored {count})"
        yield name[: LONGEST_TITLE - len(ending)].rstrip() + ending


def _opened(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_BACKUP:
        raise UserError(f"That unpacks to over {LARGEST_BACKUP // 2**20} MB, which no backup does.")
    return archive


def _check(item: Item) -> None:
    """Opens it as the table would."""
    if item.kind == "deck":
        _opened(item.body).close()
        TaughtDeck.from_bytes(item.body)
    elif item.kind == "portrait":
        with Image.open(io.BytesIO(item.body), formats=["PNG"]) as picture:
            if max(picture.size) > LARGEST_PORTRAIT:
                raise ValueError("too large a portrait")
            picture.load()
    else:
        with Database() as scratch:
            Bucket(scratch, item.kind).put(item.name, item.body)
            library = Library(scratch)
            library.listing()
            if item.kind == "system":
                find_system(library.system(item.name))
            else:
                library.rosters("party" if item.kind == "party" else "group").as_fight(item.name)
