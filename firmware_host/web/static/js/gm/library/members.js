// @ts-check
// The list of who is in a party, at the table or saved.

import { marks, nameOf, portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button } from "../controls.js";

/** @typedef {import("./client.js").Json} Json */

/**
 * @param {Json} who
 * @param {Json} view
 * @param {() => unknown} onEdit
 * @param {boolean} [hasZone] An encounter's foes get theirs only when it starts.
 */
export function memberRow(who, view, onEdit, hasZone = !view.rolled) {
  /** @type {Json[]} */
  const traits = view.traits;
  const facts = [
    who.absent && "absent",
    who.hidden ? "hidden foe" : (who.side ?? "no side yet"),
    hasZone && who.zone && `zone ${who.zone}`,
    who.turns > 1 && `${who.turns} turns`,
    ...traits
      .filter(({ key, default: usual }) => Number(who.sheet[key] ?? usual) !== usual)
      .map(({ key, label, kind }) => (kind === "flag" ? label : `${label} ${who.sheet[key]}`)),
  ];
  const about = h("span.about", nameOf(who), h("span.why", facts.filter(Boolean).join(" · ")));
  return h(
    ".row.member",
    { ...marks(who), "data-state": who.absent && "out" },
    button([portrait(who), about, icon("onward")], onEdit, { class: "who", "aria-label": `Edit ${who.name}` }),
  );
}
