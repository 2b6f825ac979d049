// @ts-check
// Whole sentences in the page's language. The server puts the catalogue in the page itself, so
// these work from the first line of any module. Their texts must be literals, for Babel to find.

/** @typedef {Record<string, string | number>} Values */

/** @type {{messages: Record<string, string[]>, plurals: number[], languages: Record<string, string>}} */
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "");
const messages = new Map(Object.entries(catalogue.messages));

/** The page's language, as a tag such as "de". */
export const language = document.documentElement.lang;

/** Each language's code, and what it calls itself. */
export const languages = catalogue.languages;

/** @param {string} template @param {Values} values */
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** @param {string} english @param {Values} [values] */
export function say(english, values = {}) {
  return fill(messages.get(english)?.[0] ?? english, values);
}

/**
 * A sentence that changes with a number, which fills its `{count}`.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values]
 */
export function sayCount(one, many, count, values = {}) {
  const size = Math.abs(count);
  const form = catalogue.plurals[size < 200 ? size : 100 + (size % 100)];
  return fill(messages.get(one)?.[form] ?? (size === 1 ? one : many), { count, ...values });
}

/**
 * For English that means two things.
 * @param {string} context @param {string} english @param {Values} [values]
 */
export function sayAs(context, english, values = {}) {
  return fill(messages.get(`${context}\u0004${english}`)?.[0] ?? english, values);
}

/**
 * "Ana, Bo and Cy", or with "disjunction", "Ana, Bo or Cy".
 * @param {string[]} items @param {"conjunction" | "disjunction"} [type]
 */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items);
}

/** A rank as this language's cards show it: "Q" is "D" in German. @param {string} rank */
export function rankLetter(rank) {
  /** @type {Record<string, string>} */
  const letters = {
    A: sayAs("the letter on an Ace", "A"),
    J: sayAs("the letter on a Jack", "J"),
    Q: sayAs("the letter on a Queen", "Q"),
    K: sayAs("the letter on a King", "K"),
  };
  return letters[rank] ?? rank;
}
