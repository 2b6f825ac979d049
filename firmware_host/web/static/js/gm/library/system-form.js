// @ts-check
// A system of the GM's own: a shipped one with some choices changed, and a sample deal in its order.

import { card } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { post } from "../../shared/http.js";
import { button, buttons, section } from "../controls.js";
import { closeSheet, confirmed, openSheet } from "../navigation.js";
import { redraw } from "../session.js";
import { LONGEST_TITLE, keep, libraryUrl, saveAs } from "./client.js";
import { download } from "./fields.js";

/** @typedef {import("./client.js").Json} Json */

const FIRST_TITLE = "Our rules";

/**
 * @param {Json} draft The keys of a system file.
 * @param {(rules: Json) => unknown} use
 * @param {string} [savedAs] Its title in the library, if it is from there.
 */
export async function openSystemForm(draft, use, savedAs) {
  /** @type {Json | undefined} */
  let sample;
  let refusal = "";

  /** @param {Json} next */
  async function redeal(next) {
    draft = next;
    redraw();
    try {
      const dealt = await post("/api/gm/library/sample", { ...next, title: FIRST_TITLE });
      if (draft === next) [sample, refusal] = [dealt, ""];
    } catch (error) {
      if (draft === next) refusal = /** @type {Error} */ (error).message;
    }
    redraw();
  }

  /** @param {(rules: Json) => unknown} then */
  async function save(then) {
    const title = draft.title?.trim() || FIRST_TITLE;
    /** @param {string} name */
    const command = (name) => ({ type: "save_system", system: { ...draft, title: name } });
    const name = title === savedAs ? (await keep({ ...command(title), replace: true })) && title : await saveAs("system", title, command);
    if (name) then({ ...draft, title: name });
  }

  async function remove() {
    const text = "Undo cannot bring it back. A fight or a saved party that uses it keeps its own copy.";
    if ((await confirmed({ title: `Delete ${savedAs}?`, text, verb: "Delete" })) && (await keep({ type: "delete_system", name: savedAs }))) closeSheet();
  }

  /** @param {Json} view */
  function sheet(view) {
    /** @type {Json[]} */
    const [shipped, options] = [view.systems.filter((/** @type {Json} */ each) => !each.own), sample?.form ?? []];
    /** A new basis brings its own choices. @param {string} name */
    const rebase = (name) => {
      const kept = Object.entries(draft).filter(([key]) => !options.some((/** @type {Json} */ option) => option.key === key));
      redeal({ ...Object.fromEntries(kept), based_on: name });
    };
    /** @param {Json} option */
    const choose = ({ key, label, choices }) =>
      select(label, choices, draft[key] ?? sample?.options[key], (value) => redeal({ ...draft, [key]: value }));
    return {
      title: "Your own system",
      body: [
        h(".outcome", refusal ? h(".notice.warning", { role: "alert" }, h("p", refusal)) : sample && sampleDeal(sample)),
        h("input.name-field", {
          "aria-label": "Title",
          placeholder: FIRST_TITLE,
          maxlength: LONGEST_TITLE,
          value: draft.title ?? "",
          oninput: (/** @type {any} */ event) => void (draft.title = event.target.value),
        }),
        select("Based on", shipped.map((/** @type {Json} */ { name, title }) => ({ value: name, label: title })), draft.based_on, rebase),
        options.map(choose),
        buttons(
          button("Save for later", () => save(closeSheet), { disabled: Boolean(refusal) }),
          button("Save and use", () => save(use), { class: "primary", disabled: Boolean(refusal) }),
        ),
        savedAs && buttons(download("Export", libraryUrl("system.toml", savedAs)), button("Delete", remove, { class: "danger" })),
      ],
    };
  }

  await redeal(draft);
  openSheet(sheet);
}

/** @param {Json} sample */
function sampleDeal({ rows }) {
  /** @type {(row: Json, at: number) => unknown} */
  function dealt(row, at) {
    const isAgain = rows.findIndex((/** @type {Json} */ each) => each.name === row.name) < at;
    return h("li", row.card ? card(row.card, { small: true }) : h("b", row.label), h("small", isAgain ? "again" : row.place));
  }
  return section("A sample deal, in order", h("ol.sample", rows.map(dealt)));
}

/**
 * @param {string} label
 * @param {Json[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
function select(label, choices, value, onChange) {
  const onchange = (/** @type {any} */ event) => onChange(event.target.value);
  const options = choices.map((choice) => h("option", { key: choice.value, value: choice.value }, choice.label));
  return h("label.field.select", { key: label }, h("span.label", label), h("select", { "aria-label": label, value, onchange }, options));
}
