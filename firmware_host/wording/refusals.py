"""Why the rules forbid something. Players read these too."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, one_of, say

Text = Words | str

# Who is in the fight


@worded
def has_left() -> Words:
    return say("They are no longer in the fight.")


@worded
def too_many_combatants(*, most: int) -> Words:
    return say("A fight holds {most} combatants at most. Use groups.")


@worded
def name_twice(*, given: str) -> Words:
    return say("The name {given} is used twice. Each needs their own.")


@worded
def zone_twice(*, zone: int, name: str, other: str) -> Words:
    return say("{other} and {name} cannot both have zone {zone}. Move one.")


@worded
def hiding_in_turn(*, name: str) -> Words:
    return say("{name} cannot hide in the middle of their turn.")


@worded
def circle(*, names: list[str]) -> Words:
    return say("That would make a circle of acts_with: {names}. One needs a turn of their own.")


@worded
def is_out(*, name: str) -> Words:
    return say("{name}: out. Mark them up first.")


@worded
def is_absent(*, name: str) -> Words:
    return say("{name}: absent. Mark them up first.")


@worded
def acts_with(*, name: str, owner: str) -> Words:
    return say("{name}: no card or place of their own, as they act with {owner}.")


@worded
def fixed_place(*, name: str) -> Words:
    return say("{name}: no card, as their place is fixed.")


# Dealing


@worded
def is_rolled(*, name: str) -> Words:
    return say("This game is rolled, not dealt. Give {name} a roll.")


@worded
def is_dealt(*, name: str) -> Words:
    return say("This game is dealt, not rolled. Give {name} a card.")


@worded
def no_cards_here() -> Words:
    return say("This game is rolled, not dealt. Choose a system with cards.")


@worded
def on_hold(*, name: str) -> Words:
    return say("{name}: on Hold, so no card until the round after they act.")


@worded
def does_not_belong(*, why: Message) -> Words:
    return joined("", [why, "."])


@worded
def card_twice(*, name: str, card: str) -> Words:
    return say(
        "{name} cannot have the {card} twice. A deck has only one.", card=shown_card(card=card)
    )


@worded
def card_too_many(*, name: str, card: str, closed: bool) -> Words:
    if closed:
        return say(
            "{name}: the {shown} ({card}) is a card too many."
            " No more are due, and throwbacks have closed.",
            shown=shown_card(card=card),
        )
    return say(
        "{name}: the {shown} ({card}) is a card too many. No more are due.",
        shown=shown_card(card=card),
    )


@worded
def held_by_another(*, name: str, card: str, holder: str) -> Words:
    return say(
        "The {shown} ({card}) is already held by {holder}, so {name} cannot have it."
        " Correct that card first.",
        shown=shown_card(card=card),
    )


@worded
def not_held(*, name: str, card: str) -> Words:
    return say("The {shown} ({card}) is not held by {name}.", shown=shown_card(card=card))


@worded
def already_held(*, name: str, card: str) -> Words:
    return say("The {card} is already held by {name}.", card=shown_card(card=card))


@worded
def same_card(*, name: str, other: str, card: str) -> Words:
    return say("{other} and {name} cannot both have the {card}.", card=shown_card(card=card))


@worded
def nothing_owed(*, name: str) -> Words:
    return say("Nothing is owed to {name}.")


@worded
def nobody_owed() -> Words:
    return say("Nobody is owed anything.")


@worded
def nobody_left() -> Words:
    return say("There would be nobody to go on with.")


@worded
def no_card_owed(*, name: str) -> Words:
    return say("{name}: no card is owed, and no throwback is open.")


@worded
def deck_is_dry(*, name: str, count: int) -> Words:
    return say("All {count} cards are in hands, and {name} needs more. Group some foes.")


# Choices


@worded
def may_not_use(*, name: str, card: str, options: list[str]) -> Words:
    return say(
        "{name} may not use the {shown} ({card}), only {options}.",
        shown=shown_card(card=card),
        options=one_of(options),
    )


@worded
def no_choice(*, name: str) -> Words:
    return say("{name}: there is no choice of cards.")


@worded
def choice_closed(*, name: str) -> Words:
    return say("{name}: the choice closed when the turns began. The GM can move them.")


@worded
def ace_is_fixed() -> Words:
    return say('An Ace\'s value can be chosen only in Chaos, or with ace = "choice".')


@worded
def no_ace(*, name: str) -> Words:
    return say("{name}: there is no Ace in the hand.")


@worded
def no_modifiers() -> Words:
    return say("One-round modifiers have no effect in this game.")


@worded
def needs_house_rule(*, key: str) -> Words:
    return say("Switch on {key}.")


@worded
def modifier_too_late(*, label: Text) -> Words:
    return say("{label} must come before the deal: there is only one a fight.")


@worded
def kept_anyway() -> Words:
    return say("This game is dealt once, so everyone keeps their card.")


@worded
def nothing_to_keep(*, name: str) -> Words:
    return say("{name}: there is no card to keep. A Joker cannot be kept.")


@worded
def no_bennies() -> Words:
    return say("This game has no Bennies and no Tactician.")


@worded
def no_benny_left(*, name: str) -> Words:
    return say("{name}: no Benny is left.")


@worded
def hand_not_right(*, name: str) -> Words:
    return say("{name}: put the hand right first.")


@worded
def only_before_turns() -> Words:
    return say("That is only allowed before anyone acts.")


@worded
def not_spare(*, card: str, holder: str) -> Words:
    return say("The {card} is not spare: it is in use by {holder}.", card=shown_card(card=card))


@worded
def no_spare_due(*, name: str) -> Words:
    return say("{name}: no more cards to hand out this round.")


# Turns


@worded
def no_order() -> Words:
    return say("There is no order yet. Finish the deal first.")


@worded
def nobody_yet() -> Words:
    return say("Nobody is in the fight yet. Deal some cards, or add a combatant.")


@worded
def deal_incomplete(*, why: Message, others: int) -> Words:
    if others:
        return say("The deal is not complete. {why}; others are short too ({others}).")
    return say("The deal is not complete. {why}.")


@worded
def not_their_turn(*, name: str) -> Words:
    return say("{name}: it is not their turn.")


@worded
def no_turn_left(*, name: str) -> Words:
    return say("{name}: no turn left this round.")


@worded
def turn_is_over(*, name: str, card: str) -> Words:
    return say("{name}: the turn of the {card} is over.", card=shown_card(card=card))


@worded
def already_holding(*, name: str) -> Words:
    return say("{name}: already holding.")


@worded
def already_held_once(*, name: str) -> Words:
    return say("{name} already held this round. Act now, or press Next to pass.")


@worded
def already_acting(*, name: str) -> Words:
    return say("{name}: already taking their turn.")


@worded
def nothing_to_step_in_with(*, name: str) -> Words:
    return say("{name}: no Joker to use, and not holding.")


@worded
def nobody_to_step_in() -> Words:
    return say("Nobody has a Joker to use or is holding.")


@worded
def sleeve_is_full(*, name: str) -> Words:
    return say("{name}: there is a card up the sleeve already.")


@worded
def cannot_be_sleeved() -> Words:
    return say("Only a plain card can go up the sleeve, and never a Joker.")


@worded
def no_place(*, name: str) -> Words:
    return say("There is no place in the order for {name}.")


@worded
def choose_another(*, name: str) -> Words:
    return say("Choose someone other than {name}.")


@worded
def already_waited(*, name: str) -> Words:
    return say("{name} already waited, and cannot be picked again. Use Move instead.")


@worded
def nothing_to_exchange(*, name: str) -> Words:
    return say("{name}: there is no card to exchange. Swap their places instead.")


@worded
def no_shared_turn(*, name: str) -> Words:
    return say("There is no shared turn for {name} just now.")


@worded
def nobody_locked_in() -> Words:
    return say("Nobody has locked in an action yet.")


@worded
def actions_bind() -> Words:
    return say("The actions have been shown, and they bind. Play them out first.")


# Effects and counters


@worded
def too_many_effects(*, name: str, most: int) -> Words:
    return say("{name} cannot have more than {most} effects. Remove one first.")


@worded
def bad_rounds(*, rounds: int, most: int) -> Words:
    return say("An effect lasts 1 to {most} rounds, not {rounds}.")


@worded
def cannot_concentrate(*, name: str) -> Words:
    return say("{name} cannot concentrate while down or out.")


@worded
def not_concentrating(*, name: str) -> Words:
    return say("{name}: not concentrating on anything.")


@worded
def no_member(*, name: str, member: int, size: int) -> Words:
    return say("{name}: there is no member {member}. They count from 1 to {size}.")


@worded
def member_not_down() -> Words:
    return say("A member of a group is up or out, and never down.")


@worded
def no_counter(*, name: str, label: Text) -> Words:
    return say("{name}: the sheet has no {label}. Give it a value first.")
