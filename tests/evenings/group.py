"""A gaming group at a simulated table. They deal by the referee, and never look at the screen."""

from contextlib import suppress
from copy import deepcopy
from random import Random

from tests.evenings.judge import Judge, SpoiltError
from tests.evenings.parties import SYSTEMS, crowd, random_party, random_rig, random_webcam
from tests.evenings.referee import JOKERS, TEN_CARD_SYSTEMS, Seat, outcome
from tests.evenings.turns import FOES_WAIT_S, Turns
from vision.scenes import CARDS, Simulator

LAST_CARD_WAIT_S = 2
SEATS_WAIT_S = CHOICE_WAIT_S = 3
MISDEAL_WAIT_S = 2
FIDGET_FACTOR = 3
"""Beside a hand that never rests, the table waits this much longer for stillness."""
FEWEST_IN_DECK = 30
DEALT_ONCE = ("chaos-1", "year-zero")


def play_fight(table, seed, rounds, *, rig=None, start=0, talk_s=0, simulator=Simulator, **judging):
    """Plays the fight that a seed stands for, to its end or to a fault that spoils it."""
    dice = Random(seed)
    mat = simulator(seed, rig or random_rig(dice), start)
    webcam = random_webcam(seed, dice)
    judge = Judge(table, mat, seed, webcam if simulator is Simulator else None, **judging)
    rules = SYSTEMS[seed % len(SYSTEMS)]
    group = (Posse if rules == "deadlands" else Group)(judge, rules, dice)
    with suppress(SpoiltError):
        while len(judge.rounds) < rounds:
            group.play_round(talk_s, may_turn_up=len(judge.rounds) + 1 < rounds)
    return judge


