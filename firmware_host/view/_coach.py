"""The dealer's coach: who is owed cards, who may or must throw back, and when to shuffle."""

from collections.abc import Iterator, Mapping
from typing import Literal

from firmware_host.rules import Combatant, Fight, Order, can
from firmware_host.rules.internal import last_calls, shuffle_cause, to_come
from firmware_host.view._types import CombatantView, Note, NoteKind, Phase, Status
from firmware_host.wording import Message, mat_notes
from firmware_host.wording import coach as say

_TONES: dict[NoteKind, Literal["ask", "may", "warn", "tell"]] = {
    "unsure": "warn",
    "mat": "warn",
    "shuffled?": "warn",
    "shuffle": "ask",
    "must throw back": "ask",
    "owed": "ask",
    "flip": "ask",
    "round over": "ask",
    "hold": "ask",
    "redrawn": "tell",
    "joker": "tell",
    "may throw back": "may",
    "ace": "may",
    "effect": "tell",
}
"""Most pressing first."""


def coach(
    fight: Fight, order: Order, status: Status, seats: Mapping[str, CombatantView], phase: Phase
) -> list[Note]:
    notes = [*_about_the_mat(fight, status), *_about_the_deck(fight, status, phase)]
    for who in fight.combatants if phase != "empty" else ():
        notes += _about_a_hand(fight, order, who, seats[who.name])
        notes += _news_of(who)
    notes += _about_last_calls(fight, order)
    if phase == "dealing" and status.face_down and not any(s["owed"] for s in seats.values()):
        notes.append(_note("flip", say.turn_cards_over()))
    return sorted(notes, key=lambda note: list(_TONES).index(note["kind"]))


def _note(kind: NoteKind, message: Message, who: Combatant | None = None) -> Note:
    return {
        **message.to_json(),
        "kind": kind,
        "tone": _TONES[kind],
        "name": who.name if who else None,
    }


def _about_the_mat(fight: Fight, status: Status) -> Iterator[Note]:
    for zone in dict.fromkeys(doubt.zone for doubt in status.doubts):
        who = fight.in_zone(zone)
        yield _note("unsure", mat_notes.unreadable(name=who.name if who else None, zone=zone), who)
    for note in status.notes:
        who = fight.in_zone(note.zone) if note.zone else None
        yield {**_note("mat", note.message, who), "tone": note.tone}


def _news_of(who: Combatant) -> Iterator[Note]:
    for effect in who.expired:
        yield _note("effect", say.effect_ended(name=who.name, label=effect.label), who)
    if who.lost_card:
        yield _note("redrawn", say.drew_again(name=who.name, card=who.lost_card), who)


def _about_the_deck(fight: Fight, status: Status, phase: Phase) -> Iterator[Note]:
    deck, system = fight.deck, fight.system
    if deck.returned:
        yield _note("shuffled?", say.played_already(card=deck.returned))
    dealt = (who.has_real_cards and not who.deal.kept for who in fight.visible)
    is_too_late = status.face_down or status.doubts or any(dealt)
    if deck.shuffle_asked and not (is_too_late or system.rolled):
        yield _note("shuffle", say.shuffle_first(cause=deck.shuffle_asked))
    # Many tables never press Next, so they hear of a shuffle while the order is still up.
    is_due = fight.swept or phase == "round over"
    is_news = is_due or not system.shuffles_each_round
    if fight.shown and is_news and (cause := shuffle_cause(fight)):
        note = _note("shuffle", say.shuffle_after(cause=cause))
        yield note if is_due else {**note, "tone": "tell"}
    if phase == "round over":
        yield _note(
            "round over", say.round_over(dealt_once=system.dealt_once, rolled=system.rolled)
        )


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
    if hand.may_throw_back:
        message = say.may_throw_back(name=who.name, card=hand.may_throw_back)
        yield _note("may throw back", message, who)
    if not who.deal.ace_high and can(fight, "choose_ace", who.name):
        yield _note("ace", say.ace_choice(name=who.name), who)
    if seat["joker"] and fight.system.bennies and not who.turn.taken:
        bonus, is_foe = fight.system.joker_bonus, who.side == "foe"
        yield _note("joker", say.joker_bennies(name=who.name, bonus=bonus, is_foe=is_foe), who)


def _about_last_calls(fight: Fight, order: Order) -> Iterator[Note]:
    if not fight.started or len(fight.acting) > 1 or any(to_come(fight)):
        return
    for who in [fight.named(fight.now[0])] if fight.now else last_calls(fight)[:1]:
        place = who.deal.places[who.turn.taken : who.turn.taken + 1]
        if who.turn.holding and not fight.now:
            yield _note("hold", say.holder_last_call(name=who.name), who)
        elif who.name in order.anytime and place and place[0].key is None and not who.turn.free:
            yield _note("joker", say.joker_last_call(name=who.name), who)
