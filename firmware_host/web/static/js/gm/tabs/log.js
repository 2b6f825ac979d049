// The Log tab: what has happened, newest first, and who did it.

import { h } from "../../shared/dom.js";
import { button, hint, section } from "../controls.js";
import { send } from "../session.js";

const DOERS = { gm: "GM", button: "Button", camera: "Camera" };

export function logTab({ log, redo }) {
  if (log.length === 0) return hint("Nothing has happened yet.");
  return [
    redo && button(`Redo: ${redo}`, () => send({ type: "redo" })),
    byRound(log).map((steps) => section(`Round ${steps[0].round}`, h("ol.log", steps.map(line)))),
  ];
}

/** Runs, not groups: an earlier fight had a round 1 as well. */
function byRound(log) {
  const runs = [];
  for (const step of log) {
    if (runs.at(-1)?.[0].round === step.round) runs.at(-1).push(step);
    else runs.push([step]);
  }
  return runs;
}

const line = ({ text, by, undone }) => h("li", h(undone ? "s" : "span", text), h("small", DOERS[by] ?? by));
