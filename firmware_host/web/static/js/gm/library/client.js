// @ts-check
// The library's side of the GM's page: how to fetch, save, delete and bring back what it keeps.

import { get, post } from "../../shared/http.js";
import { say } from "../../shared/words.js";
import { button } from "../controls.js";
import { attempt, send, session, toast } from "../session.js";

/**
 * @typedef {"party" | "group"} Kind
 * @typedef {{ name: string, about: string }} Listed
 * @typedef {{ id: number, kind: string, name: string, why: "deleted" | "replaced" | "edited", at: number }} Deleted
 * @typedef {Record<string, any>} Json
 */

export const LONGEST_TITLE = 60;

/** The table as it is now, for code that runs after an answer. @returns {Json} */
export const liveView = () => /** @type {any} */ (session).view;

/** @type {(route: string, name: string) => string} */
export const libraryUrl = (route, name) => `/api/gm/library/${route}?name=${encodeURIComponent(name)}`;

/**
 * The answer to a request, or undefined once its refusal is on show.
 * @param {() => Promise<Json>} request
 * @returns {Promise<Json | undefined>}
 */
export async function answerTo(request) {
  let answer;
  await attempt(async () => {
    answer = await request();
  });
  return answer;
}

/** @type {(kind: Kind | "system", nameOrId: string) => Promise<Json | undefined>} */
export const fetchSaved = (kind, nameOrId) => answerTo(() => get(libraryUrl(kind, nameOrId)));

/**
 * What a file holds. Nothing is seated or saved.
 * @type {(kind: "party" | "system", file: File, answers?: Record<string, string>) => Promise<Json | undefined>}
 */
export const readFile = (kind, file, answers = {}) =>
  answerTo(() => post(`/api/gm/library/read-${kind}?${new URLSearchParams({ ...answers, filename: file.name })}`, file));

/** As the table will spell it. @param {string} name */
export const tidy = (name) => name.trim().replace(/\s+/g, " ").normalize();

/**
 * The saved name that is this one in any letter case, if there is one.
 * @param {Kind} kind
 * @param {string} name
 * @returns {string | undefined}
 */
export function takenAs(kind, name) {
  /** @type {string[]} */
  const names = liveView().setup[kind === "party" ? "parties" : "groups"];
  const wanted = tidy(name);
  return names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
}

/**
 * Save under a name. What that replaces is one tap away.
 * @param {Kind} kind
 * @param {string} typed
 * @param {(name: string) => Json} command
 * @param {(name: string) => unknown} [then] Runs before the toast, which a new sheet would clear.
 */
export async function saveAs(kind, typed, command, then) {
  const taken = takenAs(kind, typed);
  const name = taken ?? tidy(typed);
  const before = newestDeleted(kind, name);
  if (!(await send({ ...command(name), replace: Boolean(taken) }))) return false;
  const replaced = newestDeleted(kind, name);
  await then?.(name);
  if (replaced && replaced.id !== before?.id) offerBack(say("Saved over {name}.", { name }), replaced, say("Keep both"));
  else if (liveView().saving) toast(say("Saved as {name}.", { name }));
  return true;
}

/** @param {string} kind @param {string} name @param {() => unknown} [then] */
export async function deleteSaved(kind, name, then) {
  if (!(await send({ type: `delete_${kind}`, name }))) return;
  then?.();
  const deleted = newestDeleted(kind, name);
  offerBack(say("Deleted {name}.", { name }), deleted, say("Restore"));
}

/** @type {(kind: string, name: string) => Deleted | undefined} */
export const newestDeleted = (kind, name) => liveView().setup.deleted.find((/** @type {Deleted} */ each) => each.kind === kind && each.name === name);

/** @param {Deleted} deleted */
export async function restore({ id, kind, name }) {
  if (await send({ type: "restore_deleted", kind, name, id })) toast(say("Restored: {names}.", { names: name }));
}

/** @param {string} text @param {Deleted | undefined} deleted @param {string} label */
function offerBack(text, deleted, label) {
  toast(text, /** @type {Json} */ ({ action: deleted && button(label, () => restore(deleted), { class: "plain" }) }));
}
