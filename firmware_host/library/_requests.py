"""What the GM may ask of the library. Only those that return moves touch the fight."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, JsonValue, StrictBool, StrictInt

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.library._library import Library
from firmware_host.library._saved import SavedKind
from firmware_host.library._systems import Definition, apart_from
from firmware_host.library._titles import Title, tidy
from firmware_host.parties import checked, is_foe_group, seated_apart
from firmware_host.rules import (
    MOST_COMBATANTS,
    Combatant,
    Fight,
    Party,
    find_system,
    party_of,
    portable,
)
from firmware_host.wording import Message
from firmware_host.wording import library as words

Kind = Literal["party", "group"]


def _somebody(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise UserError(words.nobody_chosen())
    return names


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

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        friends = tuple(who for who in fight.combatants if who.side != "foe")
        if not friends:
            raise UserError(words.no_party())
        library.parties.save(self.name, _only(friends, fight), replace=self.replace)
        return ()


class SaveGroup(LibraryRequest, frozen=True):
    type: Literal["save_group"]
    name: Title
    combatants: Members
    replace: StrictBool = True

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        chosen = {fight.named(member).id for member in self.combatants}
        members = tuple(who for who in fight.combatants if who.id in chosen)
        library.groups.save(self.name, _only(members, fight), replace=self.replace)
        return ()


class LoadParty(LibraryRequest, frozen=True):
    type: Literal["load_party"]
    name: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        party = _not_empty(library.parties.party(self.name), words.nobody_in(name=self.name))
        return [commands.SetParty(party=party)]


class BringGroup(LibraryRequest, frozen=True):
    """The group joins the fight; or, as an encounter, it takes the place of the present foes."""

    type: Literal["bring_group", "start_encounter"]
    name: Title
    hidden: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        group = _not_empty(library.groups.party(self.name), words.nobody_in(name=self.name))
        before = _without_foes(fight) if self.type == "start_encounter" else ()
        return [*before, _arrival(group, hidden=self.hidden)]


class ImportParty(LibraryRequest, frozen=True):
    """Seats what a file held. Foes alone join the party instead."""

    type: Literal["import_party"]
    party: dict[str, JsonValue]
    hidden: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        party = _not_empty(checked(self.party, fight), words.nobody_in_file())
        party = library.with_portraits(party, fight)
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
        party = library.with_portraits(party_of(seated_apart(self.party, fight)), fight)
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
        saved.save_edit(self.name, self.change.run(saved.as_fight(self.name), Random()))
        return ()


class CopySaved(LibraryRequest, frozen=True):
    type: Literal["copy_saved", "rename_saved"]
    kind: Kind | Literal["system"]
    name: Title
    to: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        saved = library.kinds[self.kind]
        if self.type == "copy_saved":
            saved.copy(self.name, self.to)
        elif self.kind == "system":
            retitled = library.system(self.name) | {"title": self.to}
            return _change_system(library, fight, self.name, retitled)
        else:
            saved.rename(self.name, self.to)
        return ()


class SaveSystem(LibraryRequest, frozen=True):
    """Keeps a system of the GM's own. With an `id` it changes that one, even its title."""

    type: Literal["save_system"]
    system: dict[str, Any]
    id: Title | None = None
    replace: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        system = find_system(self.system)
        definition, title = dict(system.definition_table), tidy(system.title)
        if self.id or (self.replace and library.systems.get(title)):
            return _change_system(library, fight, self.id or title, definition)
        library.systems.add(definition, replace=self.replace)
        return ()


class DeleteSaved(LibraryRequest, frozen=True):
    type: Literal["delete_party", "delete_group", "delete_system"]
    name: Title

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        library.kinds[self.type.removeprefix("delete_")].delete(self.name)
        return ()


class RestoreDeleted(LibraryRequest, frozen=True):
    type: Literal["restore_deleted"]
    kind: SavedKind
    name: Title
    id: StrictInt | None = None
    """Which of several of that name. By default the newest."""
    replace: StrictBool = False

    def carry_out(self, library: Library, fight: Fight) -> Sequence[Command]:
        # The open campaign is the table itself, so nothing may take its place.
        replace = self.replace and self.kind != "campaign"
        library.restore_deleted(self.kind, self.name, self.id, fight.language, replace=replace)
        return ()


AnyLibraryRequest = (
    SaveParty | SaveGroup | LoadParty | BringGroup | ImportParty
    | PutSaved | EditSaved | CopySaved | SaveSystem | DeleteSaved | RestoreDeleted
)  # fmt: skip


def _change_system(
    library: Library, fight: Fight, which: str, definition: Definition
) -> Sequence[Command]:
    """The table takes a new title at once. New rules would restart its round, so they wait."""
    changed = library.change_system(which, definition)
    rules, labels = fight.system.rules, ("id", "title", "summary")
    is_in_play = library.system_in_play(fight) == changed["id"]
    if is_in_play and apart_from(rules, *labels) == apart_from(changed, *labels):
        return [commands.SetRules(rules=changed)]
    return ()


def _only(members: tuple[Combatant, ...], fight: Fight) -> Party:
    return party_of(replace(fight, combatants=members))


def _not_empty(party: Party, refusal: Message) -> Party:
    if not party["combatant"]:
        raise UserError(refusal)
    return party


def _without_foes(fight: Fight) -> list[Command]:
    """Ends a fight that has begun. Otherwise the party keeps any cards that it has been dealt."""
    foes = [who for who in fight.combatants if who.side == "foe"]
    if not fight.under_way:
        return [commands.Remove(name=who.id) for who in foes]
    return [commands.EndFight(), *(commands.Remove(name=who.id) for who in foes if who.hidden)]


def _arrival(group: Party, *, hidden: bool) -> commands.Add:
    """They take whichever zones are free, and use those of their traits that this system has."""
    sheets = tuple(
        {key: value for key, value in portable(sheet).items() if not (key == "zone" and value)}
        for sheet in group["combatant"]
    )
    return commands.Add(combatants=sheets, renumber=True, hidden=hidden)
