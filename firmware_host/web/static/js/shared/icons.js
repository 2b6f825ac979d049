// Line icons on a 24 x 24 grid. They always sit beside a label or inside a labelled button.

import { h } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const PATHS = {
  close: "m6 6 12 12M18 6 6 18",
  erase: "M9 6h11v12H9l-6-6zm3 3 5 6m0-6-5 6",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  lock: "M6 11h12v9H6zm2 0V8a4 4 0 0 1 8 0v3",
  minus: "M5 12h14",
  more: "M4 7h16M4 12h16M4 17h16",
  onward: "m9 5 7 7-7 7",
  plus: "M5 12h14M12 5v14",
  silent: `${SPEAKER}m12 0 5 5m0-5-5 5`,
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  tick: "m5 13 4 4L19 7",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
};

export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
}
