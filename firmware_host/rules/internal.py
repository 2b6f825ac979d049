"""What Cardmat's other packages need of the rules, beyond the public names. It may change."""

from firmware_host.rules._cards import DECK, JOKERS, KING, is_ace
from firmware_host.rules._choices import round_for, spare_cards
from firmware_host.rules._describing import modifier_help, trait_help
from firmware_host.rules._drawing import roll_for
from firmware_host.rules._errors import NewerFightError, nearest, quote, unknown
from firmware_host.rules._fight import Place, fold
from firmware_host.rules._hands import turns_of
from firmware_host.rules._legal import FOR_ALL, FOR_ONE
from firmware_host.rules._lock_in import (
    awaited,
    call_time,
    lock_in,
    lockers,
    locks_are_shown,
    settle_lock_in,
)
from firmware_host.rules._order import in_hands, last_calls, to_come, turns_left, without_hidden
from firmware_host.rules._party import MOST_COMBATANTS, check_room
from firmware_host.rules._places import turns_begun
from firmware_host.rules._rearranging import exchange
from firmware_host.rules._rounds import cards_left, collect, shuffle_cause
from firmware_host.rules._sheets import (
    ALL_TRAITS,
    COLOURS,
    KEYS,
    colour_of,
    portable,
    sheet_of,
)
from firmware_host.rules._system import OPTIONS, Rules
from firmware_host.rules._systems import DEFAULT_RULES, find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turns import lineup, may_begin_on_hold
from firmware_host.rules._words import LONGEST_NAME, as_key
from firmware_host.rules._zones import reseat, see, sweep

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
    "LONGEST_NAME",
    "MOST_COMBATANTS",
    "OPTIONS",
    "NewerFightError",
    "Place",
    "Rules",
    "as_key",
    "awaited",
    "call_time",
    "cards_left",
    "check_room",
    "collect",
    "colour_of",
    "exchange",
    "find_system",
    "fold",
    "in_hands",
    "is_ace",
    "last_calls",
    "lineup",
    "lock_in",
    "lockers",
    "locks_are_shown",
    "may_begin_on_hold",
    "modifier_help",
    "nearest",
    "portable",
    "quote",
    "reseat",
    "roll_for",
    "round_for",
    "see",
    "settle_lock_in",
    "sheet_of",
    "shuffle_cause",
    "spare_cards",
    "sweep",
    "to_come",
    "trait_help",
    "turns_begun",
    "turns_left",
    "turns_of",
    "unknown",
    "without_hidden",
]
