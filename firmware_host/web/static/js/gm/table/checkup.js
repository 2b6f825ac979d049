// @ts-check
// The camera's picture, judged as `cardmat doctor` judges it.

import { h } from "../../shared/dom.js";
import { get } from "../../shared/http.js";
import { listed, say } from "../../shared/words.js";
import { button } from "../controls.js";
import { redraw } from "../session.js";

/** @typedef {{ verdict: string, subject: string, text: string, check?: string }} Finding */

/** @type {Finding[] | null} */
let findings = null;
let isChecking = false;
/** @type {string | null} */
let judged = null;

async function check() {
  isChecking = true;
  queueMicrotask(redraw);
  findings = await get("/api/gm/checkup").then(
    (answer) => answer.findings,
    (refusal) => [{ verdict: "FAULT", subject: say("Camera"), text: refusal.message }],
  );
  isChecking = false;
  redraw();
}

// They were of a picture that has since changed.
addEventListener("hashchange", () => {
  findings = judged = null;
  redraw();
});

/**
 * Given the mat's state, it needs no tap: it judges the first picture, and again once cards lie.
 * @param {string} [mat]
 */
export function checkup(mat) {
  if (mat && mat !== "moving" && mat !== judged && !isChecking) {
    judged = mat;
    check();
  }
  // The advice under the picture covers the markers, and most tables have none.
  const shown = findings?.filter((finding) => finding.check !== "markers" && finding.verdict !== "-") ?? [];
  const good = shown.filter(({ verdict }) => verdict === "ok").map(({ subject }) => subject);
  /** @param {Finding} finding */
  const fault = ({ verdict, subject, text }) => verdict !== "ok" && h("li", { "data-verdict": verdict }, h("b", `${subject}. `), text);
  return [
    findings && h("ul.findings", shown.map(fault), good.length > 0 && h("li", { "data-verdict": "ok" }, say("Good: {checks}.", { checks: listed(good) }))),
    button(isChecking ? say("Checking…") : say("Check the picture"), check, { disabled: isChecking }),
  ];
}
