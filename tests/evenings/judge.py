"""Shows a simulated table's frames to the real one, and holds what it says against the truth."""

import time
from dataclasses import dataclass, field
from random import Random

from tests.evenings.referee import JOKERS
from vision.scenes import FRAME_RATE

PATIENCE_S = 2.0
"""How long a GM waits for the right order before reaching for the phone."""


class SpoiltError(Exception):
    """The table has gone so wrong that the rest of this fight would prove nothing."""


@dataclass
class Round:
    seed: int
    rules: str
    number: int
    delay: float | None = None
    """From the deal's last card lying still to its order, where no rule asks for a wait."""
    faults: dict[str, str] = field(default_factory=dict)
    """By kind: "wrong order", "false round", "missed round" or "tap"."""
    habits: set[str] = field(default_factory=set)
    picture: object = None
    """The frame at the first fault."""


class Judge:
    def __init__(
        self, table, simulator, seed, webcam=None, read_state=None, stopwatch=time.perf_counter
    ):
        self.table, self.simulator = table, simulator
        self.dealt_by_device = set()
        """The referee cannot know their cards, so the order is judged without them."""
        self._film = webcam.film if webcam else iter
        self.rounds = []
        self.diary = []
        """All that was done on the mat, and all that the table made of it."""
        self.state = table.public
        self._seed, self._dice = seed, Random(seed)
        self._read_state = read_state or (lambda: table.public)
        self._stopwatch = stopwatch
        self._truths, self._last_rounds_truths = [], []
        self._deal, self._deal_is_due = None, False
        self._revision, self._public = table.gm["revision"], table.public
        self._picture = None
        self._busy_until = self._right_since = None

    def seat(self, party):
        self.table.do({"type": "set_party", "party": party})
        self._deal = self._deal_number()
        self._note(f"{self.simulator.rig}\n{party}")

    def begin_round(self, rules):
        self._deal_is_due = bool(self.rounds)
        self._last_rounds_truths = self._truths[-1:]
        self._truths, self._right_since = [], None
        self.rounds.append(Round(self._seed, rules, len(self.rounds) + 1))
        self._note(f"---- round {len(self.rounds)}")

    def expect(self, outcome):
        """The order that the next action leads to. Those before it stay true until `settle`."""
        if outcome and [_gist(outcome)] != self._truths[-1:]:
            self._truths.append(_gist(outcome))
            self._right_since = None

    def allow(self, outcome):
        """The last round's order may come to this before it is plain that a new deal has begun."""
        if outcome:
            self._last_rounds_truths.append(_gist(outcome))

    def saw(self, habit):
        self.rounds[-1].habits.add(habit)
        self._note(f"({habit})")

    def tap(self, **command):
        """What the GM would do by phone at any table, such as to mark a foe out."""
        self._note(f"GM: {command}")
        self.table.do(command)

    def do(self, action, *args, **options):
        words = [*map(str, args), *(f"{key}={value}" for key, value in options.items() if value)]
        self._note(" ".join([action.__name__, *words]))
        for frame in self._film(action(*args, **options)):
            self._show(frame)

    def settle(self, *, rule_wait=0, timed=False):
        """Waits for the true order, and reaches for the phone if it does not come."""
        if not self.wait_until(self._is_right, rule_wait + PATIENCE_S):
            self._reach_for_the_phone()
        elif timed and not rule_wait:
            # A card stops at any moment between two frames, not just as one is taken.
            rested_at = self.simulator.cards_rested_at - self._dice.random() / FRAME_RATE
            self.rounds[-1].delay = self._right_since - rested_at
        del self._truths[:-1]

    def insist(self, condition, what, rule_wait=0):
        if not self.wait_until(condition, rule_wait + PATIENCE_S):
            self._spoil("tap", what)

    def wait_until(self, condition, seconds):
        for frame in self._film(self.simulator.wait(seconds)):
            self._show(frame)
            if condition() and not self.simulator.has_hand_in:
                return True
        return False

    def _is_right(self):
        return self._right_since is not None

    def _show(self, frame):
        self._picture = frame.picture
        began = self._stopwatch()
        self.table.see(frame.picture, frame.now)
        if self.table.public is not self._public:
            self._public, self.state = self.table.public, self._read_state()
        # A frame that comes while the last is being read has to wait for it.
        self._busy_until = max(self._busy_until or 0, frame.now) + self._stopwatch() - began
        self._judge()

    def _judge(self):
        if self._revision != self.table.gm["revision"]:
            self._revision = self.table.gm["revision"]
            self._note(f"    table: {self.table.gm['log'][0]['text']}")
        if self._deal != self._deal_number():
            if not self._deal_is_due:
                self._spoil("false round", "a round began with no new deal")
            self._deal, self._deal_is_due = self._deal_number(), False
        truths = self._last_rounds_truths if self._deal_is_due else self._truths
        shown = _gist(self.state, self.dealt_by_device) if self.state["complete"] else None
        if shown and shown not in truths:
            self._spoil("wrong order", f"shown {shown}, not {truths[-1:]}")
        if self._deal_is_due or [shown] != truths[-1:]:
            self._right_since = None
        elif self._right_since is None:
            self._right_since = self._busy_until

    def _reach_for_the_phone(self):
        """Settles each "?" as a GM would. Any other trouble ends the fight."""
        coach = [note["text"] for note in self.state["coach"]]
        if self._deal_is_due:
            self._spoil("missed round", f"the new deal began no round; coach {coach}")
        if self.state["complete"]:
            self._spoil("wrong order", f"still {_gist(self.state)}, not {self._truths[-1]}")
        self._fault("tap", f"no order; coach {coach}")
        for doubt in self.table.gm["doubts"]:
            who = self.table.fight.in_zone(doubt["zone"])
            lying = [thing.card for thing in self.simulator.cards(doubt["zone"])]
            if who and (unread := [card for card in lying if card not in who.deal.cards]):
                self.tap(type="set_card", name=who.name, card=unread[0])
        self.insist(self._is_right, "")

    def _deal_number(self):
        return self.table.fight.number, self.table.fight.round

    def _fault(self, kind, what):
        this = self.rounds[-1]
        if not this.faults:
            this.picture = self._picture
        this.faults.setdefault(kind, what)
        self._note(f"FAULT, {kind}: {what}")

    def _spoil(self, kind, what):
        self._fault(kind, what)
        raise SpoiltError

    def _note(self, text):
        self.diary.append(f"{self.simulator.now:7.2f} {text}")


def _gist(outcome, without=frozenset()):
    """A lone Joker's colour changes nothing, and is not promised."""
    cards = {name: "Joker" if card in JOKERS else card for name, card in outcome["cards"].items()}
    slots = ([name for name in slot if name not in without] for slot in outcome["order"])
    anytime = [name for name in outcome["anytime"] if name not in without]
    return [*filter(None, slots)], anytime, {name: cards[name] for name in cards.keys() - without}
