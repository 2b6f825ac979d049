// @ts-check
// The keys that run a fight from a laptop, which are also all that a presentation clicker has.

import { DOUBLE_TAP_MS } from "../shared/taps.js";

const FORWARD = [" ", "ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];

/** @param {{ applies: () => boolean, next: () => void, undo: () => void }} page */
export function followKeys({ applies, next, undo }) {
  let last = { key: "", timeStamp: 0 };
  addEventListener("keydown", (event) => {
    const { key, timeStamp, repeat } = event;
    const act = (FORWARD.includes(key) && next) || (BACK.includes(key) && undo);
    if (!act || isMeantForSomethingElse(event) || !applies()) return;
    event.preventDefault();
    if (repeat || (key === last.key && timeStamp - last.timeStamp < DOUBLE_TAP_MS)) return;
    last = { key, timeStamp };
    act();
  });
}

/** @param {KeyboardEvent} event */
function isMeantForSomethingElse({ key, target, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey }) {
  const takesTheKey = key === " " ? "input, select, textarea, button, summary" : "input, select, textarea";
  return defaultPrevented || altKey || ctrlKey || metaKey || shiftKey || (target instanceof Element && target.matches(takesTheKey));
}
