// What surrounds every tab.

import { withNames } from "../shared/combatant.js";
import { demo, steerDemo } from "../shared/demo.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { matStatus } from "../shared/mat.js";
import { say, sayAs } from "../shared/words.js";
import { button, iconButton } from "./controls.js";
import { dismissSheet, openSheet } from "./navigation.js";
import { send, session, toast } from "./session.js";
import { menu } from "./sheets/menu.js";
import { nextOwed, resumeTyping } from "./sheets/picker.js";

const TAB_NAMES = { fight: sayAs("tab", "Fight"), party: sayAs("tab", "Party"), table: sayAs("tab", "Table"), log: sayAs("tab", "Log") };

export const notSaved = () => h("p.not-saved", { role: "alert" }, say("Not saved: a restart would lose your changes."));

/** A toast takes the heading's place, so it covers no button and moves none. */
export function topBar(view, shown) {
  const { state, words } = matStatus(view);
  return h(
    "header.top-bar",
    h(".heading", h("h1", say("Round {round}", { round: view.round })), h("p.system", view.setup.campaigns.length > 1 ? view.setup.campaign : view.title), h("p.mat-status", { "data-mat": state }, words)),
    toastBar(shown, view),
  );
}

/** `needing` names a tab that has something for the GM to do. */
export function tabBar(tabs, current, needing) {
  const tab = (name) => h("a", { href: `#${name}`, "aria-current": name === current && "page", class: name === needing && "needing" }, TAB_NAMES[name]);
  return h("nav", tabs.map(tab));
}

/** Over a sheet that has an Undo of its own, it leaves the fight alone. */
export function thumbBar(view, sheet) {
  const isAway = sheet?.undo !== undefined;
  return h(
    "footer.thumb-bar",
    button([icon("undo"), h("span", say("Undo"))], isAway ? () => sheet.undo.run() : undo, { disabled: !(isAway ? sheet : view).undo }),
    button([h("span", view.next_label), h("small", { dir: "auto" }, whatNextBrings(view))], next, {
      class: ["primary", session.nextHeldBack && "held-back"],
      "aria-label": view.next_label,
      disabled: isAway || !mayGoOn(),
    }),
    button([icon("more"), h("span", say("More"))], () => openSheet(menu)),
  );
}

function whatNextBrings(view) {
  const upcoming = view.phase === "provisional" ? view.up : view.next;
  const leftOut = upcoming.length === 0 && ["playing", "round over"].includes(view.phase) && nextOwed(view);
  return leftOut ? say("without {name}", { name: leftOut.name }) : upcoming.join(", ");
}

const mayGoOn = () => session.view.can.includes("next") && !session.nextHeldBack;
export const next = () => mayGoOn() && send({ type: "next" });

export async function undo() {
  const step = session.view.undo;
  const action = button(say("Redo"), () => send({ type: "redo" }), { class: "plain" });
  if (!step || !(await send({ type: "undo" }))) return;
  resumeTyping(step);
  toast(say("Undid “{step}”", { step }), { action });
}

export function sheetFrame({ title, note, body, key = title }) {
  return h(
    ".backdrop",
    { onclick: (event) => void (event.target === event.currentTarget && dismissSheet()) },
    h(
      ".sheet",
      { role: "dialog", "aria-label": title, tabindex: -1 },
      h("header", h(".titles", h("h2", title), note && h("p", note)), iconButton("close", say("Close"), dismissSheet)),
      h(".sheet-body", { key }, body),
    ),
  );
}

function toastBar(shown, view) {
  if (!shown) return null;
  const { text, isRefusal, action } = shown;
  return h(
    ".toast",
    { class: isRefusal && "refusal", role: isRefusal ? "alert" : "status" },
    h("p", withNames(text, view)),
    action ?? iconButton("close", say("Dismiss"), () => toast(null), { class: "square plain" }),
  );
}

export function demoStrip() {
  if (!demo.state?.playing) return null;
  return h(".demo-strip", say("The demo is playing itself."), button(say("Take over"), () => steerDemo({ playing: false })));
}
