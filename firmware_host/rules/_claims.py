"""Cards going into and out of hands, when a deck has only so many of each."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_host.rules._cards import TEN, Card, is_ace, other_joker
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._deck import holder_of, unplayed
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Deck, Fight
from firmware_host.rules._hands import turns_of
from firmware_host.rules._turn_places import with_places
from firmware_host.wording import refusals


def with_cards(fight: Fight, who: Combatant, cards: tuple[Card, ...]) -> Fight:
    """Puts in the cards, and cancels whatever was chosen or arranged for the old ones."""
    old = who.deal
    if cards == old.cards:
        return fight.updated(who)
    staying = cards + old.received
    exchanged = {dealt: now for dealt, now in old.exchanged.items() if dealt in staying}
    is_redraw = cards[: len(old.cards)] == old.cards and cards[-1] not in old.spares
    is_chosen = is_redraw and old.chosen == fight.hand(who).may_throw_back
    committed = old.committed or (old.chosen if is_chosen else None)
    new = replace(
        old,
        cards=cards,
        chosen=None,
        committed=committed if committed in cards[:-1] else None,
        spares=tuple(card for card in old.spares if card in cards),
        guessed=tuple(card for card in old.guessed if card in cards),
        overruled=False,
        bennies=tuple(at for at in old.bennies if at <= len(cards)),
        given_away=tuple(card for card in old.given_away if card in cards),
        exchanged=exchanged,
        drawn=tuple(card for card in old.drawn if card in (*staying, *exchanged.values())),
        kept=old.kept and bool(set(cards) & set(old.cards)),
    )
    is_undone = who.sleeve and not who.banked and who.sleeve.card not in new.held
    changed = replace(who, deal=new, sleeve=None if is_undone else who.sleeve)
    return fight.updated(after_change(fight, who, changed))


def after_change(fight: Fight, old: Combatant, new: Combatant) -> Combatant:
    """A place that was arranged goes with its card, and so does the value chosen for an Ace."""
    before, after = fight.hand(old), fight.hand(new)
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
    if who.sleeve and who.sleeve.card in gone:
        who = replace(who, sleeve=None)
    dealt = [who.deal.as_dealt(card) for card in gone]
    received = tuple(card for card in who.deal.received if card not in dealt)
    fewer = after_change(fight, who, replace(who, deal=replace(who.deal, received=received)))
    return with_cards(fight, fewer, tuple(card for card in who.deal.cards if card not in dealt))


def claim(fight: Fight, taker: Combatant, card: Card) -> Fight:
    """Frees a real card for its taker, and notices one that has been played before."""
    if holder := holder_of(fight, card, taker):
        fight = _taken_from(fight, holder, taker, card)
    fight = displace_equals(fight, taker, card, real=True)
    if taker.hidden:
        return fight
    name, system = fight.deck_name(taker), fight.system
    has_twin = system.copies_in_a_deck(card) > 1 or (system.decks == "by side" and not taker.side)
    if card in fight.deck_called(name).played and not has_twin:
        return fight.with_deck(name, Deck(returned=card))
    return unplayed(fight, name, card)


def displace_equals(fight: Fight, taker: Combatant, card: Card, *, real: bool) -> Fight:
    """A deck of ten has no suits, so a drawn card yields to a real one of its value.

    A hidden foe's yields to a drawn one too.
    """
    if fight.system.deck != "ten":
        return fight
    name = fight.deck_name(taker)
    turns = sum(turns_of(fight.system, who) for who in fight.dealt_from(name) if who.is_dealt_in)
    for who in fight.dealt_from(name, hidden=True):
        may_yield = who.hidden or (real and turns <= TEN and not taker.hidden)
        if may_yield and who.id != taker.id and who.is_dealt_in:
            for each in fight.hand(who).cards:
                if each in who.deal.drawn and each[:-1] == card[:-1]:
                    fight = give_up(fight, fight.named(who.id), each)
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
    if not fight.system.spares_return or card not in who.deal.held:
        return False
    hand, deal = fight.hand(who), who.deal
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


def _recoloured(fight: Fight, holder: Combatant, joker: Card) -> Fight | None:
    """The Joker whose colour was a guess must be the other one."""
    other = other_joker(joker)
    rival = holder_of(fight, other, holder)
    if other in holder.deal.held or (rival and not rival.hidden):
        return None
    cards = tuple(other if card == joker else card for card in holder.deal.cards)
    return with_cards(claim(fight, holder, other), holder, cards)


def _taken_from(fight: Fight, holder: Combatant, taker: Combatant, card: Card) -> Fight:
    is_unused = card not in fight.hand(holder).cards
    if (
        card in holder.deal.guessed
        and not taker.hidden
        and (mended := _recoloured(fight, holder, card))
    ):
        return mended
    if is_firmly_held(fight, holder, taker, card):
        raise RuleError(refusals.held_by_another(name=taker.name, card=card, holder=holder.name))
    if card == holder.banked:
        return fight.updated(replace(holder, sleeve=None))
    if can_return(fight, holder, card) and (is_unused or card not in holder.deal.drawn):
        return given_away(fight, holder, card)
    return give_up(fight, holder, card)
