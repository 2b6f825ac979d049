"""Seeded parties and cameras for simulated fights."""

from tests.evenings.referee import TEN_CARD_SYSTEMS
from vision.scenes import Rig, Webcam

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Orcs", "Ogre", "Wolves")
FIRST_FOE = NAMES.index("Orcs")
SAVAGE = [
    {"quick": True},
    {"level_headed": True},
    {"level_headed": True, "quick": True},
    {"improved_level_headed": True},
    {"hesitant": True},
]
TRAITS = {
    "dnd": [
        {"dex": 3},
        {"dex": 4},
        {"dex": -1},
        {"dex": -3},
        {"dex": 2, "alert": True},
        {"dex": 1, "minor_drawbacks": 1},
        {"major_drawbacks": 1},
    ],
    "chaos-2": [{}],
    "swade": SAVAGE,
    "cypher": [
        {"training": 2},
        {"assets": 1, "speed_edge": 2},
        {"inability": 1},
        {"speed_edge": 4},
    ],
    "age": [{"dex": 4}, {"dex": -2}, {"dex": 2, "initiative_focus": True}],
    "chaos-1": [{}],
    "yze": [{"move": 3}, {"move": 5}, {"combat_veteran": 1, "move": 2}, {"combat_veteran": 2}],
    "bb": [{"quickness_die": 6}, {"quickness_die": 8}, {"bonus_cards": 1}, {"penalty_cards": 1}],
    "savage-worlds": SAVAGE,
    "dragonbane": [{"lightning_fast": True}, {"turns": 2}, {"turns": 3}, {}],
    "deadlands": [{}],
    "year-zero": [{"fast_reflexes": True}, {"turns": 2}, {}],
}
SYSTEMS = tuple(TRAITS)


def random_party(rules, dice):
    """Four to eight combatants, half of them with traits, in zones that may leave gaps."""
    names = NAMES[: dice.randint(3, FIRST_FOE)] + NAMES[FIRST_FOE:][: dice.randint(1, 3)]
    zones = sorted(dice.sample(range(1, 11), len(names)))
    party = [
        {"name": name, "zone": zone, "side": "foe" if name in NAMES[FIRST_FOE:] else "player"}
        | (dice.choice(TRAITS[rules]) if dice.random() < 0.5 else {})
        for name, zone in zip(names, zones, strict=True)
    ]
    # A best of two needs a tenth card to draw.
    too_many = rules in TEN_CARD_SYSTEMS and sum(sheet.get("turns", 1) for sheet in party) > 9
    return random_party(rules, dice) if too_many else party


def crowd():
    """Eleven hands for ten zones."""
    return [{"name": f"Guest {zone}", "zone": zone} for zone in range(1, 11)], {"name": "Latecomer"}


def random_rig(dice):
    return Rig(
        pale=dice.random() < 0.2,
        turn=dice.choice((0, 180)) + dice.uniform(-1, 1),
        tilt=dice.uniform(0, 8),
        noise=dice.uniform(1.5, 4),
        slant=dice.choice((0, dice.uniform(-15, 15))),
    )


def random_webcam(seed, dice):
    """Half the tables have a webcam, which meters as it pleases and loses frames."""
    if dice.random() < 0.5:
        return Webcam(seed, drift=dice.uniform(0, 0.15), dropped=dice.uniform(0, 0.05))
    return None
