"""The worst that a real table might do to a layout: twenty combatants, and awkward names."""

LONGEST = "Sir Reginald Featherstonehaugh-Cholmondeley the Third, Warden of the North Gate"
UNBROKEN = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
MARKUP = "<img src=x onerror=alert(1)>"

PLAYERS = (LONGEST, UNBROKEN, MARKUP, "Zoë Þórsdóttir", "Łucja", "Brannoch", "Ana", "Bo")
FOES = ("Ancient Red Dragon", "Cultists of the Drowned King", *(f"Orc {n}" for n in range(1, 11)))

CROWD = {
    "rules": "dnd",
    "combatant": [
        *({"name": name} for name in PLAYERS),
        *({"name": name, "side": "foe"} for name in FOES),
    ],
}

ARABIC, HEBREW = "عبد الرحمن بن خلدون الحضرمي", "גובלין 2"
LONG_NAMES = (
    LONGEST,
    "Seraphina Nightwhisper of the Silver Vale",
    UNBROKEN,
    ARABIC,
    "Seraphina Nightwhisper of the Golden Vale",
    "Brannoch Ironfoot, son of Durgan",
    *(f"Goblin Archer of the Broken Fang {n}" for n in range(1, 11)),
)


def long_names(count, rules):
    """The first six are players."""
    sides = ["player"] * 6 + ["foe"] * 10
    sheets = [{"name": name, "side": side} for name, side in zip(LONG_NAMES, sides, strict=True)]
    return {"rules": rules, "combatant": sheets[:count]}
