"""The part of the view that the players and the GM share."""

from dataclasses import replace

from firmware_host.rules import Combatant, Fight, Hand, Order, Slot, card_label, order_of
from firmware_host.rules.internal import (
    JOKERS,
    KING,
    colour_of,
    is_ace,
    last_calls,
    to_come,
    turns_left,
)
from firmware_host.view._coach import coach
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
from firmware_host.wording import reasons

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


class Scene:
    """One fight at one moment, worked out once for all the fields that describe it."""

    def __init__(self, fight: Fight, status: Status) -> None:
        if status.dealing and not fight.started:
            fight = replace(fight, shown=False)
        self.fight, self.status = fight, status
        self.order = order_of(fight)
        self.up, self.next = self._up_and_next()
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
            "chaos": system.chaos,
            "phase": phase,
            "up": list(self.up),
            "next": list(self.next),
            "banner": LOCK_IN if len(self.up) > 1 else "",
            "slots": [self._slot(slot, place) for place, slot in enumerate(self.order.slots, 1)],
            "dealing": self._dealing(),
            "jokers": self._jokers(),
            "coach": coach(fight, self.order, status, self.combatants, phase),
            "zones": list(status.zones),
            "address": status.address,
            "paused": status.paused,
        }

    def _up_and_next(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        fight = self.fight
        if not fight.shown:
            return (), ()
        queue = [
            *reversed(fight.acting),
            *(slot.names for slot in to_come(fight, self.order)),
            *((who.name,) for who in last_calls(fight, self.order)),
        ]
        if fight.started and not fight.acting:
            queue.insert(0, ())
        up, following, *_ = *queue, (), ()
        return up, following

    def _phase(self) -> Phase:
        if not self.fight.shown:
            cards_down = self.status.dealing or self.status.face_down or self.status.doubts
            return "dealing" if self.fight.combatants or cards_down else "empty"
        if not self.fight.started:
            return "provisional"
        return "playing" if self.up or self.next else "round over"

    def _state(self, who: Combatant, hand: Hand) -> State:
        fight = self.fight
        states: tuple[tuple[object, State], ...] = (
            (who.condition == "out", "out"),
            (who.name in self.up, "now" if fight.started else "first"),
            (fight.is_acting(who.name), "interrupted"),
            (who.turn.holding, "holding"),
            (who.deal.skipped, "not dealt"),
            (hand.owed and who.deal.place is None, "waiting"),
            (not fight.shown, "dealt"),
            (who.turn.too_late, "late"),
            (who.name in self.next, "next"),
            (turns_left(fight, who, hand), "ready"),
        )
        return next((state for applies, state in states if applies), "acted")

    def _slot(self, slot: Slot, place: int) -> SlotView:
        members: list[CombatantView] = []
        for name in slot.names:
            member = self.combatants[name].copy()
            member["place"] = place
            member["state"] = self._state_in_slot(name, int(slot.second_turn))
            members.append(member)
        states = {member["state"] for member in members}
        pressing: tuple[State, ...] = ("now", "first", "interrupted", "next", "ready", "holding")
        state = next((state for state in pressing if state in states), members[0]["state"])
        return {"place": place, "state": state, "second_turn": slot.second_turn, "members": members}

    def _state_in_slot(self, name: str, turn: int) -> State:
        state, taken = self.combatants[name]["state"], self.fight.named(name).turn.taken
        if turn < taken:
            return "acted"
        if turn > taken and state in ("now", "first", "interrupted", "next"):
            return "next" if name in self.up and name in self.next else "ready"
        return state

    def _combatant(self, who: Combatant) -> CombatantView:
        hand = self.order.hands[who.name]
        face_down = self.status.face_down.get(who.zone or 0, 0) if who.is_dealt_in else 0
        unsure = sum(doubt.zone == who.zone for doubt in self.status.doubts)
        why = hand.why
        if who.deal.moved:
            why = replace(why, asides=(*why.asides, reasons.place_adjusted()))
        is_plain = len(who.deal.held) == 1 and why.clauses == (why.shown,)
        return {
            "name": who.name,
            "side": who.side,
            "zone": who.zone,
            "colour": colour_of(who),
            "portrait": who.portrait,
            "count": who.count,
            "condition": who.condition,
            "state": self._state(who, hand),
            "place": self.places.get(who.name),
            "card": None if hand.owed and who.deal.place is None else hand.card,
            "label": "?" if unsure and hand.owed else self._label(who, hand),
            "hand": list(who.deal.held) if who.is_dealt_in else [],
            "thrown": list(hand.thrown),
            "face_down": face_down,
            "unsure": unsure,
            "due": hand.due,
            "owed": 0 if who.deal.skipped else max(0, hand.owed - face_down - unsure),
            "roll": hand.roll,
            "may_throw_back": bool(hand.may_throw_back),
            "joker": hand.joker if self.fight.system.chaos or not hand.owed else None,
            "reason": why.sentence,
            "caption": "" if is_plain else why.caption,
            "clauses": [clause.to_json() for clause in why.clauses],
            "effects": [
                {"label": each.label, "rounds": each.rounds, "counts_at": each.counts_at}
                for each in who.effects
            ],
        }

    def _label(self, who: Combatant, hand: Hand) -> str:
        if hand.total is not None:
            return str(hand.total)
        if hand.card is None or (hand.owed and who.deal.place is None):
            return ""
        if hand.card in JOKERS:
            return f"Joker {self.fight.system.joker_bonus}".strip()
        high = self.fight.system.chaos and is_ace(hand.card) and who.deal.ace_high
        return card_label(hand.card) + (f" ({KING})" if high else "")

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
