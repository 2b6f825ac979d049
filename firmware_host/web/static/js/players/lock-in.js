// @ts-check
// A shared slot's lock-in, with this player's own secret choice.

import { h } from "../shared/dom.js";
import { get } from "../shared/http.js";
import { hasBegun, locks } from "../shared/lock-in.js";
import { say, sayAs } from "../shared/words.js";
import { turnOf } from "./alerts.js";
import { act, mySeat } from "./seat.js";

/** @import { View } from "../shared/views.js" */

const USUAL = [say("Attack"), say("Spell"), sayAs("an action to lock in", "Move"), say("Defend")];
const LONGEST_ACTION = 80;
const ASK_AGAIN_MS = 1000;

/** What the table holds as this player's secret action. No view has it, and Undo may change it. */
const secret = { action: /** @type {string | undefined} */ (undefined), isWanted: false, isFollowed: false };

/**
 * @param {View} view
 * @param {() => void} draw
 */
export function lockIn(view, draw) {
  const { lock_in: state } = view;
  const id = view.phones.allowed ? mySeat(view)?.id : undefined;
  const mine = state?.shown ? undefined : state?.members.find((member) => member.id === id && view.up_ids.includes(id));
  secret.isWanted = Boolean(mine?.locked);
  if (!secret.isWanted) secret.action = undefined;
  else if (!secret.isFollowed) followSecret(draw);
  if (!mine && !hasBegun(state)) return false;

  /** @param {string} action */
  async function lock(action) {
    await act({ type: "lock_in", name: id, action });
    await askForSecret(draw);
  }

  return h("section.lock-in", { key: turnOf(view) }, mine && chooser(secret.action, lock), hasBegun(state) && locks(state));
}

/** @param {() => void} draw */
async function followSecret(draw) {
  secret.isFollowed = true;
  while (secret.isWanted) {
    secret.isWanted = false; // Until the redraw says that the chooser is still on the page.
    await askForSecret(draw);
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
  secret.isFollowed = false;
}

/** @param {() => void} draw */
async function askForSecret(draw) {
  const seat = await get("/api/player/seat").catch(() => undefined);
  secret.action = seat?.locked ?? undefined;
  draw();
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

  const question = say("What will you do?");
  const field = { "aria-label": question, placeholder: question, maxlength: LONGEST_ACTION };
  return [
    h(".usual", USUAL.map(usual)),
    h("form", { onsubmit }, h("input", { ...field, required: true, autocomplete: "off" }), h("button.primary", say("Lock in"))),
    chosen && h("p.quiet", say("Yours, still secret: {action}", { action: chosen })),
  ];
}
