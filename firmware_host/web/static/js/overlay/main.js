// @ts-check
// The order for a stream or a shared screen. It asks for nothing, and is blank unless it is true.

import { fitAll } from "../players/fit.js";
import { cardOf, marks, nameOf, portrait } from "../shared/combatant.js";
import { h, patch } from "../shared/dom.js";
import { follow } from "../shared/live.js";
import { leaders, whoIsUp } from "../shared/turn.js";
import { say, sayAs } from "../shared/words.js";

/** @import { Combatant, View } from "../shared/views.js" */

/** More cards than this would leave a shared turn's names no room. */
const MOST_CARDS = 2;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
document.documentElement.dataset.layout = new URLSearchParams(location.search).get("layout") === "column" ? "column" : "row";

/** @param {View} view */
function overlay(view) {
  if (view.phase === "empty") return false;
  const round = say("Round {round}", { round: view.round });
  if (view.phase === "dealing") return h("main", notice(round, view.dealing.text));
  const { up, next, following } = whoIsUp(view);
  if (!up.length) return h("main", notice(round, say("Round over")));
  const later = view.slots.filter((slot) => slot.state === "ready" && slot !== following);
  const now = view.phase === "provisional" ? say("First up") : say("Now");
  return h(
    "main",
    tile("now", `${now} · ${round}`, up, view),
    next.length > 0 && tile("next", view.next_round ? say("Next round") : sayAs("who acts after this turn", "Next"), next, view),
    later.map((slot) => tile("later", "", slot.members, view)),
  );
}

/**
 * @param {string} heading
 * @param {string} text
 */
const notice = (heading, text) =>
  h("section.tile.now", h(".about", h("h2.eyebrow", heading), h(".names", { "data-fit": true }, h("p", { "data-whole": true }, text))));

/**
 * @param {"now" | "next" | "later"} kind
 * @param {string} heading
 * @param {Combatant[]} group
 * @param {View} view
 */
function tile(kind, heading, group, view) {
  const cards = leaders(group).slice(0, MOST_CARDS);
  const reminders = kind === "now" ? group.flatMap((who) => who.reminders) : [];
  const names = group.map((who) => h("p", { ...marks(who), "data-whole": true }, nameOf(who)));
  return h(
    "section.tile",
    { class: kind, vars: { colour: group[0].colour } },
    cards.map((who) => cardOf(who, view, { small: true })),
    cards.length === 1 && portrait(cards[0]),
    h(
      ".about",
      heading && h("h2.eyebrow", heading),
      h(".names", { "data-fit": true }, names, reminders.map((text) => h("p.reminder", text))),
    ),
  );
}

follow("/api/events", {
  /** @param {View} view */
  onView(view) {
    patch(page, overlay(view));
    fitAll();
  },
  /** @param {boolean} isLive */
  onLive(isLive) {
    if (!isLive) patch(page, false);
  },
});
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
