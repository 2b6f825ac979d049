"""A table that is told what lies on its mat, in a notation short enough to read as a game."""

from dataclasses import replace
from itertools import count
from random import Random

from firmware_host import commands, mat, view
from firmware_host.rules import Fight, add, set_rules
from firmware_host.wording import in_language
from vision.tracking import LaidCard, Presence, Reading

FRAME = 0.1
MARGIN = 0


class Game:
    """The mat's step, the rules and the view, wired as the service wires them."""

    def __init__(self, rules="dnd", zones="4x2", options=None, **party):
        sheets = [{"name": name, **traits} for name, traits in party.items()]
        self.fight = add(set_rules(Fight(), rules), *sheets)
        self.options = mat.Options(mat.Zones.parse(zones), **(options or {}))
        self.memory, self.now = mat.Memory(), 0.0
        self.history, self.undone = [], []

    def read(self, reading):
        self.memory, sent = mat.step(self.memory, reading, self.fight, self.options)
        if sent:
            self._apply(sent)

    def gm(self, kind, **fields):
        self._apply([commands.parse({"type": kind, **fields})])

    def undo(self):
        self.undone.append(self.fight)
        self.fight = self.history.pop()

    def redo(self):
        self.history.append(self.fight)
        self.fight = self.undone.pop()

    def restart(self):
        self.memory = mat.Memory.from_json(self.memory.to_json())
        self.fight, self.now = Fight.from_json(self.fight.to_json()), 0.0

    def _apply(self, sent):
        self.history.append(self.fight)
        for command in sent:
            self.fight = commands.apply(self.fight, command, Random(1))

    @property
    def report(self):
        return mat.report(self.memory, self.fight)

    @property
    def public(self):
        told = self.report
        status = view.Status("cards", told.dealing, told.face_down, told.doubts, told.notes)
        return in_language(view.public(self.fight, status))

    @property
    def order(self):
        """Such as "Ana, Bo + Cy"; empty while no order is shown."""
        return ", ".join(" + ".join(slot) for slot in self.public["order"])

    @property
    def cards(self):
        return self.public["cards"]

    @property
    def coach(self):
        return [note["text"] for note in self.public["coach"]]

    @property
    def acting(self):
        return " + ".join(self.public["now"])


class Table(Game):
    """Cards are "KS", "back", "KS>" (sideways), "(KS)" (covered) and "KS?KC" (unsure)."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.lying, self.tracks, self.view = {}, {}, 0
        self.ids = count(1)
        self.printed = self.options.zones
        """The zones by which cards are laid, whatever the table is told that they are."""
        self.wait(FRAME)

    def restart(self):
        super().restart()
        self.tracks = {}

    def lay(self, *row, **where):
        """Shows the whole mat, a zone an argument."""
        self.lying = dict(enumerate(row, 1))
        self.wait(2 * FRAME, **where)

    def put(self, zone, cards):
        """Changes what one zone holds."""
        self.lying[zone] = cards
        self.wait(2 * FRAME)

    def sweep(self):
        self.lay()

    def wait(self, seconds, moving=(), dark=False):
        self.cards_seen = self._tracked()
        self.show(self.cards_seen, seconds, moving, dark)

    def show(self, cards, seconds=2 * FRAME, moving=(), dark=False):
        places = tuple(map(self._place, moving))
        frames = round(seconds / FRAME)
        for frame in range(frames):
            self.now += FRAME
            if frame < 2 or (frames - 1 - frame) % 8 == 0:  # A long wait need not be read whole.
                self.read(Reading(self.now, tuple(cards), places, dark, view=self.view))

    def settle(self, track, card):
        self.memory, sent = mat.settle(self.memory, self.fight, track, card, 0)
        if sent:
            self._apply(sent)

    def set_zones(self, zones):
        self.options = replace(self.options, zones=mat.Zones.parse(zones))

    def _tracked(self):
        """A card keeps its id and its place for as long as it lies in one zone."""
        earlier, self.tracks, cards = self.tracks, {}, []
        for zone, texts in self.lying.items():
            names = [text.strip("()>~") for text in texts.split()]
            for index, text in enumerate(texts.split()):
                key = zone, names[index], names[:index].count(names[index])
                self.tracks[key] = earlier.get(key) or (next(self.ids), self._place(zone, index))
                cards.append(self._laid(text, *self.tracks[key]))
        return tuple(cards)

    def _place(self, zone, index=0):
        if zone == MARGIN:
            return 0.5, 1.2
        x, y = self.printed.corners(zone)[0]
        return x + 0.02 * (index + 1), y + 0.1

    def _laid(self, text, track, place):
        guesses = tuple(text.strip("()>~").split("?"))
        presence = {"(": Presence.COVERED, "~": Presence.ARRIVING}.get(text[0], Presence.SEEN)
        return LaidCard(
            card=None if guesses == ("back",) else guesses[0],
            place=place,
            angle=90 if ">" in text else 0,
            sure=len(guesses) == 1,
            presence=presence,
            likeliest=guesses,
            id=track,
        )


FOE = {"side": "foe"}
CARD_SYSTEMS = ["chaos-1", "chaos-2", "dnd", "cypher", "age", "yze", "bb", "savage-worlds", "swade"]
REDEALT = CARD_SYSTEMS[1:]
THROWBACK_SYSTEMS = CARD_SYSTEMS[2:]
OWN_SYSTEM = {"based_on": "dnd", "first": "lowest", "ties": "together", "deal": "once"}
DEALT_ONCE = ["chaos-1", "year-zero", OWN_SYSTEM]
EVERY_SYSTEM = ["chaos-2", "dnd", "swade", "dragonbane", *DEALT_ONCE]
"""One of each kind."""


def trio(rules="dnd", options=None, **traits):
    """Ana, Bo and Cy in zones 1 to 3, and whoever else is named."""
    return Table(rules, options=options, **{"Ana": {}, "Bo": {}, "Cy": {}, **traits})


def dealt(rules="dnd", options=None, **traits):
    """The trio with a King, a Nine and a Four."""
    table = trio(rules, options, **traits)
    table.lay("KS", "9H", "4D")
    return table


def high_to_low(rules, *names):
    return ", ".join(reversed(names) if rules.startswith("chaos") else names)


def in_order(rules):
    """Five cards, in the order in which they act."""
    if set_rules(Fight(), rules).system.first == "lowest":
        return "2H", "3H", "5H", "7H", "9H"
    return "KS", "JD", "9H", "7C", "6S"


def five(rules="dnd", options=None):
    """Ana, Bo, Cy, Di and Ed, dealt to act in that order."""
    table = Table(rules, options=options, Ana={}, Bo={}, Cy={}, Di={}, Ed={})
    table.lay(*in_order(rules))
    return table
