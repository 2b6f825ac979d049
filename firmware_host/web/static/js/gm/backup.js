// @ts-check
// The backup file: all that the GM has made, to keep or to take to another table.

import { h } from "../shared/dom.js";
import { post } from "../shared/http.js";
import { hint, section } from "./controls.js";
import { accept, redraw, toast } from "./session.js";

const UPLOAD_MS = 120_000;

/** What the last restore came to. */
let outcome = "";

export function backup() {
  return section(
    "Backup",
    hint(outcome || "Your parties, encounters, systems, portraits and decks, in one file. Restoring replaces nothing."),
    h("a.button", { href: "/api/gm/backup", download: "" }, "Download a backup"),
    h("label.button.file", "Restore a backup", h("input", { type: "file", accept: ".zip,application/zip", onchange: restore })),
  );
}

/** @param {Event} event */
async function restore(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const file = input.files?.[0];
  if (!file) return;
  outcome = "Restoring…";
  redraw();
  try {
    const answer = await post("/api/gm/backup", file, UPLOAD_MS);
    outcome = summary(answer.restored);
    accept(answer);
  } catch (refusal) {
    outcome = "";
    toast(/** @type {Error} */ (refusal).message, { isRefusal: true });
  } finally {
    input.value = ""; // So that the same file can be chosen again.
    redraw();
  }
}

/** @param {{ kind: string, name: string }[]} restored */
function summary(restored) {
  const names = restored.filter(({ kind }) => kind !== "portrait").map(({ name }) => name);
  if (names.length) return `Restored: ${names.join(", ")}.`;
  return restored.length ? "Restored its portraits." : "This table has all of that already.";
}
