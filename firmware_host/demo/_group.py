"""The people in the demo, and the small things that every script has them do."""

from collections.abc import Iterator
from contextlib import suppress

from firmware_host.errors import UserError
from firmware_host.table import GmState, Table
from vision.scenes import Frames, Rig, Simulator

Script = Iterator[Frames]
"""Actions on the mat, one after another. A visitor may break in between any two."""

ZONES = {"Ana": 1, "Bo": 2, "Cy": 3, "Di": 4, "Goblins": 7, "Ogre": 9}
DOODLES = {"Ana": "wizard", "Bo": "knight", "Goblins": "goblin"}
_FOES: dict[str, dict[str, object]] = {
    "Goblins": {"side": "foe", "count": 4},
    "Ogre": {"side": "foe"},
}
_TRAITS: dict[str, dict[str, dict[str, int]]] = {
    # In each card system Ana is dealt a bonus card, and Bo may throw back a low one.
    "dnd": {"Ana": {"alert": True}, "Bo": {"dex": 3}, "Ogre": {"dex": -1}},
    "cypher": {"Ana": {"training": 1}, "Bo": {"speed_edge": 3}},
    "age": {"Ana": {"initiative_focus": True}, "Bo": {"dex": 3}, "Ogre": {"dex": -1}},
    "yze": {"Ana": {"combat_veteran": 1}, "Bo": {"move": 3}},
    "bb": {"Ana": {"bonus_cards": 1}, "Bo": {"quickness_die": 6}},
    "savage-worlds": {"Ana": {"level_headed": True}, "Bo": {"quick": True}},
    "swade": {"Ana": {"level_headed": True}, "Bo": {"quick": True}},
    "d20": {"Ana": {"bonus": 5}, "Bo": {"bonus": 3}, "Ogre": {"bonus": -1}},
}
_BEAT_S = 0.25
_WORDS_A_SECOND = 3.5


class Group:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.mat = Simulator(rig=Rig(noise=1.5))
        self.caption = ""
        self.visitor_has_tapped = False
        self._is_tapping = False
        self._revision = table.gm["revision"]
        table.subscribe_gm(self._notice)

    def tap(self, kind: str, **details: object) -> None:
        """The script's GM. A visitor may have made the command pointless, and that is no fault."""
        self._is_tapping = True
        with suppress(UserError):
            self.table.do({"type": kind, **details})
        self._is_tapping = False

    def say(self, caption: str) -> Script:
        """Shows a caption, and leaves time to start reading it before anything moves."""
        self.caption = caption
        yield from self.pause(len(caption.split()) / _WORDS_A_SECOND / 2)

    def pause(self, seconds: float) -> Script:
        for _ in range(round(seconds / _BEAT_S)):
            yield self.mat.wait(_BEAT_S)

    def seat(self, rules: str, *, keep_portraits: bool) -> Script:
        """Clears the mat, puts back what a visitor may have changed, and starts a fight."""
        yield from self.clear()
        yield self.mat.light(1)
        party: dict[str, dict[str, object]] = {
            name: {"name": name, "zone": zone, **_FOES.get(name, {})}
            | dict(_TRAITS.get(rules, {}).get(name, {}))
            for name, zone in ZONES.items()
        }
        for who in self.table.fight.combatants if keep_portraits else ():
            if who.portrait and who.name in party:
                party[who.name]["portrait"] = who.portrait
        self.tap("pause_camera", paused=False)
        self.tap("set_zones", zones="5x2")
        self.tap("set_gestures", quarter_turn=True, face_down=True)
        self.tap("set_party", party={"rules": rules, "combatant": list(party.values())})

    def clear(self) -> Script:
        yield self.mat.tidy()
        if self.mat.cards():
            yield self.mat.sweep()
            yield from self.pause(1)

    def deal(self, *, face_down: bool = False, **cards: str) -> Script:
        for name, card in cards.items():
            yield self.mat.deal(card, ZONES[name], face_down=face_down)

    def next_turn(self, times: int = 1) -> Script:
        for _ in range(times):
            self.tap("next")
            yield from self.pause(1.5)

    def _notice(self, state: GmState) -> None:
        if state["revision"] != self._revision and not self._is_tapping:
            step = state["log"][0]
            self.visitor_has_tapped |= step["by"] != "camera" or step["undone"]
        self._revision = state["revision"]
