"""The rules of every system, with no camera, server or clock: values in, values out.

A `Fight` is frozen. Each function takes one and returns the next, or raises `RuleError` and
changes nothing, so keeping the old value is all that Undo needs.

    >>> fight = add(Fight("dnd"), {"name": "Ana", "alert": True}, {"name": "Bo"})
    >>> fight = deal(deal(fight, "Ana", "5s", "Q♦"), "Bo", "7h")
    >>> hand_of(fight, "Ana").reason
    'Ana: Q♦, best of 2 (Alert)'
    >>> next_turn(fight).now
    ('Ana',)

The names in `__all__` are public; `docs/python-api.md` is their guide.
"""

from firmware_host.rules._cards import DECK, JOKERS, KING, Card, is_ace, parse_card
from firmware_host.rules._choices import (
    choose,
    choose_ace,
    give_card,
    keep_card,
    modify,
    round_for,
    spare_cards,
    spend_benny,
)
from firmware_host.rules._dealing import deal, go_without, set_card, set_roll, take_back
from firmware_host.rules._describing import modifier_help, trait_help
from firmware_host.rules._drawing import deal_for_me, deal_unseated, draw_card, roll_for
from firmware_host.rules._effects import add_effect, remove_effect
from firmware_host.rules._errors import NewerFightError, RuleError, nearest, quote, unknown
from firmware_host.rules._fight import Combatant, Fight, Place, fold
from firmware_host.rules._hands import Hand, hand_of, turns_of
from firmware_host.rules._legal import FOR_ALL, FOR_ONE, can
from firmware_host.rules._lock_in import (
    awaited,
    call_time,
    lock_in,
    lockers,
    locks_are_shown,
    settle_lock_in,
)
from firmware_host.rules._order import (
    Order,
    Slot,
    in_hands,
    last_calls,
    order_of,
    to_come,
    turns_left,
    without_hidden,
)
from firmware_host.rules._party import (
    MOST_COMBATANTS,
    Party,
    add,
    check_room,
    edit,
    mark,
    party_of,
    remove,
    set_party,
    set_rules,
)
from firmware_host.rules._places import turns_begun
from firmware_host.rules._rearranging import exchange, move, swap
from firmware_host.rules._rounds import (
    cards_left,
    collect,
    end_fight,
    new_fight,
    new_round,
    shuffle_cause,
    shuffled,
)
from firmware_host.rules._sheets import (
    ALL_TRAITS,
    COLOURS,
    KEYS,
    colour_of,
    portable,
    sheet_of,
)
from firmware_host.rules._system import OPTIONS, Rules, System
from firmware_host.rules._systems import DEFAULT_RULES, SYSTEMS, find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turns import (
    act_now,
    end_turn,
    free_action,
    hold,
    lineup,
    may_begin_on_hold,
    next_turn,
    spend_turn,
    step_in,
)
from firmware_host.rules._words import LONGEST_NAME, as_key, one_line, whole_number, yes_or_no
from firmware_host.rules._zones import reseat, see, sweep
from firmware_host.wording import card_label

__all__ = [  # noqa: RUF022 - grouped as in the guide
    # Values
    "Card", "Combatant", "Fight", "Hand", "Order", "Party", "RuleError", "Slot", "System",
    "SYSTEMS",
    # Questions
    "can", "card_label", "hand_of", "order_of", "parse_card", "party_of",
    # Who is fighting
    "add", "edit", "mark", "remove", "set_party", "set_rules",
    # Dealing
    "deal", "deal_for_me", "deal_unseated", "draw_card", "go_without", "set_card", "set_roll",
    "shuffled", "take_back",
    # Choices
    "choose", "choose_ace", "give_card", "keep_card", "modify", "spend_benny",
    # Turns
    "act_now", "add_effect", "end_fight", "end_turn", "free_action", "hold", "move", "new_fight",
    "new_round", "next_turn", "remove_effect", "spend_turn", "step_in", "swap",
    # For the rest of Cardmat
    "ALL_TRAITS", "COLOURS", "DECK", "DEFAULT_RULES", "FOR_ALL", "FOR_ONE", "HOUSE_RULES", "JOKERS",
    "KEYS", "KING", "LONGEST_NAME", "MOST_COMBATANTS", "OPTIONS", "NewerFightError", "Place",
    "Rules", "as_key", "awaited", "call_time", "cards_left", "check_room", "collect", "colour_of",
    "exchange", "find_system", "fold", "in_hands", "is_ace", "last_calls", "lineup", "lock_in",
    "lockers", "locks_are_shown", "may_begin_on_hold", "modifier_help", "nearest", "portable",
    "quote", "reseat", "roll_for", "round_for", "see", "settle_lock_in", "sheet_of",
    "shuffle_cause", "spare_cards", "sweep", "to_come", "trait_help", "turns_begun", "turns_left",
    "turns_of", "unknown", "without_hidden", "one_line", "whole_number", "yes_or_no",
]  # fmt: skip
