// @ts-check
// A shared slot's lock-in. The GM sees who is in, and can call time.

import { h } from "../shared/dom.js";
import { hasBegun, locks } from "../shared/lock-in.js";
import { say } from "../shared/words.js";
import { button } from "./controls.js";
import { send } from "./session.js";

/** @param {{ lock_in: import("../shared/views.js").LockIn | null }} view */
export function lockIn({ lock_in: state }) {
  if (!hasBegun(state)) return false;
  return h("section.lock-in", locks(state), !state.shown && button(say("Call time"), () => send({ type: "call_time" })));
}
