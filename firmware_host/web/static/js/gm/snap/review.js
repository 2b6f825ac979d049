// @ts-check
// The sheet that a snap comes back to: check the names, settle any "?", and deal.

import { card, cardBack, cardName, unsureCard } from "../../shared/cards.js";
import { demo } from "../../shared/demo.js";
import { h } from "../../shared/dom.js";
import { listed, say } from "../../shared/words.js";
import { button, buttons, cardButton, hint } from "../controls.js";
import { closeSheet, openSheet } from "../navigation.js";
import { redraw } from "../session.js";
import { cardStep, giveTo, handStep, leaveOut, missingStep, setCard } from "./mending.js";
import { closeUp, taggedPhoto } from "./photo.js";
import { amend, deal, readPhoto, snap } from "./snap.js";

/** @typedef {import("./snap.js").Review} Review */
/** @typedef {import("./mending.js").Step} Step */

const MOST_GUESSES = 3;
const MOST_CANDIDATES = 7;

/** @param {import("./snap.js").Card} each */
const face = (each) => (each.sure ? card(each.card, { small: true, guessed: each.colour_known === false }) : unsureCard());

/**
 * What is being corrected, shown in the review's place.
 * @type {Step | null}
 */
let step = null;

/** @param {Step | null} next */
function go(next) {
  step = next;
  redraw();
}

/**
 * @param {string} label
 * @param {string | false} kind
 */
export function shutter(label, kind = false) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    readPhoto(file);
    target.value = ""; // So that the same file can be chosen again.
    openReview();
  }
  // A visitor to the demo may rather choose a photo than take one.
  const capture = !demo.isOn && "environment";
  return h("label.button.file", { class: kind }, label, h("input", { type: "file", accept: "image/*", capture, "aria-label": label, onchange }));
}

export function openReview() {
  step = null;
  openSheet(sheet);
}

/** @param {any} view */
function sheet(view) {
  const { review } = snap;
  if (!review) return { title: say("The photo"), body: snap.refusal ? [refusal(snap.refusal), buttons(shutter(say("Snap again"), "primary"))] : h("p.reading", { role: "status" }, say("Reading the cards…")) };
  // Someone may have been added, or the photo's deal undone, since the table last looked at it.
  if (snap.revision !== view.revision && !snap.isBusy && !snap.refusal) amend({});
  return step?.(review, view, go) || { title: review.hands.length ? say("Round {round}: who has what", { round: review.round }) : say("The photo"), body: overview(review, view) };
}

/** @param {string} text */
const refusal = (text) => h(".notice.warning", { role: "alert" }, h("p", text));

/**
 * @param {Review} review
 * @param {any} view
 */
function overview(review, view) {
  const { hands, without, newcomers, skipped } = review;
  const open = (/** @type {number} */ at) => go(handStep(at));
  const trouble = (review.alerts.length > 0 || !hands.some((hand) => hand.trouble)) && review.trouble;
  const isAsking = hands.some((hand) => hand.candidates.length);
  const turn = () => snap.file && readPhoto(snap.file, snap.quarterTurns + 1);
  return [
    snap.refusal && refusal(`${say("Your last change has not been made.")} ${snap.refusal}`),
    trouble && refusal(trouble),
    doubt(review) ?? whose(review),
    taggedPhoto(review, open),
    hands.length > 0 && without.length > 0 &&
      h(".notice", !isAsking && h("p", say("No card for {names}.", { names: listed(without) })), !hands[0].zone && button(isAsking || skipped.length || trouble ? say("Who has no card?") : say("Someone else?"), () => go(missingStep))),
    newcomers.length > 0 && view.combatants.length > 0 && h(".notice", h("p", say("New to the fight: {names}. If that is a stray card, tap it and leave it out.", { names: listed(newcomers) }))),
    hands.length > 0 && hint(say("Tap a name or a hand to correct it.")),
    review.same_round && roundSwitch(review, view),
    hands.map((hand, at) => row(hand, () => open(at))),
    buttons(button(say("Turn the photo"), turn), !review.same_round && review.round > view.round && roundSwitch(review, view)),
    h(".buttons.accept", shutter(say("Snap again"), !hands.length && "primary"), hands.length > 0 && acceptButton(review)),
  ];
}

/** @param {Review} review */
function acceptButton({ command, round, same_round: isSameRound }) {
  const accept = async () => (await deal()) && closeSheet();
  const label = isSameRound ? say("Correct round {round}", { round }) : say("Deal round {round}", { round });
  return button(label, accept, { class: "primary", disabled: !(command || snap.refusal) || snap.isBusy });
}

/**
 * A photo starts the next round, unless it was only taken again after a throwback or a misdeal.
 * @param {Review} review
 * @param {any} view
 */
function roundSwitch({ same_round: isSameRound }, view) {
  return button(isSameRound ? say("No, it is the next round") : say("Still round {round}", { round: view.round }), () => amend({ same_round: !isSameRound }));
}

/**
 * @param {import("./snap.js").Hand} hand
 * @param {() => void} onclick
 */
function row({ cards, label, reason, trouble }, onclick) {
  return h(
    "button.field.snapped-hand",
    { type: "button", class: trouble && "troubled", "aria-label": label ? say("{name}’s hand", { name: label }) : say("Whose hand is this?"), onclick },
    h("span.faces", cards.length ? cards.map(face) : cardBack()),
    h("span.label", h("bdi", label ?? say("Whose hand is this?")), h("small", label && (trouble ?? reason))),
  );
}

/**
 * The first "?", with its likeliest cards.
 * @param {Review} review
 */
function doubt(review) {
  const at = review.hands.findIndex((hand) => hand.cards.some((each) => !each.sure));
  if (at < 0) return null;
  const { cards, label } = review.hands[at];
  const which = cards.findIndex((each) => !each.sure);
  /** @param {string} code */
  const guess = (code) => cardButton(code, () => setCard(review, at, which, code), { label: cardName(code) });
  return h(
    "section.doubt",
    { key: `${at} ${which}` },
    h(
      "header",
      h("h2", label ? say("Which card? {name}", { name: label }) : say("Which card is it?")),
      button(say("Ignore it"), () => leaveOut(review, at, which), { class: "plain" }),
    ),
    h(".guesses", closeUp([cards[which]], review.size), cards[which].likeliest.slice(0, MOST_GUESSES).map(guess), button(say("Other"), () => go(cardStep(at, which)))),
  );
}

/**
 * The first hand that the table will not guess an owner for. One answer often settles the rest.
 * @param {Review} review
 */
function whose(review) {
  const at = review.hands.findIndex((hand) => hand.candidates.length);
  if (at < 0) return null;
  const { cards, candidates } = review.hands[at];
  /** @param {import("./snap.js").Owner} who */
  const person = (who) => button(h("bdi", who.name), () => giveTo(review, at, who), { key: who.id, disabled: snap.isBusy });
  return h(
    "section.doubt.whose",
    { key: `whose ${at}` },
    h("header", h("h2", say("Whose hand is this?")), h("span.faces", cards.map(face))),
    h(".buttons.names", candidates.slice(0, MOST_CANDIDATES).map(person), button(say("Other"), () => go(handStep(at)))),
  );
}
