"""While a visitor is GM, the drawn dealer puts down whatever their fight needs."""

from random import Random

from firmware_host.demo._group import Group, Script
from firmware_host.wording.demo import PAUSED, SERVING, UNDONE

_READING_S = 2
"""Long enough for the camera to read a card."""


def serve(group: Group) -> Script:
    table, mat, dice = group.table, group.mat, Random()
    group.caption = SERVING
    yield from group.get_ready()
    yield mat.tidy()
    deals = table.fight.deals
    while True:
        yield from group.pause(1)
        # A card dealt now would end the visitor's chance to Redo, or to Undo any further.
        group.caption = PAUSED if table.gm["paused"] else UNDONE if table.gm["redo"] else SERVING
        if group.caption != SERVING:
            continue
        fight = table.fight
        if fight.deals != deals and not any(who.deal.cards for who in fight.visible):
            yield from group.clear()
        deals = fight.deals
        face_down = [thing.card for thing in mat.cards() if thing.card and thing.face_down]
        if face_down and not fight.shown:
            yield mat.flip(*face_down)
        elif table.gm["doubts"]:
            continue
        elif _unheld(group):
            yield from _take_back(group)
        elif not fight.resting:
            yield from group.deal_what_is_owed(iter(_shuffled(group, dice)))


def _unheld(group: Group) -> list[str]:
    """The cards that lie face up and are in nobody's hand: undone, or corrected."""
    held = {card for who in group.table.fight.combatants for card in who.deal.held}
    lying = (thing.card for thing in group.mat.cards() if not thing.face_down)
    return [card for card in lying if card and card not in held]


def _take_back(group: Group) -> Script:
    before = _unheld(group)
    yield from group.pause(_READING_S)
    for card in before:
        if card in _unheld(group) and not group.table.gm["redo"]:
            yield group.mat.discard(card)


def _shuffled(group: Group, dice: Random) -> list[str]:
    fight = group.table.fight
    gone = {*(thing.card for thing in group.mat.cards()), *group.table.gm["deck"]["held"]}
    fresh = [card for card in group.table.gm["deck"]["cards"] if card not in gone]
    fresh = [card for card in fresh if card not in fight.deck.played]
    return dice.sample(fresh, len(fresh))
