"""What a hand's holder, or the GM, may decide: which card, the Ace, modifiers and Bennies."""

from dataclasses import replace
from typing import Literal

from firmware_host.rules._cards import Card, is_ace
from firmware_host.rules._claims import after_change, claim, given_away
from firmware_host.rules._combatant import Combatant, Deal
from firmware_host.rules._dealing import check_takes_cards, deal, deck_card, own_card
from firmware_host.rules._deck import holder_of, unplayed
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight
from firmware_host.rules._members import BENNIES, counter_of, member_of, stepped, value_of
from firmware_host.rules._rounds import keepable
from firmware_host.rules._secrets import without_hidden
from firmware_host.rules._settling import settle
from firmware_host.rules._traits import Modifier
from firmware_host.rules._turn_places import arriving_again, with_places
from firmware_host.rules._typed import whole_number
from firmware_host.wording import refusals

When = Literal["this", "next"]


def choose(fight: Fight, name: str, card: str | None) -> Fight:
    """Picks which card of a bonus hand counts. With None, the best is preselected again."""
    who = fight.named(name)
    hand = fight.hand(who)
    chosen = None if card is None else own_card(who, card)
    if chosen is not None and chosen not in hand.options:
        if not hand.options:
            raise RuleError(refusals.no_choice(name=who.name))
        raise RuleError(refusals.may_not_use(name=who.name, card=chosen, options=[*hand.options]))
    _check_choice_is_open(who)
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
    label = fight.system.worded(kind.label)
    amount = whole_number(amount, label, 0, kind.most)
    this_round = (when or round_for(fight, who, kind)) == "this"
    if fight.system.dealt_once and not this_round:
        raise RuleError(refusals.modifier_too_late(label=label))
    amounts = {**(who.modifiers if this_round else who.next_modifiers), kind.key: amount}
    amounts = {key: value for key, value in amounts.items() if value}
    who = replace(who, modifiers=amounts) if this_round else replace(who, next_modifiers=amounts)
    return settle(fight.updated(who))


def spend_benny(fight: Fight, name: str, card: str | None = None) -> Fight:
    """In `swade`, buys one more card to choose from. Unless it is given, it is then owed."""
    who = fight.named(name)
    check_benny(fight, who)
    if kind := counter_of(fight.system, who, BENNIES):
        who = stepped(who, kind, member_of(who, None), -1)
    bennies = (*who.deal.bennies, len(who.deal.cards))
    fight = fight.with_deal(who, replace(who.deal, bennies=bennies, spares=fight.hand(who).spares))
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
        fight = unplayed(fight, fight.deck_name(who), *cards)
    for card in cards:
        fight = claim(fight, who, card)
    return settle(
        fight.with_deal(
            who, Deal(cards, plain=who.deal.plain, kept=True, held_over=who.deal.held_over)
        )
    )


def give_card(fight: Fight, name: str, card: str) -> Fight:
    """Tactician: a card to choose from, off the deck or out of another's hand."""
    who = fight.named(name)
    check_give_card(fight, who)
    card = deck_card(fight, card)
    if card in (*who.deal.cards, *who.deal.received, *who.cards_out):
        raise RuleError(refusals.already_held(name=who.name, card=card))
    drawn = who.deal.drawn
    # A hidden foe's spare card goes only to another, or the players would see it come.
    givers = fight.combatants if who.hidden else fight.visible
    others = (each for each in givers if fight.deck_name(each) == fight.deck_name(who))
    sparing = (each for each in others if card in spare_cards(fight, each))
    giver = next(sparing, None) or holder_of(without_hidden(fight), card, who)
    if giver is None:
        fight = claim(fight, who, card)
    elif card in spare_cards(fight, giver):
        drawn += (card,) if card in giver.deal.drawn else ()
        fight = given_away(fight, giver, card)
    else:
        raise RuleError(refusals.not_spare(card=card, holder=giver.name))
    more = replace(who.deal, received=(*who.deal.received, card), drawn=drawn, chosen=None)
    return settle(fight.updated(after_change(fight, who, replace(who, deal=more))))


def spare_cards(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    if not (_hands_out_cards(fight) and fight.throwbacks_open):
        return ()
    hand = fight.hand(who)
    unused = () if hand.owed else (card for card in hand.options if card not in hand.cards)
    own = (card for card in (*hand.spares, *unused) if card in who.deal.cards)
    return tuple(card for card in own if card in who.deal.held)


def _hands_out_cards(fight: Fight) -> bool:
    return fight.system.bennies or any(trait.spare_cards for trait in fight.system.traits)


def round_for(fight: Fight, who: Combatant, modifier: Modifier) -> When:
    undealt = not who.deal.cards and who.deal.roll is None
    if not fight.throwbacks_open and not (who.turn.newcomer and undealt):
        return "next"
    return "this" if fight.system.dealt_once else modifier.when


def check_choose(fight: Fight, who: Combatant) -> None:
    hand = fight.hand(who)
    if len(hand.options) <= hand.turns:
        raise RuleError(refusals.no_choice(name=who.name))
    _check_choice_is_open(who)


def check_choose_ace(fight: Fight, who: Combatant) -> None:
    if fight.system.ace != "choice":
        raise RuleError(refusals.ace_is_fixed())
    if not any(map(is_ace, fight.hand(who).cards)):
        raise RuleError(refusals.no_ace(name=who.name))
    if not who.deal.new_ace:
        _check_choice_is_open(who)


def check_keep_card(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    check_takes_cards(fight, who)
    if fight.system.dealt_once:
        raise RuleError(refusals.kept_anyway())
    cards = keepable(fight, who) if who.deal.cards else who.deal.previous
    if not cards or (who.deal.received and not who.deal.cards):
        raise RuleError(refusals.nothing_to_keep(name=who.name))
    for card in () if who.deal.cards else cards:
        holder = holder_of(fight, card, who)
        if holder and not holder.hidden and (who.hidden or card not in holder.deal.drawn):
            raise RuleError(refusals.already_held(name=holder.name, card=card))
    hand = fight.hand(who)
    return cards if hand.as_dealt else cards[: hand.turns]


def check_benny(fight: Fight, who: Combatant) -> None:
    if not fight.system.bennies:
        raise RuleError(refusals.no_bennies())
    check_give_card(fight, who)
    hand, kind = fight.hand(who), counter_of(fight.system, who, BENNIES)
    if hand.owed or hand.surplus:
        raise RuleError(refusals.hand_not_right(name=who.name))
    if kind and not value_of(who, kind, member_of(who, None)):
        raise RuleError(refusals.no_benny_left(name=who.name))


def check_give_card(fight: Fight, who: Combatant) -> None:
    if not _hands_out_cards(fight):
        raise RuleError(refusals.no_bennies())
    check_takes_cards(fight, who)
    if not fight.throwbacks_open:
        raise RuleError(refusals.only_before_turns())


def _check_choice_is_open(who: Combatant) -> None:
    if who.deal.settled:
        raise RuleError(refusals.choice_closed(name=who.name))


def _decided(fight: Fight, who: Combatant) -> Fight:
    """Unlike a correction, a late arrival's own choice can put them where the round has been."""
    who = with_places(who, tuple(replace(place, moved=False) for place in who.deal.places))
    return settle(fight.updated(arriving_again(who)))
