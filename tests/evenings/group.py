"""A gaming group at a simulated table. They deal by the referee, and never look at the screen."""

from contextlib import suppress
from random import Random

from tests.evenings.judge import Judge, SpoiltError
from tests.evenings.parties import SYSTEMS, random_party, random_rig
from tests.evenings.referee import JOKERS, Seat, outcome
from vision.scenes import CARDS, Simulator

SEATS_WAIT_S = CHOICE_WAIT_S = 3
FOES_WAIT_S = 5
MISDEAL_WAIT_S = 2
FEWEST_IN_DECK = 30


def play_fight(table, seed, rounds, *, rig=None, start=0, talk_s=0, **judging):
    """Plays the fight that a seed stands for, to its end or to a fault that spoils it."""
    dice = Random(seed)
    simulator = Simulator(seed, rig or random_rig(dice), start)
    group = Group(Judge(table, simulator, seed, **judging), SYSTEMS[seed % len(SYSTEMS)], dice)
    with suppress(SpoiltError):
        for _ in range(rounds):
            group.play_round(talk_s)
    return group.judge


class Group:
    def __init__(self, judge, rules, dice):
        self.judge, self.mat, self.do = judge, judge.simulator, judge.do
        self.rules, self.dice = rules, dice
        self.party = random_party(rules, dice)
        self.unnamed = self.chance(0.1)
        """Nobody has set a party up, so the first cards make the seats."""
        if self.unnamed:
            self.party = [{"name": f"Seat {s['zone']}", "zone": s["zone"]} for s in self.party]
        judge.seat({"rules": rules, "combatant": [] if self.unnamed else self.party})
        self.deck, self.seats = [], []

    def chance(self, share):
        return self.dice.random() < share

    def play_round(self, talk_s):
        first = not self.seats
        leftover = None if first else self.clear_the_mat()
        self.judge.begin_round(self.rules)
        self.deal(first, leftover)
        for choice in (self.throw_back, self.mend_a_misdeal, self.choose, self.bring_in_a_foe):
            choice()
        for _ in range(self.dice.randint(1, 2)):
            self.make_a_mess()
        self.judge.insist(lambda: not self.judge.state["now"], "a turn began with no gesture")
        if self.chance(0.4):
            self.end_the_first_turn()
        if talk_s:
            self.do(self.mat.wait, talk_s)
        self.judge.settle()

    def clear_the_mat(self):
        """Sweeps, and now and then overlooks a card."""
        self.do(self.mat.tidy)
        lone = [seat for seat in self.seats if len(self.mat.cards(seat.zone)) == 1]
        leftover = self.mat.cards(self.dice.choice(lone).zone)[0] if lone else None
        if not self.chance(0.05):
            leftover = None
        self.do(self.mat.sweep, leaving=(leftover.card,) if leftover else ())
        self.do(self.mat.wait, round(self.dice.uniform(0.5, 1.5), 1))
        return leftover

    def deal(self, first, leftover):
        had_joker = any(seat.has_joker for seat in self.seats)
        if had_joker or len(self.deck) < FEWEST_IN_DECK or self.rules.startswith("chaos"):
            cards = [card for card in CARDS if not leftover or card != leftover.card]
            self.deck = self.dice.sample(cards, len(cards))
        self.seats = [Seat(self.rules, sheet) for sheet in self.party]
        is_new_fight = first or self.rules == "chaos-1"
        rule_wait = SEATS_WAIT_S if is_new_fight and self.unnamed else 0
        last = self.seats[-1]
        if last.sheet.get("side") == "foe" and not leftover and self.chance(0.04):
            self.seats.remove(last)
            rule_wait = FOES_WAIT_S
        self.deal_what_is_due(leftover, misdeal=not first and self.chance(0.05))
        if self.seats[0].chaos:
            self.reveal()
        while late := [seat for seat in self.seats if not seat.ready]:
            # These cards are dealt only when someone has seen that they are needed.
            self.do(self.mat.wait, 0.7)
            self.replace(late[0], late[0].must_throw_back)
        self.judge.settle(rule_wait=rule_wait, timed=True)

    def deal_what_is_due(self, leftover, misdeal):
        """Round the table, a card at a time; whoever still has an old card is served last."""
        chaos = self.seats[0].chaos
        turns = [(n, seat) for seat in self.seats for n in range(seat.owed)]
        turns.sort(key=lambda turn: (bool(leftover) and turn[1].zone == leftover.zone, turn[0]))
        for dealt, (_, seat) in enumerate(turns):
            if leftover and leftover.zone == seat.zone:
                self.do(self.mat.wait, 1)
                self.do(self.mat.discard, leftover.card)
            card = self.deck.pop()
            seat.take(card)
            if not chaos:
                self.judge.expect(outcome(self.seats))
            if misdeal and dealt == 2:
                self.do(self.mat.deal, card, self.free_zone(), face_down=chaos)
                self.do(self.mat.wait, 1)
                self.do(self.mat.move, card, seat.zone)
                continue
            stays_alone = not seat.extra and seat.ready and not seat.may_throw_back
            sideways = stays_alone and self.chance(0.04)
            self.do(self.mat.deal, card, seat.zone, face_down=chaos, sideways=sideways)
            if dealt < len(turns) - 1 and self.chance(0.02):
                self.do(self.dice.choice((self.mat.bump, self.pause)))

    def pause(self):
        return self.mat.wait(1.5)

    def reveal(self):
        self.do(self.mat.wait, 0.7)
        cards = [seat.cards[0] for seat in self.seats]
        flips = [cards] if self.chance(0.5) else [[card] for card in cards]
        for together in flips:
            if together is flips[-1]:
                self.judge.expect(outcome(self.seats))
            self.do(self.mat.flip, *together)

    def replace(self, seat, old):
        if old and self.chance(0.5):
            self.do(self.mat.discard, old)
        card = self.deck.pop()
        seat.take(card)
        self.judge.expect(outcome(self.seats))
        self.do(self.mat.deal, card, seat.zone)

    def throw_back(self):
        for seat in self.seats:
            while (old := seat.may_throw_back) and self.chance(0.8):
                self.replace(seat, old if self.lies(old) else None)
                self.judge.settle()

    def mend_a_misdeal(self):
        plain = [seat for seat in self.plain_seats() if len(seat.sheet) <= 3]
        if len(plain) > 1 and self.chance(0.05):
            one, other = self.dice.sample(plain, 2)
            one.cards, other.cards = other.cards, one.cards
            self.judge.expect(outcome(self.seats))
            for seat in (one, other):
                self.do(self.mat.move, seat.card, seat.zone)
            self.judge.settle(rule_wait=MISDEAL_WAIT_S)

    def choose(self):
        """A Chaos Ace is turned to count 13; a bonus hand is cut down to a card of its choice."""
        for seat in self.seats:
            lying = [thing.card for thing in self.mat.cards(seat.zone)]
            if seat.chaos and lying == [seat.card] and seat.card[0] == "A" and self.chance(0.6):
                seat.ace_high = True
                self.judge.expect(outcome(self.seats))
                self.do(self.mat.turn, seat.card)
                self.judge.settle()
            elif seat.extra > 0 and lying == seat.cards and self.chance(0.1):
                seat.chosen = self.dice.choice(lying)
                self.judge.expect(outcome(self.seats))
                for card in reversed(lying):
                    if card != seat.chosen:
                        self.do(self.mat.discard, card)
                self.do(self.mat.wait, CHOICE_WAIT_S)
                self.judge.settle()

    def bring_in_a_foe(self):
        under_way = len(self.judge.rounds) > 1 and not self.seats[0].chaos
        if under_way and len(self.party) < 8 and self.chance(0.04):
            zone = self.free_zone()
            self.party.append({"name": f"Foe {zone}", "zone": zone, "side": "foe"})
            self.seats.append(Seat(self.rules, self.party[-1]))
            self.replace(self.seats[-1], None)
            self.judge.settle(rule_wait=SEATS_WAIT_S)

    def make_a_mess(self):
        """None of this may change the order."""
        mat, dice = self.mat, self.dice
        zone = dice.choice(self.seats).zone
        seconds = round(dice.uniform(0.5, 4), 1)
        lone = [seat.card for seat in self.plain_seats()]
        messes = [
            [(mat.roll_die, zone), (mat.roll_die, dice.randint(1, 10))],
            [(mat.put_mug, dice.choice((zone, self.free_zone()))), (mat.wait, seconds)],
            [(mat.cover, zone, seconds)],
            [(mat.bump,)],
            [(mat.light, round(dice.uniform(0.5, 1.05), 2), round(dice.random(), 2))],
            [(mat.light, 0.02), (mat.wait, seconds), (mat.light, 1)],
            [(mat.lay_doodle, dice.choice(("wizard", "goblin", "knight")), self.free_zone())],
            *([[(mat.peek, dice.choice(lone), seconds)]] if lone else []),
        ]
        for action in dice.choice(messes):
            self.do(*action)
        self.do(mat.wait, 0.5)

    def end_the_first_turn(self):
        first = outcome(self.seats)["order"][0][0]
        for seat in self.plain_seats():
            if seat.name == first:
                self.do(self.mat.tidy)
                self.do(self.mat.flip, seat.card)
                self.judge.insist(
                    lambda: self.judge.table.fight.named(first).turn.taken,
                    f"{first} turned their card over, and their turn went on",
                )

    def plain_seats(self):
        """Those who were dealt one card, no Joker, which lies as it landed."""
        return [
            seat
            for seat in self.seats
            if [thing.card for thing in self.mat.cards(seat.zone)] == seat.cards == [seat.card]
            and not (seat.card in JOKERS or seat.ace_high or seat.has_thrown or seat.forced)
            and abs(self.mat.cards(seat.zone)[0].pose.angle) < 45
        ]

    def lies(self, card):
        return any(thing.card == card for thing in self.mat.cards())

    def free_zone(self):
        return self.dice.choice(sorted(set(range(1, 11)) - {s["zone"] for s in self.party}))
