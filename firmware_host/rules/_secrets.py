"""What only the GM may know."""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant, Effect, Member
from firmware_host.rules._fight import Fight


def without_hidden(fight: Fight) -> Fight:
    """The fight as the players know it."""
    hidden = {who.id for who in fight.combatants if who.hidden}

    def known_effect(effect: Effect) -> Effect:
        if effect.counts_on_id in hidden:
            effect = replace(effect, counts_on=None, counts_on_id=None)
        return replace(effect, caster=None) if effect.caster in hidden else effect

    def known(who: Combatant) -> Combatant:
        if who.side == "foe" and (who.counters or who.members):
            fallen = {number: Member(out=True) for number, each in who.members.items() if each.out}
            who = replace(who, counters={}, members=fallen, jokers_paid=0)
        if not (who.effects or who.expired or who.note or who.hurt or who.acts_with in hidden):
            return who
        return replace(
            who,
            effects=tuple(known_effect(each) for each in who.effects if not each.secret),
            expired=tuple(known_effect(each) for each in who.expired if not each.secret),
            note="",
            hurt=0,
            acts_with=None if who.acts_with in hidden else who.acts_with,
        )

    public = replace(
        fight,
        combatants=tuple(map(known, fight.visible)),
        deck=replace(fight.deck, hidden_joker=False),
        foes_deck=replace(fight.foes_deck, hidden_joker=False),
    )
    return fight if public == fight else public  # What has been worked out for it then holds.
