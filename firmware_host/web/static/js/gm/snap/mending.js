// @ts-check
// The corrections to a snap: whose a hand is, what a card is, and who was dealt nothing.

import { cardName } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { say, sayAs } from "../../shared/words.js";
import { button, buttons, cardButton, hint, textForm, toggle } from "../controls.js";
import { deck } from "../sheets/picker.js";
import { closeUp } from "./photo.js";
import { amend, toRematch } from "./snap.js";

/**
 * @typedef {import("./snap.js").Hand} Hand
 * @typedef {import("./snap.js").Owner} Owner
 * @typedef {import("./snap.js").Review} Review
 * @typedef {(review: Review, view: any, go: (next: Step | null) => void) => { title: string, body: unknown } | undefined} Step
 */

/** @type {(view: any) => { id: string, name: string }[]} */
const inTheFight = (view) => view.combatants.filter((/** @type {any} */ who) => who.state !== "out" && !who.absent && !who.hidden && !who.acts_with);

/** @type {(hands: Hand[], at: number, changes: Partial<Hand>) => Hand[]} */
const changed = (hands, at, changes) => hands.map((hand, each) => (each === at ? { ...hand, ...changes } : hand));

/**
 * @param {number} at
 * @returns {Step}
 */
export const handStep = (at) => (review, view, go) => {
  const { hands, size } = review;
  const hand = hands[at];
  /** @param {Partial<Review>} changes */
  function finish(changes) {
    amend(changes);
    go(null);
  }
  /** @param {Owner} owner */
  function choose(owner) {
    giveTo(review, at, owner);
    go(null);
  }
  /** @param {Owner} who */
  const person = (who) => button(h("bdi", who.name), () => choose(who), { key: who.id, "aria-pressed": String(who.id === hand.id) });
  /** @param {string} name */
  const typed = (name) => choose(inTheFight(view).find((who) => who.name.toLowerCase() === name.toLowerCase()) ?? { id: null, name });
  if (!hand) return undefined;
  const held = hand.cards.map(({ card, colour_known: isKnown = true }, which) =>
    cardButton(card, () => go(cardStep(at, which)), { guessed: !isKnown, label: say("Correct the {card}", { card: cardName(card, !isKnown) }) }),
  );
  return {
    title: say("Whose hand is this?"),
    body: [
      h(".options", hand.cards.some((each) => each.corners.length) && closeUp(hand.cards, size), held, button(say("Add a card"), () => go(cardStep(at, hand.cards.length)))),
      h(".buttons.names", inTheFight(view).map(person)),
      textForm({ label: say("Someone new"), action: sayAs("button", "Name") }, typed),
      buttons(
        hands.length > 1 && button(say("Part of another hand"), () => go(joinStep(at))),
        button(say("Leave it out"), () => finish({ hands: toRematch(hands.filter((each) => each !== hand)) })),
        button(say("Back"), () => go(null)),
      ),
    ],
  };
};

/**
 * Whoever had that name gets this hand's in exchange.
 * @param {Review} review
 * @param {number} at
 * @param {Owner} owner
 */
export function giveTo({ hands, skipped }, at, { id, name }) {
  const theirs = hands.findIndex((each) => (id ? each.id === id : each.name === name));
  const exchanged = changed(hands, theirs, { id: hands[at].id, name: hands[at].name, is_named_by_gm: false });
  amend({ hands: changed(exchanged, at, { id, name, candidates: [], is_named_by_gm: true }), skipped: skipped.filter((each) => each !== id) });
}

/**
 * @param {number} at
 * @returns {Step}
 */
const joinStep = (at) => ({ hands }, _, go) => {
  /** @param {Hand} other @param {number} to */
  function option(other, to) {
    function join() {
      const joined = changed(hands, to, { cards: [...other.cards, ...hands[at].cards] });
      amend({ hands: toRematch(joined.filter((_, each) => each !== at)) });
      go(null);
    }
    const cards = other.cards.map(({ card, colour_known: isKnown = true }) => cardName(card, !isKnown)).join(", ");
    return to !== at && button(h("span.label", cards || say("Face down"), h("small", other.label)), join, { class: "field" });
  }
  return { title: say("It belongs with"), body: [hands.map(option), buttons(button(say("Back"), () => go(handStep(at))))] };
};

/**
 * Puts a card in place of a hand's `which`th, or after its last.
 * @param {Review} review
 * @param {number} at
 * @param {number} which
 * @param {string} card
 */
export function setCard({ hands }, at, which, card) {
  const cards = [...hands[at].cards];
  cards[which] = { card, sure: true, likeliest: [], corners: cards[which]?.corners ?? [] };
  amend({ hands: changed(hands, at, { cards }) });
}

/**
 * Takes a hand's `which`th card out of it. The hands `apart` come after what is left.
 * @param {Review} review
 * @param {number} at
 * @param {number} which
 * @param {Hand[]} apart
 */
export function leaveOut({ hands }, at, which, apart = []) {
  const cards = hands[at].cards.filter((_, each) => each !== which);
  const left = cards.length ? [{ ...hands[at], cards }] : [];
  amend({ hands: toRematch([...hands.slice(0, at), ...left, ...apart, ...hands.slice(at + 1)]) });
}

/**
 * @param {number} at
 * @param {number} which
 * @returns {Step}
 */
export const cardStep = (at, which) => (review, view, go) => {
  const { hands, size } = review;
  const seen = hands[at].cards[which];
  const others = hands[at].cards.filter((each) => each !== seen);
  /** @param {Hand[]} apart */
  function takeOut(...apart) {
    leaveOut(review, at, which, apart);
    go(null);
  }
  function setApart() {
    const centre = [0, 1].map((axis) => seen.corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
    takeOut({ ...hands[at], cards: [seen], centre, zone: null, is_named_by_gm: false, is_apart: true });
  }
  /** @param {string} card */
  function pick(card) {
    setCard(review, at, which, card);
    go(null);
  }
  const isInPhoto = seen?.corners.length > 0;
  return {
    title: seen ? say("Which card is it?") : say("Add a card"),
    body: [
      h(
        ".options",
        isInPhoto && closeUp([seen], size),
        seen && button(say("Leave it out"), () => takeOut()),
        isInPhoto && others.length > 0 && button(say("A hand of its own"), setApart),
        button(say("Back"), () => go(null)),
      ),
      // The cards that are out are last round's, so none is greyed.
      deck({ ...view, deck: { ...view.deck, held: {}, played: [] } }, pick),
    ],
  };
};

/** @type {Step} */
export const missingStep = ({ hands, skipped }, view, go) => {
  /** @param {{ id: string, name: string }} who */
  function person({ id, name }) {
    const others = skipped.filter((each) => each !== id);
    const unnamed = hands.map((hand) => (hand.id === id ? { ...hand, is_named_by_gm: false } : hand));
    return toggle(name, skipped.includes(id), (/** @type {boolean} */ isOn) => amend({ hands: toRematch(unnamed), skipped: isOn ? [...others, id] : others }), null);
  }
  return {
    title: say("Who has no card in the photo?"),
    body: [hint(say("The other names move along. The Fight tab will ask for these cards.")), inTheFight(view).map(person), h(".buttons.accept", button(say("Done"), () => go(null), { class: "primary" }))],
  };
};
