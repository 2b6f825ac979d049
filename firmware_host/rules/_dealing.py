"""Cards and rolls going into hands: dealt, corrected, or taken back."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS, RANKS, SUITS, TEN, Card, parse_card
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
from firmware_host.rules._errors import RuleError, nearest
from firmware_host.rules._fight import Combatant, Fight
from firmware_host.rules._hands import hand_of, resolve, throwbacks_open
from firmware_host.rules._order import in_hands, order_of, settle
from firmware_host.rules._places import arriving_again, with_places
from firmware_host.rules._words import whole_number
from firmware_host.wording import card_label, coach
from firmware_host.wording.names import possessive

DIE = 20
_NUMBERS = {str(value): rank for value, rank in enumerate(RANKS[:TEN], 1)} | {"A": "A"}


def deal(fight: Fight, name: str, *cards: str) -> Fight:
    """Deals cards to one combatant, in order. Those past the number due are replacements."""
    who = fight.named(name)
    check_takes_cards(fight, who)
    return settle(lay(fight, who, (*who.deal.cards, *(deck_card(fight, each) for each in cards))))


def set_card(fight: Fight, name: str, card: str, *, replaces: str | None = None) -> Fight:
    """The GM's word: corrects `replaces`, or joins a short hand, or is the card that counts.

    In `d20`, `card` is the roll.
    """
    who = fight.named(name)
    if fight.system.rolled:
        return set_roll(fight, name, whole_number(card, f"{possessive(who.name)} roll", 1, DIE))
    check_takes_cards(fight, who)
    card, hand = deck_card(fight, card), resolve(fight, who)
    if who.deal.drawn:
        fight = _over_the_draw(fight, who, card, whole=replaces is None)
        who = fight.named(name)
        hand = resolve(fight, who)
    if replaces is not None:
        return settle(_corrected(fight, who, own_card(who, replaces), card))
    if hand.owed or hand.card is None:
        return settle(fight) if card in who.deal.held else deal(fight, name, card)
    if card not in who.deal.held:
        stand_ins = [each for each in hand.cards if each in who.deal.drawn]
        fight = _corrected(fight, who, (stand_ins or hand.cards)[0], card)
        who = fight.named(name)
        hand = resolve(fight, who)
    if card not in hand.in_use and card in who.deal.held:
        chosen = replace(who.deal, chosen=card, overruled=card not in hand.options)
        fight = fight.updated(after_change(fight, who, replace(who, deal=chosen)))
    return settle(fight)


def take_back(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Returns a misdealt card to the deck; or, with none, the whole hand or the roll."""
    who = fight.named(name)
    gone = (*who.deal.held, *who.deal.given_away) if card is None else (own_card(who, card),)
    unrolled = replace(who, deal=replace(who.deal, roll=None, other_roll=None))
    return settle(without(fight, unrolled, gone))


def set_roll(fight: Fight, name: str, roll: int) -> Fight:
    """Sets a d20 roll, before the bonus."""
    who = fight.named(name)
    check_rolls(fight, who)
    roll = whole_number(roll, f"{possessive(who.name)} roll", 1, DIE)
    if who.hidden or not who.zone:
        who = arriving_again(who)  # As for a card that the device drew.
    return settle(with_roll(fight, who, roll))


def with_roll(fight: Fight, who: Combatant, roll: int, other: int | None = None) -> Fight:
    who = with_places(who, tuple(replace(place, moved=False) for place in who.deal.places))
    return fight.with_deal(who, replace(who.deal, roll=roll, other_roll=other))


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
        if card in (*cards[:index], *who.deal.received, *who.deal.exchanged.values()):
            raise RuleError(
                f"{who.name} cannot have the {card_label(card)} twice. A deck has only one."
            )
    surplus = hand_of(fight, who.name, cards).surplus
    if not set(surplus) <= set(who.deal.cards):
        has_throwbacks = any(trait.throwback for trait in fight.system.traits)
        closed = has_throwbacks and not throwbacks_open(fight)
        raise RuleError(
            f"{who.name}: the {card_label(surplus[0])} ({surplus[0]}) is a card too many."
            f" No more are due{', and throwbacks have closed' * closed}."
        )
    holders = in_hands(fight.combatants)
    fight = with_cards(fight, who, cards)
    for card in (card for card in cards if card not in who.deal.cards):
        holder, taker = holders.get(card), fight.named(who.name)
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
        raise RuleError(f"{coach.does_not_belong(card=card, ten=is_ten).text}.")
    return card


