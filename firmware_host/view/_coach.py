"""The dealer's coach: who is owed cards, who may or must throw back, and when to shuffle."""

from collections.abc import Iterator, Mapping
from typing import Literal

from firmware_host import rules
from firmware_host.rules import Combatant, DeckName, Fight, Order, can
from firmware_host.view._types import CombatantView, Note, NoteKind, Phase, Status
from firmware_host.wording import Message, mat_notes
from firmware_host.wording import coach as say

_TONES: dict[NoteKind, Literal["ask", "may", "warn", "tell"]] = {
    "unsure": "warn",
    "mat": "warn",
    "shuffled?": "warn",
    "shuffle": "ask",
    "concentration": "ask",
    "must throw back": "ask",
    "owed": "ask",
    "flip": "ask",
    "round over": "ask",
    "hold": "ask",
    "redrawn": "tell",
    "joker": "tell",
    "may throw back": "may",
    "ace": "may",
    "spare": "may",
    "effect": "tell",
}
"""Most pressing first."""
USUAL_MOST_CARDS = 5
"""Where a hand is whatever was dealt, a larger one may be two hands run together."""


def coach(
    fight: Fight, order: Order, status: Status, seats: Mapping[str, CombatantView], phase: Phase
) -> list[Note]:
    notes = [*_about_the_mat(fight, status)]
    for name in fight.decks:
        notes += _about_a_deck(fight, name, status, phase)
    if phase == "round over":
        system = fight.system
        over = say.round_over(dealt_once=system.dealt_once, rolled=system.rolled)
        notes.append(_note("round over", over))
    for who in fight.combatants if phase != "empty" else ():
        notes += _about_a_hand(fight, order, who, seats[who.id])
        notes += _news_of(fight, who)
    notes += _about_last_calls(fight, order)
    if phase == "dealing" and status.face_down and not any(s["owed"] for s in seats.values()):
        notes.append(_note("flip", say.turn_cards_over()))
    return sorted(notes, key=lambda note: list(_TONES).index(note["kind"]))


def _note(kind: NoteKind, message: Message, who: Combatant | None = None) -> Note:
    return {
        **message.view(),
        "kind": kind,
        "tone": _TONES[kind],
        "id": who.id if who else None,
        "name": who.name if who else None,
    }


def _about_the_mat(fight: Fight, status: Status) -> Iterator[Note]:
    for zone in dict.fromkeys(doubt.zone for doubt in status.doubts):
        who = fight.in_zone(zone)
        yield _note("unsure", mat_notes.unreadable(name=who.name if who else None, zone=zone), who)
    for note in status.notes:
        who = fight.in_zone(note.zone) if note.zone else None
        yield {**_note("mat", note.message, who), "tone": note.tone}


def _news_of(fight: Fight, who: Combatant) -> Iterator[Note]:
    worded = fight.system.worded_condition
    for label in dict.fromkeys(effect.label for effect in who.expired):
        yield _note("effect", say.effect_ended(name=who.name, label=worded(label)), who)
    if who.lost_card:
        yield _note("redrawn", say.drew_again(name=who.name, card=who.lost_card), who)
    if who.hurt and (spells := rules.sustained_by(fight, who)):
        check = say.concentration(name=who.name, amount=who.hurt, labels=[*map(worded, spells)])
        yield _note("concentration", check, who)


def _about_a_deck(fight: Fight, name: DeckName, status: Status, phase: Phase) -> Iterator[Note]:
    deck, system = fight.deck_called(name), fight.system
    which = {"deck": name} if len(fight.decks) > 1 else {}
    if deck.returned:
        yield _note("shuffled?", say.played_already(card=deck.returned))
    dealt = (who.has_real_cards and not who.deal.kept for who in fight.dealt_from(name))
    is_too_late = status.face_down or status.doubts or any(dealt)
    asked = deck.shuffle_asked or ("joker" if deck.hidden_joker and not fight.started else "")
    if asked and not (is_too_late or system.rolled):
        yield _note("shuffle", say.shuffle_first(cause=asked, **which))
    # Many tables never press Next, so they hear of a shuffle while the order is still up.
    is_due = fight.swept or phase == "round over"
    is_news = fight.shown and (is_due or not system.shuffles_each_round)
    if is_news and (cause := rules.shuffle_cause(fight, name) or rules.secret_shuffle(fight, name)):
        note = _note("shuffle", say.shuffle_after(cause=cause, **which))
        yield note if is_due else {**note, "tone": "tell"}


def _about_a_hand(
    fight: Fight, order: Order, who: Combatant, seat: CombatantView
) -> Iterator[Note]:
    hand = order.hands[who.name]
    if seat["owed"] and hand.must_throw_back:
        yield _note(
            "must throw back", say.must_throw_back(name=who.name, card=hand.must_throw_back), who
        )
    elif seat["owed"] and fight.system.rolled:
        keep = "higher" if (hand.extra > 0) == (fight.system.first == "highest") else "lower"
        yield _note("owed", say.roll_owed(name=who.name, keep=keep if hand.extra else ""), who)
    elif seat["owed"]:
        more = bool(seat["hand"] or seat["face_down"] or seat["unsure"])
        yield _note("owed", say.cards_owed(name=who.name, count=seat["owed"], more=more), who)
    if hand.surplus:
        yield _note("mat", say.surplus_card(name=who.name, card=hand.surplus[0]), who)
    if hand.as_dealt and hand.turns > max(USUAL_MOST_CARDS, who.turns) and not fight.started:
        many = say.many_cards(name=who.name, count=hand.turns, most=USUAL_MOST_CARDS)
        yield _note("mat", many, who)
    if who.deal.guessed and fight.system.black_joker == "no turn":
        yield _note("unsure", say.which_joker(name=who.name), who)
    elif who.sleeve and not seat["sleeve"] and not fight.started:
        yield _note("joker", say.sleeve_lost(name=who.name, card=who.sleeve.card), who)
    if hand.spares_due and can(fight, "draw_spare", who.id):
        yield _note("spare", say.may_draw_spare(name=who.name, count=hand.spares_due), who)
    if hand.may_throw_back:
        message = say.may_throw_back(name=who.name, card=hand.may_throw_back)
        yield _note("may throw back", message, who)
    if (
        any(map(rules.is_ace, hand.cards))
        and not who.deal.ace_high
        and can(fight, "choose_ace", who.id)
    ):
        yield _note("ace", say.ace_choice(name=who.name), who)
    if seat["joker"] and fight.system.bennies and not who.turn.taken:
        bonus, is_foe = fight.system.joker_bonus, who.side == "foe"
        yield _note("joker", say.joker_bennies(name=who.name, bonus=bonus, is_foe=is_foe), who)


def _about_last_calls(fight: Fight, order: Order) -> Iterator[Note]:
    if not fight.started or len(fight.acting) > 1 or any(rules.to_come(fight)):
        return
    for who in map(fight.named, [*(fight.now_ids or rules.last_calls(fight))][:1]):
        place = who.deal.places[who.turn.taken : who.turn.taken + 1]
        if who.turn.holding and not fight.acting:
            yield _note("hold", say.holder_last_call(name=who.name), who)
        elif (
            who.name in order.anytime
            and place
            and place[0].card
            and not place[0].key
            and not who.turn.free
        ):
            yield _note("joker", say.joker_last_call(name=who.name), who)
