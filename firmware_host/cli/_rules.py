"""`cardmat rules`: the systems, and what each one's party file may say."""

from collections.abc import Iterator

import click

from firmware_host.cli._columns import columns
from firmware_host.parties import example_text
from firmware_host.rules import SYSTEMS, System
from firmware_host.rules.internal import DEFAULT_RULES, find_system


@click.command("rules")
@click.argument("name", required=False)
@click.option("--example", is_flag=True, help="Print an example party file to start from.")
def command(name: str | None, example: bool) -> None:
    """List the game systems, or one system's traits."""
    if example:
        click.echo(example_text(name or DEFAULT_RULES), nl=False)
    else:
        click.echo("\n".join(_overview() if name is None else _details(find_system(name))))


def _overview() -> Iterator[str]:
    yield from columns(
        (system.name, system.title + " (default)" * (system.name == DEFAULT_RULES), system.summary)
        for system in SYSTEMS.values()
    )
    yield "\nFor a system's traits: cardmat rules NAME"


def _details(system: System) -> Iterator[str]:
    yield f"{system.name}: {system.title}\n{system.summary}"
    sections = {
        "Traits, for a party file": [
            (trait.key, "true/false" if trait.is_flag else "number", trait.help)
            for trait in system.traits
        ],
        "One-round modifiers, from the GM's page": [
            (each.label, f"{each.when} round", each.help) for each in system.modifiers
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
    yield f"\nFor a party file to start from: cardmat rules {system.name} --example"
