"""One fight for each kind of system. The deck is stacked, so that each shows all it can do."""

from firmware_host.demo._group import DOODLES, ZONES, Group, Script
from firmware_host.rules import SYSTEMS

_SPARE_ZONE, _MUG_ZONE = 10, 5


def fight(group: Group) -> Script:
    system = group.table.fight.system
    if system.rolled:
        return _rolled(group)
    # The captions of the two long scripts tell of particular cards, and so of particular rules.
    if system.deck == "ten" or system != SYSTEMS.get(system.name):
        return _any_rules(group)
    return _chaos(group) if system.face_down else _cards(group)


def _cards(t: Group) -> Script:
    t.caption = "The GM deals each combatant a card. Ana has earned a second."
    yield from t.deal(Ana="9H", Bo="2C", Cy="KD", Di="RJ", Goblins="10S", Ogre="6D")
    yield from t.deal(Ana="QS")
    yield from t.pause(0.5)
    yield from t.say("The order is up, with no tap. Di's Joker may act at any time.")
    yield from t.pause(3)
    yield from t.say("Bo may throw back that Two. One more card in the zone is the replacement.")
    yield from t.deal(Bo="JH")
    yield from t.pause(3)
    yield from _gestures(t)
    yield from _mess(t)
    if t.table.fight.system.hold_carries_over:
        yield from t.say("A Hold would carry over into the next round, but the Goblins step in.")
        t.tap("step_in", name="Goblins")
        yield from t.pause(2)
    yield from _doodles(t)

    yield from t.say("A fresh deal starts the next round by itself.")
    yield from t.deal(Ana="4D", Bo="9C", Cy="7S", Di="QH", Goblins="8H", Ogre="KC")
    yield from t.say("The dealer has missed something, and the coach says what.")
    yield from t.pause(2.5)
    yield from t.deal(Ana="JS")
    yield from t.pause(2)
    if "Ogre" in t.table.public["waiting"]:
        yield from t.say("The clumsy Ogre must throw back a King.")
        yield t.mat.discard("KC")
        yield from t.deal(Ogre="3H")
        yield from t.pause(2)
    yield from t.say("A card in an empty zone brings in a new foe.")
    yield t.mat.deal("10D", _SPARE_ZONE)
    yield from t.pause(4)
    yield from t.say("Next, on a button or the GM's phone, moves the turn on.")
    yield from t.next_turn(3)

    yield from t.say("Nobody has to finish the round: sweep, and deal again.")
    yield from t.clear()
    yield from t.deal(Ana="5S", Bo="KH", Cy="9C", Di="6H", Goblins="BJ", Ogre="7D")
    yield from t.deal(Ana="8S")
    yield t.mat.deal("4C", _SPARE_ZONE)
    yield from t.say("The Goblins have a Joker. And Cy's 9♣ has been played already: it notices.")
    yield from t.pause(5)


def _gestures(t: Group) -> Script:
    yield from t.say("Cy goes first, and turns the King face down to end the turn.")
    yield t.mat.flip("KD")
    yield from t.pause(3)
    yield from t.say("Di gives the Joker a quarter turn, and steps in during Ana's turn.")
    yield t.mat.turn("RJ")
    yield from t.pause(3)
    yield from t.say("Di is done, and Ana's turn resumes.")
    yield t.mat.flip("RJ")
    yield from t.pause(2.5)
    yield from t.next_turn(2)
    yield from t.say("The Goblins turn their card a quarter to hold their action.")
    yield t.mat.turn("10S")
    yield from t.pause(3)


def _mess(t: Group) -> Script:
    yield from t.say("Dice, a mug, a hand on the cards: none of it changes the order.")
    yield t.mat.roll_die(ZONES["Ana"])
    yield t.mat.roll_die(ZONES["Bo"])
    yield t.mat.put_mug(_MUG_ZONE)
    yield t.mat.cover(ZONES["Bo"], 1.5)
    yield from t.say("Nor does a card picked up for a look, a bumped mat or a dimmed lamp.")
    yield t.mat.peek("6D", 1)
    yield from t.pause(0.5)
    yield t.mat.bump()
    yield from t.pause(1)
    yield t.mat.light(0.7, warmth=0.7)
    yield from t.pause(2.5)
    yield t.mat.light(1)


