"""What follows from any change, worked out at its end."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._deck import cards_out
from firmware_host.rules._fight import Fight
from firmware_host.rules._followers import placed_with, with_owners
from firmware_host.rules._members import BENNIES, counter_of, stepped


def settle(fight: Fight) -> Fight:
    """Gives each hand its places, and puts the order up or takes it down."""
    fight = with_owners(fight)
    hands = {who.id: fight.hand(who) for who in fight.combatants}
    by_id = {w.id: w if w.deal.follows else fight.placed(w, hands[w.id]) for w in fight.combatants}
    combatants = [
        placed_with(fight, who, by_id[who.deal.follows]) if who.deal.follows else who
        for who in by_id.values()
    ]
    present = [who for who in combatants if not who.hidden and who.condition != "out"]
    dealt_to = [who for who in present if who.needs_cards] or present
    if not fight.started and all(who.deal.skipped for who in dealt_to):
        # With nobody left to go on with, the table waits for those that it had gone without.
        combatants = [
            who if who.hidden else replace(who, deal=replace(who.deal, skipped=False))
            for who in combatants
        ]
    counted = [(who, hands[who.id]) for who in dealt_to if not who.deal.skipped]
    short = any(hand.owed and not who.turn.newcomer for who, hand in counted)
    shown = fight.started or (not short and any(not hand.owed for _, hand in counted))
    resting = fight.resting and not any(
        who.side == "foe" or who.deal.cards or who.deal.roll or who.turn.carried for who in present
    )
    if fight.system.bennies:
        # A Joker has earned its Bennies even if its holder has fallen since.
        standing = (
            replace(w, condition="up") if w.condition == "out" else w for w in fight.combatants
        )
        jokers = [who for who in standing if fight.hand(who).joker]
        combatants = [_paid_for(fight, who, jokers) for who in combatants]
    fight = replace(fight, combatants=tuple(combatants), shown=shown, resting=resting)
    return _with_known_colours(_with_current_notices(fight))


def _paid_for(fight: Fight, who: Combatant, jokers: list[Combatant]) -> Combatant:
    """A Benny for each Joker on their side. It goes back if the Joker was a misread."""
    kind, is_foe = counter_of(fight.system, who, BENNIES), who.side == "foe"
    earned = sum((each.side == "foe") == is_foe and (is_foe or not each.hidden) for each in jokers)
    if kind is None or who.absent or earned == who.jokers_paid:
        return who
    deck = fight.deck_called(fight.deck_name(who))
    if earned < who.jokers_paid and set(JOKERS) & {*deck.played, *deck.drawn}:
        return who  # Or has left the fight.
    for number in who.standing:
        who = stepped(who, kind, number, earned - who.jokers_paid)
    return replace(who, jokers_paid=earned)


def _with_current_notices(fight: Fight) -> Fight:
    for name in fight.decks:
        deck = fight.deck_called(name)
        if fight.shown and deck.shuffle_asked:
            deck = replace(deck, shuffle_asked="")
        if deck.returned and deck.returned not in cards_out(fight.dealt_from(name)):
            deck = replace(deck, returned=None)
        fight = fight if deck is fight.deck_called(name) else fight.with_deck(name, deck)
    return fight


def _with_known_colours(fight: Fight) -> Fight:
    """A deck's two Jokers, side by side, are told apart."""
    for who in (who for who in fight.combatants if who.deal.guessed):
        shown = set(cards_out(fight.dealt_from(fight.deck_name(who))))
        if shown.issuperset(JOKERS) and fight.system.copies_in_a_deck(JOKERS[0]) == 1:
            fight = fight.with_deal(who, replace(who.deal, guessed=()))
    return fight
