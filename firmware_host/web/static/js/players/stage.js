// NOW and NEXT, as large as the screen allows.

import { card, cardBack } from "../shared/cards.js";
import { badges, cardOf, marks, named, nameOf, portrait, why } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

/** More cards than this are too small to read, and the names need the room. */
const MOST_CARDS = 5;

export function stage(view) {
  const [up, next] = [view.up, view.next].map((names) => names.map((name) => named(view, name)));
  return h(".stage", up.length ? now(up, view) : interval(view), onDeck(next, view));
}

function now(up, view) {
  const isProvisional = view.phase === "provisional";
  const isSecondTurn = view.slots.some((slot) => slot.second_turn && slot.state === "now");
  const [only] = up.length === 1 ? up : [];
  const heading = [isProvisional ? "First up" : "Now", !only && "together", isSecondTurn && "second turn"];
  return h(
    "section.now",
    { class: [isProvisional && "provisional", !only && "shared"], vars: { colour: up[0].colour } },
    h("h2.eyebrow", heading.filter(Boolean).join(" · ")),
    spread(only ? handOf(only, view) : up.map((who) => cardOf(who, view)), up),
    names(up),
    only && h("p.why", why(only), badges(only)),
    view.banner && h("p.banner", !only && icon("lock"), view.banner),
  );
}

/** The card that counts on top, the rest of the hand behind it, and their doodle beside it. */
function handOf(who, view) {
  const rest = who.hand.filter((code) => code !== who.card).slice(1 - MOST_CARDS);
  const behind = rest.map((code) => h("div", { class: code !== who.joker && "unused" }, card(code)));
  return [...behind, cardOf(who, view), portrait(who)].filter(Boolean);
}

function spread(cards, up = []) {
  const shown = cards.slice(0, MOST_CARDS + 1);
  const fanned = shown.map((each, at) => h(".fanned", { vars: { at: at - (shown.length - 1) / 2 } }, each));
  return h(".spread", { key: up.map((who) => who.name).join(), vars: { cards: shown.length } }, fanned);
}

function interval(view) {
  return h(
    "section.now.provisional",
    h("h2.eyebrow", `Round ${view.round}`),
    spread([cardBack()]),
    h(".names", { "data-fit": true, "aria-live": "polite" }, h("p", "Round over")),
  );
}

function onDeck(next, view) {
  return h(
    "section.next",
    h("h2.eyebrow", "Next"),
    next.length ? names(next) : h(".names.nobody", { "data-fit": true }, h("p", "New round")),
    next.length > 0 && cardOf(next[0], view, { small: true }),
  );
}

function names(group) {
  const lines = group.map((who) => h("p", { ...marks(who), "data-whole": true }, nameOf(who)));
  return h(".names", { "data-fit": true, "aria-live": "polite" }, lines);
}
