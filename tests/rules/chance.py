"""Random system files, parties and commands."""

import tomli_w

from firmware_host import commands, rules
from firmware_host.rules import DECK, JOKERS, OPTIONS, RARE_OPTIONS, SYSTEMS, Fight, find_system

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
# Few cards, so that ties, Aces, Jokers, throwbacks and clashes are all common.
COMMON_CARDS = (*JOKERS, *(rank + suit for rank in ("A", "2", "3", "K") for suit in "SHDC"))
FLAGS = ("hold_carries_over", "parries", "waits_once")
CARD_FLAGS = ("face_down", "bennies", "spares_return", "keep_card")


def random_system_file(chance):
    base = chance.choice(list(SYSTEMS.values()))
    written = {"based_on": base.name}
    for key, choices in OPTIONS.items():
        if key in base.options and chance.random() < (0.25 if key in RARE_OPTIONS else 0.6):
            written[key] = chance.choice(choices)
    for flag in FLAGS if base.rolled else FLAGS + CARD_FLAGS:
        if chance.random() < 0.2:
            written[flag] = not getattr(base, flag)
    if not base.rolled and chance.random() < 0.5:
        luck = {"cards": chance.randint(-1, 1), "throwback": chance.randint(0, 3), "least": -2}
        written["traits"] = {"luck": luck | {"most": 2}}
    return tomli_w.dumps(written).encode()


def random_sheet(chance, system, name):
    sheet = {"name": name, "side": chance.choice(("player", "ally", "foe"))}
    for trait in chance.sample(system.traits, min(2, len(system.traits))):
        most = 2 if trait.cards else 5
        sheet[trait.key] = chance.randint(max(trait.least, -3), min(trait.most, most))
    if any(
        sheet.get(t.key) and sheet.get(other) for t in system.traits for other in t.clashes_with
    ):
        sheet = {"name": name}
    return sheet | {"turns": chance.choice((1, 1, 1, 2, 3))}


def random_fight(chance, system_rules):
    system = find_system(system_rules)
    house = {rule.key: chance.random() < 0.5 for rule in system.house_rules}
    sheets = [random_sheet(chance, system, name) for name in NAMES[: chance.randint(2, 4)]]
    return rules.set_party(Fight(), {"rules": system_rules, "house": house, "combatant": sheets})


def random_command(chance, fight, secrets=True):
    names = [who.name for who in fight.combatants] or NAMES
    name, other = chance.choice(names), chance.choice(names)
    if fight.now and chance.random() < 0.3:
        name = chance.choice(fight.now)
    card = chance.choice(chance.choice((COMMON_CARDS, fight.system.cards)))
    held = [card for who in fight.visible for card in who.deal.held] or DECK
    own = [card for who in fight.combatants if who.name == name for card in who.deal.held]
    own = chance.choice(own or DECK)
    modifier = chance.choice([each.key for each in fight.system.modifiers] or ["none"])
    arrival = random_sheet(chance, fight.system, chance.choice(NAMES))
    arrival["hidden"] = secrets and chance.random() < 0.25
    seen = [{"zone": chance.randint(1, 7), "cards": [card][: chance.randint(0, 1)]}]
    effect = {"label": "Bless", "rounds": chance.choice((None, 1, 2)), "counts_on": other}
    weighted = [
        (16, "next", {}),
        (2 if fight.shown else 40, "deal_for_me", {}),
        (3, "add", {"combatants": [arrival], "renumber": chance.random() < 0.5}),
        (1, "remove", {"name": name}),
        (3, "mark", {"name": name, "condition": chance.choice(("up", "up", "down", "out"))}),
        (2, "swap", {"name": name, "other": other, "card": chance.choice((None, own))}),
        (2, "exchange", {"name": name, "other": other}),
        (2, "move", {"name": name, "before": chance.choice((other, None))}),
        (3, "hold", {"name": name}),
        (3, "step_in", {"name": chance.choice((name, None))}),
        (1, "act_now", {"name": name}),
        (1, "free_action", {"name": name}),
        (2, "end_turn", {"name": name}),
        (2, "spend_turn", {"name": name, "card": chance.choice((None, own))}),
        (4, "set_card", {"name": name, "card": chance.choice((card, card, *held[:2]))}),
        (2, "set_card", {"name": name, "card": card, "replaces": own}),
        (3, "add_card", {"name": name, "card": card}),
        (1, "remove_card", {"name": name, "card": own}),
        (2, "set_roll", {"name": name, "roll": chance.randint(9, 11)}),
        (1, "choose", {"name": name, "card": own}),
        (1, "choose_ace", {"name": name}),
        (1, "keep_card", {"name": name}),
        (1, "modify", {"name": name, "modifier": modifier, "amount": chance.randint(0, 1)}),
        (1, "benny", {"name": name}),
        (2, "give_card", {"name": name, "card": chance.choice((card, *held))}),
        (1, "edit", {"name": name, "changes": random_sheet(chance, fight.system, name)}),
        (1, "add_effect", {"name": name, **effect}),
        (2, "see", {"zones": seen}),
        (0.5, "go_without", {}),
        (0.5, "sweep", {}),
        (0.5, "shuffled", {}),
        (0.5, "new_round", {}),
        (0.2, "end_fight", {}),
    ]
    ((_, type_, fields),) = chance.choices(weighted, [weight for weight, _, _ in weighted])
    return commands.parse({"type": type_, **fields})
