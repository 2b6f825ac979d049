// @ts-check
// The controls that only preparation needs.

import { h } from "../../shared/dom.js";
import { stepper } from "../controls.js";

const GROUP_SIZE = { least: 1, most: 999, help: "A group shares one turn", isTyped: true };

/** @type {(count: number, onChange: (count: number) => unknown) => unknown} */
export const countField = (count, onChange) => stepper("How many", count, GROUP_SIZE, onChange);

/**
 * A name that can be typed over. If the new one is refused, the old one is shown again.
 * @param {string} label
 * @param {string} name
 * @param {(name: string) => Promise<boolean>} rename
 */
export function nameField(label, name, rename) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    if (!(await rename(target.value))) target.value = name;
  }
  /** @param {{ target: HTMLInputElement }} event */
  const onfocus = ({ target }) => target.select();
  return h("input.name-field", { "aria-label": label, value: name, onchange, onfocus, enterkeyhint: "done" });
}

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
