// Everything that the GM can do to one combatant.

import { why, withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button, buttons, hint, section } from "../controls.js";
import { finish, openSheetFor } from "../navigation.js";
import { cardChoices, inGroup, modifiers, offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { possessive } from "../words.js";
import { editor } from "./editor.js";
import { newEffect } from "./effect.js";
import { handOver, move, swap } from "./others.js";
import { openPicker, openThrowback } from "./picker.js";

/** `card` says which turn is meant, of someone who has several. */
export const actions = (card) => (who, view) => {
  const open = (label, sheet) => button(label, () => openSheetFor(who, sheet));
  const offers = (group) => inGroup(who.actions, group).map((each) => offer(each, finish));
  return {
    title: who.name,
    body: [
      why(who) && hint(withNames(why(who), view)),
      h(".options", cardChoices(who, finish), ofType(who.actions, "keep_card").map((each) => offer(each, finish))),
      buttons(offers("turn")),
      buttons(offers("status")),
      h(
        ".buttons.grid",
        who.condition !== "out" && button(view.rolled ? "Set roll" : "Set card", () => openPicker(who)),
        who.may_throw_back && button("Throw back", () => openThrowback(who)),
        who.spare.length > 0 && open("Hand over", handOver()),
        who.can.includes("swap") && open("Swap", swap(card)),
        who.can.includes("move") && open("Move", move(card)),
        open("Effect", newEffect()),
        open("Edit", editor),
      ),
      who.effects.length > 0 && section("Effects", buttons(who.effects.map((effect) => ending(effect, who)))),
      inGroup(who.actions, "modifier").length > 0 && section("For one round", modifiers(who, finish)),
    ],
  };
};

function ending({ label, rounds, secret, counts_on }, { name }) {
  const end = () => send({ type: "remove_effect", name, label, secret });
  const text = [label, rounds, counts_on && `on ${possessive(counts_on)} turn`].filter(Boolean).join(" · ");
  return button([secret && icon("lock"), text, icon("close")], end, { key: `${label} ${secret}`, "aria-label": `End ${secret ? "secret " : ""}${label}` });
}
