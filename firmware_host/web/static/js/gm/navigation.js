// Which tab is showing, and the sheet that lies over it. A phone's Back closes the sheet.

import { redraw, send, session } from "./session.js";

let sheet = null;

export const currentTab = () => location.hash.slice(1) || "fight";

/** The open sheet's `{ title, body }`, or null. */
export function currentSheet(view) {
  const content = sheet?.(view) || null;
  if (!content) sheet = null;
  return content;
}

/** `content(view)` gives `{ title, body }`, or nothing once the sheet has lost its subject. */
export function openSheet(content) {
  sheet = content;
  session.toast = null;
  if (!history.state?.isSheet) history.pushState({ isSheet: true }, "");
  redraw();
}

/** Open `content(who, view)`, which stays with that combatant through a change of name. */
export function openSheetFor({ name }, content) {
  let known = session.view.combatants;
  openSheet((view) => {
    const isNew = (who) => !known.some((old) => old.name === who.name);
    const who = view.combatants.find((each) => each.name === name) ?? view.combatants.find(isNew);
    [name, known] = [who?.name, view.combatants];
    return who && content(who, view);
  });
}

export function closeSheet() {
  sheet = null;
  redraw();
}

/** Send a command, and close the sheet if the table takes it. */
export const finish = async (command) => (await send(command)) && closeSheet();
export const finishWith = (command) => () => finish(command);

addEventListener("popstate", closeSheet);
