"""One fight for each kind of system. The deck is stacked, so that each shows all it can do."""

from firmware_host.demo._group import DOODLES, TRAITS, ZONES, Group, Script
from firmware_host.rules import SYSTEMS
from firmware_host.wording import demo as captions
from firmware_host.wording import joined

_SPARE_ZONE, _MUG_ZONE = 10, 5


def fight(group: Group) -> Script:
    system = group.table.fight.system
    if system.rolled:
        return _rolled(group)
    # The captions of the two long scripts tell of particular cards, and so of particular rules.
    if system.deck == "ten" or system != SYSTEMS.get(system.name):
        return _any_rules(group)
    if system.face_down:
        return _chaos(group)
    return _cards(group) if system.name in TRAITS else _any_rules(group)


def _cards(t: Group) -> Script:
    t.caption = captions.DEALING
    yield from t.deal(Ana="9H", Bo="2C", Cy="KD", Di="RJ", Goblins="10S", Ogre="6D")
    yield from t.deal(Ana="QS")
    yield from t.pause(0.5)
    yield from t.say(captions.ORDER_IS_UP)
    yield from t.pause(3)
    yield from t.say(captions.MAY_THROW_BACK)
    yield from t.deal(Bo="JH")
    yield from t.pause(3)
    yield from _gestures(t)
    yield from _mess(t)
    if t.table.fight.system.hold_carries_over:
        yield from t.say(captions.HOLD_CARRIES)
        t.tap("step_in", name="Goblins")
        yield from t.pause(2)
    yield from _doodles(t)

    yield from t.say(captions.NEXT_ROUND)
    yield from t.deal(Ana="4D", Bo="9C", Cy="7S", Di="QH", Goblins="8H", Ogre="KC")
    yield from t.say(captions.MISSED_A_CARD)
    yield from t.pause(2.5)
    yield from t.deal(Ana="JS")
    yield from t.pause(2)
    if "Ogre" in t.table.public["waiting"]:
        yield from t.say(captions.MUST_THROW_BACK)
        yield t.mat.discard("KC")
        yield from t.deal(Ogre="3H")
        yield from t.pause(2)
    yield from t.say(captions.NEW_FOE)
    yield t.mat.deal("10D", _SPARE_ZONE)
    yield from t.pause(4)
    yield from t.say(captions.NEXT_TURN)
    yield from t.next_turn(3)

    yield from t.say(captions.SWEEP_EARLY)
    yield from t.clear()
    yield from t.deal(Ana="5S", Bo="KH", Cy="9C", Di="6H", Goblins="BJ", Ogre="7D")
    yield from t.deal(Ana="8S")
    yield t.mat.deal("4C", _SPARE_ZONE)
    yield from t.say(captions.PLAYED_ALREADY)
    yield from t.pause(5)


def _gestures(t: Group) -> Script:
    yield from t.say(captions.FLIP)
    yield t.mat.flip("KD")
    yield from t.pause(3)
    yield from t.say(captions.STEP_IN)
    yield t.mat.turn("RJ")
    yield from t.pause(3)
    yield from t.say(captions.RESUME)
    yield t.mat.flip("RJ")
    yield from t.pause(2.5)
    yield from t.next_turn(2)
    yield from t.say(captions.HOLD)
    yield t.mat.turn("10S")
    yield from t.pause(3)


def _mess(t: Group) -> Script:
    yield from t.say(captions.CLUTTER)
    yield t.mat.roll_die(ZONES["Ana"])
    yield t.mat.roll_die(ZONES["Bo"])
    yield t.mat.put_mug(_MUG_ZONE)
    yield t.mat.cover(ZONES["Bo"], 1.5)
    yield from t.say(captions.MISHAPS)
    yield t.mat.peek("6D", 1)
    yield from t.pause(0.5)
    yield t.mat.bump()
    yield from t.pause(1)
    yield t.mat.light(0.7, warmth=0.7)
    yield from t.pause(2.5)
    yield t.mat.light(1)


def _doodles(t: Group) -> Script:
    t.caption = captions.SWEPT
    yield from t.clear()
    if any(who.portrait for who in t.table.fight.combatants):
        return
    yield from t.say(captions.DOODLE)
    for name, doodle in DOODLES.items():
        yield t.mat.lay_doodle(doodle, ZONES[name])
        yield from t.pause(0.75)
        t.tap("take_portrait", name=name)
    yield from t.pause(3)
    yield t.mat.tidy()


