"""Random system files, parties and commands."""

import tomli_w

from firmware_host import commands, rules
from firmware_host.rules import DECK, JOKERS, RARE_OPTIONS, SYSTEMS, Fight, find_system
from firmware_host.wording import system_texts

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
# Few cards, so that ties, Aces, Jokers, throwbacks and clashes are all common.
COMMON_CARDS = (*JOKERS, *(rank + suit for rank in ("A", "2", "3", "K") for suit in "SHDC"))
FLAGS = ("hold_carries_over", "parries", "waits_once")
CARD_FLAGS = ("face_down", "bennies", "spares_return", "keep_card", "sleeve")


def random_system_file(chance):
    base = chance.choice(list(SYSTEMS.values()))
    written = {"based_on": base.name}
    for key, (_, choices) in system_texts.FORM.items():
        if key in base.options and chance.random() < (0.25 if key in RARE_OPTIONS else 0.6):
            written[key] = chance.choice(list(choices))
    for flag in FLAGS if base.rolled else FLAGS + CARD_FLAGS:
        if chance.random() < 0.2:
            written[flag] = not getattr(base, flag)
    if not base.rolled and chance.random() < 0.5:
        luck = {"cards": chance.randint(-1, 1), "throwback": chance.randint(0, 3), "least": -2}
        written["traits"] = {"luck": luck | {"most": 2, "spare_cards": chance.randint(0, 1)}}
        written["reminders"] = [{"trait": "luck", "suit": "C", "text": "Lucky"}]
    if chance.random() < 0.3:
        written["modifiers"] = {"slow": {"place": chance.choice(("first", "last"))}}
        written["ends_hold"] = ["Bless"]
    return tomli_w.dumps(written).encode()


def random_sheet(chance, system, name, secrets=True):
    sheet = {"name": name, "side": chance.choice(("player", "ally", "foe"))}
    for trait in chance.sample(system.traits, min(2, len(system.traits))):
        most = 2 if trait.cards else 5
        sheet[trait.key] = chance.randint(max(trait.least, -3), min(trait.most, most))
    if any(
        sheet.get(t.key) and sheet.get(other) for t in system.traits for other in t.clashes_with
    ):
        sheet = {"name": name}
    if chance.random() < 0.5 and (secrets or sheet.get("side") != "foe"):
        sheet["counters"] = {each.key: chance.randint(1, 4) for each in system.counters[:2]}
    if chance.random() < 0.1:
        sheet["place"] = chance.choice(("first", "last", 10))
    return sheet | {"turns": chance.choice((1, 1, 1, 2, 3)), "count": chance.choice((1, 1, 2))}


def random_fight(chance, system_rules, secrets=True):
    system = find_system(system_rules)
    house = {rule.key: chance.random() < 0.5 for rule in system.house_rules}
    sheets = [random_sheet(chance, system, each, secrets) for each in NAMES[: chance.randint(2, 4)]]
    return rules.set_party(Fight(), {"rules": system_rules, "house": house, "combatant": sheets})


def random_command(chance, fight, secrets=True):
    """Without `secrets`, it hides nobody, and leaves the foes' counters and sides alone."""
    ids = [who.id for who in fight.combatants] or NAMES
    name, other = chance.choice(ids), chance.choice(ids)
    if fight.acting and chance.random() < 0.3:
        name = chance.choice(fight.now_ids)
    card = chance.choice(chance.choice((COMMON_CARDS, fight.system.cards)))
    held = [card for who in fight.visible for card in who.deal.held] or DECK
    own = [card for who in fight.combatants if who.id == name for card in who.deal.held]
    own = chance.choice(own or DECK)
    modifier = chance.choice([each.key for each in fight.system.modifiers] or ["none"])
    arrival = random_sheet(chance, fight.system, chance.choice(NAMES), secrets)
    arrival["acts_with"] = other if chance.random() < 0.3 else None
    arrival["hidden"] = secrets and chance.random() < 0.25
    seen = [
        {"zone": chance.randint(1, 7), "cards": [card][: chance.randint(0, 1)], "guessed": ["RJ"]}
    ]
    member = chance.choice((None, None, 1, 2))
    effect = {"label": chance.choice(("Bless", "Shaken")), "rounds": chance.choice((None, 1, 2))}
    effect |= {"counts_on": other, "concentration": chance.choice((None, other)), "secret": False}
    changes = random_sheet(chance, fight.system, name, secrets)
    changes = {
        key: changes[key]
        for key in changes.keys() - {"name"}
        if secrets or key not in ("side", "counters")
    }
    hurt = [who.id for who in fight.combatants if secrets or who.side != "foe"] or NAMES
    counter = {"counter": chance.choice(fight.system.counters[:2]).key, "member": member}
    either = chance.choice((None, own))
    weighted = [
        (16, "next", {}),
        (2 if fight.shown else 40, "deal_for_me", {}),
        (3, "add", {"combatants": [arrival], "renumber": chance.random() < 0.5}),
        (1, "remove", {"name": name}),
        (3, "mark", {"name": name, "condition": chance.choice(("up", "up", "down", "out"))}),
        (1, "mark", {"name": name, "condition": chance.choice(("up", "out")), "member": member}),
        (
            3,
            "set_counter",
            {"name": chance.choice(hurt), "change": chance.randint(-3, 3), **counter},
        ),
        (0.5, "rest", {}),
        (0.5, "end_concentration", {"name": name}),
        (0.5, "remove_effect", {"name": name, "label": "Bless", "secret": False}),
        (2, "edit", {"name": name, "changes": {"acts_with": chance.choice((other, None))}}),
        (0.5, "edit", {"name": name, "changes": {"absent": chance.random() < 0.5}}),
        (0.5, "edit", {"name": name, "changes": {"place": None}}),
        (1, "reveal", {"name": name}),
        (3, "lock_in", {"name": name, "action": "Attack"}),
        (1, "call_time", {}),
        (1, "draw_spare", {"name": name, "card": chance.choice((None, card))}),
        (1, "set_card", {"name": name, "card": chance.choice(held), "exchange": True}),
        (1, "set_roll", {"name": name, "total": chance.randint(9, 11)}),
        (1, "add_card", {"name": name}),
        (0.5, "remove_card", {"name": name}),
        (0.2, "new_fight", {}),
        (2, "swap", {"name": name, "other": other, "card": either}),
        (2, "exchange", {"name": name, "other": other}),
        (2, "move", {"name": name, "before": chance.choice((other, None))}),
        (3, "hold", {"name": name, "card": either}),
        (3, "step_in", {"name": chance.choice((name, None))}),
        (1, "act_now", {"name": name, "card": either}),
        (1, "free_action", {"name": name}),
        (2, "end_turn", {"name": name}),
        (2, "spend_turn", {"name": name, "card": either}),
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
        (1, "edit", {"name": name, "changes": changes}),
        (1, "add_effect", {"names": [name, other], "member": member, **effect}),
        (2, "see", {"zones": seen}),
        (0.5, "go_without", {}),
        (0.5, "sweep", {}),
        (0.5, "shuffled", {}),
        (0.5, "new_round", {}),
        (0.2, "end_fight", {}),
    ]
    ((_, type_, fields),) = chance.choices(weighted, [weight for weight, _, _ in weighted])
    return commands.parse({"type": type_, **fields})
