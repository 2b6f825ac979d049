"""Why a value, a sheet, a system's definition or a command cannot be read.

An argument called `given` or `hint` is someone's own text, already in quotes.
"""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, one_of, say

Text = Words | str
"""A key as it is typed, or what to call a value that has none."""


@worded
def a_name() -> Words:
    return say("A name")


@worded
def a_label() -> Words:
    return say("An effect's label")


@worded
def an_action() -> Words:
    return say("An action")


@worded
def a_roll() -> Words:
    return say("A roll")


@worded
def about(*, subject: str, fault: Message) -> Words:
    return say("{subject}: {fault}")


@worded
def within(*, where: str, fault: Message) -> Words:
    return say("In {where}: {fault}")


@worded
def advised(*, fault: Message, advice: Message) -> Words:
    return joined(" ", [fault, advice])


@worded
def did_you_mean(*, hint: str) -> Words:
    return say("Did you mean {hint}?")


@worded
def unknown(*, kind: str, given: str) -> Words:
    return {
        "card": say("Unknown card {given}."),
        "colour": say("Unknown colour {given}."),
        "combatant": say("Unknown combatant {given}."),
        "command": say("Unknown command {given}."),
        "counter": say("Unknown counter {given}."),
        "effect": say("Unknown effect {given}."),
        "house rule": say("Unknown house rule {given}."),
        "key": say("Unknown key {given}."),
        "modifier": say("Unknown modifier {given}."),
        "side": say("Unknown side {given}."),
        "system": say("Unknown system {given}."),
        "trait": say("Unknown trait {given}."),
    }.get(kind, say("There is no {given}."))


@worded
def how_to_write_a_card() -> Words:
    return say("Write a rank and a suit, like QS or 10H, or RJ or BJ for a Joker.")


@worded
def any_colour() -> Words:
    return say("Any #rrggbb works too.")


@worded
def list_of_systems() -> Words:
    return say("For a list, run: cardmat rules")


# One value


@worded
def missing(*, what: Text) -> Words:
    return say("{what} is missing.")


@worded
def not_text(*, what: Text, given: str) -> Words:
    return say("{what} must be text in quotes, not {given}.")


@worded
def empty(*, what: Text) -> Words:
    return say("{what} cannot be empty.")


@worded
def too_long(*, what: Text, most: int) -> Words:
    return say("{what} may be {most} characters at most.")


@worded
def unprintable(*, what: Text, given: str) -> Words:
    return say("{what} cannot hold control characters, as {given} does.")


@worded
def not_yes_or_no(*, what: Text, given: str) -> Words:
    return say("{what} must be true or false (or yes, no, x), not {given}.")


@worded
def out_of_range(*, what: Text, least: int, most: int, given: str) -> Words:
    return say("{what} must be a whole number from {least} to {most}, not {given}.")


@worded
def not_whole(*, what: Text, given: str) -> Words:
    return say("{what} must be a whole number, not {given}.")


@worded
def not_a_number(*, what: Text, given: str) -> Words:
    return say("{what} must be a number, not {given}.")


@worded
def too_small(*, what: Text, least: float) -> Words:
    return say("{what} must be {least} or more.")


@worded
def too_large(*, what: Text, most: float) -> Words:
    return say("{what} must be {most} or less.")


@worded
def too_few(*, what: Text, least: int) -> Words:
    return say("{what} needs at least {least}.")


@worded
def too_many(*, what: Text, most: int) -> Words:
    return say("{what} may hold {most} at most.")


@worded
def not_a_list(*, what: Text) -> Words:
    return say("{what} must be a list.")


@worded
def not_a_table(*, what: Text) -> Words:
    return say("{what} must be a table of keys and values.")


@worded
def not_valid(*, what: Text, given: str) -> Words:
    return say("{what} cannot be {given}.")


@worded
def not_one_of(*, what: Text, choices: list[str], given: str) -> Words:
    return say("{what} must be {choices}, not {given}.", choices=one_of(choices))


@worded
def needs_one_of(*, keys: list[str]) -> Words:
    return say("Give exactly one of {keys}.")


@worded
def key_twice(*, given: str) -> Words:
    return say("The key {given} is given twice.")


@worded
def bad_key(*, given: str) -> Words:
    return say("A key is up to 40 letters, digits and _, not {given}.")


@worded
def not_a_command(*, example: str) -> Words:
    return say('A command is a JSON object with a "type", like {example}.')


# Sheets and parties


@worded
def not_a_sheet(*, given: str) -> Words:
    return say('A combatant is a set of keys, like name = "Ana", not {given}.')


@worded
def nameless(*, number: int) -> Words:
    return say('Combatant {number} has no name. Give one, like name = "Ana".')


@worded
def house_is_a_table() -> Words:
    return say("House rules go under [house], like penalty_keeps_joker = true.")


@worded
def combatants_are_a_list() -> Words:
    return say("Start each combatant with [[combatant]], in double brackets.")


@worded
def traits_clash(*, system: Text, trait: str, other: str) -> Words:
    return say("{system} allows nobody both {trait} and {other}. Remove one.")


@worded
def trait_of_others(*, trait: str, owners: list[str], system: str) -> Words:
    return say("{trait} is a trait of {owners}, not of {system}.", owners=joined(", ", owners))


@worded
def no_portrait(*, given: str) -> Words:
    return say("{given} is no portrait. Take one from the GM's page.")


@worded
def bad_place(*, given: str) -> Words:
    return say('place is "first", "last", or a card\'s value or a total; not {given}.')


# Systems


@worded
def no_base() -> Words:
    return say('Say which system this one starts from, like based_on = "dnd".')


@worded
def own_headings(*, kind: str) -> Words:
    return say("Give each its own heading, like [{kind}.NAME].")


@worded
def system_too_long(*, most: int) -> Words:
    return say("A system's keys and values may come to {most} characters.")


@worded
def idle_modifier() -> Words:
    return say("It does nothing. Give it cards = 1, or -1, or a place.")


@worded
def base_is_rolled(*, base: str) -> Words:
    return say(
        '{base} is rolled, and its traits with it. Start from another, like based_on = "dnd".'
    )


@worded
def base_is_dealt(*, base: str) -> Words:
    return say(
        '{base} is dealt, and its traits with it. Start from another, like based_on = "d20".'
    )


@worded
def only_for_cards(*, key: str) -> Words:
    return say(
        "{key} is about cards, and this system is rolled with a d20. Leave it out, or start"
        ' from cards, like based_on = "dnd".'
    )


@worded
def reserved_key() -> Words:
    return say("Every sheet has that key. Name the trait otherwise.")


@worded
def default_out_of_range() -> Words:
    return say("default must be from least to most.")


@worded
def only_for_dice() -> Words:
    return say("adds_to_roll needs a rolled system.")


@worded
def redraws_need_a_limit() -> Words:
    return say("redraws needs a limit, like throwback = 5.")


@worded
def joker_has_no_suit() -> Words:
    return say("A Joker has no suit or rank, so this would never apply.")


@worded
def damaged_fight() -> Words:
    return say("That is not a saved fight, or it is damaged.")


@worded
def newer_fight() -> Words:
    return say("That fight was saved by a newer Cardmat. Upgrade to open it.")
