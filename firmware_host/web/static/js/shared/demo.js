// What the demo's script is doing. It has no event stream, so this asks now and then.

import { get, post } from "./http.js";

const POLL_MS = 600;

/** `state` stays null outside the demo. */
export const demo = { state: null, isOn: "demo" in document.body.dataset };

let changed;
let steering = Promise.resolve();

export function followDemo(onChange) {
  changed = onChange;
  if (demo.isOn) poll();
}

/** One at a time, or a quick second wish could overtake the first. */
export const steerDemo = (wish) => (steering = steering.then(() => take(post("/api/demo", wish))));

async function poll() {
  if (!document.hidden) await take(get("/api/demo"));
  setTimeout(poll, POLL_MS);
}

async function take(request) {
  // When the table is gone, the page's "not live" banner already says so.
  const state = await request.catch(() => demo.state);
  if (JSON.stringify(state) === JSON.stringify(demo.state)) return;
  demo.state = state;
  changed();
}
