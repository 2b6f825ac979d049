"""Names that Cardmat gives."""

from firmware_host.wording._words import Words, say

FIRST_TITLES = {"campaign": say("My campaign"), "deck": say("My deck")}
"""Until the GM names it, each is stored under its English, and shown in the reader's language."""


def seat(zone: int, *, is_foe: bool) -> Words:
    """For one whom a card made, until the GM names them."""
    return say("Foe {zone}", zone=zone) if is_foe else say("Seat {zone}", zone=zone)


def restored(title: str, count: int) -> Words:
    """For something that comes back when its name is in use."""
    if count == 1:
        return say("{title} (restored)", title=title)
    return say("{title} (restored {count})", title=title, count=count)


def shown_title(kind: str, stored: str) -> Words | str:
    first = FIRST_TITLES.get(kind)
    return first if first and stored == first.english else stored


def stored_title(kind: str, shown: str, language: str) -> str:
    first = FIRST_TITLES.get(kind)
    return first.english if first and shown == first.in_language(language) else shown
