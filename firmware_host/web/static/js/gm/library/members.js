// @ts-check
// The list of who is in a party: at the table, saved, or in a file.

import { marks, nameOf, portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say } from "../../shared/words.js";
import { button } from "../controls.js";
import { liveView } from "./client.js";

/** @typedef {import("./client.js").Json} Json */

/** @type {Record<string, string>} */
const SIDES = { player: say("Player"), ally: say("Ally"), foe: say("Foe") };

/**
 * @param {Json} who
 * @param {Json} view
 * @param {{ onEdit?: () => unknown, hasZone?: boolean }} options An encounter's foes get zones only when it starts.
 */
export function memberRow(who, view, { onEdit, hasZone = true }) {
  const showsZone = hasZone && !view.rolled && liveView().mat !== "no camera";
  const about = h(
    "span.about",
    nameOf({ ...who, count: who.sheet.count }),
    h("span.why", facts(who, view, showsZone).filter(Boolean).join(" · ")),
    who.note && h("span.why.first-line", { dir: "auto" }, who.note),
  );
  return h(
    ".row.member",
    { ...marks(who), "data-state": who.absent && "out" },
    onEdit ? button([portrait(who), about, icon("onward")], onEdit, { class: "who", "aria-label": say("Edit {name}", { name: who.name }) }) : h(".who", about),
  );
}

/** @param {Json} who @param {Json} view @param {boolean} showsZone */
function facts({ sheet, ...who }, view, showsZone) {
  /** @type {Json[][]} */
  const [traits, counters] = [view.traits, view.counters];
  return [
    who.absent && say("Absent"),
    who.hidden ? say("Hidden") : (SIDES[who.side] ?? say("No side yet")),
    showsZone && who.zone && say("Zone {zone}", { zone: who.zone }),
    who.acts_with && say("Acts with {name}", { name: who.acts_with }),
    sheet.turns > 1 && `${say("Turns")} ${sheet.turns}`,
    ...traits
      .filter(({ key, default: usual }) => Number(sheet[key] ?? usual) !== usual)
      .map(({ key, label, kind }) => (kind === "flag" ? label : `${label} ${sheet[key]}`)),
    ...counters.filter(({ key }) => who.counters[key]).map(({ key, label }) => `${label} ${who.counters[key].most}`),
  ];
}
