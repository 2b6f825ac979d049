"""The device as dealer. Chance is passed in, so a seeded `Random` gives the same fight again.

Players' cards are drawn as if no foe were hidden; a hidden foe who loses one draws again.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._claims import displace_equals, give_up, with_cards
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._dealing import (
    DIE,
    check_is_short,
    check_rolls,
    check_someone_is_short,
    check_takes_cards,
    deck_card,
    lay,
    with_roll,
)
from firmware_host.rules._deck import cards_out, holder_of
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Deck, Fight
from firmware_host.rules._hands import cards_planned
from firmware_host.rules._settling import settle
from firmware_host.wording import refusals


def deal_for_me(fight: Fight, dice: Random, name: str | None = None) -> Fight:
    """The device deals or rolls all that is owed, from the cards not yet seen."""
    if name is not None:
        check_is_short(fight, fight.named(name))
        ids = [fight.named(name).id]
    else:
        check_someone_is_short(fight)
        ids = [who.id for who in fight.visible if not who.deal.skipped]
    for each in ids:
        fight = _fill(fight, each, dice)
        if fight.hand(fight.named(each)).owed:
            raise _deck_is_dry(fight, fight.named(each))
    return deal_unseated(settle(fight), dice)


def draw_card(fight: Fight, name: str, dice: Random) -> Fight:
    """The device deals one card: one that is owed, or the replacement for a throwback."""
    who = fight.named(name)
    check_takes_another(fight, who)
    drawn = _draw(fight, who, dice)
    if drawn is None:
        raise _deck_is_dry(fight, who)
    return settle(drawn)


def draw_spare(fight: Fight, name: str, dice: Random, card: str | None = None) -> Fight:
    """Tactician: one more card, which is not theirs to use but to hand out with `give_card`."""
    who = fight.named(name)
    check_draws_spare(fight, who)
    if card is None:
        drawn = _draw(fight, who, dice, is_spare=True)
        if drawn is None:
            raise _deck_is_dry(fight, who)
        return settle(drawn)
    card = deck_card(fight, card)
    who = _with_spare(fight, who, card)
    return settle(lay(fight, who, (*who.deal.cards, card)))


def roll_for(fight: Fight, name: str, dice: Random) -> Fight:
    """The device rolls, whether or not they have a roll already."""
    who = fight.named(name)
    check_rolls(fight, who)
    return settle(_roll(fight, who, dice))


def deal_unseated(fight: Fight, dice: Random) -> Fight:
    """The device deals to everyone who is hidden or has no zone. Call it after each change."""
    before = fight
    for hidden in () if fight.resting else (False, True):
        for who in fight.combatants:
            is_unseated = who.hidden or who.deal.redraws or not who.zone
            if who.hidden == hidden and is_unseated and not who.deal.skipped:
                fight = _fill(fight, who.id, dice)
    return fight if fight is before else settle(fight)


def check_takes_another(fight: Fight, who: Combatant) -> None:
    check_takes_cards(fight, who)
    hand = fight.hand(who)
    if not (hand.owed or hand.may_throw_back or hand.as_dealt):
        raise RuleError(refusals.no_card_owed(name=who.name))


def check_draws_spare(fight: Fight, who: Combatant) -> None:
    check_takes_cards(fight, who)
    hand = fight.hand(who)
    if not hand.spares_due:
        raise RuleError(refusals.no_spare_due(name=who.name))
    if hand.owed:
        raise RuleError(refusals.hand_not_right(name=who.name))
    if not fight.throwbacks_open:
        raise RuleError(refusals.only_before_turns())


def _deck_is_dry(fight: Fight, who: Combatant) -> RuleError:
    cards = sum(map(fight.system.copies_in_a_deck, fight.system.cards))
    return RuleError(refusals.deck_is_dry(name=who.name, count=cards))


def _with_spare(fight: Fight, who: Combatant, card: Card) -> Combatant:
    return replace(who, deal=replace(who.deal, spares=(*fight.hand(who).spares, card)))


def _fill(fight: Fight, id_: str, dice: Random) -> Fight:
    who = fight.named(id_)
    hand, planned = fight.hand(who), 0
    if hand.as_dealt and who.deal.redraws:
        planned = sum(not place.second and not place.is_carried for place in who.deal.places)
    elif hand.as_dealt and not who.deal.cards:
        planned = cards_planned(fight.system, who)
    while (hand := fight.hand(who := fight.named(id_))).owed or hand.turns < planned:
        if fight.system.rolled:
            return _roll(fight, who, dice)
        drawn = _draw(fight, who, dice)
        if drawn is None:
            break
        fight = drawn
    return fight.with_deal(who, replace(who.deal, redraws=False)) if who.deal.redraws else fight


def _roll(fight: Fight, who: Combatant, dice: Random) -> Fight:
    extra = fight.hand(who).extra
    rolls = [dice.randint(1, DIE) for _ in range(1 + abs(extra))]
    better_is_higher = fight.system.first == "highest"
    return with_roll(fight, who, *sorted(rolls, reverse=(extra > 0) == better_is_higher))


def _draw(fight: Fight, who: Combatant, dice: Random, *, is_spare: bool = False) -> Fight | None:
    """The fight with one more card in this hand; None if every card is in a hand."""
    name, system = fight.deck_name(who), fight.system
    known = fight.dealt_from(name, hidden=who.hidden)
    out = Counter(cards_out(known))
    held = {*who.deal.cards, *who.deal.received, *who.deal.held}
    held.update(each.sleeve.card for each in known if each.sleeve)
    if who.deal.redraws and any(place.moved for place in who.deal.places):
        held.update(JOKERS)  # A Joker would cost them the place that they are to keep.
    free = [
        card
        for card in system.cards
        for _ in range(system.copies_in_a_deck(card) - out[card])
        if card not in held
    ]
    if not free:
        return None
    if fight.system.deck == "ten":
        free = _of_the_rarest_values(fight, known, who, free)
    deck = fight.deck_called(name)
    unseen = [card for card in free if card not in deck.played + deck.drawn]
    if not unseen and not who.hidden:
        fight = fight.with_deck(name, Deck())
    card: Card = dice.choice(unseen or free)
    if (holder := holder_of(fight, card, who)) and holder.hidden:
        fight = give_up(fight, holder, card)
    if not who.hidden:
        fight = displace_equals(fight, who, card, real=False)
    who = _with_spare(fight, who, card) if is_spare else who
    fight = with_cards(fight, who, (*who.deal.cards, card))
    who = fight.named(who.id)
    return fight.with_deal(who, replace(who.deal, drawn=(*who.deal.drawn, card)))


def _of_the_rarest_values(
    fight: Fight, known: list[Combatant], who: Combatant, free: list[Card]
) -> list[Card]:
    """A deck of ten has each value once. Above ten cards, values are shared as evenly as can be."""
    in_use = [card for each in known if each is not who for card in fight.hand(each).cards]
    uses = Counter(card[:-1] for card in (*in_use, *who.deal.held))
    fewest = min(uses[card[:-1]] for card in free)
    by_value = {card[:-1]: card for card in reversed(free) if uses[card[:-1]] == fewest}
    return sorted(by_value.values())
