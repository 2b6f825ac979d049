"""What may be wrong with any file that a user brings."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, say


@worded
def in_file(*, filename: str, fault: Message) -> Words:
    return say("{filename}: {fault}")


@worded
def unanswered(*, question: Message, remedy: Message) -> Words:
    return joined(" ", [question, remedy, say("Or import it on the GM’s page, and choose there.")])


@worded
def assumed(*, question: Message, answer: Words | str) -> Words:
    return joined(" ", [question, say("Cardmat took: {answer}.", answer=answer)])


@worded
def read_as(*, encoding: str, words: str) -> Words:
    return say("The file is not Unicode. As {encoding}, it spells “{words}”. Is that right?")


@worded
def save_as_utf8() -> Words:
    return say("Save the file as UTF-8.")


@worded
def not_text() -> Words:
    return say("This is not a text file. Save it as CSV or TOML, in UTF-8.")


@worded
def not_in_encoding(*, encoding: str) -> Words:
    return say("This cannot be read as {encoding}. Save it as UTF-8.")


@worded
def too_large(*, limit: str) -> Words:
    return say("Such a file may be {limit} at most. Is this the right file?")


@worded
def too_many_digits() -> Words:
    return say("A number in it has too many digits.")


@worded
def too_many_dots(*, in_a_line: int, in_all: int) -> Words:
    return say(
        "This has too many dotted keys: the limit is {in_a_line} dots in a line,"
        " and {in_all} in all."
    )


@worded
def nested_too_deeply(*, format: str) -> Words:
    return say("This is not valid {format}: its lists are nested too deeply.")


@worded
def not_valid(*, format: str, detail: str) -> Words:
    return say("This is not valid {format}: {detail}.")


@worded
def not_toml(*, detail: str) -> Words:
    advice = say('Write key = "text" or key = -2, with straight quotes and a plain minus.')
    return joined(" ", [not_valid(format="TOML", detail=detail), advice])


@worded
def party_for_system() -> Words:
    return say("This is a party, not a system. Give it as the party instead.")
