// @ts-check
// say("Snap the table"): opens the phone's own camera, which needs no HTTPS.

import { demo } from "../../shared/demo.js";
import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button } from "../controls.js";
import { openReview, shutter } from "./review.js";
import { snap } from "./snap.js";

/** @param {any} view */
export const canSnap = (view) => !view.rolled && (demo.isOn || view.paused || view.mat === "no camera");

/**
 * Nothing while a live camera deals, or in a system with no cards.
 * @param {any} view
 */
export function snapButton(view) {
  if (!canSnap(view)) return null;
  const isDealDue = ["empty", "dealing", "round over"].includes(view.phase) && !demo.isOn;
  const isUndone = snap.dealtAs && snap.dealtAs === view.redo;
  const isLeftOpen = snap.review && !snap.dealtAs && snap.revision === view.revision;
  return h(
    ".buttons.snap-buttons",
    shutter(say("Snap the table"), isDealDue && "primary"),
    (isUndone || isLeftOpen) && button(say("Back to the photo"), openReview),
  );
}
