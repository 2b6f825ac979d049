// @ts-check
// The panel, the LED strip and the mains frequency. Each choice takes effect at once, and is kept.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, choice, hint, section, select, stepper, textForm, toggle } from "../controls.js";
import { topic } from "../navigation.js";
import { redraw } from "../session.js";
import { parts, test, tested } from "./state.js";
import { stretches } from "./stretches.js";

/** @typedef {import("./state.js").PartsState} PartsState */
/** @typedef {import("./stretches.js").Table} Table */

const NETWORK = "network";
const PANELS = [
  { value: "none", label: say("None") },
  { value: "waveshare-4in2-v2", label: "Waveshare 4.2″ V2" },
  { value: "waveshare-7in5-v2", label: "Waveshare 7.5″ V2" },
  { value: "inky", label: "Pimoroni Inky" },
];

/** The GM has picked Wi-Fi, and has yet to give the address. */
let wantsHost = false;

export function partsTopic() {
  if ("demo" in document.body.dataset) return false;
  const onClose = () => {
    wantsHost = false;
    tested.clear();
  };
  return topic(say("Lights and displays"), say("LED strip, e-ink panel, flicker"), sheet, { onClose });
}

/** @param {Table} view */
function sheet(view) {
  const state = parts.read();
  const hasHeader = state && (state.has_header || state.panel.model !== "none");
  return h(".parts", state && [strip(state, view), hasHeader && [panel(state), matrix(state)], mains(state)]);
}

/** @param {PartsState} state @param {Table} view */
function strip(state, view) {
  const { leds } = state;
  /** @param {object} changes */
  const set = (changes) => parts.change({ leds: changes });
  const link = leds.host || wantsHost ? NETWORK : leds.port;
  /** @param {string} value */
  function connect(value) {
    wantsHost = value === NETWORK;
    return wantsHost ? redraw() : set({ port: value, host: "" });
  }
  const named = new Set([...(state.ports.length > 1 ? state.ports : []), leds.port]);
  const links = [
    { value: "none", label: say("None") },
    { value: NETWORK, label: say("Wi-Fi") },
    { value: "auto", label: "USB" },
    ...[...named].filter((port) => port !== "none" && port !== "auto").map((port) => ({ value: port, label: port.replace(/.*\//, "") })),
  ];
  return section(
    say("LED strip"),
    select(say("WLED board"), links, link, connect),
    link === NETWORK && [
      textForm({ label: say("Its address"), action: say("Use"), placeholder: "wled.local" }, (/** @type {string} */ host) => set({ host, port: "none" })),
      leds.host && hint(say("Sending to {host}. WLED shows its own effect between fights.", { host: leds.host })),
    ],
    "leds" in state.problems && [
      stepper(say("LEDs"), leds.count, { least: 1, most: 1000, isTyped: true }, (/** @type {number} */ count) => set({ count })),
      stepper(say("Brightness"), Math.round(10 * leds.brightness), { least: 1, most: 10 }, (/** @type {number} */ tenths) => set({ brightness: tenths / 10 })),
      trial(state, "leds", say("Test the strip")),
      stretches(leds, view),
    ],
  );
}

/** @param {PartsState} state */
function panel(state) {
  /** @param {object} changes */
  const set = (changes) => parts.change({ panel: changes });
  return section(
    say("Panel"),
    select(say("Model"), PANELS, state.panel.model, (/** @type {string} */ model) => set({ model })),
    "panel" in state.problems && [
      toggle(say("Upside down"), state.panel.upside_down, (/** @type {boolean} */ isOn) => set({ upside_down: isOn })),
      trial(state, "panel", say("Test the panel")),
    ],
  );
}

/** @param {PartsState} state */
function matrix(state) {
  return section(
    say("Matrix"),
    toggle("MAX7219", state.matrix.enabled, (/** @type {boolean} */ enabled) => parts.change({ matrix: { enabled } })),
    state.matrix.enabled && trial(state, "matrix", say("Test the matrix")),
  );
}

/** @param {PartsState} state */
function mains({ camera }) {
  const options = [[50, "50 Hz"], [60, "60 Hz"], [0, say("None")]];
  return section(
    say("Mains frequency"),
    choice(say("Mains frequency"), options, camera.mains_hz, (/** @type {number} */ hertz) => parts.change({ camera: { mains_hz: hertz } })),
    hint(say("Keeps lamps from leaving bands in a Pi camera’s or webcam’s picture. 60 Hz in the Americas, 50 Hz in most other places.")),
  );
}

/** @param {PartsState} state @param {string} part @param {string} label */
function trial({ problems }, part, label) {
  const problem = problems[part];
  return [
    button(label, () => test(part)),
    problem ? h("p.problem", { role: "status" }, problem) : tested.has(part) && hint(tested.get(part)),
  ];
}
