"""What may be done now, answered by the very checks that would refuse it."""

from collections.abc import Callable

from firmware_host.rules import (
    _choices,
    _dealing,
    _drawing,
    _effects,
    _lock_in,
    _out_of_turn,
    _rearranging,
    _turns,
)
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Fight

FOR_ONE: dict[str, Callable[[Fight, Combatant], object]] = {
    "end_turn": _turns.check_end_turn,
    "hold": _out_of_turn.check_hold,
    "step_in": _out_of_turn.check_step_in,
    "act_now": _out_of_turn.check_act_now,
    "free_action": _out_of_turn.check_free_action,
    "spend_turn": _out_of_turn.check_spend_turn,
    "swap": _rearranging.spot_of,
    "move": _rearranging.spot_of,
    "keep_card": _choices.check_keep_card,
    "set_card": _dealing.check_takes_cards,
    "add_card": _drawing.check_takes_another,
    "set_roll": _dealing.check_rolls,
    "deal_for_me": _dealing.check_is_short,
    "go_without": _dealing.check_go_without,
    "choose": _choices.check_choose,
    "choose_ace": _choices.check_choose_ace,
    "benny": _choices.check_benny,
    "give_card": _choices.check_give_card,
    "draw_spare": _drawing.check_draws_spare,
    "end_concentration": _effects.check_concentrating,
}
FOR_ALL: dict[str, Callable[[Fight], object]] = {
    "next": _turns.check_order_is_up,
    "step_in": _out_of_turn.first_to_step_in,
    "deal_for_me": _dealing.check_someone_is_short,
    "go_without": _dealing.check_go_without_the_rest,
}


def can(fight: Fight, action: str, name: str | None = None, *, card: str | None = None) -> bool:
    """Whether a command such as "hold" is legal now for that combatant, or "next" for the table.

    For "hold", `card` says which turn of several.
    """
    actions = FOR_ALL if name is None else FOR_ONE
    if action not in actions:
        raise unknown("command", action, actions)
    who = None if name is None else fight.named(name)
    try:
        if who is None:
            FOR_ALL[action](fight)
        elif action == "hold":
            _out_of_turn.check_hold(fight, who, card)
        else:
            FOR_ONE[action](fight, who)
    except RuleError:
        return False
    return True


def circumstances(fight: Fight, who: Combatant) -> object:
    """All that the checks for one combatant go by. While it is the same, so are their answers."""
    hand = fight.hand(who)
    if hand.owed or not (who.deal.cards or fight.system.rolled):
        return fight  # To go without, or to keep last round's card, depends on everyone.
    stage = fight.shown, fight.started, fight.swept, fight.turns_have_begun
    up = _turns.who_is_up(fight)
    turn = fight.is_acting(who.id), who.id in up and (up, fight.acting), _lock_in.bound(fight)
    return fight.system, who, hand, stage, turn, _effects.sustained_by(fight, who)
