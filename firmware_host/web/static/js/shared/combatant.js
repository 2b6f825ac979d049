// The pieces that show one combatant, on either page.

import { card, cardBack, cardName, followerCard, missingCard, numberCard, unsureCard } from "./cards.js";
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
  absent: say("Absent"),
};

/** The props that let a stylesheet show whose an element is, and how they stand. */
export function marks(who) {
  return { key: who.id, vars: { colour: who.colour }, "data-side": who.side, "data-state": who.state };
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
  return who.state in STATE_WORDS && h("span.state", STATE_WORDS[who.state]);
}

/** The one card that stands for them. */
export function cardOf(who, view, options) {
  if (who.acts_with_id && !who.due && !who.card && !who.roll) return followerCard();
  if (view.rolled) return who.place ? numberCard(who.place) : missingCard();
  if (who.unsure) return unsureCard();
  const code = who.card ?? who.hand[who.hand.length - 1];
  if (code) return card(code, { ...options, guessed: who.joker_guessed });
  return who.face_down ? cardBack() : missingCard();
}

/** Why they stand where they do, unless the name and card beside it say it all. */
export function why(who) {
  return who.caption;
}

export function badges(who) {
  const effects = who.effects.map(({ label, rounds, secret, member }) =>
    h(
      "span.badge.effect",
      { key: `${label} ${secret} ${member}`, class: secret && "secret" },
      secret && icon("lock"),
      h("bdi", effectName({ label, member })),
      rounds > 0 && h("b", { title: say("Rounds left") }, rounds),
    ),
  );
  return [
    who.condition === "down" && h("span.badge.down", say("Down")),
    who.sleeve && h("span.badge.sleeve", say("Up the sleeve: {card}", { card: cardName(who.sleeve) })),
    effects,
  ];
}

/** An effect on one member of a group says which. */
export const effectName = ({ label, member }) => (member ? say("{name} #{number}", { name: label, number: member }) : label);

/** Those with no slot: Joker holders who may act at any time, and everyone else. */
export function outsideTheOrder(view) {
  const placed = new Set(view.slots.flatMap((slot) => slot.members.map((who) => who.id)));
  const unplaced = view.combatants.filter((who) => !placed.has(who.id));
  return {
    anytime: view.anytime_ids.flatMap((id) => unplaced.filter((who) => who.id === id)),
    others: unplaced.filter((who) => !view.anytime_ids.includes(who.id)),
  };
}

export const byId = (view, id) => view.combatants.find((who) => who.id === id);
