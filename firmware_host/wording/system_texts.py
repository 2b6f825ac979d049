"""Systems, traits and modifiers in words, and the questions of the GM's form."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_as, say_count

HOUSE_RULES = {
    "joker_every_round": say("A Joker gives a second turn in every round"),
    "penalty_keeps_joker": say("A penalty hand keeps a Joker"),
    "forced_throwback_keeps_better": say("A forced throwback keeps the better card"),
    "roll_every_round": say("Roll again every round"),
    "roll_with_advantage": say("Advantage and disadvantage roll two dice"),
}

Question = tuple[Words, dict[str, Words]]
"""Its label, and each value's."""

_TIES = {
    "together": say("Act together"),
    "players first": say("Players first"),
    "foes first": say("Foes first"),
}
_WHEN: dict[str, Words] = {"each round": say("Each round"), "once": say("Once a fight")}
FORM: dict[str, Question] = {
    "first": (say("Who goes first"), {"highest": say("Highest"), "lowest": say("Lowest")}),
    "ace": (
        say("An Ace is"),
        {
            "low": say_as("an Ace is", "Low"),
            "high": say_as("an Ace is", "High"),
            "choice": say("1 or 13, by choice"),
        },
    ),
    "ties": (say("Ties"), {"suits": say("Go by suit"), **_TIES}),
    "joker": (
        say("A Joker"),
        {
            "any time": say("Acts at any time"),
            "second turn": say("Gives a second turn"),
            "first": say("Goes first"),
            "none": say("Is left out"),
        },
    ),
    "deal": (say_as("how often", "Deal"), _WHEN),
    "deck": (say("Deck"), {"full": say_as("a deck", "Full"), "ten": say("Ace to 10")}),
    "hand": (
        say("Turns"),
        {"due": say("As on the sheet"), "as dealt": say("One for each card dealt")},
    ),
    "decks": (say("Decks"), {"one": say("One for all"), "by side": say("The foes have their own")}),
    "jokers": (say("Jokers in a deck"), {"2": say("Two"), "4": say("Four")}),
    "black_joker": (
        say("The black Joker"),
        {"as red": say("Works as the red does"), "no turn": say("Gives no turn")},
    ),
}
DICE_FORM: dict[str, Question] = {
    "first": FORM["first"],
    "ties": (say("Ties"), {"suits": say("Go by bonus"), **_TIES}),
    "deal": (say_as("how often", "Roll"), _WHEN),
}

_SUMMARY = {
    ("rolled", "highest"): say("No cards: highest total first."),
    ("rolled", "lowest"): say("No cards: lowest total first."),
    ("deck", "ten"): say("Ace to 10."),
    ("first", "highest"): say("Highest first."),
    ("first", "lowest"): say("Lowest first."),
    ("ace", "low"): say("Ace low."),
    ("ace", "high"): say("Ace high."),
    ("ace", "choice"): say("Ace 1 or 13."),
    ("ties", "together"): say("Ties act together."),
    ("ties", "players first"): say("Players win ties."),
    ("ties", "foes first"): say("Foes win ties."),
    ("hand", "as dealt"): say("Each card is a turn."),
    ("joker", "any time"): say("A Joker acts at any time."),
    ("joker", "second turn"): say("A Joker gives a second turn."),
    ("joker", "first"): say("A Joker goes first."),
    ("joker", "none"): say("No Jokers."),
    ("deal", "once"): say("Dealt once a fight."),
    ("deal", "each round"): say("Dealt every round."),
    ("roll", "once"): say("Rolled once a fight."),
    ("roll", "each round"): say("Rolled every round."),
}

NO_EFFECT = say("no effect by itself")
ADDS_TO_ROLL = say("added to the roll")
KEEPS_JOKER = say("keeps a Joker")
FORCES_THROWBACK = say("at -n, must throw back one of the best n ranks")
GOES = {"first": say("goes first"), "last": say("goes last")}


def summary(options: dict[str, str]) -> Words:
    """A sentence for each of the options that is worth one."""
    return joined(" ", [_SUMMARY[option] for option in options.items() if option in _SUMMARY])


@worded
def house_title(*, title: Words | str) -> Words:
    return say("{title}, house rules")


def extra_dice(dice: int) -> Words:
    return say("the better of two rolls") if dice > 0 else say("the worse of two rolls")


def extra_cards(cards: int, *, each: bool) -> Words:
    if cards > 0 and each:
        return say_count("{count} bonus card each", "{count} bonus cards each", cards)
    if cards > 0:
        return say_count("{count} bonus card", "{count} bonus cards", cards)
    if each:
        return say_count("{count} penalty card each", "{count} penalty cards each", -cards)
    return say_count("{count} penalty card", "{count} penalty cards", -cards)


def up_to(most: int) -> Words:
    return say("up to {most}", most=most)


def spare_cards(cards: int) -> Words:
    return say_count("{count} more card, to hand out", "{count} more cards, to hand out", cards)


def throwback(limit: str, *, redraws: bool, by_rank: bool) -> Words:
    """`limit` is a number, or a sum with n for the trait's value."""
    if redraws and by_rank:
        return say("may redraw while the card is one of the worst {limit} ranks", limit=limit)
    if redraws:
        return say("may redraw while the card is {limit} or less", limit=limit)
    if by_rank:
        return say("may throw back one of the worst {limit} ranks", limit=limit)
    if limit == "n":
        return say("may throw back this value or less")
    return say("may throw back {limit} or less", limit=limit)
