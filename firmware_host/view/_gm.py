"""The GM's view: the whole fight, and each thing that may be done now, so pages hold no rules."""

from collections.abc import Iterator
from typing import Literal

from firmware_host.rules import SYSTEMS, Combatant, Fight, Hand, can, card_label
from firmware_host.rules.internal import (
    COLOURS,
    FOR_ALL,
    FOR_ONE,
    KING,
    cards_left,
    in_hands,
    may_begin_on_hold,
    round_for,
    sheet_of,
    spare_cards,
    trait_help,
)
from firmware_host.view._table import Scene
from firmware_host.view._types import (
    Button,
    Doubt,
    DoubtView,
    GmCombatantView,
    GmView,
    OfferView,
    Status,
    SystemView,
    TraitView,
)

Group = Literal["card", "turn", "modifier", "status", "table"]


def gm(fight: Fight, status: Status) -> GmView:
    """What the GM's page shows."""
    scene = Scene(fight, status)
    legal = [action for action in FOR_ALL if can(fight, action)]
    return {
        **scene.table(),
        "combatants": [_combatant(fight, scene, who) for who in fight.combatants],
        "doubts": [_doubt(fight, doubt) for doubt in status.doubts],
        "offers": list(_offers(status)),
        "actions": list(_table_buttons(fight, scene, legal)),
        "can": legal,
        "next_label": _next_label(fight, scene),
        "systems": list(_systems(fight)),
        "traits": list(_traits(fight)),
        "house": [
            {"key": rule.key, "label": rule.label, "on": rule.key in fight.house}
            for rule in fight.system.house_rules
        ],
        "colours": dict(COLOURS),
        "deck": {
            "cards": [] if fight.system.rolled else list(fight.system.cards),
            "left": cards_left(fight),
            "played": [*fight.deck.played, *fight.deck.drawn],
            "held": {card: who.name for card, who in in_hands(fight.combatants).items()},
        },
        "warnings": [warning.text for warning in status.warnings],
        "alerts": [warning.to_json() for warning in status.warnings],
        "saving": status.saving,
        "resumed": status.resumed,
    }


def _button(
    label: str,
    group: Group,
    type_: str,
    *,
    urgent: bool = False,
    on: bool = False,
    **fields: object,
) -> Button:
    command = {"type": type_, **fields}
    return {"label": label, "command": command, "group": group, "urgent": urgent, "on": on}


def _next_label(fight: Fight, scene: Scene) -> str:
    if not fight.started:
        return "Start"
    return "Next" if scene.next or (scene.up and not fight.acting) else "End round"


def _systems(fight: Fight) -> Iterator[SystemView]:
    for system in (*SYSTEMS.values(), *([fight.system] if fight.definition else [])):
        yield {
            "name": system.name,
            "title": system.title,
            "summary": system.summary,
            "rolled": system.rolled,
            "options": system.options,
            "own": bool(system.definition),
        }


def _offers(status: Status) -> Iterator[OfferView]:
    for offer in status.offers:
        yield {
            "name": offer.name,
            "card": offer.card,
            "label": f"{offer.name}: {card_label(offer.card)} for a Benny",
            "command": {"type": "benny", "name": offer.name, "card": offer.card},
        }


def _traits(fight: Fight) -> Iterator[TraitView]:
    for trait in fight.system.traits:
        yield {
            "key": trait.key,
            "label": trait.label,
            "help": trait_help(fight.system, trait),
            "kind": "flag" if trait.is_flag else "number",
            "least": trait.least,
            "most": trait.most,
            "default": trait.default,
        }


def _table_buttons(fight: Fight, scene: Scene, legal: list[str]) -> Iterator[Button]:
    rolled = fight.system.rolled
    # A card that lies face down or unread is dealt, though the rules have yet to hear of it.
    is_short = any(scene.combatants[who.name]["owed"] for who in fight.visible)
    if "deal_for_me" in legal and is_short:
        label = "Roll for me" if rolled else "Deal for me"
        yield _button(label, "table", "deal_for_me", urgent=not fight.resting)
    if "go_without" in legal and is_short:
        yield _button("Go on without the rest", "table", "go_without")
    if not rolled:
        asked = bool(fight.deck.shuffle_asked or fight.deck.returned)
        yield _button("Shuffled", "table", "shuffled", urgent=asked)
    yield _button("New round", "table", "new_round")
    yield _button("New fight", "table", "new_fight")
    if any(who.side == "foe" for who in fight.combatants):
        yield _button("New fight, without these foes", "table", "new_fight", keep_foes=False)
    if fight.combatants and not fight.resting:
        yield _button("End the fight", "table", "end_fight")


