// The Log tab: what has happened, newest first, and who did it.

import { withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { get } from "../../shared/http.js";
import { say, sayCount } from "../../shared/words.js";
import { button, hint, section } from "../controls.js";
import { redraw, send } from "../session.js";

const DOERS = { gm: say("GM"), button: say("Button"), camera: say("Camera"), player: say("Player") };

/** The state holds only the latest steps, so the rest are asked for while the tab is open. */
let whole = { log: [] };
let askedAt;

export function logTab(view) {
  if (askedAt !== view.revision) fetchWhole(view.revision);
  const log = whole.revision === view.revision || whole.log.length > view.log.length ? whole.log : view.log;
  if (log.length === 0) return hint(say("Nothing has happened yet."));
  return [
    view.redo && button(say("Redo: {step}", { step: view.redo }), () => send({ type: "redo" })),
    steps(log, view),
    whole.error && [hint(say("These are only the latest steps.")), hint(whole.error)],
    log.length === whole.kept && hint(sayCount("Cardmat keeps the last step.", "Cardmat keeps the last {count} steps.", whole.kept)),
  ];
}

export function steps(log, view) {
  const line = ({ text, by, undone }) => h("li", h(undone ? "s" : "span", withNames(text, view)), h("small", DOERS[by] ?? by));
  return byRound(log).map((run) => section(say("Round {round}", { round: run[0].round }), h("ol.log", run.map(line))));
}

async function fetchWhole(revision) {
  askedAt = revision;
  const answer = await get("/api/gm/log").catch((refusal) => ({ log: [], error: refusal.message }));
  if (askedAt !== revision) return;
  whole = { ...answer, revision: answer.error ? null : revision };
  redraw();
}

/** Runs, not groups: an earlier fight had a round 1 as well. */
function byRound(log) {
  const runs = [];
  for (const step of log) {
    const last = runs[runs.length - 1];
    if (last?.[0].round === step.round) last.push(step);
    else runs.push([step]);
  }
  return runs;
}