class Group:
    IS_CASUAL = True
    """They may play with no party, or with more hands than zones."""

    def __init__(self, judge, rules, dice):
        self.judge, self.mat, self.do = judge, judge.simulator, judge.do
        self.rules, self.dice = rules, dice
        self.ten, self.dealt_once = rules in TEN_CARD_SYSTEMS, rules in DEALT_ONCE
        self.party, extras = random_party(rules, dice), []
        self.unnamed = self.IS_CASUAL and self.chance(0.1)
        """Nobody has set a party up, so the first cards make the seats."""
        if self.unnamed:
            self.party = [{"name": f"Seat {s['zone']}", "zone": s["zone"]} for s in self.party]
        elif self.IS_CASUAL and not self.ten and self.chance(0.04):
            self.party, *extras = crowd()
            judge.dealt_by_device = {sheet["name"] for sheet in extras}
        judge.seat({"rules": rules, "combatant": [] if self.unnamed else self.party + extras})
        self.hands_in = not self.dealt_once and self.chance(0.15)
        judge.table.do({"type": "set_gestures", "quarter_turn": True, "hand_in": self.hands_in})
        self.deck, self.seats = [], []
        self.holder = None
        """The seat that is on Hold, whose card stays through the sweep."""
        self.started = False

    def chance(self, share):
        return self.dice.random() < share

    def play_round(self, talk_s, may_turn_up):
        first = not self.seats
        won = not first and self.beat_the_foes()
        leftover = None if first else self.clear_the_mat(won)
        if not won:
            self.judge.begin_round(self.rules)
        self.mat.restless = self.chance(0.08)
        for habit, has in {
            "restless hand": self.mat.restless,
            "extra hands": self.judge.dealt_by_device,
            "ten cards": self.ten,
        }.items():
            if has:
                self.judge.saw(habit)
        self.deal(first, won, leftover)
        self.started = False
        for habit in (
            self.pick_up_the_cards,
            self.throw_back,
            self.deal_for_a_benny,
            self.mend_a_misdeal,
            self.choose,
            self.bring_in_a_foe,
            self.change_the_grid,
        ):
            habit()
        if self.chance(0.7):
            self.make_a_mess()
        self.judge.insist(lambda: not self.judge.state["now"], "a turn began with no gesture")
        Turns(self).play(may_turn_up)
        if talk_s:
            self.do(self.mat.wait, talk_s)
        self.judge.settle()

    def stillness(self, seconds):
        return seconds * (FIDGET_FACTOR if self.mat.restless else 1)

    def beat_the_foes(self):
        foes = [sheet["name"] for sheet in self.party if sheet.get("side") == "foe"]
        if not foes or self.holder or not self.chance(0.08):
            return False
        self.judge.begin_round(self.rules)
        self.judge.saw("last foe beaten")
        for name in foes:
            self.judge.tap(type="mark", name=name, condition="out")
            self.seats = [seat for seat in self.seats if seat.name != name]
            self.judge.allow(outcome(self.seats))
        return True

    def clear_the_mat(self, won):
        """Sweeps, and now and then overlooks a card."""
        self.do(self.mat.tidy)
        lone = [seat for seat in self.seats if len(self.mat.cards(seat.zone)) == 1]
        leftover = self.mat.cards(self.dice.choice(lone).zone)[0] if lone else None
        all_needed = self.ten and sum(seat.turns for seat in self.seats) > 6
        if self.holder or self.dealt_once or all_needed or not self.chance(0.05):
            leftover = None
        leaving = (self.holder.card,) if self.holder else (leftover.card,) if leftover else ()
        self.do(self.mat.sweep, leaving=leaving)
        self.do(self.mat.wait, round(self.dice.uniform(0.5, 1.5), 1))
        if won:
            self.judge.insist(lambda: self.judge.state["resting"], "the fight did not end")
            foes = [sheet for sheet in self.party if sheet.get("side") == "foe"]
            self.judge.tap(type="add", combatants=foes)
        return leftover

    def shuffle(self, lying):
        had_joker = any(seat.has_joker for seat in self.seats)
        if self.ten:
            cards = [card for card in CARDS if card[-1] == "H" and card[0] not in "JQK"]
        elif had_joker or len(self.deck) < FEWEST_IN_DECK or self.rules.startswith("chaos"):
            cards = CARDS
        else:
            return
        cards = [card for card in cards if card not in lying]
        self.deck = self.dice.sample(cards, len(cards))

    def deal(self, first, won, leftover):
        self.shuffle([thing.card for thing in self.mat.cards()])
        # Until a card comes that no throwback explains, such a sweep is people looking at cards.
        lifted = deepcopy(self.seats) if leftover and not (self.started or won) else []
        holding = self.holder.name if self.holder else None
        self.seats = [Seat(self.rules, sheet) for sheet in self.party if sheet["name"] != holding]
        is_new_fight = first or self.dealt_once
        rule_wait = SEATS_WAIT_S if is_new_fight and self.unnamed else 0
        last = self.seats[-1]
        if last.sheet.get("side") == "foe" and not leftover and self.chance(0.04):
            self.seats.remove(last)
            rule_wait = FOES_WAIT_S
        misdeal = not (first or won or self.dealt_once) and self.chance(0.05)
        self.deal_what_is_due(leftover, lifted, misdeal and self.free_zones())
        if self.seats[0].chaos:
            self.reveal()
        while late := [seat for seat in self.seats if not seat.ready]:
            # These cards are dealt only when someone has seen that they are needed.
            self.do(self.mat.wait, 0.7)
            self.replace(late[0], late[0].must_throw_back)
        self.judge.settle(rule_wait=self.stillness(rule_wait), timed=True)
        if self.judge.dealt_by_device:
            dealt = self.judge.state["cards"].keys()
            self.judge.insist(lambda: self.judge.dealt_by_device <= dealt, "an extra got no card")

    def deal_what_is_due(self, leftover, lifted, misdeal):
        """Round the table, a card at a time; whoever still has an old card is served last."""
        chaos = self.seats[0].chaos
        # From ten cards, each draws their whole hand, so that a spare can go back for the rest.
        turns = [(n * (not self.ten), seat) for seat in self.seats for n in range(seat.owed)]
        turns.sort(key=lambda turn: (bool(leftover) and turn[1].zone == leftover.zone, turn[0]))
        for dealt, (_, seat) in enumerate(turns):
            if leftover and leftover.zone == seat.zone and self.lies(leftover.card):
                self.do(self.mat.wait, 1)
                self.do(self.mat.discard, leftover.card)
            card = self.deck.pop()
            seat.take(card)
            self.take_as_a_throwback(lifted, seat.name, card)
            if not chaos:
                self.judge.expect(outcome(self.seats))
            if misdeal and dealt == 2:
                self.do(self.mat.deal, card, self.dice.choice(misdeal), face_down=chaos)
                self.do(self.mat.wait, 1)
                self.do(self.mat.move, card, seat.zone)
            else:
                self.pitch(card, seat)
            if dealt < len(turns) - 1:
                self.return_the_spare(seat)
                if self.chance(0.02):
                    self.do(self.dice.choice((self.mat.bump, self.pause)))

    def take_as_a_throwback(self, lifted, name, card):
        for seat in lifted:
            if seat.name == name and seat.may_throw_back:
                self.judge.saw("a sweep taken for throwbacks at first")
                seat.take(card)
                self.judge.allow(outcome(lifted))

    def pitch(self, card, seat):
        stays_alone = len(seat.cards) == 1 and seat.ready and not seat.may_throw_back
        lands = {"sideways": stays_alone and self.chance(0.04), "face_down": seat.chaos}
        beside = seat.zone + 1 if seat.zone % 5 else None
        if stays_alone and not seat.chaos and beside in self.free_zones() and self.chance(0.06):
            self.judge.saw("card on a line")
            lands = {"on_the_line": True}
        self.do(self.mat.deal, card, seat.zone, **lands)

    def return_the_spare(self, seat):
        if self.ten and seat.extra and seat.ready:
            spare = min(seat.cards, key=seat.worth)
            self.judge.saw("spare card returned")
            self.do(self.mat.wait, 0.7)
            self.do(self.mat.discard, spare)
            self.deck.insert(self.dice.randint(0, len(self.deck)), spare)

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

    def pick_up_the_cards(self):
        """All but one or two look at their cards, take their throwbacks, and put the rest back."""
        if self.hands_in or not self.chance(0.15):
            return
        self.judge.saw("cards picked up")
        lifters = self.dice.sample(self.seats, len(self.seats) - self.dice.randint(1, 2))
        held = [(thing.card, s.zone) for s in lifters for thing in self.mat.cards(s.zone)]
        self.do(self.mat.pick_up, *(card for card, _ in held))
        self.do(self.mat.wait, 1)
        for seat in lifters:
            if seat.may_throw_back:
                self.judge.saw("throwback with cards in hand")
                held = [(card, zone) for card, zone in held if card != seat.may_throw_back]
                self.replace(seat, None)
                self.judge.settle()
        for card, zone in held:
            self.do(self.mat.put_down, card, zone)
        self.judge.settle()

    def throw_back(self):
        for seat in self.seats:
            while (old := seat.may_throw_back) and self.chance(0.8):
                self.replace(seat, old if self.lies(old) else None)
                self.judge.settle()

    def deal_for_a_benny(self):
        plain = [seat for seat in self.plain_seats() if len(seat.sheet) <= 3]
        if self.rules != "swade" or not plain or not self.chance(0.25):
            return
        self.judge.saw("card for a Benny")
        seat, card = self.dice.choice(plain), self.deck.pop()
        self.do(self.mat.deal, card, seat.zone)
        self.judge.insist(lambda: self.judge.table.gm["offers"], "no Benny was offered")
        seat.bennies += 1
        seat.take(card)
        self.judge.expect(outcome(self.seats))
        (offer,) = self.judge.table.gm["offers"]
        self.judge.tap(type="benny", name=offer["name"], card=offer["card"])
        self.judge.settle()

    def mend_a_misdeal(self):
        plain = [seat for seat in self.plain_seats() if len(seat.sheet) <= 3]
        if len(plain) > 1 and self.chance(0.05):
            one, other = self.dice.sample(plain, 2)
            one.cards, other.cards = other.cards, one.cards
            self.judge.expect(outcome(self.seats))
            for seat in (one, other):
                self.do(self.mat.move, seat.card, seat.zone)
            self.judge.settle(rule_wait=self.stillness(MISDEAL_WAIT_S))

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
                self.do(self.mat.wait, self.stillness(CHOICE_WAIT_S))
                self.judge.settle()

    def bring_in_a_foe(self):
        under_way = self.judge.table.fight.under_way and not self.seats[0].chaos
        if under_way and not self.ten and len(self.party) < 8 and self.chance(0.04):
            zone = self.dice.choice(self.free_zones())
            if self.is_on_a_line(zone - 1):
                return
            self.party.append({"name": f"Foe {zone}", "zone": zone, "side": "foe"})
            self.seats.append(Seat(self.rules, self.party[-1]))
            self.replace(self.seats[-1], None)
            self.judge.settle(rule_wait=self.stillness(SEATS_WAIT_S))

    def change_the_grid(self):
        """To three zones for each, paused or not, and back: the seats go with their cards."""
        if not (self.unnamed and self.seats == self.plain_seats() and self.chance(0.4)):
            return
        if any(abs(self.mat.off_centre(card)) > 1 / 7 for card in self.mat.cards()):
            return  # It may lie in another of the three than the middle one.
        self.judge.saw("grid changed")
        paused, seats = self.chance(0.5), self.seats
        narrow = deepcopy(seats)
        for seat in narrow:
            seat.sheet["name"] = f"{seat.name.split()[0]} {3 * seat.zone - 1}"
        for zones, truth in (("15x2", narrow), ("5x2", seats)):
            self.judge.tap(type="pause_camera", paused=paused)
            self.judge.tap(type="set_zones", zones=zones)
            self.judge.expect(outcome(truth))
            self.do(self.mat.wait, 0.3)
            self.judge.tap(type="pause_camera", paused=False)
            self.judge.settle(rule_wait=SEATS_WAIT_S)

    def make_a_mess(self):
        """None of this may change the order."""
        mat, dice = self.mat, self.dice
        zone = dice.choice(self.seats).zone
        free = dice.choice(self.free_zones() or [zone])
        seconds = round(dice.uniform(0.5, 4), 1)
        lone = [] if self.hands_in else [seat.card for seat in self.plain_seats()]
        messes = [
            [(mat.roll_die, zone), (mat.roll_die, dice.randint(1, 10))],
            [(mat.put_mug, dice.choice((zone, free))), (mat.wait, seconds)],
            [(mat.cover, zone, seconds)],
            [(mat.bump,)],
            [(mat.light, round(dice.uniform(0.5, 1.05), 2), round(dice.random(), 2))],
            [(mat.light, 0.02), (mat.wait, seconds), (mat.light, 1)],
            [(mat.lay_doodle, dice.choice(("wizard", "goblin", "knight")), free)],
            *([[(mat.peek, dice.choice(lone), seconds)]] if lone else []),
        ]
        nudges = [
            [(mat.nudge, seat.card, 5), (mat.wait, 0.5)]
            for seat in self.seats
            if self.is_on_a_line(seat.zone)
        ]
        for action in dice.choice(nudges or messes):
            self.do(*action)
        self.do(mat.wait, 0.5)

    def plain_seats(self):
        """Those who were dealt one card, no Joker, which lies as it landed."""
        return [
            seat
            for seat in self.seats
            if [thing.card for thing in self.mat.cards(seat.zone)] == seat.cards == [seat.card]
            and not (seat.card in JOKERS or seat.ace_high or seat.has_thrown or seat.forced)
            and abs(self.mat.cards(seat.zone)[0].pose.angle) < 45
        ]

    def is_on_a_line(self, zone):
        return any(self.mat.is_on_a_line(thing) for thing in self.mat.cards(zone))

    def lies(self, card):
        return any(thing.card == card for thing in self.mat.cards())

    def free_zones(self):
        return sorted(set(range(1, 11)) - {sheet["zone"] for sheet in self.party})


