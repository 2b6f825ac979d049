"""Cards and rolls going into hands: dealt, corrected, or taken back."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS, RANKS, SUITS, TEN, Card, other_joker, parse_card
from firmware_host.rules._claims import (
    after_change,
    as_it_lies,
    can_return,
    claim,
    given_away,
    is_firmly_held,
    with_cards,
    without,
)
from firmware_host.rules._combatant import Combatant, Deal, Sleeve
from firmware_host.rules._deck import holder_of
from firmware_host.rules._errors import RuleError, hinted
from firmware_host.rules._fight import Fight
from firmware_host.rules._order import hand_of, short_of_cards
from firmware_host.rules._settling import settle
from firmware_host.rules._turn_places import arriving_again, with_places
from firmware_host.rules._typed import whole_number
from firmware_host.wording import bad_input, coach, refusals

MOST_TOTAL = 99
DIE = 20
_NUMBERS = {str(value): rank for value, rank in enumerate(RANKS[:TEN], 1)} | {"A": "A"}


def deal(fight: Fight, name: str, *cards: str) -> Fight:
    """Deals cards to one combatant, in order. Those past the number due are replacements."""
    who = fight.named(name)
    check_takes_cards(fight, who)
    return settle(lay(fight, who, (*who.deal.cards, *(deck_card(fight, each) for each in cards))))


def set_card(
    fight: Fight, name: str, card: str, *, replaces: str | None = None, exchange: bool = False
) -> Fight:
    """The GM's word: corrects `replaces`, or joins a short hand, or is the card that counts.

    In `d20`, `card` is the roll. With `exchange`, whoever held `card` gets the one replaced.
    """
    who = fight.named(name)
    if fight.system.rolled:
        return set_roll(fight, name, whole_number(card, bad_input.a_roll(), 1, DIE))
    check_takes_cards(fight, who)
    card, hand = deck_card(fight, card), fight.hand(who)
    holder = holder_of(fight, card, who) if exchange else None
    if holder and card in holder.deal.held and is_firmly_held(fight, holder, who, card):
        return _exchanged(
            fight, who, own_card(who, replaces) if replaces else hand.card, holder, card
        )
    if card in who.deal.guessed:
        who = replace(who, deal=replace(who.deal, guessed=()))
        fight = fight.updated(who)
    if who.deal.drawn:
        fight = _over_the_draw(fight, who, card, whole=replaces is None)
        who = fight.named(who.id)
        hand = fight.hand(who)
    if replaces is not None:
        return settle(_corrected(fight, who, own_card(who, replaces), card))
    if hand.owed or hand.card is None:
        return settle(fight) if card in who.deal.held else deal(fight, name, card)
    if card not in who.deal.held:
        stand_ins = [each for each in hand.cards if each in who.deal.drawn]
        fight = _corrected(fight, who, (stand_ins or hand.cards)[0], card)
        who = fight.named(who.id)
        hand = fight.hand(who)
    if card not in hand.in_use and card in who.deal.held:
        chosen = replace(who.deal, chosen=card, overruled=card not in hand.options)
        fight = fight.updated(after_change(fight, who, replace(who, deal=chosen)))
    return settle(fight)


def take_back(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Returns a misdealt card to the deck; or, with none, the whole hand or the roll.

    One to whom the device deals, and who is left with nothing, goes without.
    """
    who = fight.named(name)
    if card is not None and parse_card(card) == who.banked:
        return settle(fight.updated(replace(who, sleeve=None)))
    gone = (*who.deal.held, *who.deal.given_away) if card is None else (own_card(who, card),)
    goes_without = (who.hidden or not who.zone) and set(gone).issuperset(who.deal.held)
    deal = replace(who.deal, roll=None, other_roll=None, skipped=who.deal.skipped or goes_without)
    return settle(without(fight, replace(who, deal=deal), gone))


