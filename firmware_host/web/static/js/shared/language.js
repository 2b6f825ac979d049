// @ts-check
// This device's own choice of language. It is a cookie, because the server words most of a page.

import { h } from "./dom.js";
import { languages, say } from "./words.js";

const COOKIE = "cardmat_language";
const YEAR_S = 365 * 24 * 60 * 60;

export const chosenLanguage = () => document.cookie.match(`${COOKIE}=(\\w+)`)?.[1] ?? "";
export const everyLanguage = () => Object.entries(languages).map(([value, label]) => ({ value, label }));
export const languageChoices = () => [{ value: "", label: say("As the browser") }, ...everyLanguage()];

/** @param {string} code Empty to follow the browser. */
export function chooseLanguage(code) {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${code ? YEAR_S : 0}; samesite=lax`;
  location.reload();
}

export function languagePicker() {
  const options = languageChoices().map(({ value, label }) => h("option", { value }, label));
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => chooseLanguage(target.value);
  return h("label.language", say("Language"), h("select", { "aria-label": say("Language"), value: chosenLanguage(), onchange }, options));
}
