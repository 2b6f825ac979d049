"""The rules of every system, with no camera, server or clock: values in, values out.

A `Fight` is frozen. Each function takes one and returns the next, or raises `RuleError` and
changes nothing, so keeping the old value is all that Undo needs.

    >>> fight = add(Fight("dnd"), {"name": "Ana", "alert": True}, {"name": "Bo"})
    >>> fight = deal(deal(fight, "Ana", "5s", "Q♦"), "Bo", "7h")
    >>> hand_of(fight, "Ana").reason
    'Ana: Q♦, best of 2 (Alert)'
    >>> next_turn(fight).now
    ('Ana',)

Wherever a function takes a name, it takes an id too. The names on `docs/python-api.md` are promised
to other programs; the rest serve Cardmat's own commands and views.
"""

from firmware_host.rules._cards import (
    DECK,
    JOKERS,
    KING,
    Card,
    card_label,
    is_ace,
    other_joker,
    parse_card,
)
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
from firmware_host.rules._combatant import Combatant, Effect, TurnPlace
from firmware_host.rules._counters import counter_called, in_need_of_rest, rest, set_counter
from firmware_host.rules._dealing import deal, go_without, set_card, set_roll, take_back
from firmware_host.rules._deck import cards_left, holder_of, secret_shuffle, shuffled
from firmware_host.rules._describing import modifier_help, trait_help
from firmware_host.rules._drawing import deal_for_me, deal_unseated, draw_card, draw_spare, roll_for
from firmware_host.rules._effects import add_effect, end_concentration, remove_effect, sustained_by
from firmware_host.rules._errors import (
    NewerFightError,
    RuleError,
    hinted,
    nearest,
    quote,
    unknown,
    worded_fault,
)
from firmware_host.rules._fight import DeckName, Fight
from firmware_host.rules._hands import Hand
from firmware_host.rules._legal import FOR_ALL, FOR_ONE, can, circumstances
from firmware_host.rules._lock_in import (
    awaited,
    call_time,
    check_still_bound,
    lock_in,
    lockers,
    locks_are_shown,
    settle_lock_in,
)
from firmware_host.rules._members import counters_of, is_beaten, member_of, value_of
from firmware_host.rules._order import (
    Order,
    Slot,
    hand_of,
    last_calls,
    order_of,
    to_come,
    turn_in_hand,
    turns_left,
)
from firmware_host.rules._out_of_turn import (
    act_now,
    free_action,
    hold,
    may_begin_on_hold,
    spend_turn,
    step_in,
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
from firmware_host.rules._rearranging import exchange, move, swap
from firmware_host.rules._reminders import reminders_for
from firmware_host.rules._rounds import (
    collect,
    end_fight,
    new_fight,
    new_round,
    shuffle_cause,
    sleeve_of,
)
from firmware_host.rules._secrets import without_hidden
from firmware_host.rules._sheets import (
    ALL_COUNTERS,
    ALL_TRAITS,
    COLOURS,
    KEYS,
    colour_of,
    portable,
    sheet_of,
)
from firmware_host.rules._system import RARE_OPTIONS, Rules, System
from firmware_host.rules._systems import DEFAULT_RULES, SYSTEMS, find_system, shipped_texts
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turns import end_turn, lineup, next_turn
from firmware_host.rules._typed import LONGEST_NAME, as_key, fold, one_line, whole_number, yes_or_no
from firmware_host.rules._zones import reseat, see, sweep

__all__ = [  # noqa: RUF022 - grouped by subject
    # Values
    "Card", "Combatant", "DeckName", "Effect", "Fight", "Hand", "Order", "Party", "Rules", "Slot",
    "System", "TurnPlace", "NewerFightError", "RuleError",
    # Systems
    "ALL_COUNTERS", "ALL_TRAITS", "DEFAULT_RULES", "HOUSE_RULES", "RARE_OPTIONS",
    "SYSTEMS", "find_system", "modifier_help", "set_rules", "shipped_texts", "trait_help",
    # Cards and the deck
    "DECK", "JOKERS", "KING", "card_label", "cards_left", "holder_of", "is_ace", "other_joker",
    "parse_card", "reminders_for", "secret_shuffle", "shuffle_cause", "shuffled",
    # Who is fighting
    "COLOURS", "KEYS", "MOST_COMBATANTS", "add", "check_room", "colour_of", "edit", "mark",
    "party_of", "portable", "remove", "set_party", "sheet_of", "without_hidden",
    # Dealing
    "collect", "deal", "deal_for_me", "deal_unseated", "draw_card", "draw_spare", "go_without",
    "hand_of", "reseat", "roll_for", "see", "set_card", "set_roll", "sweep", "take_back",
    # Choices
    "choose", "choose_ace", "give_card", "keep_card", "modify", "round_for", "spare_cards",
    "spend_benny",
    # The order
    "FOR_ALL", "FOR_ONE", "can", "circumstances", "exchange", "last_calls", "lineup", "move",
    "order_of", "swap", "to_come", "turn_in_hand", "turns_left",
    # Turns
    "act_now", "end_fight", "end_turn", "free_action", "hold", "may_begin_on_hold", "new_fight",
    "new_round", "next_turn", "sleeve_of", "spend_turn", "step_in",
    # Locked actions
    "awaited", "call_time", "check_still_bound", "lock_in", "lockers", "locks_are_shown",
    "settle_lock_in",
    # Effects and counters
    "add_effect", "counter_called", "counters_of", "end_concentration", "in_need_of_rest",
    "is_beaten", "member_of", "remove_effect", "rest", "set_counter", "sustained_by", "value_of",
    # What people type
    "LONGEST_NAME", "as_key", "fold", "hinted", "nearest", "one_line", "quote", "unknown",
    "whole_number", "worded_fault", "yes_or_no",
]  # fmt: skip
