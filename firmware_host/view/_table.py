"""The part of the view that the players and the GM share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from firmware_host.rules import Combatant, Fight, Hand, Order, Slot, card_label, order_of
from firmware_host.rules.internal import (
    JOKERS,
    KING,
    Place,
    colour_of,
    is_ace,
    lineup,
    turns_begun,
    turns_left,
    turns_of,
)
from firmware_host.view._coach import coach
from firmware_host.view._lock_in import lock_in, progress
from firmware_host.view._types import (
    CombatantView,
    Dealing,
    JokerView,
    Outcome,
    Phase,
    Signal,
    SlotView,
    State,
    Status,
    TableView,
)
from firmware_host.wording import Message, reasons

LOCK_IN = "Lock in your actions before anyone rolls"
_SIGNALS: dict[str | None, Signal] = {"player": "cheer", "ally": "cheer", "foe": "dread"}


def outcome_of(order: Order) -> Outcome:
    hands = order.hands.items()
    return {
        "complete": order.complete,
        "order": [list(slot.names) for slot in order.slots],
        "anytime": list(order.anytime),
        "waiting": dict(order.waiting),
        "cards": {name: shown for name, hand in hands if (shown := _card_or_roll(hand))},
        "may_throw_back": [name for name, hand in hands if hand.may_throw_back],
    }


def _card_or_roll(hand: Hand) -> str | None:
    if hand.roll is not None:
        return str(hand.roll)
    return None if hand.owed else hand.card


def _is_same_turn(place: Place, other: Place | None) -> bool:
    return other is not None and (place.card, place.second) == (other.card, other.second)


def _owed_for(hand: Hand) -> str:
    if hand.must_throw_back:
        text = reasons.must_throw_back(card=hand.must_throw_back).text
        return text[0].upper() + text[1:]
    return ", ".join(hand.owed_for)


class Scene:
    """One fight at one moment, worked out once for all the fields that describe it."""

    def __init__(self, fight: Fight, status: Status) -> None:
        if status.dealing and not fight.started:
            fight = replace(fight, shown=False)
        self.fight, self.status = fight, status
        self.order = order_of(fight)
        self.lineup = lineup(fight)
        self.up, self.next = self.lineup.up, {} if self.lineup.next_round else self.lineup.next
        self.places: dict[str, int] = {}
        for place, slot in enumerate(self.order.slots, 1):
            for name in slot.names:
                self.places.setdefault(name, place)
        self.combatants = {who.name: self._combatant(who) for who in fight.combatants}

    def table(self) -> TableView:
        fight, status, system = self.fight, self.status, self.fight.system
        phase = self._phase()
        return {
            **outcome_of(self.order),
            "round": fight.round,
            "now": list(fight.now),
            "mat": status.mat,
            "rules": system.name,
            "title": system.title,
            "rolled": system.rolled,
            "chaos": system.face_down,
            "deck_cards": system.deck,
            "phase": phase,
            "resting": fight.resting and phase == "empty",
            "free_action": any(fight.named(name).turn.free for name in fight.now),
            "up": list(self.up),
            "next": list(self.lineup.next),
            "next_round": self.lineup.next_round,
            "banner": progress(fight) or (LOCK_IN if len(self.up) > 1 else ""),
            "lock_in": lock_in(fight),
            "slots": self.slots(),
            "dealing": self._dealing(),
            "jokers": self._jokers(),
            "coach": coach(fight, self.order, status, self.combatants, phase),
            "zones": list(status.zones),
            "address": status.address,
            "paused": status.paused,
        }

    def slots(self) -> list[SlotView]:
        turns: Counter[str] = Counter()
        slots = []
        for place, slot in enumerate(self.order.slots, 1):
            turns.update(slot.names)
            slots.append(self._slot(slot, place, turns))
        return slots

    def _phase(self) -> Phase:
        fight = self.fight
        if not fight.shown:
            cards_down = self.status.dealing or self.status.face_down or self.status.doubts
            return "dealing" if cards_down or (fight.combatants and not fight.resting) else "empty"
        if not fight.started:
            return "provisional"
        return "playing" if self.up else "round over"

    def _state(self, who: Combatant, hand: Hand) -> State:
        fight = self.fight
        states: tuple[tuple[object, State], ...] = (
            (who.condition == "out", "out"),
            (who.name in fight.now, "now"),
            (fight.is_acting(who.name), "interrupted"),
            (who.turn.holding, "holding"),
            (who.name in self.up, "first"),
            (who.deal.skipped, "not dealt"),
            (hand.owed and who.deal.place is None, "waiting"),
            (not fight.shown, "dealt"),
            (who.is_late, "late"),
            (who.name in self.next, "next"),
            (turns_left(who), "ready"),
        )
        return next((state for applies, state in states if applies), "acted")

    def _slot(self, slot: Slot, place: int, turns: Counter[str]) -> SlotView:
        members: list[CombatantView] = []
        for name, index in zip(slot.names, slot.turns, strict=True):
            who, member = self.fight.named(name), self.combatants[name].copy()
            member["place"], member["turn"] = place, turns[name]
            member["state"] = self._state_in_slot(who, index)
            card = who.deal.places[index].card
            if member["turns"] > 1 and card and card in member["cards"]:
                member["card"], member["label"] = card, self._card_label(who, card)
            members.append(member)
        states = {member["state"] for member in members}
        pressing: tuple[State, ...] = ("now", "first", "interrupted", "next", "ready", "holding")
        state = next((state for state in pressing if state in states), members[0]["state"])
        return {"place": place, "state": state, "second_turn": slot.second_turn, "members": members}

    def _state_in_slot(self, who: Combatant, index: int) -> State:
        place, begun = who.deal.places[index], turns_begun(self.fight, who)
        states: tuple[tuple[object, State], ...] = (
            (index < who.turn.taken, "acted"),
            (index < begun, "now" if who.name in self.fight.now else "interrupted"),
            (who.turn.holding and (index == begun or place.second), "holding"),
            (_is_same_turn(place, self.up.get(who.name)), "first"),
            (place.late, "late"),
            (_is_same_turn(place, self.next.get(who.name)), "next"),
        )
        return next((state for applies, state in states if applies), "ready")

    def _combatant(self, who: Combatant) -> CombatantView:
        hand, system = self.order.hands[who.name], self.fight.system
        face_down = self.status.face_down.get(who.zone or 0, 0) if who.is_dealt_in else 0
        unsure = sum(doubt.zone == who.zone for doubt in self.status.doubts)
        why, marks = hand.why, tuple(self._marks(who, hand))
        if self._is_adjusted(who, hand):
            why = replace(why, asides=(*why.asides, reasons.place_adjusted()))
        marked = replace(why, asides=why.asides + marks)
        is_plain = len(who.deal.held) == 1 and marked.clauses == (why.shown,)
        is_placed = not hand.owed or who.deal.place is not None
        card = self._card_to_show(who, hand) if is_placed else None
        label = self._card_label(who, card) if card else "" if hand.total is None else hand.total
        return {
            "name": who.name,
            "side": who.side,
            "zone": who.zone,
            "colour": colour_of(who),
            "portrait": who.portrait,
            "count": who.count,
            "condition": who.condition,
            "absent": who.absent,
            "turns": turns_of(system, who),
            "turns_left": turns_left(who),
            "turn": 1,
            "state": self._state(who, hand),
            "place": self.places.get(who.name),
            "card": card,
            "cards": list(hand.cards) if is_placed else [],
            "label": "?" if unsure and hand.owed else str(label),
            "hand": list(who.deal.held) if who.is_dealt_in else [],
            "thrown": list(hand.thrown),
            "face_down": face_down,
            "unsure": unsure,
            "due": hand.due,
            "owed": 0 if who.deal.skipped else max(0, hand.owed - face_down - unsure),
            "owed_for": _owed_for(hand),
            "roll": hand.roll,
            "may_throw_back": bool(hand.may_throw_back),
            "joker": hand.joker if system.joker == "second turn" or not hand.owed else None,
            "reason": why.sentence,
            "caption": "" if is_plain or who.condition == "out" else marked.caption,
            "clauses": [clause.to_json() for clause in marked.clauses],
            "marks": [mark.text for mark in marks],
            "effects": [
                {
                    "label": each.label,
                    "rounds": each.rounds,
                    "counts_at": each.counts_at,
                    "counts_on": each.counts_on,
                    "secret": each.secret,
                }
                for each in who.effects
            ],
        }

    def _card_to_show(self, who: Combatant, hand: Hand) -> str | None:
        """Of several, the one whose turn they are taking or will take next."""
        places = (
            self.up.get(who.name),
            self.next.get(who.name),
            *who.deal.places[who.turn.taken :],
        )
        coming = (place.card for place in places if place and place.card in hand.cards)
        return next(coming, hand.card) if self.fight.started else hand.card

    def _card_label(self, who: Combatant, card: str) -> str:
        if card in JOKERS:
            return f"Joker {self.fight.system.joker_bonus}".strip()
        return card_label(card) + (f" ({KING})" if is_ace(card) and who.deal.ace_high else "")

    def _marks(self, who: Combatant, hand: Hand) -> Iterator[Message]:
        for modifier in self.fight.system.modifiers:
            if amount := who.next_modifiers.get(modifier.key):
                yield reasons.modifier_to_come(label=modifier.label, amount=amount)
        if who.deal.keeps and (cards := [card for card in hand.cards if card not in JOKERS]):
            yield reasons.will_keep(cards=cards)

    def _is_adjusted(self, who: Combatant, hand: Hand) -> bool:
        """Whether a place has been moved past any other that is in this view.

        Having been moved is not enough, or a swap with a hidden neighbour would show.
        """
        by_card = {place.card: place.key for place in hand.places}
        for place in who.deal.places:
            if place.moved and place.key and (own := by_card.get(place.card)) and own != place.key:
                low, high = sorted((own, place.key))
                others = (h for name, h in self.order.hands.items() if name != who.name)
                if any(p.key and low <= p.key <= high for other in others for p in other.places):
                    return True
        return False

    def _dealing(self) -> Dealing:
        due = [each for each in self.combatants.values() if each["due"]]
        due = [each for each in due if each["state"] != "not dealt"]
        # Cards in zones that are nobody's will make seats when they are turned over.
        zones = {*self.status.face_down, *(doubt.zone for doubt in self.status.doubts)}
        seats = len(zones - {who.zone for who in self.fight.combatants})
        dealt, of = sum(not each["owed"] for each in due) + seats, len(due) + seats
        verb = "rolled" if self.fight.system.rolled else "dealt"
        face_down = sum(self.status.face_down.values())
        text = f"{dealt} of {of} {verb}" if due else f"{dealt} {verb}"
        return {"dealt": dealt, "of": of, "face_down": face_down, "text": text}

    def _jokers(self) -> list[JokerView]:
        return [
            {
                "name": each["name"],
                "zone": each["zone"],
                "card": card,
                "signal": _SIGNALS.get(each["side"], "neutral"),
                "text": f"{card_label(card).title()} for {each['name']}!",
            }
            for card in JOKERS
            for each in self.combatants.values()
            if each["joker"] == card
        ]
