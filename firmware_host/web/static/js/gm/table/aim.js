// @ts-check
// Says which way to move the camera, for as long as its picture is on the page.

import { h } from "../../shared/dom.js";
import { get } from "../../shared/http.js";
import { redraw } from "../session.js";

const POLL_MS = 1000;
/** @type {Record<string, string>} */
const ARROWS = { left: "←", right: "→", up: "↑", down: "↓" };

/** @type {{ markers: number, moves: string[], text: string } | null} */
let aim = null;
let isPolling = false;

async function poll() {
  if (!document.hidden) aim = await get("/api/gm/aim").catch(() => null);
  redraw();
  setTimeout(() => {
    isPolling = false;
    redraw(); // Which asks again, if the picture is still there.
  }, POLL_MS);
}

/** Arrows to lie over the picture's edges. */
export function aimArrows() {
  return aim?.moves.map((move) => move in ARROWS && h("span.aim-arrow", { key: move, "data-way": move, "aria-hidden": "true" }, ARROWS[move]));
}

/** @param {{ calibration: string }} setup */
export function aimAdvice({ calibration }) {
  if (!isPolling) {
    isPolling = true;
    queueMicrotask(poll);
  }
  // A GM who has dragged the corners has no markers to look for.
  if (!aim || (!aim.markers && calibration === "corners")) return null;
  return h("p.hint.aim", { class: aim.markers > 0 && aim.markers < 4 && "off", role: "status" }, aim.text);
}
