// @ts-check
// What this browser's user has chosen, kept across reloads where the browser allows it.

const KEY = "cardmat.player";

/**
 * @typedef {object} Choices
 * @property {string} [id] The combatant whom this phone follows.
 * @property {string} [name] What they were last called, to ask about if that id is gone.
 * @property {number} [seat] The number of the seat that it holds.
 * @property {boolean} [alerts]
 * @property {boolean} [awake]
 * @property {boolean} [speech]
 */

/** @type {Choices} */
export const choices = load();

/** @param {Choices} changes */
export function choose(changes) {
  const before = JSON.stringify(choices);
  const after = JSON.stringify(Object.assign(choices, changes));
  try {
    if (after !== before) localStorage.setItem(KEY, after);
  } catch {
    // Storage is blocked, so the choice lasts until a reload.
  }
}

function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}
