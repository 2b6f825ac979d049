// Sheets that end by picking a second combatant: swap, move, and hand over a card.

import { cardOf, marks, nameOf } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button, cardButton, hint } from "../controls.js";
import { finishWith } from "../navigation.js";
import { redraw } from "../session.js";

/** `card` says which turn is meant, of someone who has several. */
export const swap = (card) => ({ name }, view) => {
  // Ten-card games trade the cards themselves. Where there is a camera, it sees that done.
  const with_cards = view.deck_cards === "ten" && view.mat === "no camera";
  const command = (other) => ({ type: "swap", with_cards, name, card: card || undefined, other: other.name, other_card: other.turns > 1 ? other.card : undefined });
  return { title: `Swap ${name} with…`, body: others(inOrder(view), name, view, command) };
};

export const move = (card) => ({ name }, view) => {
  const command = (before) => ({ type: "move", name, card: card || undefined, before: before?.name ?? null });
  // A move is to just before someone's coming turn, so each is listed once.
  const once = inOrder(view).filter((who, at, all) => all.findIndex((each) => each.name === who.name) === at);
  return { title: `Move ${name} before…`, body: [others(once, name, view, command), button("To the end", finishWith(command(null)))] };
};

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
      title: `A card from ${name}`,
      body: [
        h(".options", spare.map((each) => cardButton(each, choose(each), { isChosen: each === card }))),
        hint("Who gets it?"),
        others(takers, name, view, (taker) => ({ type: "give_card", name: taker.name, card })),
      ],
    };
  };
}

const inOrder = (view) => view.slots.filter((slot) => !slot.second_turn).flatMap((slot) => slot.members);

function others(combatants, name, view, commandFor) {
  const option = (who) =>
    button([cardOf(who, view, { small: true }), nameOf(who)], finishWith(commandFor(who)), {
      ...marks(who),
      key: `${who.name} ${who.turn}`,
      class: "other",
      "aria-label": who.turns > 1 && who.turn ? `${who.name}, turn ${who.turn}` : who.name,
    });
  return combatants.filter((who) => who.name !== name).map(option);
}
