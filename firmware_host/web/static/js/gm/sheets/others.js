// Sheets that end by picking a second combatant: swap, move, and hand over a card.

import { cardOf, marks, nameOf } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, cardButton, hint } from "../controls.js";
import { finishWith } from "../navigation.js";
import { redraw } from "../session.js";

/** `card` says which turn is meant, of someone who has several. */
export const swap = (card) => ({ id, name, can }, view) => {
  // Ten-card games trade the cards themselves. Where there is a camera, it sees that done.
  const with_cards = view.deck_cards === "ten" && view.mat === "no camera";
  const command = (other) => ({ type: "swap", with_cards, name: id, card: card || undefined, other: other.id, other_card: other.turns > 1 ? other.card : undefined });
  return can.includes("swap") && { title: say("Swap {name} with…", { name }), body: others(inOrder(view), id, view, command) };
};

export const move = (card) => ({ id, name, can }, view) => {
  const command = (before) => ({ type: "move", name: id, card: card || undefined, before: before?.id ?? null });
  // A move is to just before someone's coming turn, so each is listed once.
  const once = inOrder(view).filter((who, at, all) => all.findIndex((each) => each.id === who.id) === at);
  const body = [others(once, id, view, command), button(say("To the end"), finishWith(command(null)))];
  return can.includes("move") && { title: say("Move {name} before…", { name }), body };
};

export function handOver() {
  let chosen;
  const choose = (card) => () => {
    chosen = card;
    redraw();
  };
  return ({ id, name, spare }, view) => {
    const card = spare.includes(chosen) ? chosen : spare[0];
    const takers = view.combatants.filter((who) => who.can.includes("give_card"));
    return card && {
      title: say("A card from {name}", { name }),
      body: [
        h(".options", spare.map((each) => cardButton(each, choose(each), { isChosen: each === card }))),
        hint(say("Who gets it?")),
        others(takers, id, view, (taker) => ({ type: "give_card", name: taker.id, card })),
      ],
    };
  };
}

const inOrder = (view) => view.slots.filter((slot) => !slot.second_turn).flatMap((slot) => slot.members);

function others(combatants, id, view, commandFor) {
  const option = (who) =>
    button([cardOf(who, view, { small: true }), nameOf(who)], finishWith(commandFor(who)), {
      ...marks(who),
      key: `${who.id} ${who.turn}`,
      class: "other",
      "aria-label": who.turns > 1 && who.turn ? say("{name}, turn {turn}", { name: who.name, turn: who.turn }) : who.name,
    });
  return combatants.filter((who) => who.id !== id).map(option);
}
