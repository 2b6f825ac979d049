// The whole deck, or the faces of a d20, one tap each.

import { cardName, RANKS, SUITS } from "../../shared/cards.js";
import { named } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button, buttons, cardButton, hint } from "../controls.js";
import { closeSheet, finish, finishWith, openSheet, openSheetFor } from "../navigation.js";
import { redraw, send, session } from "../session.js";

/** A suit takes two rows of seven, and the Jokers fill the spare places of the first two. */
const DECK = Object.keys(SUITS).flatMap((suit, at) => [...RANKS.map((rank) => rank + suit), ["BJ", "RJ"][at]]);
const ROLLS = Array.from({ length: 20 }, (_, at) => at + 1);

export const isByHand = (view) => view.rolled || view.paused || view.mat === "no camera";
export const nextOwed = (view) => view.combatants.find((who) => who.owed > 0 && who.state !== "not dealt");

export function openPicker(who) {
  openSheetFor(who, session.view.rolled ? rollPicker : cardPicker());
}

export function openThrowback(who) {
  openSheetFor(who, ({ name }, view) => ({
    title: `${name} throws back`,
    body: [
      buttons(button("Draw the new card for me", finishWith({ type: "add_card", name }))),
      deck(view, (card) => finish({ type: "add_card", name, card })),
    ],
  }));
}

/** For a "?" that is none of the likeliest cards. */
export function openDoubt({ zone, name }) {
  const commandFor = (card, view) => {
    const who = named(view, name);
    if (!who) return { type: "see", zones: [{ zone, cards: [card] }] };
    return { type: who.can.includes("add_card") ? "add_card" : "set_card", name, card };
  };
  openSheet((view) =>
    view.doubts.some((doubt) => doubt.zone === zone) && {
      title: `The card in zone ${zone}`,
      body: deck(view, (card) => finish(commandFor(card, view))),
    },
  );
}

function cardPicker() {
  let replaces;
  const single = (card) => () => {
    replaces = replaces === card ? undefined : card;
    redraw();
  };
  return (who, view) => {
    const { name } = who;
    const held = (card) => cardButton(card, single(card), { label: `Correct the ${cardName(card)}`, isChosen: card === replaces });
    return {
      title: `${name}’s card`,
      body: [
        h(
          ".options",
          (who.hand.length > 1 || who.owed > 0) && who.hand.map(held),
          who.owed > 0 && button("Draw for me", () => enter(who, { type: "deal_for_me", name })),
          who.hand.length > 0 &&
            button(replaces ? "Take it back" : "Take back", finishWith({ type: "remove_card", name, card: replaces })),
        ),
        who.hand.length > 1 && hint(replaces ? `What is the ${cardName(replaces)} really?` : "To correct one card of the hand, tap it first."),
        deck(view, (card) => enter(who, { type: "set_card", name, card, replaces })),
      ],
    };
  };
}

function rollPicker(who) {
  const { name } = who;
  const face = (roll) => button(roll, () => enter(who, { type: "set_roll", name, roll }), { "aria-pressed": String(roll === who.roll) });
  return {
    title: `${name}’s roll`,
    body: [
      hint("The number on the die. The table adds the bonus."),
      h(".rolls", ROLLS.map(face)),
      buttons(button("Roll for me", () => enter(who, { type: "set_roll", name }))),
    ],
  };
}

/** While a deal is being typed in, go straight on to the next card that is owed. */
async function enter(who, command) {
  if (!(await send(command))) return;
  const { view } = session;
  const same = named(view, who.name);
  const owed = who.owed > 0 && isByHand(view) && (same.owed > 0 ? same : nextOwed(view));
  if (owed) openPicker(owed);
  else closeSheet();
}

function deck({ deck: { held, played } }, onPick) {
  const place = (card) => {
    const isGone = card in held || played.includes(card);
    return cardButton(card, () => onPick(card), { class: isGone && "gone", title: held[card] });
  };
  return h(".deck", DECK.map((card) => (card ? place(card) : h("span"))));
}
