"""Cards and rolls going into hands: dealt, corrected, or taken back."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_host.rules._cards import Card, parse_card
from firmware_host.rules._errors import RuleError, nearest
from firmware_host.rules._fight import Combatant, Deal, Deck, Fight
from firmware_host.rules._hands import hand_of, resolve, throwbacks_open
from firmware_host.rules._order import in_hands, order_of, settle
from firmware_host.rules._words import whole_number
from firmware_host.wording import card_label

DIE = 20


def deal(fight: Fight, name: str, *cards: str) -> Fight:
    """Deals cards to one combatant, in order. Those past the number due are replacements."""
    who = fight.named(name)
    check_takes_cards(fight, who)
    return settle(lay(fight, who, who.deal.cards + tuple(map(parse_card, cards))))


def set_card(fight: Fight, name: str, card: str, *, replaces: str | None = None) -> Fight:
    """The GM's word: corrects `replaces`, or joins a short hand, or is the card that counts.

    In `d20`, `card` is the roll.
    """
    who = fight.named(name)
    if fight.system.rolled:
        return set_roll(fight, name, whole_number(card, f"{who.name}'s roll", 1, DIE))
    check_takes_cards(fight, who)
    card, hand = parse_card(card), resolve(fight, who)
    if replaces is not None:
        return settle(_exchange(fight, who, own_card(who, replaces), card))
    if hand.owed or hand.card is None:
        return fight if card in who.deal.cards else deal(fight, name, card)
    if card not in who.deal.held:
        fight = _exchange(fight, who, hand.card, card)
        who = fight.named(name)
        hand = resolve(fight, who)
    if hand.card != card and not fight.system.chaos:
        overruled = card not in hand.options
        fight = fight.with_deal(
            who, replace(who.deal, chosen=card, overruled=overruled, moved=False)
        )
    return settle(fight)


def take_back(fight: Fight, name: str, card: str | None = None) -> Fight:
    """Returns a misdealt card to the deck; or, with none, the whole hand or the roll."""
    who = fight.named(name)
    gone = who.deal.held if card is None else (own_card(who, card),)
    return settle(_without(fight, who, gone, roll=None))


def set_roll(fight: Fight, name: str, roll: int) -> Fight:
    """Sets a d20 roll, before the bonus."""
    who = fight.named(name)
    check_rolls(fight, who)
    roll = whole_number(roll, f"{who.name}'s roll", 1, DIE)
    return settle(fight.with_deal(who, replace(who.deal, roll=roll, moved=False)))


def go_without(fight: Fight, *names: str) -> Fight:
    """Goes on without these combatants, or all who are still short. A later card brings them in."""
    if not names:
        check_someone_is_short(fight)
    for name in names or _short(fight):
        who = fight.named(name)
        check_is_short(fight, who)
        fight = fight.with_deal(who, replace(who.deal, skipped=True))
    return settle(fight)


def lay(fight: Fight, who: Combatant, cards: tuple[Card, ...], *, seen: bool = False) -> Fight:
    """Makes `cards` the whole hand. One that is `seen` on the mat beats a twin the device drew."""
    for index, card in enumerate(cards):
        if card in cards[:index] + who.deal.received:
            raise RuleError(f"{who.name} has the {card_label(card)} twice. A deck has only one.")
    surplus = hand_of(fight, who.name, cards).surplus
    if not set(surplus) <= set(who.deal.cards):
        why = "" if throwbacks_open(fight) or fight.system.chaos else ", and throwbacks have closed"
        raise RuleError(
            f"{who.name} has a card too many: the {card_label(surplus[0])} ({surplus[0]})."
            f" No more are due{why}."
        )
    for card in cards:
        if card not in who.deal.cards:
            fight = claim(fight, who, card, seen=seen)
    return with_cards(fight, who, cards)


def with_cards(fight: Fight, who: Combatant, cards: tuple[Card, ...]) -> Fight:
    """Puts in the cards, and cancels whatever was chosen or arranged for the old ones."""
    old = who.deal
    if cards == old.cards:
        return fight
    new = replace(
        old,
        cards=cards,
        chosen=None,
        overruled=False,
        bennies=tuple(at for at in old.bennies if at <= len(cards)),
        given_away=tuple(card for card in old.given_away if card in cards),
        drawn=tuple(card for card in old.drawn if card in cards + old.received),
    )
    if resolve(fight, replace(who, deal=new)).card != resolve(fight, who).card:
        new = replace(new, ace_high=False, moved=False)
    return fight.with_deal(who, new)


def claim(fight: Fight, taker: Combatant, card: Card, *, seen: bool = False) -> Fight:
    """Frees a card for its taker, and notices one that has been played before."""
    holder = in_hands(fight.combatants).get(card)
    if holder and holder.name != taker.name:
        stand_in = card in holder.deal.drawn and (seen or holder.hidden)
        out = holder.condition == "out" and fight.system.dealt_once
        if not (stand_in or out or (holder.hidden and not taker.hidden)):
            raise RuleError(
                f"{holder.name} already has the {card_label(card)} ({card}), so {taker.name}"
                f" cannot. Correct {holder.name}'s card first."
            )
        fight = give_up(fight, holder, card)
    if taker.hidden:
        return fight
    if card in fight.deck.played:
        return replace(fight, deck=Deck(returned=card))
    drawn = tuple(each for each in fight.deck.drawn if each != card)
    return replace(fight, deck=replace(fight.deck, drawn=drawn))


def give_up(fight: Fight, who: Combatant, card: Card) -> Fight:
    """Takes away a card for the device to draw again. Once turns have begun, the place stays."""
    old = who.deal
    fight = _without(fight, who, (card,), roll=old.roll)
    who = fight.named(who.name)
    begun = fight.started or (fight.system.dealt_once and fight.round > 1)
    keeps = (begun or old.moved) and old.place is not None
    return fight.with_deal(who, replace(who.deal, moved=keeps, redraws=who.condition != "out"))


def own_card(who: Combatant, text: str) -> Card:
    card = parse_card(text)
    if card not in who.deal.held:
        hint = f" Did you mean {nearest(card, who.deal.held)}?" if who.deal.held else ""
        raise RuleError(f"{who.name} does not hold the {card_label(card)} ({card}).{hint}")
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
        raise RuleError(f"{who.name} is owed nothing.")


def check_someone_is_short(fight: Fight) -> None:
    if not _short(fight):
        raise RuleError("Nobody is owed anything.")


def _check_dealt_in(who: Combatant) -> None:
    if who.condition == "out":
        raise RuleError(f"{who.name} is out. Mark them up first.")
    if who.turn.carried:
        raise RuleError(f"{who.name} is on Hold, and gets no card until the round after they act.")


def _short(fight: Fight) -> list[str]:
    return [name for name in order_of(fight).waiting if not fight.named(name).hidden]


def _exchange(fight: Fight, who: Combatant, old: Card, new: Card) -> Fight:
    if new == old:
        return fight
    if new in who.deal.cards + who.deal.received:
        raise RuleError(f"{who.name} already has the {card_label(new)}.")
    fight = claim(fight, who, new)
    if old in who.deal.received:
        fight = _without(fight, who, (old,), roll=None)
        who = fight.named(who.name)
        return fight.with_deal(who, replace(who.deal, received=(*who.deal.received, new)))
    cards = tuple(new if card == old else card for card in who.deal.cards)
    # A correction may leave a replacement with nothing to replace.
    surplus = hand_of(fight, who.name, cards).surplus
    if new in surplus:
        return with_cards(fight, who, (*cards[: -len(surplus) - 1], new))
    return with_cards(fight, who, tuple(card for card in cards if card not in surplus))


def _without(fight: Fight, who: Combatant, gone: Sequence[Card], *, roll: int | None) -> Fight:
    received = tuple(card for card in who.deal.received if card not in gone)
    deal: Deal = replace(who.deal, received=received, roll=roll)
    who = replace(who, deal=deal)
    return with_cards(fight.updated(who), who, tuple(c for c in deal.cards if c not in gone))
