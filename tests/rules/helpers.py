"""A table that reads like a game: `Table("dnd", Ana="5S QD", Bo="7H")`."""

import json
from random import Random

import pytest

from firmware_host import commands, view
from firmware_host.rules import Fight, RuleError, hand_of
from firmware_host.wording import Message, in_language


def sheet(cards="", **keys):
    return {"cards": cards, **keys}


class Table:
    """Plays through the JSON commands, as the phone and the mat do."""

    def __init__(self, rules="dnd", house=(), seed=1, **people):
        self.dice = Random(seed)
        self.fight = Fight()
        people = {name: sheet(p) if isinstance(p, str) else dict(p) for name, p in people.items()}
        hands = {name: person.pop("cards") for name, person in people.items()}
        sheets = [{"name": name, **person} for name, person in people.items()]
        party = {"rules": rules, "house": dict.fromkeys(house, True), "combatant": sheets}
        self.do("set_party", party=party)
        self.deal(**hands)

    def do(self, type_, name=None, **fields):
        command = commands.parse({"type": type_, **({"name": name} if name else {}), **fields})
        before = self.fight
        self.fight = commands.apply(before, command, self.dice)
        line = commands.describe(command, before, self.fight)
        self.logged = str(Message.from_stored(json.loads(json.dumps(line.stored()))))
        return self

    def refuses(self, words, type_, name=None, **fields):
        with pytest.raises(RuleError, match=words):
            self.do(type_, name, **fields)

    def deal(self, **hands):
        for name, cards in hands.items():
            typed = self.fight.system.rolled or self.fight.named(name).hidden
            for card in cards.split():
                self.do("set_card" if typed else "add_card", name, card=card)
        return self

    def join(self, name, cards="", **keys):
        return self.do("add", combatants=[{"name": name, **keys}]).deal(**{name: cards})

    def see(self, zones):
        return self.do("see", zones=[{"zone": z, "cards": c.split()} for z, c in zones.items()])

    def next(self, times=1):
        for _ in range(times):
            self.do("next")
        return self.now

    def rest_of_round(self):
        """Presses Next until the round ends, and tells who acted."""
        turns, this_round = [], self.fight.round
        while self.next() and self.fight.round == this_round:
            turns.append(self.now)
        return turns

    def hand(self, name):
        return hand_of(self.fight, name)

    def public(self, **status):
        return in_language(view.public(self.fight, view.Status(**status)))

    def gm(self, **status):
        return in_language(view.gm(self.fight, view.Status(**status)))

    def seat(self, name):
        return next(each for each in self.gm()["combatants"] if each["name"] == name)

    def coach(self, **status):
        return [note["text"] for note in self.public(**status)["coach"]]

    @property
    def now(self):
        return "+".join(self.fight.now)

    @property
    def order(self):
        return ["+".join(names) for names in self.public()["order"]]
