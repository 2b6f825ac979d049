"""What a card means beside its place in the order."""

from firmware_host.rules._cards import JOKERS, KING, RED_JOKER, Card, face_value
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._system import System
from firmware_host.rules._traits import Reminder


def reminders_for(system: System, who: Combatant, card: Card) -> list[str]:
    return [each.text for each in system.reminders if _applies(each, system, who, card)]


def _applies(reminder: Reminder, system: System, who: Combatant, card: Card) -> bool:
    if reminder.trait and not system.values(who.traits)[reminder.trait]:
        return False
    if reminder.side and reminder.side != (who.side or "player"):
        return False
    if card in JOKERS:
        colour = None if card in who.deal.guessed else "red" if card == RED_JOKER else "black"
        is_for_ranks = reminder.suit or reminder.rank_at_most
        return not is_for_ranks and reminder.joker in (None, True, colour)
    ace = KING + 1 if system.ace == "high" else KING if who.deal.ace_high else 1
    is_low_enough = face_value(card, ace) <= (reminder.rank_at_most or KING + 1)
    return not reminder.joker and reminder.suit in ("", card[-1]) and is_low_enough
