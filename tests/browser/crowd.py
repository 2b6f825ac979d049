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
