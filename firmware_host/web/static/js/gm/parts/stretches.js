// @ts-check
// Which LEDs lie in front of whom. A stretch belongs to a zone, so it stays with the seat.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, buttons, fold, hint } from "../controls.js";
import { parts, test } from "./state.js";

/**
 * @typedef {{combatants: {name: string, side: string | null, zone: number | null}[]}} Table
 * @typedef {{zone: number, name: string, ends: number[]}} Row Zone 0 is the GM's.
 */

/** @param {import("./state.js").Leds} leds @param {Table} view */
export function stretches(leds, view) {
  const rows = rowsOf(leds, view);
  const isSet = rows.some(({ ends }) => ends.length);
  const share = leds.count / rows.length;
  const evenly = rows.map((row, at) => ({ ...row, ends: [Math.floor(at * share) + 1, Math.floor((at + 1) * share)] }));
  /** Saved together, since moving one boundary changes two stretches. @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const lines = /** @type {HTMLFormElement} */ (event.target).querySelectorAll(".stretch");
    save(rows.map((row, at) => ({ ...row, ends: typedEnds(lines[at]) })));
  }
  return fold(
    say("Who sits where"),
    hint(say("For a strip round the table: give each player’s first and last LED. Foes light the GM’s.")),
    h(
      "form.stretches",
      { key: JSON.stringify(rows.map(({ ends }) => ends)), onsubmit: submit },
      rows.map((row) => line(row, leds.count)),
      buttons(
        h("button.primary", say("Save")),
        share >= 1 && button(say("Share evenly"), () => save(evenly)),
        isSet && button(say("Clear"), () => save([])),
      ),
    ),
  );
}

/** Each player's zone, any other that has a stretch, then the GM. @param {import("./state.js").Leds} leds @param {Table} view @returns {Row[]} */
function rowsOf({ segments, others }, { combatants }) {
  const seated = combatants.filter(({ side, zone }) => zone && side !== "foe");
  const zones = new Set([...seated.map(({ zone }) => Number(zone)), ...segments.flatMap((ends, at) => (ends.length ? at + 1 : []))]);
  /** @param {number} zone */
  const nameOf = (zone) => combatants.find((who) => who.zone === zone)?.name ?? say("Zone {number}", { number: zone });
  const rows = [...zones].sort((one, other) => one - other).map((zone) => ({ zone, name: nameOf(zone), ends: segments[zone - 1] ?? [] }));
  return [...rows, { zone: 0, name: say("GM"), ends: others }];
}

/** Typing a number lights those LEDs, which is the only way to find them. @param {Row} row @param {number} count */
function line({ zone, name, ends }, count) {
  /** @param {Event} event */
  function show({ currentTarget }) {
    const typed = typedEnds(/** @type {Element} */ (currentTarget));
    if (typed.length && typed.every((led) => led >= 1 && led <= count)) test("leds", typed);
  }
  const labels = [say("{name}: first LED", { name }), say("{name}: last LED", { name })];
  const fields = labels.map((label, at) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, max: count, "aria-label": label, value: ends[at] ?? "" }),
  );
  return h(".stretch", { key: zone, oninput: show, onclick: show }, h("span.label", name), fields);
}

/** One number alone is a stretch of one LED. @param {Element} element */
function typedEnds(element) {
  const typed = [...element.querySelectorAll("input")].map((field) => field.valueAsNumber).filter(Number.isInteger);
  return typed.length === 1 ? [typed[0], typed[0]] : typed;
}

/** @param {Row[]} rows */
function save(rows) {
  /** @param {number} zone */
  const endsOf = (zone) => rows.find((row) => row.zone === zone)?.ends ?? [];
  const length = Math.max(0, ...rows.filter(({ ends }) => ends.length).map(({ zone }) => zone));
  return parts.change({ leds: { segments: Array.from({ length }, (_, at) => endsOf(at + 1)), others: endsOf(0) } });
}
