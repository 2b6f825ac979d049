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

from firmware_host.rules._cards import Card, parse_card
from firmware_host.rules._choices import (
    choose,
    choose_ace,
    give_card,
    keep_card,
    modify,
    spend_benny,
)
from firmware_host.rules._dealing import deal, go_without, set_card, set_roll, take_back
from firmware_host.rules._drawing import deal_for_me, deal_unseated, draw_card
from firmware_host.rules._effects import add_effect, remove_effect
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight
from firmware_host.rules._hands import Hand, hand_of
from firmware_host.rules._legal import can
from firmware_host.rules._order import Order, Slot, order_of
from firmware_host.rules._party import (
    Party,
    add,
    edit,
    mark,
    party_of,
    remove,
    set_party,
    set_rules,
)
from firmware_host.rules._rearranging import move, swap
from firmware_host.rules._rounds import end_fight, new_fight, new_round, shuffled
from firmware_host.rules._system import System
from firmware_host.rules._systems import SYSTEMS
from firmware_host.rules._turns import (
    act_now,
    end_turn,
    free_action,
    hold,
    next_turn,
    spend_turn,
    step_in,
)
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
]  # fmt: skip
