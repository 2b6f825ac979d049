"""The part of the view that the players and the GM share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from firmware_host import rules
from firmware_host.rules import JOKERS, Combatant, Fight, Hand, Order, Slot, TurnPlace
from firmware_host.view import _counters as faring
from firmware_host.view._coach import coach
from firmware_host.view._combatant import Situation, card_label, combatant, reminders
from firmware_host.view._lock_in import banner, lock_in
from firmware_host.view._memo import Memo
from firmware_host.view._types import (
    CombatantView,
    Dealing,
    JokerView,
    Outcome,
    Phase,
    Signal,
    SlotMemberView,
    SlotView,
    State,
    Status,
    TableView,
)
from firmware_host.wording.coach import joker_for, progress

_SIGNALS: dict[str | None, Signal] = {"player": "cheer", "ally": "cheer", "foe": "dread"}
_BACKFIRES: dict[str | None, Signal] = {"player": "dread", "ally": "dread", "foe": "cheer"}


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


def _is_same_turn(place: TurnPlace, other: TurnPlace | None) -> bool:
    return other is not None and (place.card, place.second) == (other.card, other.second)


class Scene:
    """One fight at one moment, worked out once for all the fields that describe it."""

    def __init__(self, fight: Fight, status: Status, memo: Memo | None = None) -> None:
        if status.dealing and not fight.started:
            fight = replace(fight, shown=False)
        self.fight, self.status, self.memo = fight, status, memo or Memo()
        self.memo.begin_view()
        self.order = rules.order_of(fight)
        self.lineup = rules.lineup(fight)
        self.up, self.next = self.lineup.up, {} if self.lineup.next_round else self.lineup.next
        self.places: dict[str, int] = {}
        for place, slot in enumerate(self.order.slots, 1):
            for each in slot.ids:
                self.places.setdefault(each, place)
        names = {who.id: who.name for who in fight.combatants}
        self.combatants = {who.id: self._combatant(who, names) for who in fight.combatants}

    def table(self) -> TableView:
        fight, status, system = self.fight, self.status, self.fight.system
        phase = self._phase()
        return {
            **outcome_of(self.order),
            "round": fight.round,
            "now": list(fight.now),
            "now_ids": list(fight.now_ids),
            "anytime_ids": [fight.named(name).id for name in self.order.anytime],
            "mat": status.mat,
            "rules": system.name,
            "system_id": system.id,
            "title": system.worded_title,
            "rolled": system.rolled,
            "chaos": system.face_down,
            "deck_cards": system.deck,
            "counters": faring.counter_kinds(system),
            "phase": phase,
            "resting": fight.resting and phase == "empty",
            "free_action": any(fight.named(each).turn.free for each in fight.now_ids),
            "up": [fight.named(each).name for each in self.up],
            "up_ids": list(self.up),
            "next": [fight.named(each).name for each in self.lineup.next],
            "next_ids": list(self.lineup.next),
            "next_round": self.lineup.next_round,
            "banner": banner(fight, self.up),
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
            turns.update(slot.ids)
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
            (who.absent, "absent"),
            (who.condition == "out", "out"),
            (who.id in fight.now_ids, "now"),
            (fight.is_acting(who.id), "interrupted"),
            (who.turn.holding, "holding"),
            (who.id in self.up, "first"),
            (who.deal.skipped, "not dealt"),
            (hand.owed and who.deal.place is None, "waiting"),
            (not fight.shown, "dealt"),
            (who.is_late, "late"),
            (who.id in self.next, "next"),
            (rules.turns_left(who), "ready"),
        )
        return next((state for applies, state in states if applies), "acted")

    def _slot(self, slot: Slot, place: int, turns: Counter[str]) -> SlotView:
        members: list[SlotMemberView] = []
        for id_, index in zip(slot.ids, slot.turns, strict=True):
            who = self.fight.named(id_)
            member: SlotMemberView = {
                **self.combatants[id_],
                "place": place,
                "turn": turns[id_],
                "state": self._state_in_slot(who, index),
                "actions": [],
            }
            card = who.deal.places[index].card
            if (member["turns"] > 1 or who.turn.played) and card and card in member["cards"]:
                member["card"], member["label"] = card, card_label(self.fight.system, who, card)
                member["reminders"] = reminders(self.fight.system, who, card)
            members.append(member)
        states = {member["state"] for member in members}
        pressing: tuple[State, ...] = ("now", "first", "interrupted", "next", "ready", "holding")
        state = next((state for state in pressing if state in states), members[0]["state"])
        return {"place": place, "state": state, "second_turn": slot.second_turn, "members": members}

    def _state_in_slot(self, who: Combatant, index: int) -> State:
        place, begun = who.deal.places[index], self.fight.turns_begun(who)
        states: tuple[tuple[object, State], ...] = (
            (index < who.turn.taken, "acted"),
            (index < begun, "now" if who.id in self.fight.now_ids else "interrupted"),
            (
                (self.fight.find(who.deal.follows) or who).turn.holding
                and (index == begun or place.second),
                "holding",
            ),
            (_is_same_turn(place, self.up.get(who.id)), "first"),
            (place.late, "late"),
            (_is_same_turn(place, self.next.get(who.id)), "next"),
        )
        return next((state for applies, state in states if applies), "ready")

    def _combatant(self, who: Combatant, names: Mapping[str, str]) -> CombatantView:
        fight, hand, status = self.fight, self.order.hands[who.name], self.status
        sleeve = rules.sleeve_of(fight, who)
        situation = Situation(
            state=self._state(who, hand),
            place=self.places.get(who.id),
            card=self._card_to_show(who, hand),
            is_adjusted=self._is_adjusted(who, hand),
            face_down=status.face_down.get(who.zone or 0, 0) if who.is_dealt_in else 0,
            unsure=sum(doubt.zone == who.zone for doubt in status.doubts),
            sleeve=sleeve.card if sleeve else None,
            sustains=rules.sustained_by(fight, who),
            names=names,
        )
        inputs = fight.system, who, hand, situation
        return self.memo.part(("row", who.id), inputs, lambda: combatant(*inputs))

    def _card_to_show(self, who: Combatant, hand: Hand) -> str | None:
        if not self.fight.started or len(hand.cards) < 2:
            return hand.card
        places = (
            self.up.get(who.id),
            self.next.get(who.id),
            *who.deal.places[who.turn.taken :],
        )
        coming = (place.card for place in places if place and place.card in hand.cards)
        return next(coming, hand.card)

    def _is_adjusted(self, who: Combatant, hand: Hand) -> bool:
        """Whether a place has been moved past any other that is in this view.

        Having been moved is not enough, or a swap with a hidden neighbour would show.
        """
        for place in (place for place in who.deal.places if place.moved):
            own = {each.card: each.key for each in hand.places}.get(place.card)
            if place.key and own and own != place.key:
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
        face_down = sum(self.status.face_down.values())
        text = progress(dealt, of if due else None, rolled=self.fight.system.rolled)
        return {"dealt": dealt, "of": of, "face_down": face_down, "text": text}

    def _jokers(self) -> list[JokerView]:
        backfires = self.fight.system.backfires
        return [
            self._joker(who, card, _BACKFIRES if backfires(card) else _SIGNALS)
            for card in JOKERS
            for who in self.fight.combatants
            if self.combatants[who.id]["joker"] == card
            or (backfires(card) and card in self.combatants[who.id]["cards"])
        ]

    def _joker(self, who: Combatant, card: str, signals: dict[str | None, Signal]) -> JokerView:
        guessed = card in who.deal.guessed
        is_open = guessed and self.fight.system.black_joker == "no turn"
        return {
            "id": who.id,
            "name": who.name,
            "zone": who.zone,
            "card": card,
            "guessed": guessed,
            "signal": "neutral" if is_open else signals.get(who.side, "neutral"),
            "text": joker_for(who.name, None if guessed else card),
        }
