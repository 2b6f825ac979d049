// The whole deck, or the faces of a d20, one tap each.

import { cardName, RANKS, SUITS } from "../../shared/cards.js";
import { byId } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, buttons, cardButton, hint, textForm, toggle } from "../controls.js";
import { closeSheet, finish, finishWith, openSheet, openSheetFor } from "../navigation.js";
import { redraw, send, session, toast } from "../session.js";

/** A suit takes two rows of seven, and the Jokers fill the spare places of the first two. */
const DECK = Object.keys(SUITS).flatMap((suit, at) => [...RANKS.map((rank) => rank + suit), ["BJ", "RJ"][at]]);
const ROLLS = Array.from({ length: 20 }, (_, at) => at + 1);

export const isByHand = (view) => view.rolled || view.paused || view.mat === "no camera";
export const takesCards = ({ can }) => can.includes("set_card") || can.includes("set_roll");
export const isOwed = (who) => who.owed > 0 && who.state !== "not dealt";
/** Whether a hand is however many cards were dealt, as in Deadlands. */
const isAsDealt = (view) => view.systems.find(({ name }) => name === view.rules).options.hand === "as dealt";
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
  if (isAsDealt(view)) return openSheetFor(who, view.phase === "playing" && who.card ? cardPicker(finish, who.card) : cardPicker(send));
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
    const isOwedMore = (who) => who.owed > (byId(earlier, who.id)?.owed ?? Infinity);
    const same = byId(view, subject.id);
    subject = view.combatants.find(isOwedMore) ?? (same?.owed > 0 ? same : nextOwed(view));
    earlier = view;
    if (!subject) lastTyped = view.undo;
    return subject && picker(subject, view);
  };
}

export const openThrowback = (who) => openDraw(who, "add_card", (now) => now.may_throw_back && say("New card for {name}", { name: now.name }));
export const openSpare = (who) => openDraw(who, "draw_spare", (now) => now.can.includes("draw_spare") && say("A card for {name} to hand out", { name: now.name }));

/** One more card, named or drawn. The sheet closes once `titleOf` has no title for it. */
function openDraw(subject, type, titleOf) {
  openSheetFor(subject, (who, view) => titleOf(who) && {
    title: titleOf(who),
    body: [
      buttons(button(say("Draw for me"), finishWith({ type, name: who.id }))),
      deck(view, (card) => finish({ type, name: who.id, card }), deckOf(who, view)),
    ],
  });
}

const deckOf = (who, view) => (who.deck === "foes" ? view.foes_deck : view.deck);

/** `enter` sends the command. `marked` is the card of the hand that is to be corrected. */
function cardPicker(enter, marked) {
  let isMisread = false;
  const mark = (card) => () => {
    marked = marked === card ? undefined : card;
    redraw();
  };
  const sayMisread = (isOn) => {
    isMisread = isOn;
    redraw();
  };
  return (who, view) => {
    const { id, name, hand, owed, joker_guessed: guessed } = who;
    const takesMore = isAsDealt(view);
    const isOneCard = hand.length === 1 && !owed && !takesMore;
    const chosen = hand.includes(marked) ? marked : undefined;
    const replaces = isOneCard ? hand[0] : chosen;
    const held = (card) => cardButton(card, mark(card), { label: say("Correct the {card}", { card: cardName(card, guessed) }), guessed, isChosen: card === chosen });
    async function pick(card) {
      const holder = byId(view, deckOf(who, view).held_ids[card]);
      if (!replaces) return enter({ type: takesMore ? "add_card" : "set_card", name: id, card });
      if (isMisread) return enter({ type: "misread", name: id, card, replaces });
      const exchange = Boolean(holder) && holder.id !== id;
      const isTaken = await enter({ type: "set_card", name: id, card, replaces, exchange });
      if (isTaken && exchange) toast(say("{name} and {other} exchanged cards.", { name, other: holder.name }));
    }
    const advice = chosen ? say("What is the {card} really?", { card: cardName(chosen, guessed) }) : hand.length > 1 && say("To correct one, tap it first.");
    return {
      title: takesMore ? say("Cards for {name}", { name }) : say("Card for {name}", { name }),
      note: owed > 0 && who.owed_for,
      body: [
        h(".options", { class: takesMore && "growing" }, !isOneCard && hand.map(held), takesMore && !chosen ? onward(who, view) : advice && hint(advice)),
        replaces && !isByHand(view) && who.zone && toggle(say("The camera misread this"), isMisread, sayMisread),
        deck(view, pick, deckOf(who, view)),
        buttons(
          owed > 0 && button(say("Draw for me"), () => enter({ type: "deal_for_me", name: id })),
          hand.length > 0 && button(chosen ? say("Take it back") : say("Take back"), () => enter({ type: "remove_card", name: id, card: chosen })),
        ),
        replaces && hint(say("Pick another’s card to exchange the two.")),
      ],
    };
  };
}

/** Only the GM knows when such a hand is whole, or that someone gets no card. */
function onward({ id }, { combatants }) {
  const following = combatants.slice(combatants.findIndex((who) => who.id === id) + 1).find(isOwed);
  const props = { class: "primary onward" };
  return following ? button(h("span", say("Next: {name}", { name: following.name })), () => openPicker(following), props) : button(say("Done"), closeSheet, props);
}

const rollPicker = (enter) => ({ id, name, roll: rolled, owed, owed_for }) => {
  const face = (roll) => button(roll, () => enter({ type: "set_roll", name: id, roll }), { "aria-pressed": String(roll === rolled), disabled: isAwaiting() });
  const total = { label: say("Or the total"), action: say("Set"), type: "number", disabled: isAwaiting() };
  return {
    key: "rolls",
    title: say("Roll for {name}", { name }),
    note: owed > 0 && owed_for,
    body: [
      hint(say("The number on the die. The table adds the bonus.")),
      h(".rolls", ROLLS.map(face)),
      textForm(total, (typed) => enter({ type: "set_roll", name: id, total: Number(typed) })),
      buttons(button(say("Roll for me"), () => enter({ type: "set_roll", name: id }))),
    ],
  };
};

/** Until the table has answered, nobody knows whose the next card is. */
const isAwaiting = () => session.awaited > 0;

export function deck(view, onPick, { cards, held, played } = view.deck) {
  const isTen = view.deck_cards === "ten";
  // A ten-card deck has each number once, in whatever suits the table took them from.
  const identity = (card) => (isTen ? card.slice(0, -1) : card);
  const copies = (some, card) => some.filter((each) => identity(each) === identity(card)).length;
  const isGone = (card) => copies(Object.keys(held), card) > 0 || copies(played, card) >= (isTen ? 1 : copies(cards, card));
  const place = (card) => cardButton(card, () => onPick(card), { class: isGone(card) && "gone", title: held[card], disabled: isAwaiting() });
  if (isTen) return h(".deck.ten", DECK.filter((card) => cards.includes(card)).map(place));
  return h(".deck", DECK.map((card) => (cards.includes(card) ? place(card) : h("span"))));
}
