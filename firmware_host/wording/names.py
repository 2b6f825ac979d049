"""Names that Cardmat gives."""

from firmware_host.wording._words import Words, say


def seat(zone: int, *, is_foe: bool) -> Words:
    """For one whom a card made, until the GM names them."""
    return say("Foe {zone}", zone=zone) if is_foe else say("Seat {zone}", zone=zone)
