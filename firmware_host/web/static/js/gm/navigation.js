// Which tab is showing, and the sheet that lies over it. A phone's Back closes the sheet.

import { byId } from "../shared/combatant.js";
import { say } from "../shared/words.js";
import { button, buttons, hint, link } from "./controls.js";
import { redraw, send, session } from "./session.js";

/** The open sheets, as `{ content, onClose }`. Only the last is shown: a question, if one is asked. */
let sheets = [];
let isGoingBack = false;

export const currentTab = () => location.hash.slice(1) || "fight";

/** The open sheet's `{ title, body }`, or null. */
export function currentSheet(view) {
  const content = sheets[sheets.length - 1]?.content(view) || null;
  if (!content && sheets.length > 0) replaceSheets([]);
  return content;
}

/**
 * `content(view)` gives `{ title, body }`, or nothing once the sheet has lost its subject.
 * A sheet that edits something other than the fight also gives its own `undo`: `{ run }`, or null.
 * `onClose` is called however the sheet goes.
 */
export function openSheet(content, { onClose } = {}) {
  session.toast = null;
  replaceSheets([{ content, onClose }]);
  redraw();
}

/**
 * A row of the Table tab, which opens `body(view)` as a sheet.
 * @type {(title: string, summary: unknown, body: (view: any) => unknown, options?: { onClose?: () => unknown }) => unknown}
 */
export const topic = (title, summary, body, options) => link(title, summary, () => openSheet((view) => ({ title, body: body(view) }), options));

/** Open `content(who, view)`, which stays with that combatant through renames, and closes if they leave. */
export function openSheetFor(subject, content, options) {
  openSheet((view) => {
    const who = byId(view, subject.id);
    return who && content(who, view);
  }, options);
}

export function closeSheet() {
  replaceSheets([]);
  redraw();
}

/** What Close, Escape and Back do: a question gives way to the sheet that it was asked from. */
export function dismissSheet() {
  document.activeElement?.blur(); // That enters whatever was typed in it.
  replaceSheets(sheets.slice(0, -1));
  redraw();
}

/** Ask before something that Undo cannot take back, or that ends a fight. Resolves to the answer. */
export function confirmed({ title, text = say("Undo cannot bring it back."), verb, keep = say("Keep it") }) {
  return new Promise((resolve) => {
    function agree() {
      resolve(true);
      dismissSheet();
    }
    const body = [hint(text), buttons(button(keep, dismissSheet), button(verb, agree, { class: "danger" }))];
    session.toast = null;
    replaceSheets([...sheets, { content: () => ({ title, body }), onClose: () => resolve(false) }]);
    redraw();
  });
}

/** Send a command, and close the sheet that it was sent from if the table takes it. */
export async function finish(command) {
  const [sentFrom] = sheets;
  const isTaken = await send(command);
  if (isTaken && sheets[0] === sentFrom) closeSheet();
  return isTaken;
}

export const finishWith = (command) => () => finish(command);

function replaceSheets(open) {
  const closed = sheets.filter((sheet) => !open.includes(sheet));
  sheets = open;
  // Not at once: this may be the middle of a redraw, or another sheet may be about to open.
  queueMicrotask(() => {
    closed.forEach((sheet) => sheet.onClose?.());
    matchHistory();
  });
}

/** The browser's history has an entry for Back to take just while a sheet is open. */
function matchHistory() {
  const [isOpen, hasEntry] = [sheets.length > 0, Boolean(history.state?.isSheet)];
  if (isGoingBack || isOpen === hasEntry) return;
  isGoingBack = hasEntry;
  if (isOpen) history.pushState({ isSheet: true }, "");
  else history.back();
}

addEventListener("popstate", () => {
  const isOurs = isGoingBack;
  isGoingBack = false;
  if (isOurs) matchHistory();
  else dismissSheet();
});
addEventListener("hashchange", closeSheet);
matchHistory();
