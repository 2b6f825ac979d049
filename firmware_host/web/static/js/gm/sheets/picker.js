// The whole deck, or the faces of a d20, one tap each.

import { cardName, RANKS, SUITS } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { button, buttons, cardButton, hint } from "../controls.js";
import { current, finish, finishWith, openSheet, openSheetFor } from "../navigation.js";
import { redraw, send, session, toast } from "../session.js";
import { possessive } from "../words.js";

/** A suit takes two rows of seven, and the Jokers fill the spare places of the first two. */
const DECK = Object.keys(SUITS).flatMap((suit, at) => [...RANKS.map((rank) => rank + suit), ["BJ", "RJ"][at]]);
const ROLLS = Array.from({ length: 20 }, (_, at) => at + 1);

export const isByHand = (view) => view.rolled || view.paused || view.mat === "no camera";
export const isOwed = (who) => who.owed > 0 && who.state !== "not dealt";
export const nextOwed = (view) => view.combatants.find(isOwed);

/** What Undo calls the step that completed the last typed deal. */
let lastTyped;

/** The picker closes on the deal's last card, so it has to open again if that card is undone. */
export function resumeTyping(undone) {
  const who = undone === lastTyped && isByHand(session.view) && nextOwed(session.view);
  if (who) openPicker(who);
}

export function openPicker(who) {
  const { view } = session;
  const picker = (enter) => (view.rolled ? rollPicker(enter) : cardPicker(enter, who.turns > 1 && !who.owed ? who.card : undefined));
  if (who.owed > 0 && isByHand(view)) openSheet(typedDeal(who, picker(send)));
  else openSheetFor(who, picker(finish));
}

/**
 * Goes from hand to hand until nothing is owed. Whose it shows is worked out from each view, so
 * that it returns to anyone who is owed a card again, as after an Undo.
 */
function typedDeal(first, picker) {
  let [subject, earlier] = [first, session.view];
  return (view) => {
    const isOwedMore = (who) => who.owed > (current(who, earlier)?.owed ?? Infinity);
    const same = current(subject, view);
    subject = view.combatants.find(isOwedMore) ?? (same?.owed > 0 ? same : nextOwed(view));
    earlier = view;
    if (!subject) lastTyped = view.undo;
    return subject && picker(subject, view);
  };
}

export function openThrowback(who) {
  openSheetFor(who, ({ name, may_throw_back }, view) => may_throw_back && {
    title: `${possessive(name)} throwback`,
    body: [
      buttons(button("Draw the new card for me", finishWith({ type: "add_card", name }))),
      deck(view, (card) => finish({ type: "add_card", name, card })),
    ],
  });
}

/** `enter` sends the command. `marked` is the card of the hand that is to be corrected. */
function cardPicker(enter, marked) {
  const mark = (card) => () => {
    marked = marked === card ? undefined : card;
    redraw();
  };
  return (who, view) => {
    const { name, hand, owed } = who;
    const isOneCard = hand.length === 1 && !owed;
    const chosen = hand.includes(marked) ? marked : undefined;
    const held = (card) => cardButton(card, mark(card), { label: `Correct the ${cardName(card)}`, isChosen: card === chosen });
    async function pick(card) {
      const isTaken = await enter({ type: "set_card", name, card, replaces: isOneCard ? hand[0] : chosen });
      if (isTaken && session.view.setup.deck.corrections > view.setup.deck.corrections) toast("The deck has learned that card. Undo takes that back too.");
    }
    return {
      title: `${possessive(name)} card`,
      note: owed > 0 && who.owed_for,
      body: [
        h(".options", !isOneCard && hand.map(held), chosen ? hint(`What is the ${cardName(chosen)} really?`) : hand.length > 1 && hint("To correct one, tap it first.")),
        deck(view, pick),
        buttons(
          owed > 0 && button("Draw for me", () => enter({ type: "deal_for_me", name })),
          hand.length > 0 && button(chosen ? "Take it back" : "Take back", () => enter({ type: "remove_card", name, card: chosen })),
        ),
      ],
    };
  };
}

const rollPicker = (enter) => ({ name, roll: rolled, owed, owed_for }) => {
  const face = (roll) => button(roll, () => enter({ type: "set_roll", name, roll }), { "aria-pressed": String(roll === rolled), disabled: isAwaiting() });
  return {
    title: `${possessive(name)} roll`,
    note: owed > 0 && owed_for,
    body: [
      hint("The number on the die. The table adds the bonus."),
      h(".rolls", ROLLS.map(face)),
      buttons(button("Roll for me", () => enter({ type: "set_roll", name }))),
    ],
  };
};

/** Until the table has answered, nobody knows whose the next card is. */
const isAwaiting = () => session.awaited > 0;

export function deck({ deck_cards, deck: { cards, held, played } }, onPick) {
  const isTen = deck_cards === "ten";
  // A ten-card deck has each number once, in whatever suits the table took them from.
  const identity = (card) => (isTen ? card.slice(0, -1) : card);
  const gone = [...Object.keys(held), ...played].map(identity);
  const place = (card) => cardButton(card, () => onPick(card), { class: gone.includes(identity(card)) && "gone", title: held[card], disabled: isAwaiting() });
  if (isTen) return h(".deck.ten", DECK.filter((card) => cards.includes(card)).map(place));
  return h(".deck", DECK.map((card) => (cards.includes(card) ? place(card) : h("span"))));
}
