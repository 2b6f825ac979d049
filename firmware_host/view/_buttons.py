"""Each thing that may be done now, as a ready-made command, so that pages hold no rules."""

from collections.abc import Collection, Iterator
from typing import Literal

from firmware_host import rules
from firmware_host.rules import KING, Combatant, Fight
from firmware_host.view._types import Button, Text
from firmware_host.wording import fight_buttons as labels

Group = Literal["card", "turn", "modifier", "status", "table"]


def button(
    label: Text,
    group: Group,
    type_: str,
    *,
    urgent: bool = False,
    on: bool = False,
    **fields: object,
) -> Button:
    command = {"type": type_, **fields}
    return {"label": label, "command": command, "group": group, "urgent": urgent, "on": on}


def for_the_table(fight: Fight, legal: Collection[str], *, is_short: bool) -> Iterator[Button]:
    if "deal_for_me" in legal and is_short:
        yield button(_deal_label(fight), "table", "deal_for_me", urgent=not fight.resting)
    if "go_without" in legal and is_short:
        yield button(labels.GO_WITHOUT, "table", "go_without")
    if not fight.system.rolled:
        decks = map(fight.deck_called, fight.decks)
        asked = any(
            d.shuffle_asked or d.returned or (d.hidden_joker and not fight.shown) for d in decks
        )
        yield button(labels.SHUFFLED, "table", "shuffled", urgent=asked)
    yield button(labels.NEW_ROUND, "table", "new_round")
    if rules.in_need_of_rest(fight):
        yield button(labels.REST, "table", "rest")
    if any(who.side == "foe" for who in fight.visible):
        yield button(labels.RESTART, "table", "new_fight")
    if fight.combatants and not fight.resting:
        yield button(labels.END_FIGHT, "table", "end_fight")


def choices(fight: Fight, who: Combatant) -> tuple[list[Button], list[str]]:
    """What may be done for them now: as buttons, and as the types of command."""
    legal = [action for action in rules.FOR_ONE if rules.can(fight, action, who.id)]
    buttons = _for(
        who,
        *_card_buttons(fight, who, legal),
        *_turn_buttons(fight, who, legal),
        *_modifier_buttons(fight, who, legal),
        *_status_buttons(who, legal),
    )
    return buttons, legal


def for_one_turn(fight: Fight, who: Combatant, index: int, own: list[Button]) -> list[Button]:
    """Those of their `own` buttons that are about turns, as they apply to that one of several."""
    own = [each for each in own if each["group"] == "turn"]
    place, begun = who.deal.places[index], fight.turns_begun(who)
    if len(who.deal.places) == 1:
        return own
    by_turn = ("step_in", "act_now", "spend_turn", "hold")
    general = [b for b in own if b["command"]["type"] not in by_turn or "card" in b["command"]]
    if index < who.turn.taken or place.second or place.card not in who.deal.held:
        return general
    may_interrupt, offered = rules.can(fight, "act_now", who.id), []
    if may_interrupt and index == rules.turn_in_hand(who):
        offered.append(button(labels.STEP_IN, "turn", "step_in", urgent=True, card=place.card))
    elif may_interrupt:
        offered.append(button(labels.ACT_NOW, "turn", "act_now", card=place.card))
    is_up = index < begun or (
        not fight.acting and index == begun and rules.can(fight, "end_turn", who.id)
    )
    if fight.system.parries and not (is_up or place.late):
        offered.append(button(labels.PARRY, "turn", "spend_turn", card=place.card))
    if rules.can(fight, "hold", who.id, card=place.card):
        offered.append(button(_hold_label(fight, who), "turn", "hold", card=place.card))
    return _for(who, *offered) + general


def _for(who: Combatant, *buttons: Button) -> list[Button]:
    for each in buttons:
        each["command"]["name"] = who.id
    return list(buttons)


def _deal_label(fight: Fight) -> Text:
    return labels.ROLL_FOR_ME if fight.system.rolled else labels.DEAL_FOR_ME


