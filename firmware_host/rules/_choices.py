"""What a hand's holder, or the GM, may decide: which card, the Ace, modifiers and Bennies."""

from dataclasses import replace
from typing import Literal

from firmware_host.rules._cards import Card, is_ace, parse_card
from firmware_host.rules._dealing import check_takes_cards, claim, own_card
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight
from firmware_host.rules._hands import resolve, throwbacks_open
from firmware_host.rules._order import has_passed, in_hands, settle
from firmware_host.rules._traits import Modifier
from firmware_host.rules._words import whole_number
from firmware_host.wording import card_label

When = Literal["this", "next"]


def choose(fight: Fight, name: str, card: str | None) -> Fight:
    """Picks which card of a bonus hand counts. With None, the best is preselected again."""
    who = fight.named(name)
    hand = resolve(fight, who)
    chosen = None if card is None else own_card(who, card)
    if chosen is not None and chosen not in hand.options:
        usable = " or ".join(hand.options) or "another"
        raise RuleError(
            f"{who.name} may not use the {card_label(chosen)} ({chosen}), only {usable}."
        )
    _check_choice_is_open(fight, who)
    return _decided(fight, replace(who, deal=replace(who.deal, chosen=chosen, overruled=False)))


def choose_ace(fight: Fight, name: str, *, high: bool = True) -> Fight:
    """Counts a Chaos Ace as 13, or as 1 again."""
    who = fight.named(name)
    check_choose_ace(fight, who)
    return _decided(fight, replace(who, deal=replace(who.deal, ace_high=high)))


def modify(
    fight: Fight, name: str, modifier: str, amount: int = 1, *, when: When | None = None
) -> Fight:
    """Sets a one-round modifier such as "advantage", "effort" or "stunt". 0 clears it.

    Unless `when` says, a stunt is for next round, and the rest are for the first deal still open.
    """
    who = fight.named(name)
    kind = fight.system.modifier(modifier)
    amount = whole_number(amount, kind.label, 0, kind.most)
    this_round = (when or round_for(fight, who, kind)) == "this"
    amounts = {**(who.modifiers if this_round else who.next_modifiers), kind.key: amount}
    amounts = {key: value for key, value in amounts.items() if value}
    who = replace(who, modifiers=amounts) if this_round else replace(who, next_modifiers=amounts)
    return settle(fight.updated(who))


def spend_benny(fight: Fight, name: str) -> Fight:
    """In `swade`, buys one more card to choose from. That card is then owed."""
    who = fight.named(name)
    check_benny(fight, who)
    bennies = (*who.deal.bennies, len(who.deal.cards))
    return settle(fight.with_deal(who, replace(who.deal, bennies=bennies)))


def give_card(fight: Fight, name: str, card: str) -> Fight:
    """Tactician, in `swade`: a card to choose from, off the deck or out of another's hand."""
    who = fight.named(name)
    check_give_card(fight, who)
    card = parse_card(card)
    if card in who.deal.cards + who.deal.received:
        raise RuleError(f"The {card_label(card)} is already {who.name}'s. Hand it to another.")
    drawn = who.deal.drawn
    giver = in_hands(fight.visible).get(card)
    if giver is None:
        fight = claim(fight, who, card)
    elif card in spare_cards(fight, giver):
        drawn += (card,) if card in giver.deal.drawn else ()
        given_away = (*giver.deal.given_away, card)
        fight = fight.with_deal(giver, replace(giver.deal, given_away=given_away))
    else:
        raise RuleError(f"The {card_label(card)} is not spare: {giver.name} needs it.")
    deal = replace(who.deal, received=(*who.deal.received, card), drawn=drawn, chosen=None)
    return settle(fight.with_deal(who, deal))


def spare_cards(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    hand = resolve(fight, who)
    if not fight.system.bennies or not throwbacks_open(fight) or hand.owed:
        return ()
    return tuple(card for card in hand.options if card != hand.card and card in who.deal.cards)


def round_for(fight: Fight, who: Combatant, modifier: Modifier) -> When:
    closed = not throwbacks_open(fight) and not (who.turn.newcomer and not who.deal.cards)
    return "next" if closed else modifier.when


def check_choose(fight: Fight, who: Combatant) -> None:
    if len(resolve(fight, who).options) < 2:
        raise RuleError(f"{who.name} has no choice of cards.")
    _check_choice_is_open(fight, who)


def check_choose_ace(fight: Fight, who: Combatant) -> None:
    if not fight.system.chaos:
        raise RuleError(f"{who.name} cannot choose an Ace's value in {fight.rules}, only in Chaos.")
    if not is_ace(resolve(fight, who).card):
        raise RuleError(f"{who.name} does not hold an Ace.")
    _check_choice_is_open(fight, who)


def check_benny(fight: Fight, who: Combatant) -> None:
    check_give_card(fight, who)
    hand = resolve(fight, who)
    if hand.owed or hand.surplus:
        raise RuleError(f"Put {who.name}'s hand right before they spend a Benny.")


def check_give_card(fight: Fight, who: Combatant) -> None:
    if not fight.system.bennies:
        raise RuleError(f"{fight.rules} has no Bennies and no Tactician.")
    check_takes_cards(fight, who)
    if not throwbacks_open(fight):
        raise RuleError("That is only allowed before anyone acts.")


def _check_choice_is_open(fight: Fight, who: Combatant) -> None:
    if who.deal.settled:
        raise RuleError(f"{who.name}'s choice closed when the turns began. The GM can move them.")


def _decided(fight: Fight, who: Combatant) -> Fight:
    """Unlike a correction, a newcomer's own choice can put them where the round has been."""
    too_late = has_passed(fight, resolve(fight, who).place)
    deal, turn = replace(who.deal, moved=False), replace(who.turn, too_late=too_late)
    return settle(fight.updated(replace(who, deal=deal, turn=turn)))
