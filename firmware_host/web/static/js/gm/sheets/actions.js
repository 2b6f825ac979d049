// Everything that the GM can do to one combatant.

import { why } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button, buttons, hint, section } from "../controls.js";
import { finish, openSheetFor } from "../navigation.js";
import { cardChoices, inGroup, modifiers, offer } from "../offers.js";
import { send } from "../session.js";
import { editor } from "./editor.js";
import { newEffect } from "./effect.js";
import { handOver, move, swap } from "./others.js";
import { openPicker, openThrowback } from "./picker.js";

export function actions(who, view) {
  const open = (label, sheet) => button(label, () => openSheetFor(who, sheet));
  const offers = (group) => inGroup(who.actions, group).map((each) => offer(each, finish));
  return {
    title: who.name,
    body: [
      why(who) && hint(why(who)),
      h(".options", cardChoices(who, finish)),
      buttons(offers("turn")),
      buttons(offers("status")),
      h(
        ".buttons.grid",
        who.condition !== "out" && button(view.rolled ? "Set roll" : "Set card", () => openPicker(who)),
        who.may_throw_back && button("Throw back", () => openThrowback(who)),
        who.spare.length > 0 && open("Hand over", handOver()),
        who.can.includes("swap") && open("Swap", swap),
        who.can.includes("move") && open("Move", move),
        open("Effect", newEffect()),
        open("Edit", editor),
      ),
      who.effects.length > 0 && section("Effects", buttons(who.effects.map((effect) => ending(effect, who)))),
      inGroup(who.actions, "modifier").length > 0 && section("For one round", modifiers(who, finish)),
    ],
  };
}

function ending({ label, rounds }, { name }) {
  const end = () => send({ type: "remove_effect", name, label });
  return button([`${label} · ${rounds}`, icon("close")], end, { key: label, "aria-label": `End ${label}` });
}
