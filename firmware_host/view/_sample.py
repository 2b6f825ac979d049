"""One deal as rows of text, and a sample deal that shows what a system's options come to."""

from collections.abc import Iterator

from firmware_host import rules
from firmware_host.rules import JOKERS, RARE_OPTIONS, Fight, Rules
from firmware_host.view import _systems as systems
from firmware_host.view._counters import counter_kinds
from firmware_host.view._table import Scene
from firmware_host.view._types import CombatantView, DealRow, Sample, Status, Text
from firmware_host.wording import fight_buttons as labels
from firmware_host.wording import shown_card

# An Ace, a tie, the highest card of either deck, and a Joker: each option changes this order.
_HANDS = {"Ana": "AS", "Bo": "7H", "Cy": "7C", "Di": "3D", "Ogre": "10C", "Wolf": "KD"}
_JOKER_HOLDER, _AFTER_THE_JOKER = "Goblin", "5S"
_FOES = ("Cy", "Ogre", "Wolf", _JOKER_HOLDER)
_ROLLS = {"Ana": 17, "Bo": 9, "Cy": 9, "Di": 3, "Ogre": 12}


def deal_rows(fight: Fight) -> list[DealRow]:
    """In turn order; or, while the deal is not complete, in party order."""
    scene = Scene(fight, Status())
    return [
        {
            "place": place,
            "name": seat["name"],
            "card": seat["card"],
            "label": shown_card(card=seat["card"]) if seat["card"] else seat["label"],
            "remark": remark or scene.order.hands[seat["name"]].why.remark,
        }
        for place, seat, remark in _rows(scene)
    ]


def _rows(scene: Scene) -> Iterator[tuple[Text, CombatantView, Text]]:
    if not scene.order.complete:
        yield from (("", seat, "") for seat in scene.combatants.values())
    yield from (
        (labels.ANY_TIME, scene.combatants[scene.fight.named(name).id], "")
        for name in scene.order.anytime
    )
    for slot in scene.slots():
        place = f"{slot['place']}{'=' if len(slot['members']) > 1 else ''}"
        remark = labels.SECOND_TURN if slot["second_turn"] else ""
        yield from ((place, seat, remark) for seat in slot["members"])
    for seat in scene.combatants.values() if scene.order.complete else ():
        if seat["card"] and not seat["turns_left"]:  # A black Joker may give no turn.
            yield "", seat, ""


def sample(system_rules: Rules) -> Sample:
    """A fixed deal in that system's order. Raises RuleError if the system is refused."""
    fight = rules.set_rules(Fight(), system_rules)
    system = fight.system
    if system.rolled:
        hands = {name: [str(roll)] for name, roll in _ROLLS.items()}
    else:
        hands = {name: [card] for name, card in _HANDS.items() if card in system.cards}
    if system.has_jokers:
        hands[_JOKER_HOLDER] = [JOKERS[0], *[_AFTER_THE_JOKER] * (system.joker == "second turn")]
    plain = {trait.key: 0 for trait in system.traits if trait.least <= 0 <= trait.most}
    for name, cards in hands.items():
        fight = rules.add(
            fight, {"name": name, "side": "foe" if name in _FOES else "player", **plain}
        )
        for card in cards:
            fight = rules.set_card(fight, name, card)
    return {
        "title": system.worded_title,
        "summary": system.worded_summary,
        "options": system.options,
        "form": [
            {
                "key": key,
                "label": label,
                "choices": [{"value": value, "label": text} for value, text in choices.items()],
                "rare": key in RARE_OPTIONS,
            }
            for key, (label, choices) in system.form.items()
        ],
        "rows": deal_rows(fight),
        "traits": systems.traits(system),
        "counters": counter_kinds(system),
        "conditions": systems.conditions(system),
        "reminders": [system.worded(each.text) for each in system.reminders],
    }
