"""Campaigns as they are kept. The table opens and parks them."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from firmware_host.library._rosters import about
from firmware_host.library._saved import SavedItems
from firmware_host.rules import Fight
from firmware_host.store import Database
from firmware_host.wording import Words

MOST_ROWS = 50


class ListedCampaign(TypedDict):
    name: Words | str
    about: str
    round: int | None
    """None while no fight is on."""
    open: bool


class Summary(BaseModel, frozen=True):
    about: str
    round: int | None
    portraits: list[str]


class Campaign(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    version: Literal[1] = 1
    summary: Summary
    """So that listing campaigns opens no fight."""
    fight: str
    rows: dict[str, bytes] = Field(default_factory=dict, max_length=MOST_ROWS)
    """Its seats, its places, and the cards that lay on the mat."""
    history: str | None = None
    """The attachment that holds its Undo history."""

    @classmethod
    def of(cls, fight: Fight, **rest: Any) -> Self:
        return cls(summary=summary_of(fight), fight=fight.to_json(), **rest)

    @classmethod
    def read(cls, body: bytes) -> Self:
        return cls.model_validate_json(body)

    def body(self) -> bytes:
        return self.model_dump_json().encode()


class Campaigns(SavedItems):
    """The open campaign has a row as well, which only holds its name's place until it is parked."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, "campaign")

    def summaries(self) -> dict[str, Summary]:
        return {name: Campaign.read(body).summary for name, body in self.rows().items()}

    def portable(self, body: bytes) -> bytes:
        return Campaign.read(body).model_copy(update={"history": None}).body()

    def is_same(self, body: bytes, other: bytes) -> bool:
        one, another = (Fight.from_json(Campaign.read(each).fight) for each in (body, other))
        return one == another

    def portraits_in(self, body: bytes) -> Iterable[str]:
        return Campaign.read(body).summary.portraits

    def forget(self, body: bytes) -> None:
        if history := Campaign.read(body).history:
            self._database.attachments.discard(history)


def summary_of(fight: Fight) -> Summary:
    return Summary(
        about=about((who.name, who.count) for who in fight.combatants),
        round=fight.round if fight.shown or fight.under_way else None,
        portraits=[who.portrait for who in fight.combatants if who.portrait],
    )
