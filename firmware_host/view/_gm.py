"""The GM's view: the whole fight, and what the GM's controls need."""

from collections import Counter
from collections.abc import Iterator

from firmware_host import rules
from firmware_host.rules import FOR_ALL, JOKERS, Combatant, DeckName, Fight, can
from firmware_host.view import _buttons as buttons
from firmware_host.view import _systems as systems
from firmware_host.view._memo import Memo
from firmware_host.view._table import Scene
from firmware_host.view._types import (
    DeckView,
    Doubt,
    DoubtView,
    GmCombatantView,
    GmView,
    OfferView,
    Status,
    Text,
)
from firmware_host.wording import fight_buttons as labels
from firmware_host.wording import reasons, shown_card


def gm(fight: Fight, status: Status, memo: Memo | None = None) -> GmView:
    """What the GM's page shows."""
    scene, system = Scene(fight, status, memo), fight.system
    table = scene.table()
    legal = [action for action in FOR_ALL if can(fight, action)]
    combatants = {who.id: _combatant(fight, scene, who) for who in fight.combatants}
    for slot, shown in zip(scene.order.slots, table["slots"], strict=True):
        for id_, index, member in zip(slot.ids, slot.turns, shown["members"], strict=True):
            own = combatants[id_]["actions"]
            member["actions"] = buttons.for_one_turn(fight, fight.named(id_), index, own)
    # A card that lies face down or unread is dealt, though the rules have yet to hear of it.
    is_short = any(combatants[who.id]["owed"] for who in fight.visible)
    return {
        **table,
        "combatants": list(combatants.values()),
        "doubts": [_doubt(fight, doubt) for doubt in status.doubts],
        "offers": list(_offers(fight, status)),
        "actions": list(buttons.for_the_table(fight, legal, is_short=is_short)),
        "can": legal,
        "next_label": _next_label(fight, scene),
        "systems": scene.memo.part("systems", system, lambda: systems.on_offer(system)),
        "traits": scene.memo.part("traits", system, lambda: systems.traits(system)),
        "conditions": scene.memo.part("conditions", system, lambda: systems.conditions(system)),
        "house": [
            {"key": rule.key, "label": rule.words, "on": rule.key in fight.house}
            for rule in system.house_rules
        ],
        "colours": dict(rules.COLOURS),
        "deck": _deck(fight, "main"),
        "foes_deck": _deck(fight, "foes") if "foes" in fight.decks else None,
        "warnings": list(status.warnings),
        "alerts": [warning.view() for warning in status.warnings],
        "saving": status.saving,
        "resumed": status.resumed,
    }


def _next_label(fight: Fight, scene: Scene) -> Text:
    if not fight.started:
        return labels.START
    return labels.NEXT if scene.next or (scene.up and not fight.acting) else labels.END_ROUND


def _deck(fight: Fight, name: DeckName) -> DeckView:
    system, deck = fight.system, fight.deck_called(name)
    out = [(card, who) for who in fight.dealt_from(name, hidden=True) for card in who.cards_out]
    copies = Counter(card for card, _ in out)
    held = {card: who for card, who in out if copies[card] >= system.copies_in_a_deck(card)}
    return {
        "cards": [] if system.rolled else list(system.cards),
        "left": rules.cards_left(fight, name),
        "played": [*deck.played, *deck.drawn],
        "held": {card: who.name for card, who in held.items()},
        "held_ids": {card: who.id for card, who in held.items()},
    }


def _offers(fight: Fight, status: Status) -> Iterator[OfferView]:
    def offer(who: Combatant, label: Text, type_: str, **fields: str) -> OfferView:
        command: dict[str, object] = {"type": type_, "name": who.id, **fields}
        card = fields.get("card")
        return {"id": who.id, "name": who.name, "card": card, "label": label, "command": command}

    for who in fight.combatants:
        for each in status.offers:
            if each.name in (who.id, who.name):
                yield offer(who, labels.for_a_benny(who.name, each.card), "benny", card=each.card)
        for guess in who.deal.guessed if fight.system.black_joker == "no turn" else ():
            for card in JOKERS:
                label = reasons.labelled(who.name, shown_card(card=card))
                yield offer(who, label, "set_card", card=card, replaces=guess)
        if not who.hurt or who.condition != "up":
            continue
        if who.count == 1 and rules.is_beaten(fight.system, who, 1):
            yield offer(who, labels.mark_down(who.name), "mark", condition="down")
        elif rules.sustained_by(fight, who):
            label = reasons.labelled(who.name, labels.END_CONCENTRATION)
            yield offer(who, label, "end_concentration")


def _doubt(fight: Fight, doubt: Doubt) -> DoubtView:
    who = fight.in_zone(doubt.zone)
    actions = []
    likeliest = [card for card in doubt.likeliest if card in fight.system.cards]
    for card in likeliest:
        label = shown_card(card=card)
        if who is None:
            zones = [{"zone": doubt.zone, "cards": [card]}]
            actions.append(buttons.button(label, "card", "see", urgent=True, zones=zones))
        else:
            type_ = "add_card" if can(fight, "add_card", who.id) else "set_card"
            actions.append(
                buttons.button(label, "card", type_, urgent=True, name=who.id, card=card)
            )
    return {
        "track": doubt.track,
        "zone": doubt.zone,
        "id": who.id if who else None,
        "name": who.name if who else None,
        "likeliest": likeliest,
        "actions": actions,
    }


def _combatant(fight: Fight, scene: Scene, who: Combatant) -> GmCombatantView:
    actions, legal = scene.memo.part(
        ("choices", who.id), rules.circumstances(fight, who), lambda: buttons.choices(fight, who)
    )
    return {
        **scene.combatants[who.id],
        "hidden": who.hidden,
        "unnamed": who.unnamed,
        "note": who.note,
        "deck": fight.deck_name(who),
        "sheet": rules.sheet_of(fight, who),
        "actions": actions,
        "can": legal,
        "spare": list(rules.spare_cards(fight, who)),
    }
