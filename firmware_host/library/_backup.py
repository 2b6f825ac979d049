"""One file that holds all that the GM has made, to keep or to take to another table."""

import io
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from PIL import Image
from pydantic import BaseModel, Field

from firmware_host import view
from firmware_host.errors import UserError
from firmware_host.library._campaigns import Campaign
from firmware_host.library._rosters import check_listable, party_in, roster_body
from firmware_host.library._saved import MOST_RESTORED
from firmware_host.library._systems import definition_in
from firmware_host.library._titles import Title
from firmware_host.rules import MOST_COMBATANTS, Fight, find_system, set_party
from firmware_host.wording import library as words
from vision import TaughtDeck

FORMAT = 2
INDEX = "backup.json"
LARGEST_BACKUP = 30 * 2**20
MOST_ITEMS = 5000
LARGEST_PORTRAIT = 1024
"""In pixels, each way."""
# A few bytes of a zip or of JSON can cost a kilobyte to open, so they are counted first.
MOST_ZIP_MEMBERS = 50_000
"""The members of the decks inside count too."""
LARGEST_JSON = 4 * 2**20
MOST_JSON_VALUES = 300_000

_DAMAGED = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, RuntimeError, SyntaxError,
    TypeError, ValueError, Image.DecompressionBombError,
)  # fmt: skip


class _Entry(BaseModel):
    kind: Literal["party", "foe group", "system", "deck", "portrait", "campaign"]
    name: Title


class _Version(BaseModel):
    format: int


class _Index(_Version):
    open: str | None = None
    items: list[_Entry] = Field(max_length=MOST_ITEMS)


@dataclass(frozen=True)
class Item:
    kind: str
    """Its bucket's label."""
    name: str
    body: bytes


@dataclass(frozen=True)
class Backup:
    items: list[Item]
    open: str | None
    """The campaign that was at the table. Version 1 had none."""


def pack(backup: Backup) -> bytes:
    """Refuses to write what `unpack` would find too large."""
    entries = [{"kind": item.kind, "name": item.name} for item in backup.items]
    file = io.BytesIO()
    try:
        index = _Index.model_validate({"format": FORMAT, "open": backup.open, "items": entries})
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(INDEX, index.model_dump_json(indent=1))
            for number, item in enumerate(backup.items):
                _check_size(item)
                archive.writestr(str(number), item.body)
        _opened(data := file.getvalue()).close()
    except (UserError, ValueError) as error:
        raise UserError(words.library_too_large(megabytes=LARGEST_BACKUP // 2**20)) from error
    return data


def unpack(data: bytes) -> Backup:
    """Raises UserError unless every item is sound."""
    try:
        with _opened(data) as archive:
            _check_json(text := archive.read(INDEX))
            if _Version.model_validate_json(text).format > FORMAT:
                raise UserError(words.newer_backup())
            index = _Index.model_validate_json(text)
            counts = Counter(each.kind for each in index.items if each.kind != "portrait")
            if max(counts.values(), default=0) > MOST_RESTORED:
                raise _too_large()
            entries = enumerate(index.items)
            items = [Item(each.kind, each.name, archive.read(str(at))) for at, each in entries]
    except _DAMAGED as error:
        raise UserError(words.not_a_backup()) from error
    return Backup([_checked(item) for item in items], index.open)


def _checked(item: Item) -> Item:
    try:
        _check_size(item)
        return Item(item.kind, item.name, _as_the_table_reads_it(item.kind, item.body))
    except (UserError, *_DAMAGED) as error:
        what = words.thing(kind=item.kind, name=item.name)
        raise UserError(words.backup_item_damaged(item=what)) from error


def _as_the_table_reads_it(kind: str, body: bytes) -> bytes:
    match kind:
        case "deck":
            _opened(body).close()
            TaughtDeck.from_bytes(body)
        case "portrait":
            with Image.open(io.BytesIO(body), formats=["PNG"]) as picture:
                if max(picture.size) > LARGEST_PORTRAIT:
                    raise ValueError("too large a portrait")
                picture.load()
        case "system":
            find_system(definition_in(body))
        case "campaign":
            campaign = Campaign.read(body)
            _check_json(campaign.fight.encode())
            for row in campaign.rows.values():
                _check_json(row)
            fight = Fight.from_json(campaign.fight)
            if len(fight.combatants) > MOST_COMBATANTS:
                raise ValueError("too many combatants")
            view.public(fight, view.Status())
            return Campaign.of(fight, rows=campaign.rows).body()
        case _:
            check_listable(body)
            set_party(Fight(), party_in(body))
            return roster_body(party_in(body))
    return body


def _opened(data: bytes) -> zipfile.ZipFile:
    if len(data) > LARGEST_BACKUP or data.count(b"PK\x01\x02") > MOST_ZIP_MEMBERS:
        raise _too_large()
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_BACKUP:
        raise _too_large()
    return archive


def _check_size(item: Item) -> None:
    if item.kind not in ("deck", "portrait"):
        _check_json(item.body)


def _check_json(text: bytes) -> None:
    if len(text) > LARGEST_JSON or sum(map(text.count, b",[{")) > MOST_JSON_VALUES:
        raise ValueError("too much JSON")


def _too_large() -> UserError:
    megabytes = LARGEST_BACKUP // 2**20
    return UserError(words.backup_too_large(megabytes=megabytes, of_a_kind=MOST_RESTORED))
