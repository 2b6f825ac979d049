"""The end of a round and of a fight, and what has left the deck since the last shuffle."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS, TEN, Card
from firmware_host.rules._effects import count_round, forget_news
from firmware_host.rules._fight import Combatant, Deal, Deck, Fight, ShuffleCause, Turn
from firmware_host.rules._hands import resolve
from firmware_host.rules._order import in_hands, settle
from firmware_host.rules._traits import JOKER_EVERY_ROUND


def new_round(fight: Fight) -> Fight:
    """Ends the round. Untaken turns count as taken, so effects still count down."""
    return end_round(forget_news(fight))


def end_round(fight: Fight) -> Fight:
    fight = count_round(fight)
    following = replace(
        before_first_turn(fight),
        combatants=tuple(_into_next_round(fight, who) for who in fight.combatants),
        round=fight.round + 1,
        under_way=True,
        resting=False,
        # Cards may follow the phone at any time, but a later Swap on the phone is meant.
        trades=tuple(t for t in fight.trades if fight.system.dealt_once and not t.with_cards),
    )
    if fight.system.dealt_once:
        return settle(following)
    cause = shuffle_cause(fight)
    deck = Deck(shuffle_asked=cause) if cause else discard(fight, *fight.combatants)
    deck = without_cards(replace(deck, returned=None), *in_hands(following.visible))
    return settle(replace(following, deck=deck, deals=fight.deals + 1, swept=False))


def new_fight(fight: Fight, *, keep_foes: bool = True) -> Fight:
    """Round 1, a full deck, and everyone up. Foes who are out leave; all do unless `keep_foes`."""
    staying = (
        who
        for who in fight.combatants
        if who.side != "foe" or (keep_foes and (who.condition != "out" or who.absent))
    )
    return replace(following_fight(fight), combatants=tuple(map(_rested, staying)))


def end_fight(fight: Fight) -> Fight:
    """The foes leave, and the table rests until the next deal. A hidden foe stays, for that one."""
    staying = tuple(who for who in fight.combatants if who.side != "foe" or who.hidden)
    fresh = new_fight(replace(fight, combatants=staying))
    has_party = any(who.side for who in fresh.visible)
    return replace(fresh, deck=following_fight(fight).deck, resting=True, follows_a_fight=has_party)


def following_fight(fight: Fight) -> Fight:
    """An empty fight by the same rules, which asks for a shuffle if cards have left the deck."""
    real = {*fight.deck.played}.union(*(w.deal.held for w in fight.visible if w.has_real_cards))
    cause = fight.deck.shuffle_asked
    if real:
        cause = "new fight" if real.isdisjoint(JOKERS) else "joker"
    return Fight(
        fight.rules,
        fight.house,
        number=fight.number + 1,
        deals=fight.deals + 1,
        deck=Deck(shuffle_asked=cause),
        definition=fight.definition,
    )


def collect(fight: Fight) -> Fight:
    """Every hand goes back into the deck, for a fresh deal of the present round."""
    combatants = tuple(map(undealt, fight.combatants))
    fight = replace(before_first_turn(fight), combatants=combatants, trades=())
    return settle(replace(fight, deck=Deck(), deals=fight.deals + 1, swept=False))


def undealt(who: Combatant) -> Combatant:
    return replace(who, deal=Deal(plain=who.condition == "down"), turn=Turn())


def shuffled(fight: Fight) -> Fight:
    """The played cards are back in the deck."""
    return replace(fight, deck=Deck())


def shuffle_cause(fight: Fight) -> ShuffleCause:
    """Why the deck needs a shuffle when this round ends, or "". Hidden foes play no part."""
    if fight.system.dealt_once or fight.system.rolled:
        return ""
    if fight.deck.shuffle_asked and not in_hands(fight.visible):
        return fight.deck.shuffle_asked
    if fight.system.shuffles_each_round:
        return "each round"
    if not _gone(fight).isdisjoint(JOKERS):
        return "joker"
    needed = sum(resolve(fight, _into_next_round(fight, who)).owed for who in fight.visible)
    return "too few" if cards_left(fight) < needed else ""


def cards_left(fight: Fight) -> int:
    size = TEN if fight.system.deck == "ten" else len(fight.system.cards)
    return max(0, size - len(_gone(fight)))


def discard(fight: Fight, *combatants: Combatant) -> Deck:
    """The deck once these hands are played. A hidden foe's cards were never seen to leave it."""
    deck = fight.deck
    for who in combatants if fight.system.deck == "full" else ():  # Ten have none to spare.
        if not who.hidden:
            real = tuple(card for card in who.deal.held if card not in who.deal.drawn)
            drawn = tuple(card for card in who.deal.held if card in who.deal.drawn)
            deck = replace(deck, played=deck.played + real, drawn=deck.drawn + drawn)
    return deck


def without_cards(deck: Deck, *cards: Card) -> Deck:
    """The deck with these no longer counted as played."""
    played = tuple(card for card in deck.played if card not in cards)
    return replace(deck, played=played, drawn=tuple(c for c in deck.drawn if c not in cards))


def keepable(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    hand = resolve(fight, who)
    return () if hand.owed else tuple(card for card in hand.cards if card not in JOKERS)


def before_first_turn(fight: Fight) -> Fight:
    return replace(fight, started=False, acting=(), reached=None)


def _gone(fight: Fight) -> set[str]:
    return {*fight.deck.played, *fight.deck.drawn, *in_hands(fight.visible)}


def _rested(who: Combatant) -> Combatant:
    return Combatant(
        who.name,
        side=who.side,
        zone=who.zone,
        hidden=who.hidden,
        colour=who.colour,
        count=who.count,
        portrait=who.portrait,
        turns=who.turns,
        absent=who.absent,
        traits=who.traits,
        condition="out" if who.absent else "up",
        arrival=who.arrival,
    )


def _into_next_round(fight: Fight, who: Combatant) -> Combatant:
    holding = who.turn.holding and fight.system.hold_carries_over and who.condition != "out"
    if fight.system.dealt_once:
        return _with_the_same_deal(fight, replace(who, tentative=False), holding)
    cards = () if holding else keepable(fight, who)
    deal = Deal(plain=who.condition == "down", previous=cards)
    if who.deal.keeps and cards:
        cards = cards[:1] if deal.plain else cards
        drawn = tuple(card for card in cards if card in who.deal.drawn)
        deal = Deal(cards, plain=deal.plain, drawn=drawn, kept=True)
    turn = Turn(holding=holding, carried=holding)
    return replace(
        who, deal=deal, turn=turn, modifiers=who.next_modifiers, next_modifiers={}, tentative=False
    )


def _with_the_same_deal(fight: Fight, who: Combatant, holding: bool) -> Combatant:
    """Whoever has no card yet is waited for, so that being late costs them only the one round."""
    deal = who.deal
    had_round = any(not place.late for place in deal.places)
    spent = (deal.joker_spent or had_round) and JOKER_EVERY_ROUND.key not in fight.house
    deal = replace(
        deal,
        joker_spent=spent,
        settled=deal.settled or had_round,
        new_ace=False,
        skipped=False,
        places=tuple(replace(place, late=False, waited=False) for place in deal.places),
    )
    return replace(who, deal=deal, turn=Turn(holding=holding, carried=holding and who.turn.carried))
