// @ts-check
// A shared slot's lock-in, with this player's own secret choice.

import { h } from "../shared/dom.js";
import { hasBegun, locks } from "../shared/lock-in.js";
import { turnOf } from "./alerts.js";
import { choices, choose } from "./choices.js";
import { act, mySeat } from "./seat.js";

/** @import { View } from "../shared/views.js" */

const USUAL = ["Attack", "Spell", "Move", "Defend"];
const LONGEST_ACTION = 80;

/**
 * @param {View} view
 * @param {() => void} draw
 */
export function lockIn(view, draw) {
  const { lock_in: state } = view;
  const name = view.phones.allowed ? mySeat(view)?.name : undefined;
  const mine = state?.shown ? undefined : state?.members.find((member) => member.name === name && view.up.includes(name));
  if (!mine && !hasBegun(state)) return false;
  const turn = turnOf(view);

  /** @param {string} action */
  async function lock(action) {
    if (await act({ type: "lock_in", name, action })) choose({ locked: { turn, action } });
    draw();
  }

  const chosen = mine?.locked && choices.locked?.turn === turn ? choices.locked.action : undefined;
  return h("section.lock-in", { key: turn }, mine && chooser(chosen, lock), hasBegun(state) && locks(state));
}

/**
 * @param {string | undefined} chosen
 * @param {(action: string) => void} lock
 */
function chooser(chosen, lock) {
  /** @param {string} action */
  const usual = (action) => h("button", { "aria-pressed": String(action === chosen), onclick: () => lock(action) }, action);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    field.blur(); // The keyboard would hide the result.
    lock(field.value);
  }

  const field = { "aria-label": "What will you do?", placeholder: "What will you do?", maxlength: LONGEST_ACTION };
  return [
    h(".usual", USUAL.map(usual)),
    h("form", { onsubmit }, h("input", { ...field, required: true, autocomplete: "off" }), h("button.primary", "Lock in")),
    chosen && h("p.quiet", "Yours, still secret: ", h("bdi", chosen)),
  ];
}