def set_roll(fight: Fight, name: str, roll: int, *, is_total: bool = False) -> Fight:
    """Sets a d20 roll: the die alone, or with `is_total` the die and the bonus."""
    who = fight.named(name)
    check_rolls(fight, who)
    limits = (-MOST_TOTAL, MOST_TOTAL) if is_total else (1, DIE)
    roll = whole_number(roll, bad_input.a_roll(), *limits)
    if who.hidden or not who.zone:
        who = arriving_again(who)  # As for a card that the device drew.
    return settle(with_roll(fight, who, roll, is_total=is_total))


def with_roll(
    fight: Fight, who: Combatant, roll: int, other: int | None = None, *, is_total: bool = False
) -> Fight:
    if not who.deal.redraws:
        who = with_places(who, tuple(replace(place, moved=False) for place in who.deal.places))
    deal = replace(who.deal, roll=roll, other_roll=other, is_total=is_total, redraws=False)
    return fight.with_deal(who, deal)


def go_without(fight: Fight, *names: str) -> Fight:
    """Goes on without these combatants, or all who are still short. A later card brings them in."""
    if not names:
        check_go_without_the_rest(fight)
    for name in names or _short(fight):
        who = fight.named(name)
        check_go_without(fight, who)
        fight = fight.with_deal(who, replace(who.deal, skipped=True))
    return settle(fight)


def lay(fight: Fight, who: Combatant, cards: tuple[Card, ...]) -> Fight:
    """Makes `cards` the whole hand."""
    for index, card in enumerate(cards):
        others = (
            *who.deal.received,
            *who.deal.exchanged.values(),
            *set(who.cards_out) - set(who.deal.held),
        )
        if card in (*cards[:index], *others):
            if fight.system.copies_in_a_deck(card) == 1 or other_joker(card) in (*cards, *others):
                raise RuleError(refusals.card_twice(name=who.name, card=card))
            # A hand knows its cards by name, so the second of one colour stands in for the other.
            return lay(fight, who, (*cards[:index], other_joker(card), *cards[index + 1 :]))
    surplus = hand_of(fight, who.id, cards).surplus
    if not set(surplus) <= set(who.deal.cards):
        closed = not fight.throwbacks_open and any(t.throwback for t in fight.system.traits)
        raise RuleError(refusals.card_too_many(name=who.name, card=surplus[0], closed=closed))
    holders = {card: holder_of(fight, card, who) for card in cards if card not in who.deal.cards}
    fight = with_cards(fight, who, cards)
    for card, holder in holders.items():
        taker = fight.named(who.id)
        is_taken = holder and is_firmly_held(fight, holder, taker, card)
        if is_taken and can_return(fight, taker, card):
            fight = given_away(fight, taker, card)  # They put it back before the other drew it.
        else:
            fight = claim(fight, taker, card)
    return fight


def deck_card(fight: Fight, text: str) -> Card:
    """A typed card that belongs to the system's deck. In a deck of ten, a bare number will do."""
    is_ten = fight.system.deck == "ten"
    rank = _NUMBERS.get(text.strip().upper()) if is_ten else None
    card = rank + SUITS[0] if rank else parse_card(text)
    if card not in fight.system.cards:
        raise RuleError(refusals.does_not_belong(why=coach.does_not_belong(card=card, ten=is_ten)))
    return card


def own_card(who: Combatant, text: str) -> Card:
    card = parse_card(text)
    if card not in who.deal.held:
        fault = refusals.not_held(name=who.name, card=card)
        raise RuleError(hinted(fault, card, who.deal.held, cutoff=0))
    return card


def check_takes_cards(fight: Fight, who: Combatant) -> None:
    if fight.system.rolled:
        raise RuleError(refusals.is_rolled(name=who.name))
    _check_dealt_in(fight, who)


def check_rolls(fight: Fight, who: Combatant) -> None:
    if not fight.system.rolled:
        raise RuleError(refusals.is_dealt(name=who.name))
    _check_dealt_in(fight, who)


def check_is_short(fight: Fight, who: Combatant) -> None:
    if not fight.hand(who).owed:
        raise RuleError(refusals.nothing_owed(name=who.name))