def _doubt(fight: Fight, doubt: Doubt) -> DoubtView:
    who = fight.in_zone(doubt.zone)
    buttons = []
    likeliest = [card for card in doubt.likeliest if card in fight.system.cards]
    for card in likeliest:
        label = card_label(card)
        if who is None:
            zones = [{"zone": doubt.zone, "cards": [card]}]
            buttons.append(_button(label, "card", "see", urgent=True, zones=zones))
        else:
            type_ = "add_card" if can(fight, "add_card", who.name) else "set_card"
            buttons.append(_button(label, "card", type_, urgent=True, name=who.name, card=card))
    name = who.name if who else None
    return {
        "track": doubt.track,
        "zone": doubt.zone,
        "name": name,
        "likeliest": likeliest,
        "actions": buttons,
    }


def _combatant(fight: Fight, scene: Scene, who: Combatant) -> GmCombatantView:
    legal = [action for action in FOR_ONE if can(fight, action, who.name)]
    buttons = [
        *_card_buttons(fight, who, scene.order.hands[who.name], legal),
        *_turn_buttons(fight, who, legal),
        *_modifier_buttons(fight, who, legal),
        *_status_buttons(who),
    ]
    for button in buttons:
        button["command"]["name"] = who.name
    return {
        **scene.combatants[who.name],
        "id": f"{fight.number}-{who.arrival}",
        "hidden": who.hidden,
        "sheet": sheet_of(who, fight.system),
        "actions": buttons,
        "can": legal,
        "spare": list(spare_cards(fight, who)),
    }


def _card_buttons(fight: Fight, who: Combatant, hand: Hand, legal: list[str]) -> Iterator[Button]:
    if "choose" in legal:
        for card in hand.options:
            yield _button(
                f"Use {card_label(card)}", "card", "choose", on=card in hand.cards, card=card
            )
    if "choose_ace" in legal:
        for value, high in ((1, False), (KING, True)):
            on = who.deal.ace_high == high
            yield _button(f"Ace is {value}", "card", "choose_ace", urgent=True, on=on, high=high)
    if "deal_for_me" in legal:
        yield _button(
            "Roll for me" if fight.system.rolled else "Deal for me", "card", "deal_for_me"
        )
    if hand.may_throw_back:
        yield _button(f"Throw back {card_label(hand.may_throw_back)} and draw", "card", "add_card")
    if "keep_card" in legal and (fight.system.keep_card or who.deal.keeps):
        label = "Keep the card next round" if who.deal.cards else "Keep last round's card"
        yield _button(label, "card", "keep_card", on=who.deal.keeps, keep=not who.deal.keeps)


def _turn_buttons(fight: Fight, who: Combatant, legal: list[str]) -> Iterator[Button]:
    if "step_in" in legal:
        yield _button("Step in", "turn", "step_in", urgent=True)
    elif "act_now" in legal:
        yield _button("Act now", "turn", "act_now")
    if "spend_turn" in legal and fight.system.parries and "end_turn" not in legal:
        yield _button("Parry or dodge", "turn", "spend_turn")
    if "hold" in legal:
        yield _button("Begin on Hold" if may_begin_on_hold(fight, who) else "Hold", "turn", "hold")
    if "free_action" in legal and fight.started:
        yield _button("Extra action", "turn", "free_action")
    if "end_turn" in legal and len(fight.now) > 1:
        yield _button("End turn", "turn", "end_turn")


def _modifier_buttons(fight: Fight, who: Combatant, legal: list[str]) -> Iterator[Button]:
    if "benny" in legal:
        yield _button("Spend a Benny", "modifier", "benny")
    if who.condition == "out":
        return
    for modifier in fight.system.modifiers:
        when = round_for(fight, who, modifier)
        if when == "next" and fight.system.dealt_once:
            continue
        given = (who.modifiers if when == "this" else who.next_modifiers).get(modifier.key, 0)
        suffix = " (next round)" if when == "next" else ""
        for amount in range(1, modifier.most + 1):
            label = f"{modifier.label} {amount}" if modifier.most > 1 else modifier.label
            button = _button(
                label + suffix,
                "modifier",
                "modify",
                on=amount == given,
                modifier=modifier.key,
                amount=0 if amount == given else amount,
                when=when,
            )
            yield {**button, "family": modifier.label + suffix}


def _status_buttons(who: Combatant) -> Iterator[Button]:
    if who.hidden:
        yield _button("Reveal", "status", "reveal", urgent=True)
    if who.absent:
        yield _button("Here again", "status", "edit", changes={"absent": False})
        return
    for condition, label in (("up", "Back up"), ("down", "Down"), ("out", "Out")):
        if condition != who.condition:
            yield _button(label, "status", "mark", condition=condition)
