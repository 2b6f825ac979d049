// @ts-check
// The library's side of the GM's page: what it keeps, and how to fetch and save it.

import { get, post } from "../../shared/http.js";
import { confirmed } from "../navigation.js";
import { attempt, send, session, toast } from "../session.js";

/**
 * @typedef {"party" | "group"} Kind
 * @typedef {{ name: string, about: string }} Listed
 * @typedef {Record<string, any>} Json
 */

export const KIND_WORDS = { party: "party", group: "encounter", system: "system" };
export const LONGEST_TITLE = 60;
export const NOT_ON_DISK = "The disk is failing, so a restart would lose this. Export it to be safe.";

/** @type {(route: string, name: string) => string} */
export const libraryUrl = (route, name) => `/api/gm/library/${route}?name=${encodeURIComponent(name)}`;

/**
 * The answer to a request, or undefined once its refusal is on show.
 * @param {() => Promise<Json>} request
 * @returns {Promise<Json | undefined>}
 */
async function answerTo(request) {
  let answer;
  await attempt(async () => {
    answer = await request();
  });
  return answer;
}

/** @type {(kind: Kind | "system", name: string) => Promise<Json | undefined>} */
export const fetchSaved = (kind, name) => answerTo(() => get(libraryUrl(kind, name)));

/** @type {(kind: "party" | "system", file: File) => Promise<Json | undefined>} */
export const readFile = (kind, file) =>
  answerTo(() => post(`/api/gm/library/read-${kind}?filename=${encodeURIComponent(file.name)}`, file));

/** As the table will spell it. @param {string} name */
export const tidy = (name) => name.trim().replace(/\s+/g, " ").normalize();

/**
 * The saved name that is this one in any letter case, if there is one.
 * @param {Kind | "system"} kind
 * @param {string} name
 * @returns {string | undefined}
 */
export function takenAs(kind, name) {
  const { parties, groups, library } = /** @type {any} */ (session).view.setup;
  /** @type {string[]} */
  const names = { party: parties, group: groups, system: library.system }[kind];
  const wanted = tidy(name);
  return names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
}

/**
 * Save under a name, asking first if that would replace something.
 * @param {Kind | "system"} kind
 * @param {string} typed
 * @param {(name: string) => Json} command
 * @returns {Promise<string | undefined>} The name that it was saved under.
 */
export async function saveAs(kind, typed, command) {
  const taken = takenAs(kind, typed);
  const text = `The ${KIND_WORDS[kind]} saved under that name will be lost. Undo cannot bring it back.`;
  if (taken && !(await confirmed({ title: `Replace ${taken}?`, text, verb: "Replace" }))) return undefined;
  const name = taken ?? tidy(typed);
  if (!(await keep({ ...command(name), replace: Boolean(taken) }))) return undefined;
  if (isOnDisk()) toast(`Saved as ${name}.`);
  return name;
}

/** Send a change to the library, and say so if it has not reached the disk. @param {Json} command */
export async function keep(command) {
  const isTaken = Boolean(await send(command));
  if (isTaken) warnIfUnsaved();
  return isTaken;
}

export function warnIfUnsaved() {
  if (!isOnDisk()) toast(NOT_ON_DISK, { isRefusal: true });
}

export const isOnDisk = () => /** @type {any} */ (session).view.saving;
