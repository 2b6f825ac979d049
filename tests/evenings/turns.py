"""How the simulated group plays a round once it is dealt: in turn, out of it, and forgetfully."""

from itertools import groupby

from tests.evenings.referee import outcome, ranked

HAND_IN_WAIT_S = 2
FOES_WAIT_S = 5


class Turns:
    def __init__(self, group):
        self.group, self.judge, self.mat, self.do = group, group.judge, group.mat, group.do
        self.slots = self._slots()
        """The turns to come: for each slot, its seats and their cards."""

    def play(self, may_turn_up):
        group = self.group
        if group.holder:
            self.step_in_from_hold()
            return
        if not self._can_be_played_with_cards() or group.chance(0.2):
            return
        self.do(self.mat.tidy)
        habits = [self.take_a_turn, self.flip_out_of_turn, self.forget_to_flip, self.exchange]
        if group.hands_in:
            habits = [self.hand_in]
        elif group.dealt_once and may_turn_up:
            habits += [self.turn_all_up] * 2
        elif group.rules == "swade":
            habits += [self.hold] * 2
        self.take_a_turn()
        group.dice.choice(habits)()

    def _slots(self):
        def slot(turn):
            return turn[0].value(turn[1]) if turn[0].chaos else turn[1]

        return [list(turns) for _, turns in groupby(ranked(self.group.seats), slot)]

    def _can_be_played_with_cards(self):
        """Jokers and the device's cards are left to the phone, as is a card that was discarded."""
        seats = self.group.seats
        all_lie = all(self.group.lies(card) for seat in seats for card in seat.in_use)
        has_joker = any(seat.has_joker for seat in seats)
        return all_lie and not has_joker and not self.judge.dealt_by_device

    def _insist_on_who_is_up(self, rule_wait=0):
        up = sorted(seat.name for seat, _ in self.slots[0]) if self.slots else []
        self.judge.insist(
            lambda: sorted(self.judge.state["now"]) == up, f"{up} should be up", rule_wait
        )

    def _flip(self, seat, card):
        def taken():
            return self.judge.table.fight.named(seat.name).turn.taken

        before = taken()
        self.do(self.mat.flip, card)
        self.judge.insist(lambda: taken() > before, f"{seat.name}'s flip took no turn")

    def _are_single(self, count):
        return len(self.slots) >= count and all(len(slot) == 1 for slot in self.slots[:count])

    def take_a_turn(self):
        if self.slots:
            self.group.started = True
            for seat, card in self.slots.pop(0):
                self._flip(seat, card)
            self._insist_on_who_is_up()

    def flip_out_of_turn(self):
        if len(self.slots) > 1 and self.slots[-1][0][0] not in [seat for seat, _ in self.slots[0]]:
            self.judge.saw("flip out of turn")
            self._flip(*self.slots[-1][0])
            self._insist_on_who_is_up()

    def forget_to_flip(self):
        seats = {slot[0][0].name for slot in self.slots[:3]}
        if not self._are_single(3) or len(seats) < 3:
            return
        self.judge.saw("flip forgotten")
        for _ in range(2):
            self._flip(*self.slots.pop(1)[0])
        if self.group.rules != "dragonbane":
            self.slots.pop(0)
        self._insist_on_who_is_up()

    def exchange(self):
        to_come = [seat for slot in self.slots[1:] for seat, _ in slot]
        plain = [seat for seat in self.group.plain_seats() if seat in to_come]
        if len(plain) < 2 or not self._are_single(len(self.slots)):
            return
        self.judge.saw("cards exchanged")
        one, other = self.group.dice.sample(plain, 2)
        self.do(self.mat.pick_up, one.card, other.card)
        cards = one.card, other.card
        for seat, card in zip((other, one), cards, strict=True):
            seat.cards, seat.has_thrown = [card], True
            seat.forced = True
        self.judge.expect(outcome(self.group.seats))
        for seat in (one, other):
            self.do(self.mat.put_down, seat.card, seat.zone)
        self.judge.settle()
        if self.group.chance(0.5):
            self.judge.tap(type="swap", name=one.name, other=other.name)

    def hand_in(self):
        if self._are_single(1):
            self.judge.saw("card handed in")
            self.do(self.mat.discard, self.slots.pop(0)[0][1])
            self._insist_on_who_is_up(HAND_IN_WAIT_S)

    def turn_all_up(self):
        while self.slots:
            self.take_a_turn()
        self.judge.begin_round(self.group.rules)
        self.judge.saw("all turned up again")
        self.judge.expect(outcome(self.group.seats))
        self.do(self.mat.flip, *(thing.card for thing in self.mat.cards() if thing.face_down))
        left_out = len(self.group.seats) < len(self.group.party)
        self.judge.settle(rule_wait=self.group.stillness(FOES_WAIT_S) * left_out)
        self.group.started = False

    def hold(self):
        seat, card = self.slots[0][0]
        if len(self.slots) > 1 and seat in self.group.plain_seats():
            self.slots.pop(0)
            self.do(self.mat.turn, card)
            self._insist_on_who_is_up()
            self.group.holder = seat

    def step_in_from_hold(self):
        seat, self.group.holder = self.group.holder, None
        self.judge.saw("Hold card kept")
        self.do(self.mat.tidy)
        self.do(self.mat.turn, seat.card)
        self.judge.insist(lambda: self.judge.state["now"] == [seat.name], "no stepping in")
        self._flip(seat, seat.card)
        self.group.started = True