def _doodles(t: Group) -> Script:
    t.caption = "The mat is swept."
    yield from t.clear()
    if any(who.portrait for who in t.table.fight.combatants):
        return
    yield from t.say("A doodle laid in a zone, and one tap, makes that combatant's portrait.")
    for name, doodle in DOODLES.items():
        yield t.mat.lay_doodle(doodle, ZONES[name])
        yield from t.pause(0.75)
        t.tap("take_portrait", name=name)
    yield from t.pause(3)
    yield t.mat.tidy()


def _chaos(t: Group) -> Script:
    t.caption = "Chaos: the cards land face down, and nobody knows who goes first."
    yield from _reveal(t, Ana="7H", Bo="AS", Cy="7C", Di="RJ", Goblins="4D", Ogre="QS")
    yield from t.say("A Joker for Di! Another card sets the place, and Di acts twice.")
    yield from t.deal(Di="9D")
    yield from t.pause(4)
    yield from t.say("Bo would sooner go last, and gives the Ace a quarter turn to make it 13.")
    yield t.mat.turn("AS")
    yield from t.pause(3)
    yield from t.say("The Goblins act, and turn their card face down to end the turn.")
    yield t.mat.flip("4D")
    yield from t.pause(1)
    yield from t.say("Two Sevens: Ana and Cy act at once, so they lock in their actions first.")
    yield from t.pause(3)
    for card in ("7H", "7C"):
        yield t.mat.flip(card)
        yield from t.pause(1.5)
    yield from t.say("Next, on a button or the GM's phone, takes Di through both turns.")
    yield from t.next_turn(2)
    yield from _doodles(t)

    if t.table.fight.system.dealt_once:
        yield from t.say("This order holds for the whole fight, though the cards are gone.")
        yield from t.next_turn(4)
        yield from t.say("A fresh deal starts a new fight.")
    else:
        yield from t.say("Shuffle, and deal again: a new round starts by itself.")
    yield from _reveal(t, Ana="3S", Bo="10H", Cy="KD", Di="5C", Goblins="5H", Ogre="BJ")
    yield from t.say("This time the Joker is the Ogre's.")
    yield from t.deal(Ogre="2D")
    yield from t.pause(4)
    yield from t.next_turn(4)


def _reveal(t: Group, **cards: str) -> Script:
    yield from t.deal(face_down=True, **cards)
    yield from t.pause(2)
    t.caption = "Everyone flips."
    yield t.mat.flip(*cards.values())
    yield from t.pause(1.5)


def _any_rules(t: Group) -> Script:
    """Asks the table what each card came to, so that it suits a ten-card deck or any house rule."""
    system = t.table.fight.system
    t.caption = f"{system.title}. {system.summary}"
    yield from _full_deal(t, "4H 8H 7H 2H 9H 6H 10H 3H 5H AH")
    yield from t.pause(4)
    if len(_to_come(t)) >= len(ZONES):
        yield from _flip_and_trade(t)
    yield from t.say("Next, on a button or the GM's phone, moves the turn on.")
    yield from t.next_turn(len(_to_come(t)))
    yield from _doodles(t)

    if system.dealt_once:
        yield from t.say("This order holds for the whole fight, though the cards are gone.")
    else:
        yield from t.say("A new deal, and a new order.")
        joker = "RJ" if "RJ" in system.cards else "AH"
        stacked = f"9H {joker} 2H 7H 5H 10H 3H 8H 4H 6H"
        # A full deck may not have been shuffled, and then its hearts are gone.
        yield from _full_deal(t, stacked if system.deck == "ten" else stacked.replace("H", "D"))
        yield from t.pause(3)
    yield from t.next_turn(4)


def _flip_and_trade(t: Group) -> Script:
    name, card = _to_come(t)[0]
    yield from t.say(f"First up: {name}. Turning the card face down ends the turn.")
    yield t.mat.flip(card)
    yield from t.pause(2.5)

    (name, card), *later = _to_come(t)
    other, other_card = next(turn for turn in reversed(later) if turn[0] != name)
    yield from t.say(f"{name} and {other} trade cards, and so places.")
    yield t.mat.move(card, ZONES[other])
    yield t.mat.move(other_card, ZONES[name])
    yield from t.pause(4)
    if t.table.fight.system.parries:
        name, card = _to_come(t)[-2]
        yield from t.say(f"A parry by {name}: a card flipped out of turn spends that turn.")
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
    yield from t.say("No cards in d20: the GM types each roll, or has the device roll them all.")
    yield from t.pause(3)
    yield from t.say("The order holds for the fight. Next moves the turn on, round after round.")
    yield from t.next_turn(len(ZONES) + 1)
    yield from _doodles(t)
    yield from t.next_turn(len(ZONES))
