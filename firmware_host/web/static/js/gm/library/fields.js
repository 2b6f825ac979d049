// @ts-check
// The controls that only preparation needs.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button } from "../controls.js";

/** @typedef {import("./client.js").Json} Json */

/**
 * @param {string} text
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} onChosen
 */
export function fileButton(text, label, onChosen) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    if (target.files?.[0]) await onChosen(target.files[0]);
    target.value = ""; // So that the same file, once mended, can be chosen again.
  }
  return h("label.button.file", text, h("input", { type: "file", "aria-label": label, onchange }));
}

/** @type {(text: string, href: string) => unknown} */
export const download = (text, href) => h("a.button", { href, download: true }, text);

/** @param {(suffix: string) => string} href */
export const exportButtons = (href) => ["TOML", "CSV"].map((format) => download(say("Export {format}", { format }), href(format.toLowerCase())));

/**
 * Something that is kept, with what can be done with it. With `open`, its name is a button too.
 * @param {{ key?: string | number, name: string, about?: unknown, open?: { label: string, run: () => unknown } }} item
 * @param {unknown[]} actions
 */
export function itemRow({ key, name, about, open }, ...actions) {
  const label = h("span.label", h("bdi", name), about && h("small", about));
  if (!open) return h(".field.item", { key: key ?? name }, label, actions);
  return h(".field.item.saved", { key: key ?? name }, button(label, open.run, { class: "plain", "aria-label": open.label }), actions);
}

/**
 * What the table has to say about a file. A question comes with its choices.
 * @param {Json} notice
 * @param {(key: string, value: string) => unknown} onAnswer
 */
export function fileNotice({ key, text, choices, chosen }, onAnswer) {
  const onchange = (/** @type {any} */ event) => onAnswer(key, event.target.value);
  const options = choices?.map((/** @type {Json} */ { value, label }) => h("option", { key: value, value }, label));
  return h(".notice.stacked.about-file", { key: key ?? text }, h("p", text), options && h("select", { "aria-label": text, value: chosen, onchange }, options));
}
