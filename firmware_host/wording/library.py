"""What is said of saved things, and of backups."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, say


@worded
def thing(*, kind: str, name: str) -> Words:
    """One entry of a list. Any other kind is a row of the table's own."""
    things = {
        "party": say("the party “{name}”"),
        "foe group": say("the encounter “{name}”"),
        "system": say("the system “{name}”"),
        "deck": say("the deck “{name}”"),
        "campaign": say("the campaign “{name}”"),
        "portrait": say("a portrait"),
    }
    return things.get(kind, say("part of the set-up"))


@worded
def no_name() -> Words:
    return say("First give it a name, in ordinary letters.")


@worded
def name_too_long(*, most: int) -> Words:
    return say("That name is too long. Keep it to {most} characters.")


@worded
def name_taken(*, name: str) -> Words:
    return say("'{name}' is saved already. Choose another name.")


@worded
def not_saved(*, name: str, nearest: str | None) -> Words:
    if nearest:
        return say("Nothing of that kind is saved as “{name}”. Did you mean “{nearest}”?")
    return say("Nothing of that kind is saved as “{name}”.")


@worded
def not_deleted(*, name: str) -> Words:
    return say("“{name}” is not in Recently deleted.")


@worded
def too_many(*, most: int) -> Words:
    return say("There is room for {most} of that kind. Delete one first.")


@worded
def no_party() -> Words:
    return say("There is no party to save. Add a player or an ally first.")


@worded
def nobody_chosen() -> Words:
    return say("Nobody is in that group. Choose at least one.")


@worded
def nobody_in(*, name: str) -> Words:
    return say("Nobody is in {name}. Add someone to it first.")


@worded
def nobody_in_file() -> Words:
    return say("Nobody is in that file. Add someone to it first.")


@worded
def not_a_backup() -> Words:
    return say(
        "That is not a Cardmat backup, or it is damaged. Download it again; leave it zipped."
    )


@worded
def newer_backup() -> Words:
    return say("A newer Cardmat made that backup. Upgrade to restore it.")


@worded
def backup_item_damaged(*, item: Message) -> Words:
    return say(
        "Nothing was restored, since this is damaged in that backup: {item}. "
        "Delete it on the table that it came from, and download a new backup."
    )


@worded
def backup_too_large(*, megabytes: int, of_a_kind: int) -> Words:
    return say("No backup holds over {megabytes} MB, or over {of_a_kind} saved things of a kind.")


@worded
def library_too_large(*, megabytes: int) -> Words:
    return say(
        "The backup would pass {megabytes} MB. "
        "Delete some taught decks, or copy the data folder instead."
    )


@worded
def restore_under_way() -> Words:
    return say("Another backup is being restored. Try again.")


@worded
def dated_backup_failed(*, cause: Message) -> Words:
    return joined(" ", [say("Today's backup could not be kept."), cause])