class Posse(Group):
    """They play Deadlands: a hand is one to three cards, and the Marshal has a second deck."""

    IS_CASUAL = False

    def play_round(self, talk_s, may_turn_up):
        if self.seats:
            self.do(self.mat.tidy)
            self.do(self.mat.sweep)
            self.do(self.mat.wait, 1)
        self.judge.begin_round(self.rules)
        self.deal_hands()
        if self.chance(0.7):
            self.make_a_mess()
        cards = [card for seat in self.seats for card in seat.cards]
        if len(set(cards)) < len(cards):
            self.judge.saw("twin cards")
        elif not any(seat.has_joker for seat in self.seats):
            self.do(self.mat.tidy)
            turns = Turns(self)
            for _ in range(2):
                turns.take_a_turn()
        self.do(self.mat.wait, talk_s)
        self.judge.settle()

    def deal_hands(self):
        decks = {side: self.dice.sample(CARDS, len(CARDS)) for side in ("player", "foe")}
        self.seats = [
            Seat(self.rules, sheet, raises=self.dice.randint(0, 2)) for sheet in self.party
        ]
        rule_wait = LAST_CARD_WAIT_S
        if self.chance(0.15):
            self.judge.saw("someone bust")
            self.seats.remove(self.dice.choice(self.seats))
            rule_wait = FOES_WAIT_S
        for seat in self.seats:
            while seat.owed:
                seat.take(decks[seat.sheet["side"]].pop())
        self.judge.expect(outcome(self.seats))
        for seat in self.seats:
            for card in seat.cards:
                self.do(self.mat.deal, card, seat.zone)
        self.judge.settle(rule_wait=rule_wait)
