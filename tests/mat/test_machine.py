"""The shape of the state machine and of its memory."""

import ast
import json
from pathlib import Path

from firmware_host import mat
from firmware_host.mat import _machine
from firmware_host.mat._machine import FROM_ANY_PHASE, TRANSITIONS, Event, Phase
from tests.mat.helpers import dealt


def test_every_phase_is_explained_and_every_event_can_happen():
    assert set(TRANSITIONS) == set(Phase)
    assert all(f"    {phase.name} " in _machine.__doc__ for phase in Phase)
    rows = [*FROM_ANY_PHASE, *(row for rows in TRANSITIONS.values() for row in rows)]
    assert {event for event, _, _ in rows} == set(Event)


def test_only_the_machine_sets_the_phase():
    def sets_phase(path):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        return sum(isinstance(node, ast.keyword) and node.arg == "phase" for node in nodes)

    assert sum(map(sets_phase, Path(mat.__file__).parent.glob("*.py"))) == 1


def test_an_evening_passes_through_the_phases():
    table = dealt()
    phases = [table.memory.phase]
    for row in [("", "", "4D"), (), ("2S", "QC", "7H"), None, ()]:
        if row is None:
            table.gm("new_round")
            table.wait(0.2)
        else:
            table.lay(*row)
        phases.append(table.memory.phase)
    assert phases == ["laid", "lifted", "swept", "laid", "stale", "clear"]


def released(swept=False, **zones):
    """A memory as Cardmat 0.1.0 stored it, with Ana's, Bo's and Cy's cards."""
    plain = {"flipped": 0, "old_backs": 0, "bare": swept, "chosen": None, "stacked": False}
    stored = {}
    for zone, (owner, card) in enumerate((("Ana", "KS"), ("Bo", "9H"), ("Cy", "4D")), 1):
        known = {"card": card, "role": "dealt", "likeliest": [], "owner": owner}
        stored[zone] = {"known": [{**known, "after_sweep": False}], "skipped": False, **plain}
        stored[zone] |= zones.get(owner, {})
    memory = {"zones": stored, "deals": 0, "shown": True, "swept": swept, "format": 1}
    return mat.Memory.from_json(json.dumps(memory))


def test_a_released_memory_of_flipped_cards_plays_on():
    table = dealt()
    table.lay("back", "back", "4D")
    table.memory = released(Ana={"flipped": 1}, Bo={"flipped": 1})
    table.wait(5)
    assert (table.fight.round, table.acting, table.report.face_down) == (1, "Cy", {})
    table.put(3, "back")
    assert table.public["phase"] == "round over"


def test_a_released_memory_of_a_sweep_takes_the_next_deal():
    table = dealt()
    table.sweep()
    table.memory = released(swept=True)
    table.lay("KS", "QC", "7H")
    assert (table.fight.round, table.order) == (2, "Ana, Bo, Cy")
