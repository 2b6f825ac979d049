"""What the GM may ask of the library. Only those that return moves touch the fight."""

import unicodedata
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, JsonValue, StrictBool

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.library._library import Kind, Library
from firmware_host.parties import is_foe_group
from firmware_host.rules import Combatant, Fight, Party, party_of, set_party
from firmware_host.rules.internal import MOST_COMBATANTS, find_system, portable

LONGEST_TITLE = 60


def _tidy(title: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    if not title or any(unicodedata.category(letter) == "Cc" for letter in title):
        raise UserError("First give it a name, in ordinary letters.")
    if len(title) > LONGEST_TITLE:
        raise UserError(f"That name is too long. Keep it to {LONGEST_TITLE} characters.")
    return title


def _somebody(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise UserError("Nobody is in that group. Choose at least one.")
    return names


Title = Annotated[str, AfterValidator(_tidy)]
"""The name of something saved."""
Members = Annotated[tuple[str, ...], Field(max_length=MOST_COMBATANTS), AfterValidator(_somebody)]
Change = commands.Add | commands.Edit | commands.Remove | commands.SetRules


class LibraryRequest(BaseModel, frozen=True, extra="forbid"):
    @abstractmethod
    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        """Changes the library, or gives the moves to play at the table as one step."""


class SaveParty(LibraryRequest, frozen=True):
    """Keeps everyone at the table but the foes."""

    type: Literal["save_party"]
    name: Title
    replace: StrictBool = True
    """The page sends false, and asks before it replaces. Programs expect a save to overwrite."""

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        friends = tuple(who for who in fight.combatants if who.side != "foe")
        if not friends:
            raise UserError("There is no party to save. Add a player or an ally first.")
        library.parties.save(self.name, _only(friends, fight), replace=self.replace)
        return ()


class SaveGroup(LibraryRequest, frozen=True):
    type: Literal["save_group"]
    name: Title
    combatants: Members
    replace: StrictBool = True

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        chosen = {fight.named(member).name for member in self.combatants}
        members = tuple(who for who in fight.combatants if who.name in chosen)
        library.groups.save(self.name, _only(members, fight), replace=self.replace)
        return ()


class LoadParty(LibraryRequest, frozen=True):
    type: Literal["load_party"]
    name: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        return [commands.SetParty(party=_not_empty(library.parties.party(self.name), self.name))]


class BringGroup(LibraryRequest, frozen=True):
    """The group joins the fight; or, as an encounter, it takes the place of the present foes."""

    type: Literal["bring_group", "start_encounter"]
    name: Title
    hidden: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        group = _not_empty(library.groups.party(self.name), self.name)
        before = _without_foes(fight) if self.type == "start_encounter" else ()
        return [*before, _arrival(group, hidden=self.hidden)]


class ImportParty(LibraryRequest, frozen=True):
    """Seats what a file held. Foes alone join the party instead."""

    type: Literal["import_party"]
    party: dict[str, JsonValue]
    hidden: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        checked = _not_empty(party_of(set_party(fight, self.party)), "that file")
        party = library.with_portraits(checked, fight)
        if is_foe_group(party):
            return [_arrival(party, hidden=self.hidden)]
        return [commands.SetParty(party=party)]


class PutSaved(LibraryRequest, frozen=True):
    """Keeps a party or a group without seating it: a new one, or what a file held."""

    type: Literal["put_saved"]
    kind: Kind
    name: Title
    party: dict[str, JsonValue] = Field(default_factory=dict)
    replace: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        party = library.with_portraits(party_of(set_party(fight, self.party)), fight)
        if self.kind == "group":
            party["combatant"] = [{"side": "foe"} | sheet for sheet in party["combatant"]]
        library.rosters(self.kind).save(self.name, party, replace=self.replace)
        return ()


class EditSaved(LibraryRequest, frozen=True):
    type: Literal["edit_saved"]
    kind: Kind
    name: Title
    change: Change = Field(discriminator="type")

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        saved = library.rosters(self.kind)
        saved.save(self.name, party_of(self.change.run(saved.as_fight(self.name), Random())))
        return ()


class CopySaved(LibraryRequest, frozen=True):
    type: Literal["copy_saved", "rename_saved"]
    kind: Kind
    name: Title
    to: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        saved = library.rosters(self.kind)
        if self.type == "rename_saved":
            saved.rename(self.name, self.to)
        else:
            saved.keep(self.to, saved.load(self.name), replace=False)
        return ()


class SaveSystem(LibraryRequest, frozen=True):
    """Keeps a system of the GM's own, under its title."""

    type: Literal["save_system"]
    system: dict[str, Any]
    replace: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        system = find_system(self.system)
        title = _tidy(system.title)
        library.save_system(title, dict(system.definition_table), replace=self.replace)
        return ()


class DeleteSaved(LibraryRequest, frozen=True):
    type: Literal["delete_party", "delete_group", "delete_system"]
    name: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        saved = {
            "delete_party": library.parties,
            "delete_group": library.groups,
            "delete_system": library.systems,
        }
        saved[self.type].delete(self.name)
        return ()


AnyLibraryRequest = (
    SaveParty | SaveGroup | LoadParty | BringGroup | ImportParty
    | PutSaved | EditSaved | CopySaved | SaveSystem | DeleteSaved
)  # fmt: skip


def _only(members: tuple[Combatant, ...], fight: Fight) -> Party:
    return party_of(replace(fight, combatants=members))


def _not_empty(party: Party, name: str) -> Party:
    if not party["combatant"]:
        raise UserError(f"Nobody is in {name}. Add someone to it first.")
    return party


def _without_foes(fight: Fight) -> list[Command]:
    """Ends a fight that has begun. Otherwise the party keeps any cards that it has been dealt."""
    foes = [who for who in fight.combatants if who.side == "foe"]
    if not fight.under_way:
        return [commands.Remove(name=who.name) for who in foes]
    return [commands.EndFight(), *(commands.Remove(name=who.name) for who in foes if who.hidden)]


def _arrival(group: Party, *, hidden: bool) -> commands.Add:
    """They take whichever zones are free, and use those of their traits that this system has."""
    sheets = tuple(
        {key: value for key, value in portable(sheet).items() if not (key == "zone" and value)}
        for sheet in group["combatant"]
    )
    return commands.Add(combatants=sheets, renumber=True, hidden=hidden)
