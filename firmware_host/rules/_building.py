"""From a base and a clean definition to a `System`; or the reason that they do not fit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from firmware_host.rules._describing import summary_of
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._system import RARE_OPTIONS, System, house_rules_for
from firmware_host.rules._traits import Counter, Modifier, Reminder, Trait
from firmware_host.wording import Message, bad_input

Part = TypeVar("Part", Trait, Modifier, Counter)

SHEET_KEYS = (
    "name", "side", "zone", "hidden", "colour", "count", "portrait", "turns", "absent",
    "counters", "note", "acts_with", "place", "other_traits", "other_counters",
)  # fmt: skip
"""What every sheet may hold, and so what no trait may be called."""
_LINKS = ("superseded_by", "doubled_by", "shares_throwback_with", "throwback_times", "shields")
"""The fields that name another part of the same kind."""
_ABOUT_CARDS = (
    "ace", "joker", "deck", *RARE_OPTIONS, "shuffle", "joker_bonus", "face_down", "bennies",
    "sleeve", "spares_return", "keep_card", "reminders",
)  # fmt: skip


def built_on(base: System, clean: Mapping[str, Any], *, shipped: bool = False) -> System:
    """The base, with the changes of a clean definition."""
    traits = _merged(base.traits, clean.get("traits", {}), Trait)
    counters = _merged(base.counters, clean.get("counters", {}), Counter)
    changes: dict[str, Any] = _frozen(clean) | {
        "reminders": (),
        "traits": tuple(sorted(traits, key=lambda trait: trait.rare)),
        "modifiers": _merged(base.modifiers, clean.get("modifiers", {}), Modifier),
        "counters": tuple(sorted(counters, key=lambda counter: not counter.ends)),
    }
    del changes["based_on"]
    system = replace(base, **changes)
    system = replace(system, reminders=_reminders(base, system, clean.get("reminders")))
    _check_dice(system, base)
    for where, fault in _faults(system):
        raise RuleError(bad_input.within(where=where, fault=fault))
    if shipped:
        system = replace(system, terms=frozenset(filter(None, _texts(system))))
    summary = system.worded(system.summary) if "summary" in clean else base.worded_summary
    if "summary" not in clean and (system.options != base.options or not summary):
        summary = summary_of(system)
    return replace(
        system,
        summary=str(summary),
        worded_summary=summary,
        worded_title=system.worded(system.title),
        house_rules=house_rules_for(system),
    )


def _frozen(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _merged(
    inherited: tuple[Part, ...], changes: Mapping[str, Any], kind: type[Part]
) -> tuple[Part, ...]:
    """New parts come first, being what sets the system apart. `false` drops an inherited one."""
    old = {part.key: part for part in inherited}
    parts = {
        key: kind(key, key.replace("_", " ").capitalize()) for key in changes if key not in old
    }
    dropped = {key for key, fields in changes.items() if fields is False}
    parts |= {key: _without_links(part, dropped) for key, part in old.items()}
    for key, fields in changes.items():
        if fields is False:
            del parts[key]
        else:
            parts[key] = replace(parts[key], **_frozen(fields))
    return tuple(parts.values())


def _without_links(part: Part, dropped: set[str]) -> Part:
    """An inherited part no longer points to those that are dropped."""
    links: dict[str, Any] = {key: "" for key in _LINKS if getattr(part, key, "") in dropped}
    if isinstance(part, Trait):
        links["clashes_with"] = tuple(key for key in part.clashes_with if key not in dropped)
    return replace(part, **links)


def _reminders(base: System, system: System, own: list[Any] | None) -> tuple[Reminder, ...]:
    """They follow the base's, which go with their trait, or all at once by an empty list."""
    traits = {"", *system.values({})}
    inherited = (each for each in base.reminders if each.trait in traits and own != [])
    return tuple(dict.fromkeys((*inherited, *(Reminder(**each) for each in own or ()))))


def _texts(system: System) -> Iterator[str]:
    yield from (system.title, system.summary, *system.conditions)
    yield from (text for trait in system.traits for text in (trait.label, trait.help))
    yield from (modifier.label for modifier in system.modifiers)
    yield from (counter.label for counter in system.counters)
    yield from (reminder.text for reminder in system.reminders)


def _check_dice(system: System, base: System) -> None:
    if system.rolled != base.rolled and (base.traits or base.modifiers):
        say = bad_input.base_is_rolled if base.rolled else bad_input.base_is_dealt
        raise RuleError(say(base=base.name))
    for key in _ABOUT_CARDS if system.rolled else ():
        if getattr(system, key) not in (getattr(base, key), "none"):
            raise RuleError(bad_input.only_for_cards(key=key))


def _faults(system: System) -> Iterator[tuple[str, Message]]:
    for trait in system.traits:
        yield from ((f"[traits.{trait.key}]", fault) for fault in _faults_in(trait, system))
    for modifier in system.modifiers:
        if not (modifier.cards or modifier.place):
            yield f"[modifiers.{modifier.key}]", bad_input.idle_modifier()
    for counter in system.counters:
        others = [each.key for each in system.counters if each is not counter]
        if counter.shields and counter.shields not in others:
            yield f"[counters.{counter.key}]", unknown("counter", counter.shields, others).message
    for reminder in system.reminders:
        if reminder.trait and reminder.trait not in system.values({}):
            yield "[[reminders]]", unknown("trait", reminder.trait, system.values({})).message
        if reminder.joker and (reminder.suit or reminder.rank_at_most):
            yield "[[reminders]]", bad_input.joker_has_no_suit()


def _faults_in(trait: Trait, system: System) -> Iterator[Message]:
    # A system that is older than the later keys may have a trait by one of their names.
    if trait.key in SHEET_KEYS[: SHEET_KEYS.index("counters")] or trait.key == "other_traits":
        yield bad_input.reserved_key()
    if not trait.least <= trait.default <= trait.most:
        yield bad_input.default_out_of_range()
    others = [each.key for each in system.traits if each is not trait]
    for key in (*(getattr(trait, link, "") for link in _LINKS), *trait.clashes_with):
        if key and key not in others:
            yield unknown("trait", key, others).message
    for key in ("throwback", "spare_cards") if system.rolled else ():
        if getattr(trait, key):
            yield bad_input.only_for_cards(key=key)
    if trait.adds_to_roll and not system.rolled:
        yield bad_input.only_for_dice()
    if trait.redraws and not trait.throwback:
        yield bad_input.redraws_need_a_limit()