def own_card(who: Combatant, text: str) -> Card:
    card = parse_card(text)
    if card not in who.deal.held:
        hint = f" Did you mean {nearest(card, who.deal.held, cutoff=0)}?" if who.deal.held else ""
        raise RuleError(f"The {card_label(card)} ({card}) is not held by {who.name}.{hint}")
    return card


def check_takes_cards(fight: Fight, who: Combatant) -> None:
    if fight.system.rolled:
        raise RuleError(f"{fight.rules} is rolled, not dealt. Give {who.name} a roll.")
    _check_dealt_in(who)


def check_rolls(fight: Fight, who: Combatant) -> None:
    if not fight.system.rolled:
        raise RuleError(f"{fight.rules} is dealt, not rolled. Give {who.name} a card.")
    _check_dealt_in(who)


def check_is_short(fight: Fight, who: Combatant) -> None:
    if not resolve(fight, who).owed:
        raise RuleError(f"Nothing is owed to {who.name}.")


def check_someone_is_short(fight: Fight) -> None:
    if not _short(fight):
        raise RuleError("Nobody is owed anything.")


def check_go_without(fight: Fight, who: Combatant) -> None:
    check_is_short(fight, who)
    others = (each for each in fight.visible if each.name != who.name and not each.deal.skipped)
    if not (fight.started or who.hidden or any(each.condition != "out" for each in others)):
        raise RuleError(f"Without {who.name} there would be nobody to go on with.")


def check_go_without_the_rest(fight: Fight) -> None:
    check_someone_is_short(fight)
    dealt = (who for who in fight.visible if who.condition != "out")
    if not fight.started and all(resolve(fight, who).owed for who in dealt):
        what = "rolled" if fight.system.rolled else "a full hand"
        raise RuleError(f"Nobody has {what} yet, so there is nobody to go on with.")


def _check_dealt_in(who: Combatant) -> None:
    if who.condition == "out":
        raise RuleError(f"{who.name}: {'absent' if who.absent else 'out'}. Mark them up first.")
    if who.turn.carried:
        raise RuleError(f"{who.name}: on Hold, so no card until the round after they act.")


def _short(fight: Fight) -> list[str]:
    return [name for name in order_of(fight).waiting if not fight.named(name).hidden]


def _over_the_draw(fight: Fight, who: Combatant, card: Card, *, whole: bool) -> Fight:
    """Once the GM gives a real card, what the device happened to draw must decide nothing.

    Not whether a late arrival has missed the round; and, for a `whole` hand, not a second turn.
    """
    hand, deal = resolve(fight, who), who.deal
    set_aside = [each for each in deal.drawn if each in JOKERS and each not in (card, *hand.cards)]
    who = arriving_again(who)
    who = replace(who, deal=replace(who.deal, drawn=tuple(c for c in deal.drawn if c != card)))
    return without(fight, who, set_aside if whole and fight.system.joker == "second turn" else ())


def _corrected(fight: Fight, who: Combatant, old: Card, new: Card) -> Fight:
    if new == old:
        return fight
    if new in (*who.deal.held, *who.deal.given_away):
        raise RuleError(f"The {card_label(new)} is already held by {who.name}.")
    fight = claim(fight, who, new)
    who = as_it_lies(who)
    if old in who.deal.received:
        fight = without(fight, who, (old,))
        who = fight.named(who.name)
        return fight.with_deal(who, replace(who.deal, received=(*who.deal.received, new)))
    cards = tuple(new if card == old else card for card in who.deal.cards)
    # A correction may leave a replacement with nothing to replace.
    surplus = hand_of(fight, who.name, cards).surplus
    if new in surplus:
        return with_cards(fight, who, (*cards[: -len(surplus) - 1], new))
    return with_cards(fight, who, tuple(card for card in cards if card not in surplus))
