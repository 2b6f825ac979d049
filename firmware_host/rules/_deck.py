"""Who holds which card of a deck, what has left it since the last shuffle, and when to shuffle."""

from collections.abc import Iterable
from dataclasses import replace

from firmware_host.rules._cards import JOKERS, TEN, Card
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._fight import Deck, DeckName, Fight, ShuffleCause


def cards_out(combatants: Iterable[Combatant]) -> list[Card]:
    return [card for who in combatants for card in who.cards_out]


def holder_of(fight: Fight, card: Card, taker: Combatant) -> Combatant | None:
    """Who has the copy of that card that `taker` would need. None if one is free."""
    holders = [who for who in fight.combatants if who.id != taker.id and card in who.cards_out]
    copies = fight.system.copies(card)
    if all(who.side for who in (taker, *holders)):  # A seat with no side may be of either deck.
        holders = [who for who in holders if fight.deck_name(who) == fight.deck_name(taker)]
        copies = fight.system.copies_in_a_deck(card)
    if len(holders) < copies:
        return None
    # A hidden foe gives way only if that is enough, and a drawn card sooner than a real one.
    visible = [who for who in holders if not who.hidden]
    rivals = visible if len(visible) >= copies else [who for who in holders if who.hidden]
    return max(rivals, key=lambda who: card in who.deal.drawn)


def shuffled(fight: Fight) -> Fight:
    """The played cards are back in the deck."""
    return replace(fight, deck=Deck(), foes_deck=Deck())


def discard(fight: Fight, *combatants: Combatant) -> Fight:
    """With these hands played. A hidden foe's cards were never seen to leave the deck."""
    for who in combatants if fight.system.deck == "full" else ():  # Ten have none to spare.
        cards = [card for card in who.deal.held if not (who.sleeve and who.sleeve.card == card)]
        drawn = [card for card in cards if card in who.deal.drawn]
        fight = played(fight, who, [card for card in cards if card not in drawn], drawn)
    return fight


def played(fight: Fight, who: Combatant, real: list[Card], drawn: list[Card]) -> Fight:
    name = fight.deck_name(who)
    deck = fight.deck_called(name)
    if who.hidden:
        deck = replace(deck, hidden_joker=deck.hidden_joker or bool(_joker_in(fight, real + drawn)))
    else:
        deck = replace(deck, played=(*deck.played, *real), drawn=(*deck.drawn, *drawn))
    return fight.with_deck(name, deck) if real or drawn else fight


def unplayed(fight: Fight, name: DeckName, *cards: Card) -> Fight:
    """With these no longer counted as played."""
    deck = fight.deck_called(name)
    real, drawn = (tuple(c for c in pile if c not in cards) for pile in (deck.played, deck.drawn))
    return fight.with_deck(name, replace(deck, played=real, drawn=drawn))


def cards_left(fight: Fight, name: DeckName = "main") -> int:
    system = fight.system
    size = TEN if system.deck == "ten" else sum(map(system.copies_in_a_deck, system.cards))
    gone = _gone(fight, name)
    return max(0, size - sum(min(gone.count(c), system.copies_in_a_deck(c)) for c in set(gone)))


def shuffle_for(fight: Fight, name: DeckName, needed: Iterable[int]) -> ShuffleCause:
    """Why that deck needs a shuffle before a deal of hands that large, or ""."""
    system, asked = fight.system, fight.deck_called(name).shuffle_asked
    if system.dealt_once or system.rolled:
        return ""
    if asked and not any(who.deal.held for who in fight.dealt_from(name)):
        return asked
    if system.shuffles_each_round:
        return "each round"
    if joker := _joker_in(fight, _gone(fight, name)):
        return joker
    return "too few" if cards_left(fight, name) < sum(needed) else ""


def secret_shuffle(fight: Fight, name: DeckName) -> ShuffleCause:
    """Why a hidden foe's hand calls for a shuffle after this round, or ""."""
    hidden = (who for who in fight.dealt_from(name, hidden=True) if who.hidden)
    return "" if fight.system.dealt_once else _joker_in(fight, cards_out(hidden))


def _joker_in(fight: Fight, cards: list[Card]) -> ShuffleCause:
    if fight.system.black_joker == "no turn":
        return "black joker" if any(map(fight.system.backfires, cards)) else ""
    return "joker" if set(cards) & set(JOKERS) else ""


def _gone(fight: Fight, name: DeckName) -> list[Card]:
    deck = fight.deck_called(name)
    return [*deck.played, *deck.drawn, *cards_out(fight.dealt_from(name))]
