// @ts-check
// The keys that run a fight from a laptop, which are also all that a presentation clicker has.

import { DOUBLE_TAP_MS } from "../shared/taps.js";

const FORWARD = [" ", "ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const FIELDS = "input, select, textarea";

/** @param {{ applies: () => boolean, next: () => void, undo: () => void }} page */
export function followKeys({ applies, next, undo }) {
  let last = { key: "", timeStamp: 0 };
  // A click leaves a button in focus too, but only one that was reached with Tab is to take Space.
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    const { key, timeStamp, repeat, target } = event;
    isTabbing ||= key === "Tab";
    const act = (FORWARD.includes(key) && next) || (BACK.includes(key) && undo);
    const takesTheKey = key === " " && isTabbing ? `${FIELDS}, button, summary` : FIELDS;
    if (!act || !applies() || isSpokenFor(event) || (target instanceof Element && target.matches(takesTheKey))) return;
    event.preventDefault();
    if (repeat || (key === last.key && timeStamp - last.timeStamp < DOUBLE_TAP_MS)) return;
    last = { key, timeStamp };
    if (key === " " && target instanceof HTMLElement) target.blur(); // Or Firefox clicks it on release.
    act();
  });
}

/** @param {KeyboardEvent} event */
const isSpokenFor = ({ defaultPrevented, altKey, ctrlKey, metaKey, shiftKey }) => defaultPrevented || altKey || ctrlKey || metaKey || shiftKey;
