"""What Cardmat's other packages need of the rules, beyond the public names. It may change."""

from firmware_host.rules._cards import DECK, JOKERS, KING, is_ace
from firmware_host.rules._choices import round_for, spare_cards
from firmware_host.rules._errors import quote, unknown
from firmware_host.rules._legal import FOR_ALL, FOR_ONE
from firmware_host.rules._order import in_hands, last_calls, to_come, turns_left, without_hidden
from firmware_host.rules._party import MOST_COMBATANTS, check_room
from firmware_host.rules._rounds import cards_left, shuffle_reason
from firmware_host.rules._sheets import ALL_TRAITS, COLOURS, KEYS, colour_of, sheet_key, sheet_of
from firmware_host.rules._systems import DEFAULT_RULES, find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._zones import see, sweep

__all__ = [
    "ALL_TRAITS",
    "COLOURS",
    "DECK",
    "DEFAULT_RULES",
    "FOR_ALL",
    "FOR_ONE",
    "HOUSE_RULES",
    "JOKERS",
    "KEYS",
    "KING",
    "MOST_COMBATANTS",
    "cards_left",
    "check_room",
    "colour_of",
    "find_system",
    "in_hands",
    "is_ace",
    "last_calls",
    "quote",
    "round_for",
    "see",
    "sheet_key",
    "sheet_of",
    "shuffle_reason",
    "spare_cards",
    "sweep",
    "to_come",
    "turns_left",
    "unknown",
    "without_hidden",
]
