// Everything that the GM can do to one combatant.

import { effectName, why, withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { listed, say } from "../../shared/words.js";
import { button, buttons, hint, section } from "../controls.js";
import { countersOf } from "../counters.js";
import { finish, openSheetFor } from "../navigation.js";
import { cardChoices, inGroup, modifiers, offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { openCounters } from "./counters.js";
import { editor } from "./editor.js";
import { openEffect } from "./effect.js";
import { members } from "./members.js";
import { handOver, move, swap } from "./others.js";
import { openPicker, openSpare, openThrowback, takesCards } from "./picker.js";

/** Someone as they are in one slot, since each of their turns has its own card, state and moves. */
export function inTurn(who, member) {
  if (!member?.actions) return { ...who, ...member };
  return { ...who, ...member, actions: [...inGroup(member.actions, "turn"), ...who.actions.filter(({ group }) => group !== "turn")] };
}

/** `card` says which turn is meant, of someone who has several. */
export const actions = (card) => (subject, view) => {
  const turn = card && view.slots.flatMap((slot) => slot.members).find((member) => member.id === subject.id && member.card === card);
  const who = inTurn(subject, turn);
  const open = (label, sheet) => button(label, () => openSheetFor(who, sheet));
  const offers = (group) => inGroup(who.actions, group).map((each) => offer(each, finish));
  const [counter] = countersOf(who, view);
  return {
    title: who.name,
    note: turn && say("Turn {turn} of {turns}", { turn: who.turn, turns: who.turns }),
    body: [
      why(who) && hint(withNames(why(who), view)),
      who.concentrating.length > 0 && hint(say("Concentrating on {effects}", { effects: listed(who.concentrating) })),
      who.note && h("p.note", { dir: "auto" }, who.note),
      h(
        ".options",
        cardChoices(who, finish),
        ofType(who.actions, "keep_card", !who.may_throw_back && "add_card").map((each) => offer(each, finish)),
        ofType(who.actions, "draw_spare").map((each) => offer(each, () => openSpare(who))),
      ),
      buttons(offers("turn")),
      buttons(offers("status")),
      h(
        ".buttons.grid",
        takesCards(who) && button(view.rolled ? say("Set roll") : say("Set card"), () => openPicker(who)),
        who.may_throw_back && button(say("Throw back"), () => openThrowback(who)),
        who.spare.length > 0 && open(say("Hand over"), handOver()),
        who.can.includes("swap") && open(say("Swap"), swap(card)),
        who.can.includes("move") && open(say("Move"), move(card)),
        counter && who.size === 1 && button(counter.label, () => openCounters(who)),
        button(say("Effect"), () => openEffect(who)),
        open(say("Edit"), editor),
      ),
      who.effects.length > 0 && section(say("Effects"), buttons(who.effects.map((effect) => ending(effect, who)))),
      members(who, view),
      inGroup(who.actions, "modifier").length > 0 && section(say("For one round"), modifiers(who, finish)),
    ],
  };
};

function ending({ key, rounds, secret, member, counts_on, label }, { id }) {
  const effect = effectName({ label, member });
  const end = () => send({ type: "remove_effect", name: id, label: key, secret, member: member ?? undefined });
  const text = [effect, rounds, counts_on && say("on the turn of {name}", { name: counts_on })].filter(Boolean).join(" · ");
  const spoken = secret ? say("End secret {effect}", { effect }) : say("End {effect}", { effect });
  return button([secret && icon("lock"), text, icon("close")], end, { key: `${key} ${secret} ${member}`, "aria-label": spoken });
}
