// The table offers what is legal just now as `{ label, command, group, urgent, on }`. These draw
// the offers; `act` sends the command.

import { cardName } from "../shared/cards.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { button, cardButton, choice } from "./controls.js";

export const ofType = (offers, ...types) => offers.filter(({ command }) => types.includes(command.type));
export const inGroup = (offers, name) => offers.filter(({ group }) => group === name);

export function offer({ label, command, urgent, on }, act) {
  return button(label, () => act(command), { key: label, class: urgent && "urgent", "aria-pressed": on && "true" });
}

/** A Chaos Ace's value, or the cards of a bonus hand. */
export function cardChoices({ actions, joker_guessed: guessed }, act) {
  const aces = ofType(actions, "choose_ace");
  const pick = ({ command, on }) =>
    cardButton(command.card, () => act(command), { label: say("Use the {card}", { card: cardName(command.card, guessed) }), guessed, isChosen: on });
  return [aces.length > 0 && oneOf(say("Ace"), aces, (each) => each.label, act), ofType(actions, "choose").map(pick)];
}

/** One-round modifiers. "Effort 1", "Effort 2" and so on share a line. */
export function modifiers({ actions }, act) {
  const offers = inGroup(actions, "modifier");
  const keys = new Set(offers.map(({ command }) => command.modifier));
  const families = [...keys].map((key) => offers.filter(({ command }) => command.modifier === key));
  const line = (family) => {
    const label = family[0].family;
    return h(".amounts", { key: label }, h("span", label), oneOf(label, family, (_, at) => at + 1, act));
  };
  return [
    h(".buttons", families.filter((family) => family.length === 1).map(([only]) => offer(only, act))),
    families.filter((family) => family.length > 1).map(line),
  ];
}

function oneOf(label, offers, textOf, act) {
  const options = offers.map((each, at) => [each, textOf(each, at), each.label]);
  return choice(label, options, offers.find(({ on }) => on), ({ command }) => act(command));
}
