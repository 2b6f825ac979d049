"""The dealer's coach: who is owed cards, who may or must throw back, and when to shuffle."""

from collections.abc import Iterator, Mapping
from typing import Literal

from firmware_host.rules import Combatant, Fight, Order, can, card_label
from firmware_host.rules.internal import count_cards, shuffle_reason, to_come
from firmware_host.view._types import CombatantView, Note, NoteKind, Phase, Status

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
        notes += (_note("effect", f"{who.name}: {label} has ended", who) for label in who.expired)
    notes += _about_last_calls(fight, order)
    if phase == "dealing" and status.face_down and not any(s["owed"] for s in seats.values()):
        notes.append(_note("flip", "Turn the cards over"))
    return sorted(notes, key=lambda note: list(_TONES).index(note["kind"]))


def _note(kind: NoteKind, text: str, who: Combatant | None = None) -> Note:
    return {"kind": kind, "tone": _TONES[kind], "text": text, "name": who.name if who else None}


def _about_the_mat(fight: Fight, status: Status) -> Iterator[Note]:
    for zone in dict.fromkeys(doubt.zone for doubt in status.doubts):
        who = fight.in_zone(zone)
        whose = who.name if who else f"Zone {zone}"
        yield _note("unsure", f"{whose}: a card cannot be read. Nudge it, or ask the GM", who)
    for note in status.notes:
        yield _note("mat", note.text, fight.in_zone(note.zone) if note.zone else None)


def _about_the_deck(fight: Fight, phase: Phase) -> Iterator[Note]:
    deck = fight.deck
    if deck.returned:
        label = card_label(deck.returned)
        yield _note("shuffled?", f"Shuffled? That {label} had been played already")
    if deck.shuffle_asked and not any(who.deal.cards for who in fight.visible if who.zone):
        yield _note("shuffle", f"Shuffle first: {deck.shuffle_asked}")
    # Many tables never press Next, so they hear of a shuffle while the order is still up.
    is_news = not fight.system.chaos or fight.swept or phase == "round over"
    if fight.shown and is_news and (reason := shuffle_reason(fight)):
        note = _note("shuffle", f"Shuffle after this round: {reason}")
        yield note if fight.swept or phase == "round over" else {**note, "tone": "tell"}
    if phase == "round over":
        then = "Press Next" if fight.system.dealt_once else "Sweep the cards and deal again"
        yield _note("round over", f"Everyone has acted. {then}")


def _about_a_hand(
    fight: Fight, order: Order, who: Combatant, seat: CombatantView
) -> Iterator[Note]:
    hand = order.hands[who.name]
    if seat["owed"] and hand.must_throw_back:
        yield _note("must throw back", hand.reason, who)
    elif seat["owed"]:
        more = "more" if seat["hand"] or seat["face_down"] or seat["unsure"] else ""
        owed = "roll a d20" if fight.system.rolled else count_cards(seat["owed"], more)
        yield _note("owed", f"{who.name}: {owed}", who)
    if hand.surplus:
        yield _note("mat", f"{who.name}: the {card_label(hand.surplus[0])} is a card too many", who)
    if hand.may_throw_back:
        label = card_label(hand.may_throw_back)
        yield _note("may throw back", f"{who.name} may throw back the {label}", who)
    if not who.deal.ace_high and can(fight, "choose_ace", who.name):
        yield _note("ace", f"{who.name} may count the Ace as 13", who)
    if seat["joker"] and fight.system.bennies and not who.turn.taken:
        bennies = "each player takes a Benny"
        if who.side == "foe":
            bennies = "the GM and each enemy Wild Card take a Benny"
        text = f"{who.name}: {fight.system.joker_bonus} this round, and {bennies}"
        yield _note("joker", text, who)


def _about_last_calls(fight: Fight, order: Order) -> Iterator[Note]:
    if len(fight.acting) != 1 or to_come(fight, order):
        return
    who = fight.named(fight.now[0])
    if who.name in order.anytime:
        yield _note("joker", f"{who.name}: use the Joker now, before the round ends", who)
