// Sheets that end by picking a second combatant: swap, move, and hand over a card.

import { cardOf, marks, nameOf } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button, cardButton, hint } from "../controls.js";
import { finishWith } from "../navigation.js";
import { redraw } from "../session.js";

export function swap({ name }, view) {
  const list = others(inOrder(view), name, view, (other) => ({ type: "swap", name, other }));
  return { title: `Swap ${name} with…`, body: list };
}

export function move({ name }, view) {
  const list = others(inOrder(view), name, view, (before) => ({ type: "move", name, before }));
  return { title: `Move ${name} before…`, body: [list, button("To the end", finishWith({ type: "move", name, before: null }))] };
}

export function handOver() {
  let chosen;
  const choose = (card) => () => {
    chosen = card;
    redraw();
  };
  return ({ name, spare }, view) => {
    const card = spare.includes(chosen) ? chosen : spare[0];
    const takers = view.combatants.filter((who) => who.can.includes("give_card"));
    return card && {
      title: `${name} hands over a card`,
      body: [
        h(".options", spare.map((each) => cardButton(each, choose(each), { isChosen: each === card }))),
        hint("Who gets it?"),
        others(takers, name, view, (taker) => ({ type: "give_card", name: taker, card })),
      ],
    };
  };
}

const inOrder = (view) => view.slots.filter((slot) => !slot.second_turn).flatMap((slot) => slot.members);

function others(combatants, name, view, commandFor) {
  const option = (who) =>
    button([cardOf(who, view, { small: true }), nameOf(who)], finishWith(commandFor(who.name)), {
      ...marks(who),
      class: "other",
      "aria-label": who.name,
    });
  return combatants.filter((who) => who.name !== name).map(option);
}
