"""One combatant's row. It is given no fight, so all that it depends on is in its arguments."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from firmware_host import rules
from firmware_host.rules import JOKERS, KING, Card, Combatant, Hand, System
from firmware_host.view import _counters as faring
from firmware_host.view._types import CombatantView, State, Text
from firmware_host.wording import Message, joined, reasons, shown_card


class Situation(NamedTuple):
    """What the rest of the fight, and the mat, mean for them."""

    state: State
    place: int | None
    card: Card | None
    """Of several, the one whose turn they are taking or will take next."""
    is_adjusted: bool
    face_down: int
    unsure: int
    sleeve: Card | None
    sustains: list[str]
    names: Mapping[str, str]
    """Everyone's, by id."""


def combatant(system: System, who: Combatant, hand: Hand, now: Situation) -> CombatantView:
    why, marks = hand.why, tuple(_marks(system, who, hand))
    if now.is_adjusted:
        why = replace(why, asides=(*why.asides, reasons.place_adjusted()))
    marked = replace(why, asides=why.asides + marks) if marks else why
    is_plain = len(who.deal.held) == 1 and marked.clauses == (why.shown,)
    is_placed = not hand.owed or who.deal.place is not None
    card = who.turn.played or (now.card if is_placed else None)
    label = card_label(system, who, card) if card else "" if hand.total is None else str(hand.total)
    owner = who.acts_with if who.acts_with in now.names else None
    return {
        "id": who.id,
        "name": who.name,
        "side": who.side,
        "zone": who.zone,
        "colour": rules.colour_of(who),
        "portrait": who.portrait,
        "count": len(who.standing),
        "size": who.count,
        "condition": who.condition,
        "absent": who.absent,
        "turns": hand.turns + who.deal.held_over,
        "turns_left": rules.turns_left(who),
        "turn": 1,
        "state": now.state,
        "place": now.place,
        "card": card,
        "cards": list(hand.cards) if is_placed else [],
        "label": "?" if now.unsure and hand.owed else label,
        "hand": list(who.deal.held) if who.is_dealt_in else [],
        "thrown": list(hand.thrown),
        "face_down": now.face_down,
        "unsure": now.unsure,
        "due": hand.due,
        "owed": 0 if who.deal.skipped else max(0, hand.owed - now.face_down - now.unsure),
        "owed_for": _owed_for(hand),
        "roll": hand.roll,
        "may_throw_back": bool(hand.may_throw_back),
        "joker": hand.joker if system.joker == "second turn" or not hand.owed else None,
        "joker_guessed": bool(who.deal.guessed),
        "sleeve": now.sleeve,
        "reminders": reminders(system, who, card, *filter(system.backfires, hand.cards)),
        "reason": why.sentence,
        "caption": "" if is_plain or who.condition == "out" else marked.caption,
        "clauses": [clause.view() for clause in marked.clauses],
        "marks": list(marks),
        "effects": faring.effects(system, who.effects, now.names),
        "concentrating": [*map(system.worded_condition, now.sustains)],
        "counters": faring.counters(system, who, rules.member_of(who, None)),
        "members": faring.members(system, who, now.names),
        "acts_with": now.names.get(owner or ""),
        "acts_with_id": owner,
    }


def reminders(system: System, who: Combatant, *cards: Card | None) -> list[Text]:
    texts = (text for card in cards if card for text in rules.reminders_for(system, who, card))
    return [system.worded(text) for text in dict.fromkeys(texts)]


def card_label(system: System, who: Combatant, card: Card) -> Text:
    if card in JOKERS:
        return joined(" ", filter(None, (reasons.JOKER, system.joker_bonus)))
    if rules.is_ace(card) and who.deal.ace_high:
        return joined(" ", [shown_card(card=card), f"({KING})"])
    return shown_card(card=card)


def _owed_for(hand: Hand) -> Text:
    if hand.must_throw_back:
        return reasons.must_go(hand.must_throw_back)
    return joined(", ", hand.owed_for) if hand.owed_for else ""


def _marks(system: System, who: Combatant, hand: Hand) -> Iterator[Message]:
    for modifier in system.modifiers:
        if amount := who.next_modifiers.get(modifier.key):
            yield reasons.modifier_to_come(label=system.worded(modifier.label), amount=amount)
    if who.turn.behind:
        yield reasons.locked_in_too_late()
    if who.deal.keeps and (cards := [card for card in hand.cards if card not in JOKERS]):
        yield reasons.will_keep(cards=cards)
