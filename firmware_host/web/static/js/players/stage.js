// NOW and NEXT, as large as the screen allows.

import { card, cardBack } from "../shared/cards.js";
import { badges, cardOf, marks, nameOf, portrait, whichTurn, why, withNames } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { leaders, whoIsUp } from "../shared/turn.js";
import { say, sayAs } from "../shared/words.js";

/** More cards than this are too small to read, and the names need the room. */
const MOST_CARDS = 5;
/** With more letters than this, the names take room from the cards. */
const MANY_LETTERS = 24;

export function stage(view) {
  const { up, next, current } = whoIsUp(view);
  return h(".stage", up.length ? now(up, current, view) : interval(view), onDeck(next, view));
}

function now(up, slot, view) {
  const isProvisional = view.phase === "provisional";
  const [only] = leaders(up).length === 1 ? leaders(up) : [];
  const aside = view.free_action ? say("out of turn") : only?.state === "holding" ? say("holding") : slot && up[0].turn && whichTurn(slot, up[0]);
  const heading = [isProvisional ? say("First up") : say("Now"), !only && say("together"), aside];
  return h(
    "section.now",
    { class: [isProvisional && "provisional", !only && "shared", isWordy(up) && "wordy"], vars: { colour: up[0].colour } },
    h("h2.eyebrow", heading.filter(Boolean).join(" · ")),
    spread(only ? handOf(only, view) : leaders(up).map((who) => cardOf(who, view)), up),
    names(up),
    only && h("p.why", h("span", withNames(why(only), view)), badges(only)),
    reminders(up),
    view.banner && h("p.banner", icon("lock"), h("span", withNames(view.banner, view))),
  );
}

function reminders(up) {
  const lines = up.flatMap((who) => who.reminders.map((text) => (leaders(up).length > 1 ? `${who.name}: ${text}` : text)));
  return lines.length > 0 && h("ul.reminders", { "data-fit": true }, lines.map((line) => h("li", line)));
}

const isWordy = (group) => group.map((who) => who.name).join().length > MANY_LETTERS;

/** The card that counts on top, the rest of the hand behind it, and their doodle beside it. */
function handOf(who, view) {
  const rest = who.hand.filter((code) => !who.cards.includes(code) && code !== who.card).slice(1 - MOST_CARDS);
  const behind = rest.map((code) => h("div", { class: code !== who.joker && "unused" }, card(code, { guessed: who.joker_guessed })));
  return [...behind, cardOf(who, view), portrait(who)].filter(Boolean);
}

function spread(cards, up = []) {
  const shown = cards.slice(0, MOST_CARDS + 1);
  const fanned = shown.map((each, at) => h(".fanned", { vars: { at: at - (shown.length - 1) / 2 } }, each));
  return h(".spread", { key: up.map((who) => who.id).join(), vars: { cards: shown.length }, "data-sized": true }, fanned);
}

function interval(view) {
  return h(
    "section.now.provisional",
    h("h2.eyebrow", say("Round {round}", { round: view.round })),
    spread([cardBack()]),
    h(".names", { "data-fit": true, "aria-live": "polite" }, h("p", say("Round over"))),
  );
}

function onDeck(next, view) {
  return h(
    "section.next",
    { class: isWordy(next) && "wordy" },
    h("h2.eyebrow", sayAs("who acts after this turn", "Next"), view.next_round && h("small", sayAs("under Next, for the next round", "round"))),
    next.length ? names(next) : h(".names.nobody", { "data-fit": true }, h("p", say("New round"))),
    next.length > 0 && cardOf(next[0], view, { small: true }),
  );
}

function names(group) {
  const lines = group.map((who) => h("p", { ...marks(who), "data-whole": true }, nameOf(who)));
  return h(".names", { "data-fit": true, "aria-live": "polite" }, lines);
}
