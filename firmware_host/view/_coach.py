"""The dealer's coach: who is owed cards, who may or must throw back, and when to shuffle."""

from collections.abc import Iterator, Mapping
from typing import Literal

from firmware_host.rules import Combatant, Fight, Order, can
from firmware_host.rules.internal import shuffle_reason, to_come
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
    "joker": "tell",
    "may throw back": "may",
    "ace": "may",
    "effect": "tell",
}
"""Most pressing first."""


def coach(
    fight: Fight, order: Order, status: Status, seats: Mapping[str, CombatantView], phase: Phase
) -> list[Note]:
    notes = [*_about_the_mat(fight, status), *_about_the_deck(fight, phase)]
    for who in fight.combatants:
        notes += _about_a_hand(fight, order, who, seats[who.name])
        notes += (
            _note("effect", say.effect_ended(name=who.name, label=label), who)
            for label in who.expired
        )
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
        yield _note("mat", note.message, fight.in_zone(note.zone) if note.zone else None)


def _about_the_deck(fight: Fight, phase: Phase) -> Iterator[Note]:
    deck = fight.deck
    if deck.returned:
        yield _note("shuffled?", say.played_already(card=deck.returned))
    if deck.shuffle_asked and not any(who.deal.cards for who in fight.visible if who.zone):
        yield _note("shuffle", say.shuffle_first(cause=deck.shuffle_asked))
    # Many tables never press Next, so they hear of a shuffle while the order is still up.
    is_news = not fight.system.chaos or fight.swept or phase == "round over"
    if fight.shown and is_news and (reason := shuffle_reason(fight)):
        note = _note("shuffle", say.shuffle_after(cause=reason))
        yield note if fight.swept or phase == "round over" else {**note, "tone": "tell"}
    if phase == "round over":
        yield _note("round over", say.round_over(dealt_once=fight.system.dealt_once))


def _about_a_hand(
    fight: Fight, order: Order, who: Combatant, seat: CombatantView
) -> Iterator[Note]:
    hand = order.hands[who.name]
    if seat["owed"] and hand.must_throw_back:
        yield _note(
            "must throw back", say.must_throw_back(name=who.name, card=hand.must_throw_back), who
        )
    elif seat["owed"] and fight.system.rolled:
        yield _note("owed", say.roll_owed(name=who.name), who)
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
    if len(fight.acting) != 1 or to_come(fight, order):
        return
    who = fight.named(fight.now[0])
    if who.name in order.anytime:
        yield _note("joker", say.joker_last_call(name=who.name), who)
