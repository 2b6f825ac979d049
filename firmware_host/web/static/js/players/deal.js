// The deal in progress: every seat with the cards that it has, and the gaps that it is owed.

import { card, cardBack, missingCard, numberCard, unsureCard } from "../shared/cards.js";
import { marks, nameOf, portrait } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { isTense } from "./drama.js";

export function deal(view, isRevealing) {
  const seats = view.combatants.filter((who) => who.state !== "out" && !who.acts_with_id);
  const unclaimed = seats.reduce((left, who) => left - who.face_down, view.dealing.face_down);
  const mood = [isTense(view) && "tense", isRevealing && "revealing"];
  return h(
    "main.deal",
    { class: mood },
    h("h2", { role: "status" }, isRevealing ? say("Fate is dealt") : view.dealing.text),
    h(
      ".seats",
      { "data-fit": true, "data-sized": true, vars: columns(seats.length + unclaimed) },
      seats.map((who, at) => seat(who, at, view)),
      repeat(unclaimed, (at) => h(".seat", { vars: { at } }, hand([cardBack()]))),
    ),
  );
}

/** Rows of even length, in the proportions of an upright screen and of a wide one. */
function columns(seats) {
  const evenly = (rows) => Math.ceil(seats / Math.max(1, rows));
  return { "columns-upright": evenly(Math.ceil(Math.sqrt(seats))), "columns-wide": evenly(Math.round(Math.sqrt(seats / 3))) };
}

function seat(who, at, view) {
  return h(
    ".seat",
    { ...marks(who), vars: { colour: who.colour, at } },
    hand(view.rolled ? [who.label ? numberCard(who.label) : missingCard()] : cardsOf(who), who.id),
    h("p", { "data-keep-words": true }, portrait(who), nameOf(who)),
  );
}

function cardsOf(who) {
  const cards = [
    ...who.hand.map((code) => card(code, { guessed: who.joker_guessed })),
    ...repeat(who.unsure, unsureCard),
    ...repeat(who.face_down, cardBack),
    ...repeat(who.owed, missingCard),
  ];
  return cards.length ? cards : [missingCard()];
}

const hand = (cards, id) => h(".hand", { "data-slide": id, vars: { cards: cards.length } }, cards);
const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at));
