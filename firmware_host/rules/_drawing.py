"""The device as dealer. Chance is passed in, so a seeded `Random` gives the same fight again.

Players' cards are drawn as if no foe were hidden; a hidden foe who loses one draws again.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._claims import displace_equals, give_up, with_cards
from firmware_host.rules._dealing import (
    DIE,
    check_is_short,
    check_rolls,
    check_someone_is_short,
    check_takes_cards,
    with_roll,
)
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Deck, Fight
from firmware_host.rules._hands import resolve
from firmware_host.rules._order import in_hands, settle
from firmware_host.wording.names import possessive


def deal_for_me(fight: Fight, dice: Random, name: str | None = None) -> Fight:
    """The device deals or rolls all that is owed, from the cards not yet seen."""
    if name is not None:
        check_is_short(fight, fight.named(name))
        names = [fight.named(name).name]
    else:
        check_someone_is_short(fight)
        names = [who.name for who in fight.visible if not who.deal.skipped]
    for each in names:
        fight = _fill(fight, each, dice)
        if resolve(fight, fight.named(each)).owed:
            raise _deck_is_dry(fight, each)
    return deal_unseated(settle(fight), dice)


def draw_card(fight: Fight, name: str, dice: Random) -> Fight:
    """The device deals one card: one that is owed, or the replacement for a throwback."""
    who = fight.named(name)
    check_takes_another(fight, who)
    drawn = _draw(fight, who, dice)
    if drawn is None:
        raise _deck_is_dry(fight, who.name)
    return settle(drawn)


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
            if who.hidden == hidden and (who.hidden or who.deal.redraws or not who.zone):
                fight = _fill(fight, who.name, dice)
    return fight if fight is before else settle(fight)


def check_takes_another(fight: Fight, who: Combatant) -> None:
    check_takes_cards(fight, who)
    hand = resolve(fight, who)
    if not (hand.owed or hand.may_throw_back):
        raise RuleError(f"{who.name}: no card is owed, and no throwback is open.")


def _deck_is_dry(fight: Fight, name: str) -> RuleError:
    cards = len(fight.system.cards)
    return RuleError(
        f"All {cards} cards are in hands before {possessive(name)} is full. Group some foes."
    )


def _fill(fight: Fight, name: str, dice: Random) -> Fight:
    while resolve(fight, who := fight.named(name)).owed:
        if fight.system.rolled:
            return _roll(fight, who, dice)
        drawn = _draw(fight, who, dice)
        if drawn is None:
            break
        fight = drawn
    return fight.with_deal(who, replace(who.deal, redraws=False)) if who.deal.redraws else fight


def _roll(fight: Fight, who: Combatant, dice: Random) -> Fight:
    extra = resolve(fight, who).extra
    rolls = [dice.randint(1, DIE) for _ in range(1 + abs(extra))]
    better_is_higher = fight.system.first == "highest"
    return with_roll(fight, who, *sorted(rolls, reverse=(extra > 0) == better_is_higher))


def _draw(fight: Fight, who: Combatant, dice: Random) -> Fight | None:
    """The fight with one more card in this hand; None if every card is in a hand."""
    known = fight.combatants if who.hidden else fight.visible
    held = {*in_hands(known), *who.deal.cards, *who.deal.received}
    if who.deal.redraws and any(place.moved for place in who.deal.places):
        held.update(JOKERS)  # A Joker would cost them the place that they are to keep.
    free = [card for card in fight.system.cards if card not in held]
    if not free:
        return None
    if fight.system.deck == "ten":
        free = _of_the_rarest_values(fight, known, who, free)
    unseen = [card for card in free if card not in fight.deck.played + fight.deck.drawn]
    if not unseen and not who.hidden:
        fight = replace(fight, deck=Deck())
    card: Card = dice.choice(unseen or free)
    if holder := in_hands(fight.combatants).get(card):
        fight = give_up(fight, holder, card)
    if not who.hidden:
        fight = displace_equals(fight, who, card, real=False)
    fight = with_cards(fight, who, (*who.deal.cards, card))
    who = fight.named(who.name)
    return fight.with_deal(who, replace(who.deal, drawn=(*who.deal.drawn, card)))


def _of_the_rarest_values(
    fight: Fight, known: tuple[Combatant, ...], who: Combatant, free: list[Card]
) -> list[Card]:
    """A deck of ten has each value once. Above ten cards, values are shared as evenly as can be."""
    in_use = [card for each in known if each is not who for card in resolve(fight, each).cards]
    uses = Counter(card[:-1] for card in (*in_use, *who.deal.held))
    fewest = min(uses[card[:-1]] for card in free)
    by_value = {card[:-1]: card for card in reversed(free) if uses[card[:-1]] == fewest}
    return sorted(by_value.values())
