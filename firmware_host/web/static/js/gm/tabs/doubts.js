// @ts-check
// Each "?" on the mat, with its own picture, to be settled or dismissed in one tap.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, cardButton } from "../controls.js";
import { finish, openSheet } from "../navigation.js";
import { send } from "../session.js";
import { deck } from "../sheets/picker.js";

const MOST_GUESSES = 3;

/** @typedef {{ track: number, zone: number, name: string | null, likeliest: string[] }} Doubt */

/** @type {(doubt: Doubt, card: string | null) => object} */
const settling = ({ track }, card) => ({ type: "settle_doubt", track, card });

/** @param {Doubt} doubt */
export function doubtPrompt(doubt) {
  const { track, zone, name, likeliest } = doubt;
  const guesses = likeliest.slice(0, MOST_GUESSES).map((card) => cardButton(card, () => send(settling(doubt, card))));
  return h(
    "section.doubt",
    { key: track },
    h(
      "header",
      h("h2", say("Which card? {name}", { name: name ?? say("Zone {zone}", { zone }) })),
      button(say("Ignore it"), () => send(settling(doubt, null)), { class: "plain" }),
    ),
    h(
      ".guesses",
      h("img", { src: `/api/gm/tracks/${track}.jpg?of=${likeliest.join("-")}`, alt: say("The card as the camera sees it") }),
      guesses,
      button(say("Other"), () => openSheet(anyCard(doubt))),
    ),
  );
}

/** @param {Doubt} doubt */
function anyCard(doubt) {
  /** @param {string} card */
  const settle = (card) => finish(settling(doubt, card));
  return (/** @type {{ doubts: Doubt[], deck: any, deck_cards: string }} */ view) =>
    view.doubts.some(({ track }) => track === doubt.track) && { title: say("Which card is it?"), body: deck(view, settle) };
}
