"""A party takes the table. A group joins it, and so may act with those who are there."""

from typing import Any

from firmware_host.rules import Fight, Party, as_key, fold, party_of, set_party


def is_foe_group(party: Party) -> bool:
    """An encounter: somebody is in it, but no player. It may have allies."""
    sides = {sheet.get("side", "player") for sheet in party["combatant"]}
    return bool(sides) and "player" not in sides


def seated_apart(party: Party, table: Fight) -> Fight:
    """At a table of its own, where nobody acts with those at this one. Raises RuleError."""
    if owners := _owners_at(table, party):
        sheets = [
            {key: value for key, value in sheet.items() if as_key(key) != "acts_with"}
            if at in owners
            else sheet
            for at, sheet in enumerate(party["combatant"])
        ]
        if is_foe_group(party_of(apart := set_party(table, party | {"combatant": sheets}))):
            return apart
    return set_party(table, party)


def checked(party: Party, table: Fight) -> Party:
    """Its sheets, clean. Raises RuleError."""
    clean = party_of(seated_apart(party, table))
    for at, owner in _owners_at(table, party).items():
        clean["combatant"][at]["acts_with"] = owner
        clean["combatant"][at].pop("zone", None)
    return clean


def _owners_at(table: Fight, party: Party) -> dict[int, str]:
    """By each sheet's position, the owner that it names, if they are only at the table."""
    sheets: Any = party.get("combatant")
    if not isinstance(sheets, list) or not all(isinstance(sheet, dict) for sheet in sheets):
        return {}
    keyed = [{as_key(key): fold(str(value)) for key, value in each.items()} for each in sheets]
    own = {sheet.get("name") for sheet in keyed}
    there = {fold(who.name): who.name for who in table.combatants if fold(who.name) not in own}
    return {at: there[s["acts_with"]] for at, s in enumerate(keyed) if s.get("acts_with") in there}
