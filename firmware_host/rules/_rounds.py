"""The end of a round, and of a fight."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._combatant import Combatant, Deal, Sleeve, Turn
from firmware_host.rules._deck import (
    cards_out,
    discard,
    secret_shuffle,
    shuffle_for,
    shuffled,
    unplayed,
)
from firmware_host.rules._effects import count_round, forget_news, without_links_to
from firmware_host.rules._fight import Deck, DeckName, Fight, ShuffleCause
from firmware_host.rules._hands import turns_of
from firmware_host.rules._members import all_standing
from firmware_host.rules._settling import settle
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
    for name in fight.decks:
        following = following.with_deck(name, _deck_after(fight, name))
        following = unplayed(following, name, *cards_out(following.dealt_from(name)))
    return settle(replace(following, deals=fight.deals + 1, swept=False))


def _deck_after(fight: Fight, name: DeckName) -> Deck:
    if cause := shuffle_cause(fight, name):
        return Deck(shuffle_asked=cause)
    deck = discard(fight, *fight.dealt_from(name)).deck_called(name)
    unheeded = deck.hidden_joker and not fight.shown
    return replace(deck, returned=None, hidden_joker=unheeded or bool(secret_shuffle(fight, name)))


def shuffle_cause(fight: Fight, name: DeckName = "main") -> ShuffleCause:
    """Why that deck needs a shuffle when this round ends, or "". Hidden foes play no part."""

    def needed(who: Combatant) -> int:
        hand = fight.hand(who)
        return hand.turns if hand.as_dealt else fight.hand(_into_next_round(fight, who)).owed

    return shuffle_for(fight, name, map(needed, fight.dealt_from(name)))


def new_fight(fight: Fight, *, keep_foes: bool = True) -> Fight:
    """Round 1, a full deck, and everyone up. Foes who are out leave; all do unless `keep_foes`.

    The party keeps its counters, and those effects that have no end.
    """
    stay = (
        who
        for who in fight.combatants
        if who.side != "foe" or (keep_foes and (who.condition != "out" or who.absent))
    )
    return _next_fight(fight, {who.id for who in stay})


def end_fight(fight: Fight) -> Fight:
    """The foes leave, and the table rests until the next deal. A hidden foe stays, for that one."""
    stay = (
        who
        for who in fight.combatants
        if who.side != "foe" or (who.hidden and (who.condition != "out" or who.absent))
    )
    fresh = _next_fight(fight, {who.id for who in stay})
    return replace(fresh, resting=True, follows_a_fight=any(who.side for who in fresh.visible))


def _next_fight(fight: Fight, staying: set[str]) -> Fight:
    following = following_fight(fight)
    for who in fight.combatants:
        if who.id not in staying:
            fight = without_links_to(fight, who)
    combatants = (_afresh(who, staying) for who in fight.combatants if who.id in staying)
    return settle(replace(following, combatants=tuple(combatants)))


def following_fight(fight: Fight) -> Fight:
    """An empty fight by the same rules, which asks for a shuffle if cards have left the deck."""
    following = Fight(
        fight.rules,
        fight.house,
        number=fight.number + 1,
        deals=fight.deals + 1,
        definition=fight.definition,
        salt=fight.salt,
        joined=fight.joined,
        language=fight.language,
    )
    for name in fight.decks:
        deck = fight.deck_called(name)
        hands = (who.cards_out for who in fight.dealt_from(name) if who.has_real_cards)
        real, cause = {*deck.played}.union(*hands), deck.shuffle_asked
        if real:
            cause = "new fight" if real.isdisjoint(JOKERS) else "joker"
        following = following.with_deck(name, Deck(shuffle_asked=cause))
    return following


def collect(fight: Fight) -> Fight:
    """Every hand goes back into the deck, for a fresh deal of the present round."""
    combatants = tuple(map(undealt, fight.combatants))
    fight = replace(before_first_turn(shuffled(fight)), combatants=combatants, trades=())
    return settle(replace(fight, deals=fight.deals + 1, swept=False))


def undealt(who: Combatant) -> Combatant:
    sleeve = who.sleeve if who.banked else None
    return replace(who, deal=Deal(plain=who.condition == "down"), turn=Turn(), sleeve=sleeve)


def keepable(fight: Fight, who: Combatant) -> tuple[Card, ...]:
    hand, gone = fight.hand(who), (*JOKERS, who.sleeve and who.sleeve.card)
    return () if hand.owed else tuple(card for card in hand.cards if card not in gone)


def sleeve_of(fight: Fight, who: Combatant) -> Sleeve | None:
    """A black Joker empties it, but only for good at the round's end, in case that was misread."""
    is_lost = who.banked and any(map(fight.system.backfires, fight.hand(who).cards))
    return None if is_lost else who.sleeve


def before_first_turn(fight: Fight) -> Fight:
    return replace(fight, started=False, acting=(), reached=None)


def _afresh(who: Combatant, staying: set[str]) -> Combatant:
    is_party = who.side != "foe"
    endless = (each for each in who.effects if each.rounds is None and is_party)
    return replace(
        who,
        condition="out" if who.absent else "up",
        effects=tuple(replace(each, counted=False, before_start=False) for each in endless),
        members=(who if who.standing else all_standing(who)).members if is_party else {},
        acts_with=who.acts_with if who.acts_with in staying else None,
        expired=(),
        lost_card=None,
        modifiers={},
        next_modifiers={},
        tentative=False,
        deal=Deal(),
        turn=Turn(),
        hurt=0,
        jokers_paid=0,
        sleeve=None,
    )


def _into_next_round(fight: Fight, who: Combatant) -> Combatant:
    holding = who.turn.holding and fight.system.hold_carries_over and who.condition != "out"
    if fight.system.dealt_once:
        return _with_the_same_deal(fight, replace(who, tentative=False), holding)
    cards = () if holding else keepable(fight, who)
    deal = Deal(plain=who.condition == "down", previous=cards, follows=who.deal.follows)
    if who.deal.keeps and cards:
        cards = cards[:1] if deal.plain else cards
        drawn = tuple(card for card in cards if card in who.deal.drawn)
        deal = Deal(cards, plain=deal.plain, drawn=drawn, kept=True)
    left = who.deal.places[fight.turns_begun(who) :]
    held = max(1, sum(place.is_carried for place in left)) if holding else 0
    is_all = held >= turns_of(fight.system, replace(who, deal=deal))
    return replace(
        who,
        deal=deal if is_all else replace(deal, held_over=held),
        turn=Turn(holding=holding, carried=is_all),
        modifiers=who.next_modifiers,
        next_modifiers={},
        tentative=False,
        jokers_paid=0,
        sleeve=sleeve_of(fight, who),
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
    for_one_round = {each.key for each in fight.system.modifiers if each.place and not each.cards}
    return replace(
        who,
        deal=deal,
        turn=Turn(holding=holding, carried=holding and who.turn.carried),
        modifiers={key: n for key, n in who.modifiers.items() if key not in for_one_round},
    )
