"""While a visitor is GM, the drawn dealer puts down whatever their fight needs."""

from random import Random

from firmware_host.demo._group import Group, Script
from firmware_host.rules import Fight, hand_of
from vision.scenes import CARDS

_BIGGEST_FAN = 5


def serve(group: Group) -> Script:
    table, mat, dice = group.table, group.mat, Random()
    group.caption = "You are the GM: open the GM's page. The dealer deals whatever you need."
    yield mat.tidy()
    deals = table.fight.deals
    while True:
        yield from group.pause(1)
        fight = table.fight
        if table.public["paused"]:
            continue
        if fight.deals != deals and not any(who.deal.cards for who in fight.visible):
            yield from group.clear()
        deals = fight.deals
        face_down = [thing.card for thing in mat.cards() if thing.card and thing.face_down]
        if face_down and not fight.shown:
            yield mat.flip(*face_down)
        elif not table.gm["doubts"]:
            yield from _deal_what_is_owed(group, fight, dice)


def _deal_what_is_owed(group: Group, fight: Fight, dice: Random) -> Script:
    mat = group.mat
    columns, rows = mat.rig.zones
    gone = {thing.card for thing in mat.cards()} | set(group.table.gm["deck"]["held"])
    fresh = [card for card in CARDS if card not in gone and card not in fight.deck.played]
    dice.shuffle(fresh)
    for who in fight.visible if not fight.system.rolled else ():
        if not who.is_dealt_in or not who.zone or who.zone > columns * rows:
            continue
        hand = hand_of(fight, who.name)
        for _ in range(hand.owed or bool(hand.must_throw_back)):
            if fresh and len(mat.cards(who.zone)) < _BIGGEST_FAN:
                face_down = fight.system.chaos and not fight.shown and not who.deal.cards
                yield mat.deal(fresh.pop(), who.zone, face_down=face_down)
