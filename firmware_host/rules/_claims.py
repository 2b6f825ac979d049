"""Cards going into and out of hands, in a deck that has each card once."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_host.rules._cards import TEN, Card, is_ace
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Deck, Fight
from firmware_host.rules._hands import resolve, turns_of
from firmware_host.rules._order import in_hands
from firmware_host.rules._places import with_places
from firmware_host.rules._rounds import without_cards
from firmware_host.wording import card_label
from firmware_host.wording.names import possessive


def with_cards(fight: Fight, who: Combatant, cards: tuple[Card, ...]) -> Fight:
    """Puts in the cards, and cancels whatever was chosen or arranged for the old ones."""
    old = who.deal
    if cards == old.cards:
        return fight.updated(who)
    staying = cards + old.received
    exchanged = {dealt: now for dealt, now in old.exchanged.items() if dealt in staying}
    new = replace(
        old,
        cards=cards,
        chosen=None,
        overruled=False,
        bennies=tuple(at for at in old.bennies if at <= len(cards)),
        given_away=tuple(card for card in old.given_away if card in cards),
        exchanged=exchanged,
        drawn=tuple(card for card in old.drawn if card in (*staying, *exchanged.values())),
        kept=old.kept and bool(set(cards) & set(old.cards)),
    )
    return fight.updated(after_change(fight, who, replace(who, deal=new)))


def after_change(fight: Fight, old: Combatant, new: Combatant) -> Combatant:
    """A place that was arranged goes with its card, and so does the value chosen for an Ace."""
    before, after = resolve(fight, old), resolve(fight, new)
    aces = [[card for card in hand.cards if is_ace(card)] for hand in (before, after)]
    if aces[0] != aces[1]:
        new_ace = bool(aces[1]) and new.deal.settled
        new = replace(new, deal=replace(new.deal, ace_high=False, new_ace=new_ace))
    if before.cards == after.cards or new.deal.redraws:
        return new
    places = (replace(p, moved=p.moved and p.card in after.in_use) for p in new.deal.places)
    return with_places(new, tuple(places))


def as_it_lies(who: Combatant) -> Combatant:
    """As if they had been dealt the cards that they got by exchange."""
    deal = who.deal
    cards, received = (
        tuple(deal.exchanged.get(card, card) for card in pile)
        for pile in (deal.cards, deal.received)
    )
    return replace(who, deal=replace(deal, cards=cards, received=received, exchanged={}))


def without(fight: Fight, who: Combatant, gone: Sequence[Card]) -> Fight:
    dealt = [who.deal.as_dealt(card) for card in gone]
    received = tuple(card for card in who.deal.received if card not in dealt)
    fewer = after_change(fight, who, replace(who, deal=replace(who.deal, received=received)))
    return with_cards(fight, fewer, tuple(card for card in who.deal.cards if card not in dealt))


def claim(fight: Fight, taker: Combatant, card: Card) -> Fight:
    """Frees a real card for its taker, and notices one that has been played before."""
    holder = in_hands(who for who in fight.combatants if who.name != taker.name).get(card)
    if holder:
        fight = _taken_from(fight, holder, taker, card)
    fight = displace_equals(fight, taker, card, real=True)
    if taker.hidden:
        return fight
    if card in fight.deck.played:
        return replace(fight, deck=Deck(returned=card))
    return replace(fight, deck=without_cards(fight.deck, card))


def displace_equals(fight: Fight, taker: Combatant, card: Card, *, real: bool) -> Fight:
    """A deck of ten has no suits, so a drawn card yields to a real one of its value.

    A hidden foe's yields to a drawn one too.
    """
    if fight.system.deck != "ten":
        return fight
    turns = sum(turns_of(fight.system, who) for who in fight.visible if who.is_dealt_in)
    for who in fight.combatants:
        may_yield = who.hidden or (real and turns <= TEN and not taker.hidden)
        if may_yield and who.name != taker.name and who.is_dealt_in:
            for each in resolve(fight, who).cards:
                if each in who.deal.drawn and each[:-1] == card[:-1]:
                    fight = give_up(fight, fight.named(who.name), each)
    return fight


def give_up(fight: Fight, who: Combatant, card: Card) -> Fight:
    """Takes away a card for the device to draw again. Once turns have begun, the place stays."""
    redraws, begun = who.condition != "out", fight.turns_have_begun
    places = tuple(
        replace(place, moved=True) if begun and place.key and not place.second else place
        for place in who.deal.places
    )
    deal = replace(who.deal, places=places, redraws=redraws)
    lost = card if redraws and not who.hidden else None
    return without(fight, replace(who, deal=deal, lost_card=lost), (card,))


def can_return(fight: Fight, who: Combatant, card: Card) -> bool:
    """Whether this may be the card of a best of two that went back into the deck."""
    if not fight.system.spares_return:
        return False
    hand, deal = resolve(fight, who), who.deal
    is_decided = card in hand.cards and (deal.settled or deal.chosen == card)
    return abs(hand.extra) + len(hand.thrown) > len(deal.given_away) and not is_decided


def given_away(fight: Fight, who: Combatant, card: Card) -> Fight:
    return fight.with_deal(who, replace(who.deal, given_away=(*who.deal.given_away, card)))


def is_firmly_held(fight: Fight, holder: Combatant, taker: Combatant, card: Card) -> bool:
    """A hidden taker moves no visible card, since that would give it away."""
    if taker.hidden and not holder.hidden:
        return True
    return not (
        card in holder.deal.drawn
        or (holder.hidden and not taker.hidden)
        or (holder.condition == "out" and (fight.system.dealt_once or fight.system.deck == "ten"))
        or can_return(fight, holder, card)
    )


def _taken_from(fight: Fight, holder: Combatant, taker: Combatant, card: Card) -> Fight:
    is_unused = card not in resolve(fight, holder).cards
    if is_firmly_held(fight, holder, taker, card):
        raise RuleError(
            f"The {card_label(card)} ({card}) is already held by {holder.name}, so {taker.name}"
            f" cannot have it. Correct {possessive(holder.name)} card first."
        )
    if can_return(fight, holder, card) and (is_unused or card not in holder.deal.drawn):
        return given_away(fight, holder, card)
    return give_up(fight, holder, card)