def _chaos(t: Group) -> Script:
    t.caption = captions.FACE_DOWN
    yield from _reveal(t, Ana="7H", Bo="AS", Cy="7C", Di="RJ", Goblins="4D", Ogre="QS")
    yield from t.say(captions.CHAOS_JOKER)
    yield from t.deal(Di="9D")
    yield from t.pause(4)
    yield from t.say(captions.ACE_HIGH)
    yield t.mat.turn("AS")
    yield from t.pause(3)
    yield from t.say(captions.FOES_FLIP)
    yield t.mat.flip("4D")
    yield from t.pause(1)
    yield from t.say(captions.LOCK_IN)
    yield from t.pause(3)
    for card in ("7H", "7C"):
        yield t.mat.flip(card)
        yield from t.pause(1.5)
    yield from t.say(captions.BOTH_TURNS)
    yield from t.next_turn(2)
    yield from _doodles(t)

    if t.table.fight.system.dealt_once:
        yield from t.say(captions.ORDER_HOLDS)
        yield from t.next_turn(4)
        yield from t.say(captions.NEXT_FIGHT)
    else:
        yield from t.say(captions.SHUFFLE)
    yield from _reveal(t, Ana="3S", Bo="10H", Cy="KD", Di="5C", Goblins="5H", Ogre="BJ")
    yield from t.say(captions.FOES_JOKER)
    yield from t.deal(Ogre="2D")
    yield from t.pause(4)
    yield from t.next_turn(4)


def _reveal(t: Group, **cards: str) -> Script:
    yield from t.deal(face_down=True, **cards)
    yield from t.pause(2)
    t.caption = captions.ALL_FLIP
    yield t.mat.flip(*cards.values())
    yield from t.pause(1.5)


def _any_rules(t: Group) -> Script:
    """Asks the table what each card came to, so that it suits a ten-card deck or any house rule."""
    system = t.table.fight.system
    t.caption = joined(". ", [system.worded_title, system.worded_summary])
    yield from _full_deal(t, "4H 8H 7H 2H 9H 6H 10H 3H 5H AH")
    yield from t.pause(4)
    if len(_to_come(t)) >= len(ZONES):
        yield from _flip_and_trade(t)
    yield from t.say(captions.NEXT_TURN)
    yield from t.next_turn(len(_to_come(t)))
    yield from _doodles(t)

    if system.dealt_once:
        yield from t.say(captions.ORDER_HOLDS)
    else:
        yield from t.say(captions.NEW_ORDER)
        joker = "RJ" if "RJ" in system.cards else "AH"
        stacked = f"9H {joker} 2H 7H 5H 10H 3H 8H 4H 6H"
        # A full deck may not have been shuffled, and then its hearts are gone.
        yield from _full_deal(t, stacked if system.deck == "ten" else stacked.replace("H", "D"))
        yield from t.pause(3)
    yield from t.next_turn(4)


def _flip_and_trade(t: Group) -> Script:
    name, card = _to_come(t)[0]
    yield from t.say(captions.first_up(name=name))
    yield t.mat.flip(card)
    yield from t.pause(2.5)

    (name, card), *later = _to_come(t)
    other, other_card = next(turn for turn in reversed(later) if turn[0] != name)
    yield from t.say(captions.trade(name=name, other=other))
    yield t.mat.move(card, ZONES[other])
    yield t.mat.move(other_card, ZONES[name])
    yield from t.pause(4)
    if t.table.fight.system.parries:
        name, card = _to_come(t)[-2]
        yield from t.say(captions.parry(name=name))
        yield t.mat.flip(card)
        yield from t.pause(3)


def _full_deal(t: Group, stacked: str) -> Script:
    """Deals every hand, and then whatever those cards call for."""
    deck = iter(stacked.split())
    for _ in range(2):
        yield from t.deal_what_is_owed(deck)
        if face_down := [thing.card for thing in t.mat.cards() if thing.card and thing.face_down]:
            yield from t.pause(2)
            yield t.mat.flip(*face_down)
        yield from t.pause(2)
        if t.table.public["complete"]:
            return
    t.tap("deal_for_me")  # These rules ask for more cards than were stacked.


def _to_come(t: Group) -> list[tuple[str, str]]:
    """The turns not yet finished, each as a name and a card that lies on the mat."""
    lying = {thing.card for thing in t.mat.cards()}
    members = (who for slot in t.table.public["slots"] for who in slot["members"])
    to_act = (who for who in members if who["state"] != "acted")
    return [(who["name"], who["card"]) for who in to_act if who["card"] in lying and who["card"]]


def _rolled(t: Group) -> Script:
    t.tap("deal_for_me")
    yield from t.say(captions.ROLLS)
    yield from t.pause(3)
    yield from t.say(captions.ROLLS_HOLD)
    yield from t.next_turn(len(ZONES) + 1)
    yield from _doodles(t)
    yield from t.next_turn(len(ZONES))
