"""The people in the demo, and the small things that every script has them do."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from firmware_host.errors import UserError
from firmware_host.rules import System, portable
from firmware_host.table import GmState, Table
from firmware_host.wording import Words
from firmware_host.wording import demo as captions
from vision.scenes import Frames, Rig, Simulator

Script = Iterator[Frames]
"""Actions on the mat, one after another. A visitor may break in between any two."""

ZONES = {"Ana": 1, "Bo": 2, "Cy": 3, "Di": 4, "Goblins": 7, "Ogre": 9}
DOODLES = {"Ana": "wizard", "Bo": "knight", "Goblins": "goblin"}
_FOES: dict[str, dict[str, object]] = {
    "Goblins": {"side": "foe", "count": 4},
    "Ogre": {"side": "foe"},
}
TRAITS: dict[str, dict[str, dict[str, int]]] = {
    # Ana is dealt a bonus card, and Bo may throw back a low one, where the system allows it.
    "dnd": {"Ana": {"alert": True}, "Bo": {"dex": 3}, "Ogre": {"dex": -1}},
    "cypher": {"Ana": {"training": 1}, "Bo": {"speed_edge": 3}},
    "age": {"Ana": {"initiative_focus": True}, "Bo": {"dex": 3}, "Ogre": {"dex": -1}},
    "yze": {"Ana": {"combat_veteran": 1}, "Bo": {"move": 3}},
    "bb": {"Ana": {"bonus_cards": 1}, "Bo": {"quickness_die": 6}},
    "savage-worlds": {"Ana": {"level_headed": True}, "Bo": {"quick": True}},
    "swade": {"Ana": {"level_headed": True}, "Bo": {"quick": True}},
    "year-zero": {"Ana": {"fast_reflexes": True}, "Ogre": {"turns": 2}},
    "dragonbane": {"Ana": {"lightning_fast": True}, "Ogre": {"turns": 2}},
    "d20": {"Ana": {"bonus": 5}, "Bo": {"bonus": 3}, "Ogre": {"bonus": -1}},
}
_BIGGEST_FAN = 5
_BEAT_S = 0.25
_WORDS_A_SECOND = 3.5


class Group:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.mat = Simulator(rig=Rig(noise=1.5))
        self.caption: Words | str = ""
        self.visitor_has_tapped = False
        self._is_tapping = False
        self._is_ready = True
        self._revision = table.gm["revision"]
        table.views.gm.watch(self._notice)

    def tap(self, kind: str, **details: object) -> None:
        """The script's GM. A visitor may have made the command pointless, and that is no fault."""
        self._is_tapping = True
        with suppress(UserError):
            self.table.do({"type": kind, **details})
        self._is_tapping = False

    def say(self, caption: Words) -> Script:
        """Shows a caption, and leaves time to start reading it before anything moves."""
        self.caption = caption
        yield from self.pause(len(str(caption).split()) / _WORDS_A_SECOND / 2)

    def pause(self, seconds: float) -> Script:
        for _ in range(round(seconds / _BEAT_S)):
            yield self.mat.wait(_BEAT_S)

    def seat(self, system: System, *, keep_portraits: bool) -> None:
        """Starts a fight at once. The camera is paused until `get_ready` has cleared the mat."""
        traits = TRAITS.get(system.example, {})
        party: dict[str, dict[str, object]] = {
            name: {"name": name, "zone": zone, **_FOES.get(name, {}), **traits.get(name, {})}
            for name, zone in ZONES.items()
        }
        for who in self.table.fight.combatants if keep_portraits else ():
            if who.portrait and who.name in party:
                party[who.name]["portrait"] = who.portrait
        sheets = [portable(sheet) for sheet in party.values()]
        self.tap("pause_camera", paused=True)
        self.tap("set_party", party={"rules": system.rules, "combatant": sheets})
        self.caption = captions.new_fight(system=system.worded_title)
        self._is_ready = False

    def get_ready(self) -> Script:
        """After `seat`, clears the mat and puts back what a visitor may have changed."""
        if self._is_ready:
            return
        yield from self.clear()
        yield self.mat.light(1)
        self.tap("set_zones", zones="5x2")
        self.tap("set_gestures", quarter_turn=self.table.fight.system.quarter_turn, face_down=True)
        self.tap("pause_camera", paused=False)
        self._is_ready = True

    def clear(self) -> Script:
        yield self.mat.tidy()
        if self.mat.cards():
            yield self.mat.sweep()
            yield from self.pause(1)

    def deal(self, *, face_down: bool = False, **cards: str) -> Script:
        for name, card in cards.items():
            yield self.mat.deal(card, ZONES[name], face_down=face_down)

    def deal_what_is_owed(self, deck: Iterator[str]) -> Script:
        """Goes once round the table, dealing from `deck` whatever the fight asks for."""
        fight, (columns, rows) = self.table.fight, self.mat.rig.zones
        for who in fight.visible if not fight.system.rolled else ():
            if not who.is_dealt_in or not who.zone or who.zone > columns * rows:
                continue
            hand = fight.hand(who)
            room = _BIGGEST_FAN - len(self.mat.cards(who.zone))
            face_down = fight.system.face_down and not fight.shown and not who.deal.cards
            for card in islice(deck, max(0, min(room, hand.owed or bool(hand.must_throw_back)))):
                yield self.mat.deal(card, who.zone, face_down=face_down)

    def next_turn(self, times: int = 1) -> Script:
        for _ in range(times):
            self.tap("next")
            yield from self.pause(1.5)

    def _notice(self, state: GmState) -> None:
        if state["revision"] != self._revision and not self._is_tapping:
            step = state["log"][0]
            self.visitor_has_tapped |= step["by"] != "camera" or step["undone"]
        self._revision = state["revision"]