def _hold_label(fight: Fight, who: Combatant) -> Text:
    if rules.may_begin_on_hold(fight, who):
        return labels.BEGIN_ON_HOLD
    return labels.SLEEVE if fight.system.sleeve else labels.HOLD


def _card_buttons(fight: Fight, who: Combatant, legal: Collection[str]) -> Iterator[Button]:
    hand = fight.hand(who)
    if "choose" in legal:
        for card in hand.options:
            label = labels.use(card, is_guessed=card in who.deal.guessed)
            yield button(label, "card", "choose", on=card in hand.cards, card=card)
    if "choose_ace" in legal:
        for value, high in ((1, False), (KING, True)):
            on = who.deal.ace_high == high
            yield button(labels.ace_is(value), "card", "choose_ace", urgent=True, on=on, high=high)
    if "deal_for_me" in legal:
        yield button(_deal_label(fight), "card", "deal_for_me")
    if hand.may_throw_back:
        yield button(labels.throw_back(hand.may_throw_back), "card", "add_card")
    if hand.as_dealt and not hand.owed and who.deal.drawn:
        yield button(labels.DRAW_ANOTHER, "card", "add_card")
    if "draw_spare" in legal:
        yield button(labels.DRAW_SPARE, "card", "draw_spare")
    if "keep_card" in legal and (fight.system.keep_card or who.deal.keeps):
        label = labels.KEEP_CARD if who.deal.cards else labels.KEEP_LAST_CARD
        yield button(label, "card", "keep_card", on=who.deal.keeps, keep=not who.deal.keeps)


def _turn_buttons(fight: Fight, who: Combatant, legal: Collection[str]) -> Iterator[Button]:
    if "step_in" in legal and rules.turn_in_hand(who) is not None:
        yield button(labels.STEP_IN, "turn", "step_in", urgent=True)
    elif "act_now" in legal:
        yield button(labels.ACT_NOW, "turn", "act_now")
    if "step_in" in legal and (sleeve := rules.sleeve_of(fight, who)):
        label = labels.play_sleeve(sleeve.card)
        yield button(label, "turn", "step_in", urgent=True, card=sleeve.card)
    if "spend_turn" in legal and fight.system.parries and "end_turn" not in legal:
        yield button(labels.PARRY, "turn", "spend_turn")
    if "hold" in legal:
        yield button(_hold_label(fight, who), "turn", "hold")
    if "free_action" in legal and fight.started:
        yield button(labels.EXTRA_ACTION, "turn", "free_action")
    if "end_turn" in legal and len(fight.now_ids) > 1:
        yield button(labels.END_TURN, "turn", "end_turn")


def _modifier_buttons(fight: Fight, who: Combatant, legal: Collection[str]) -> Iterator[Button]:
    if "benny" in legal:
        yield button(labels.BENNY, "modifier", "benny")
    if who.condition == "out" or not who.needs_cards:
        return
    for modifier in fight.system.modifiers:
        when, name = rules.round_for(fight, who, modifier), fight.system.worded(modifier.label)
        later = when == "next"
        if later and fight.system.dealt_once:
            continue
        given = (who.next_modifiers if later else who.modifiers).get(modifier.key, 0)
        for amount in range(1, modifier.most + 1):
            one = button(
                labels.modifier(name, amount if modifier.most > 1 else None, later=later),
                "modifier",
                "modify",
                on=amount == given,
                modifier=modifier.key,
                amount=0 if amount == given else amount,
                when=when,
            )
            yield {**one, "family": labels.modifier(name, None, later=later)}


def _status_buttons(who: Combatant, legal: Collection[str]) -> Iterator[Button]:
    if who.hidden:
        yield button(labels.REVEAL, "status", "reveal", urgent=True)
    if who.absent:
        yield button(labels.HERE_AGAIN, "status", "edit", changes={"absent": False})
        return
    if "end_concentration" in legal:
        yield button(labels.END_CONCENTRATION, "status", "end_concentration")
    for condition, label in labels.MARKS.items():
        if condition != who.condition:
            yield button(label, "status", "mark", condition=condition)