def check_someone_is_short(fight: Fight) -> None:
    if not _short(fight):
        raise RuleError(refusals.nobody_owed())


def check_go_without(fight: Fight, who: Combatant) -> None:
    check_is_short(fight, who)
    others = (each for each in _dealt_to(fight) if each.id != who.id and not each.deal.skipped)
    if not (fight.started or who.hidden or any(others)):
        raise RuleError(refusals.nobody_left())


def check_go_without_the_rest(fight: Fight) -> None:
    check_someone_is_short(fight)
    if not fight.started and all(fight.hand(who).owed for who in _dealt_to(fight)):
        raise RuleError(refusals.nobody_left())


def check_not_out(who: Combatant) -> None:
    if who.condition == "out":
        raise RuleError((refusals.is_absent if who.absent else refusals.is_out)(name=who.name))


def check_own_place(fight: Fight, who: Combatant) -> None:
    if who.deal.follows:
        raise RuleError(refusals.acts_with(name=who.name, owner=fight.named(who.deal.follows).name))


def _check_dealt_in(fight: Fight, who: Combatant) -> None:
    check_not_out(who)
    check_own_place(fight, who)
    if who.place is not None:
        raise RuleError(refusals.fixed_place(name=who.name))
    if who.turn.carried:
        raise RuleError(refusals.on_hold(name=who.name))


def _dealt_to(fight: Fight) -> list[Combatant]:
    return [who for who in fight.visible if who.condition != "out" and who.needs_cards]


def _short(fight: Fight) -> list[str]:
    return [who.id for who in short_of_cards(fight) if not who.hidden]


def _exchanged(
    fight: Fight, who: Combatant, own: Card | None, holder: Combatant, card: Card
) -> Fight:
    """Two cards were entered the wrong way round. With none in return, the holder is owed one."""
    if who.hidden != holder.hidden:
        raise RuleError(refusals.held_by_another(name=who.name, card=card, holder=holder.name))
    if own is None or fight.hand(who).owed:
        return set_card(without(fight, holder, (card,)), who.id, card)
    # Each is corrected while the other's hand is out of the way.
    fight = _corrected(fight.with_deal(holder, Deal()), who, own, card)
    return settle(_corrected(fight.updated(holder), holder, card, own))


def _over_the_draw(fight: Fight, who: Combatant, card: Card, *, whole: bool) -> Fight:
    """Once the GM gives a real card, what the device happened to draw must decide nothing.

    Not whether a late arrival has missed the round; and, for a `whole` hand, not a second turn.
    """
    hand, deal = fight.hand(who), who.deal
    set_aside = [each for each in deal.drawn if each in JOKERS and each not in (card, *hand.cards)]
    who = arriving_again(who)
    who = replace(who, deal=replace(who.deal, drawn=tuple(c for c in deal.drawn if c != card)))
    return without(fight, who, set_aside if whole and fight.system.joker == "second turn" else ())


def _corrected(fight: Fight, who: Combatant, old: Card, new: Card) -> Fight:
    if new == old:
        return fight
    if new in (*who.cards_out, *who.deal.given_away):
        raise RuleError(refusals.already_held(name=who.name, card=new))
    fight = claim(fight, who, new)
    who = as_it_lies(who)
    if old in who.deal.received:
        fight = without(fight, who, (old,))
        who = fight.named(who.id)
        return fight.with_deal(who, replace(who.deal, received=(*who.deal.received, new)))
    cards = tuple(new if card == old else card for card in who.deal.cards)
    spares = tuple(new if card == old else card for card in who.deal.spares)
    who = replace(who, deal=replace(who.deal, spares=spares))
    if who.sleeve and who.sleeve.card == old:
        who = replace(who, sleeve=None if new in JOKERS else Sleeve(new))
    fight = fight.updated(who)
    # A correction may leave a replacement with nothing to replace.
    surplus = hand_of(fight, who.id, cards).surplus
    if new in surplus:
        return with_cards(fight, who, (*cards[: -len(surplus) - 1], new))
    return with_cards(fight, who, tuple(card for card in cards if card not in surplus))
