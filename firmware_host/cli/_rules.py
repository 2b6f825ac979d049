"""`cardmat rules`: the systems, and what each one's party file may say."""

from collections.abc import Iterator

import click

from firmware_host import view
from firmware_host.cli._columns import columns
from firmware_host.cli._order import teller
from firmware_host.parties import example_party, example_text, to_toml
from firmware_host.rules import (
    DEFAULT_RULES,
    SYSTEMS,
    Fight,
    System,
    find_system,
    modifier_help,
    party_of,
    portable,
    set_party,
    trait_help,
)
from firmware_host.text import load_rules, system_text
from firmware_host.wording import in_language


@click.command("rules")
@click.argument("name", required=False, metavar="[NAME|FILE]")
@click.option("--rules", "option", metavar="NAME|FILE", help="The same as the argument.")
@click.option("--example", is_flag=True, help="Print an example party file to start from.")
@click.option("--toml", "as_toml", is_flag=True, help="Print the system's own file.")
def command(name: str | None, option: str | None, example: bool, as_toml: bool) -> None:
    """List the game systems, or show one: its traits, and a sample deal."""
    name = name or option
    system = find_system(load_rules(name or DEFAULT_RULES, teller(name), only_shown=True))
    if example:
        click.echo(_example(system), nl=False)
    elif as_toml:
        click.echo(system_text(system.rules), nl=False)
    else:
        click.echo("\n".join(_details(system, name) if name else _overview()))


def _example(system: System) -> str:
    if not system.definition:
        return example_text(system.name)
    party = example_party(system.example)
    sheets = [portable(sheet) for sheet in party["combatant"]]
    return to_toml(party_of(set_party(Fight(), {"rules": system.rules, "combatant": sheets})))


def _overview() -> Iterator[str]:
    yield from columns(
        (system.name, system.title + " (default)" * (system.name == DEFAULT_RULES), system.summary)
        for system in SYSTEMS.values()
    )
    yield "\nFor a system's traits: cardmat rules NAME"
    yield 'For rules of your own, write based_on = "dnd" and your changes in a TOML file.'


def _details(system: System, as_typed: str) -> Iterator[str]:
    yield f"{system.name}: {system.title}\n{system.summary}"
    sections = {
        "A sample deal": [
            (row["place"], row["name"], f"{row['label']}  {row['remark']}")
            for row in in_language(view.sample(system.rules)["rows"])
        ],
        "Traits, for a party file": [
            (trait.key, "true/false" if trait.is_flag else "number", str(trait_help(system, trait)))
            for trait in system.traits
        ],
        "One-round modifiers, from the GM's page": [
            (each.label, f"{each.when} round", str(modifier_help(system, each)))
            for each in system.modifiers
        ],
        "Counters, as in counters = { hp = 27 }": [
            (each.key, f"counts {each.counts}", each.label) for each in system.counters
        ],
        "House rules, under [house]": [
            (rule.key, "true/false", rule.label) for rule in system.house_rules
        ],
    }
    if not system.traits:
        yield "\nTraits have no effect."
    for heading, rows in sections.items():
        if rows:
            yield f"\n{heading}:"
            yield from columns(rows)
    yield f"\nFor a party file to start from: cardmat rules {as_typed} --example"
