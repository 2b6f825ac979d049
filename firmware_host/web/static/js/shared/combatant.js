// The pieces that show one combatant, on either page.

import { card, cardBack, missingCard, numberCard, unsureCard } from "./cards.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { say, sayAs } from "./words.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const STATE_WORDS = {
  now: say("Now"),
  first: say("First"),
  next: sayAs("who acts after this turn", "Next"),
  interrupted: say("Interrupted"),
  holding: say("Holding"),
  acted: sayAs("has had their turn", "Done"),
  late: say("Next round"),
  "not dealt": say("Not dealt"),
  out: say("Out"),
};

/** The props that let a stylesheet show whose an element is, and how they stand. */
export function marks(who) {
  return { key: who.name, vars: { colour: who.colour }, "data-side": who.side, "data-state": who.state };
}

export function nameOf(who) {
  return h("span.name", h("bdi", who.name), who.count > 1 && h("small", ` ×${who.count}`));
}

/** A sentence with each right-to-left name or effect set apart, or it would reorder the words around it. */
export function withNames(text, view) {
  const names = view.combatants.flatMap((who) => [who.name, ...who.effects.map(({ label }) => label)]);
  const [name] = names.filter((each) => RIGHT_TO_LEFT.test(each) && text.includes(each)).sort((a, b) => b.length - a.length);
  if (!name) return text;
  return text.split(name).map((rest, at) => [at > 0 && h("bdi", name), withNames(rest, view)]);
}

/** Which of a combatant's turns a slot is, if they have several. */
export function whichTurn(slot, who) {
  if (slot.second_turn) return say("Second turn");
  return who.turns > 1 && say("Turn {turn} of {turns}", { turn: who.turn, turns: who.turns });
}

export function portrait(who) {
  return who.portrait && h("img.portrait", { src: `/portraits/${who.portrait}.png`, alt: "" });
}

export function stateTag(who) {
  const words = who.absent ? say("Absent") : STATE_WORDS[who.state];
  return words && h("span.state", words);
}

/** The one card that stands for them. */
export function cardOf(who, view, options) {
  if (view.rolled) return who.place ? numberCard(who.place) : missingCard();
  if (who.unsure) return unsureCard();
  const code = who.card ?? who.hand[who.hand.length - 1];
  if (code) return card(code, options);
  return who.face_down ? cardBack() : missingCard();
}

/** Why they stand where they do, unless the name and card beside it say it all. */
export function why(who) {
  return who.caption;
}

export function badges(who) {
  const effects = who.effects.map(({ label, rounds, secret }) =>
    h(
      "span.badge.effect",
      { key: `${label} ${secret}`, class: secret && "secret" },
      secret && icon("lock"),
      h("bdi", label),
      rounds > 0 && h("b", { title: say("Rounds left") }, rounds),
    ),
  );
  return [who.condition === "down" && h("span.badge.down", say("Down")), effects];
}

/** Those with no slot: Joker holders who may act at any time, and everyone else. */
export function outsideTheOrder(view) {
  const placed = new Set(view.slots.flatMap((slot) => slot.members.map((who) => who.name)));
  const unplaced = view.combatants.filter((who) => !placed.has(who.name));
  return {
    anytime: view.anytime.flatMap((name) => unplaced.filter((who) => who.name === name)),
    others: unplaced.filter((who) => !view.anytime.includes(who.name)),
  };
}

export const named = (view, name) => view.combatants.find((who) => who.name === name);
