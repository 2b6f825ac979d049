"""What a hand's holder, or the GM, may decide: which card, the Ace, modifiers and Bennies."""

from dataclasses import replace
from typing import Literal

from firmware_host.rules._cards import Card, is_ace
from firmware_host.rules._claims import after_change, claim, given_away
from firmware_host.rules._dealing import check_takes_cards, deal, deck_card, own_card
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Deal, Fight
from firmware_host.rules._hands import resolve, throwbacks_open, turns_of
from firmware_host.rules._order import in_hands, settle
from firmware_host.rules._places import arriving_again, with_places
from firmware_host.rules._rounds import keepable, without_cards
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
    """Where its holder may choose, as in Chaos, counts an Ace as 13, or as 1 again."""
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
    if fight.system.dealt_once and not this_round:
        raise RuleError(f"{kind.label} must come before the deal: there is only one a fight.")
    amounts = {**(who.modifiers if this_round else who.next_modifiers), kind.key: amount}
    amounts = {key: value for key, value in amounts.items() if value}
    who = replace(who, modifiers=amounts) if this_round else replace(who, next_modifiers=amounts)
    return settle(fight.updated(who))


def spend_benny(fight: Fight, name: str, card: str | None = None) -> Fight:
    """In `swade`, buys one more card to choose from. Unless it is given, it is then owed."""
    who = fight.named(name)
    check_benny(fight, who)
    bennies = (*who.deal.bennies, len(who.deal.cards))
    fight = fight.with_deal(who, replace(who.deal, bennies=bennies))
    return deal(fight, name, card) if card else settle(fight)


def keep_card(fight: Fight, name: str, *, keep: bool = True) -> Fight:
    """Keeps a hand's cards into the next round; or, with an empty hand, takes last round's back."""
    who = fight.named(name)
    cards = check_keep_card(fight, who)
    if who.deal.cards:
        return fight.with_deal(who, replace(who.deal, keeps=keep))
    if not keep:
        return fight
    if not who.hidden:
        fight = replace(fight, deck=without_cards(fight.deck, *cards))
    for card in cards:
        fight = claim(fight, who, card)
    return settle(fight.with_deal(who, Deal(cards, plain=who.deal.plain, kept=True)))


def give_card(fight: Fight, name: str, card: str) -> Fight:
    """Tactician, in `swade`: a card to choose from, off the deck or out of another's hand."""
    who = fight.named(name)
    check_give_card(fight, who)
    card = deck_card(fight, card)
    if card in (*who.deal.cards, *who.deal.received, *who.deal.held):
        raise RuleError(f"The {card_label(card)} is already with {who.name}. Hand it to another.")
    drawn = who.deal.drawn
    giver = in_hands(fight.visible).get(card)
    if giver is None:
        fight = claim(fight, who, card)
    elif card in spare_cards(fight, giver):
        drawn += (card,) if card in giver.deal.drawn else ()
        fight = given_away(fight, giver, card)
    else:
        raise RuleError(f"The {card_label(card)} is not spare: it is in use by {giver.name}.")
    more = replace(who.deal, received=(*who.deal.received, card), drawn=drawn, chosen=None)
    return settle(fight.updated(after_change(fight, who, replace(who, deal=more))))


def spare_cards(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    if not fight.system.bennies or not throwbacks_open(fight):
        return ()
    hand = resolve(fight, who)
    unused = () if hand.owed else (card for card in hand.options if card not in hand.cards)
    return tuple(card for card in unused if card in who.deal.cards)


def round_for(fight: Fight, who: Combatant, modifier: Modifier) -> When:
    undealt = not who.deal.cards and who.deal.roll is None
    if not throwbacks_open(fight) and not (who.turn.newcomer and undealt):
        return "next"
    return "this" if fight.system.dealt_once else modifier.when


def check_choose(fight: Fight, who: Combatant) -> None:
    if len(resolve(fight, who).options) <= turns_of(fight.system, who):
        raise RuleError(f"{who.name}: there is no choice of cards.")
    _check_choice_is_open(fight, who)


def check_choose_ace(fight: Fight, who: Combatant) -> None:
    if fight.system.ace != "choice":
        raise RuleError(
            f"{who.name} cannot choose an Ace's value in {fight.rules}, only in Chaos,"
            ' or with ace = "choice".'
        )
    if not any(map(is_ace, resolve(fight, who).cards)):
        raise RuleError(f"{who.name}: there is no Ace in the hand.")
    if not who.deal.new_ace:
        _check_choice_is_open(fight, who)


def check_keep_card(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    check_takes_cards(fight, who)
    if fight.system.dealt_once:
        raise RuleError(f"{fight.rules} is dealt once, so everyone keeps their card.")
    cards = keepable(fight, who) if who.deal.cards else who.deal.previous
    if not cards or (who.deal.received and not who.deal.cards):
        raise RuleError(f"{who.name}: there is no card to keep. A Joker cannot be kept.")
    for card, holder in in_hands(fight.visible).items():
        if card in cards and holder is not who and (who.hidden or card not in holder.deal.drawn):
            raise RuleError(
                f"{who.name} cannot keep the {card_label(card)}, held by {holder.name}."
            )
    return cards[: turns_of(fight.system, who)]


def check_benny(fight: Fight, who: Combatant) -> None:
    check_give_card(fight, who)
    hand = resolve(fight, who)
    if hand.owed or hand.surplus:
        raise RuleError(f"{who.name}: put the hand right before a Benny is spent.")


def check_give_card(fight: Fight, who: Combatant) -> None:
    if not fight.system.bennies:
        raise RuleError(f"{fight.rules} has no Bennies and no Tactician.")
    check_takes_cards(fight, who)
    if not throwbacks_open(fight):
        raise RuleError("That is only allowed before anyone acts.")


def _check_choice_is_open(fight: Fight, who: Combatant) -> None:
    if who.deal.settled:
        raise RuleError(
            f"{who.name}: the choice closed when the turns began. The GM can move them."
        )


def _decided(fight: Fight, who: Combatant) -> Fight:
    """Unlike a correction, a late arrival's own choice can put them where the round has been."""
    who = with_places(who, tuple(replace(place, moved=False) for place in who.deal.places))
    return settle(fight.updated(arriving_again(who)))
