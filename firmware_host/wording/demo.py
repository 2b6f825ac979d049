"""The demo's captions."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say

DEALING = say("The GM deals each combatant a card. Ana has earned a second.")
ORDER_IS_UP = say("The order is up, with no tap. Di's Joker may act at any time.")
MAY_THROW_BACK = say("Bo may throw back that Two. One more card in the zone is the replacement.")
HOLD_CARRIES = say("A Hold would carry over into the next round, but the Goblins step in.")
NEXT_ROUND = say("A fresh deal starts the next round by itself.")
MISSED_A_CARD = say("The dealer has missed something, and the coach says what.")
MUST_THROW_BACK = say("The clumsy Ogre must throw back a King.")
NEW_FOE = say("A card in an empty zone brings in a new foe.")
NEXT_TURN = say("Next, on a button or the GM's phone, moves the turn on.")
SWEEP_EARLY = say("Nobody has to finish the round: sweep, and deal again.")
PLAYED_ALREADY = say("The Goblins have a Joker. And Cy's 9♣ has been played already: it notices.")
FLIP = say("Cy goes first, and turns the King face down to end the turn.")
STEP_IN = say("Di gives the Joker a quarter turn, and steps in during Ana's turn.")
RESUME = say("Di is done, and Ana's turn resumes.")
HOLD = say("The Goblins turn their card a quarter to hold their action.")
CLUTTER = say("Dice, a mug, a hand on the cards: none of it changes the order.")
MISHAPS = say("Nor does a card picked up for a look, a bumped mat or a dimmed lamp.")
SWEPT = say("The mat is swept.")
DOODLE = say("A doodle laid in a zone, and one tap, makes that combatant's portrait.")
FACE_DOWN = say("Chaos: the cards land face down, and nobody knows who goes first.")
CHAOS_JOKER = say("A Joker for Di! Another card sets the place, and Di acts twice.")
ACE_HIGH = say("Bo would sooner go last, and gives the Ace a quarter turn to make it 13.")
FOES_FLIP = say("The Goblins act, and turn their card face down to end the turn.")
LOCK_IN = say("Two Sevens: Ana and Cy act at once, so they lock in their actions first.")
BOTH_TURNS = say("Next, on a button or the GM's phone, takes Di through both turns.")
ORDER_HOLDS = say("This order holds for the whole fight, though the cards are gone.")
NEXT_FIGHT = say("A fresh deal starts a new fight.")
SHUFFLE = say("Shuffle, and deal again: a new round starts by itself.")
FOES_JOKER = say("This time the Joker is the Ogre's.")
ALL_FLIP = say("Everyone flips.")
NEW_ORDER = say("A new deal, and a new order.")
ROLLS = say("No cards in d20: the GM types each roll, or has the device roll them all.")
ROLLS_HOLD = say("The order holds for the fight. Next moves the turn on, round after round.")
SERVING = say(
    "You are the GM, and the dealer deals whatever you need. Or try a photo of your own cards: "
    "Snap the table."
)
UNDONE = say("Undone. The dealer waits: Redo it, or carry on from here.")
PAUSED = say("The camera is paused, so the dealer waits.")


@worded
def new_fight(*, system: Words | str) -> Words:
    return say("A new fight, playing {system}.")


@worded
def first_up(*, name: str) -> Words:
    return say("First up: {name}. Turning the card face down ends the turn.")


@worded
def trade(*, name: str, other: str) -> Words:
    return say("{name} and {other} trade cards, and so places.")


@worded
def parry(*, name: str) -> Words:
    return say("A parry by {name}: a card flipped out of turn spends that turn.")
