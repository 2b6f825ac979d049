"""The end of a round and of a fight, and what has left the deck since the last shuffle."""

from dataclasses import replace

from firmware_host.rules._cards import DECK, JOKERS
from firmware_host.rules._effects import count_down, forget_expired
from firmware_host.rules._fight import Combatant, Deal, Deck, Fight, Turn
from firmware_host.rules._hands import resolve
from firmware_host.rules._order import in_hands, settle
from firmware_host.rules._traits import JOKER_EVERY_ROUND


def new_round(fight: Fight) -> Fight:
    """Ends the round. Untaken turns count as taken, so effects still count down."""
    return end_round(forget_expired(fight))


def end_round(fight: Fight) -> Fight:
    once = fight.system.dealt_once
    following = replace(
        before_first_turn(fight),
        combatants=tuple(_into_next_round(fight, who) for who in fight.combatants),
        round=fight.round + 1,
        under_way=True,
    )
    if once:
        return settle(following)
    reason = shuffle_reason(fight)
    deck = Deck(shuffle_asked=reason) if reason else discard(fight.deck, *fight.combatants)
    deck = replace(deck, returned=None)
    return settle(replace(following, deck=deck, deals=fight.deals + 1, swept=False))


def new_fight(fight: Fight, *, keep_foes: bool = True) -> Fight:
    """Round 1, a full deck, and everyone up. Foes who are out leave; all do unless `keep_foes`."""
    staying = (
        Combatant(
            who.name,
            side=who.side,
            zone=who.zone,
            hidden=who.hidden,
            colour=who.colour,
            count=who.count,
            portrait=who.portrait,
            traits=who.traits,
            arrival=who.arrival,
        )
        for who in fight.combatants
        if who.side != "foe" or (keep_foes and who.condition != "out")
    )
    return Fight(
        fight.rules, fight.house, tuple(staying), number=fight.number + 1, deals=fight.deals + 1
    )


def shuffled(fight: Fight) -> Fight:
    """The played cards are back in the deck."""
    return replace(fight, deck=Deck())


def shuffle_reason(fight: Fight) -> str:
    """Why the deck needs a shuffle when this round ends, or "". Hidden foes play no part."""
    if fight.system.dealt_once:
        return ""
    if fight.deck.shuffle_asked and not in_hands(fight.visible):
        return fight.deck.shuffle_asked
    if fight.system.chaos:
        return "every round is dealt from the full deck"
    if not _gone(fight).isdisjoint(JOKERS):
        return "a Joker was dealt"
    needed = sum(resolve(fight, _into_next_round(fight, who)).due for who in fight.visible)
    return "too few cards are left" if cards_left(fight) < needed else ""


def cards_left(fight: Fight) -> int:
    return len(DECK) - len(_gone(fight))


def discard(deck: Deck, *combatants: Combatant) -> Deck:
    """The deck once these hands are played. A hidden foe's cards were never seen to leave it."""
    for who in combatants:
        if not who.hidden:
            real = tuple(card for card in who.deal.held if card not in who.deal.drawn)
            drawn = tuple(card for card in who.deal.held if card in who.deal.drawn)
            deck = replace(deck, played=deck.played + real, drawn=deck.drawn + drawn)
    return deck


def before_first_turn(fight: Fight) -> Fight:
    return replace(fight, started=False, acting=(), reached=None)


def _gone(fight: Fight) -> set[str]:
    return {*fight.deck.played, *fight.deck.drawn, *in_hands(fight.visible)}


def _into_next_round(fight: Fight, who: Combatant) -> Combatant:
    system, deal, turn = fight.system, who.deal, who.turn
    if not turn.too_late:
        who = who if turn.begun else count_down(who, "start")
        who = who if turn.taken else count_down(who, "end")
    if system.dealt_once:
        had_round = deal.place is not None and not turn.too_late
        spent = deal.joker_spent or had_round
        spent = spent and JOKER_EVERY_ROUND.key not in fight.house
        deal = replace(deal, joker_spent=spent, settled=deal.settled or had_round)
        turn = Turn(newcomer=turn.newcomer and deal.place is None)
    else:
        deal = Deal(plain=who.condition == "down")
        carried = turn.holding and system.hold_carries_over and who.condition != "out"
        turn = Turn(holding=carried, carried=carried)
    return replace(
        who, deal=deal, turn=turn, modifiers=who.next_modifiers, next_modifiers={}, tentative=False
    )
