// @ts-check
// A system of the GM's own: a shipped one with some choices changed, and a sample deal in its order.

import { card } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { post } from "../../shared/http.js";
import { say } from "../../shared/words.js";
import { button, buttons, fold, section, select } from "../controls.js";
import { closeSheet, openSheet } from "../navigation.js";
import { answered, attempt, redraw, send } from "../session.js";
import { LONGEST_TITLE, deleteSaved, fetchSaved, libraryUrl, liveView, readFile, tidy } from "./client.js";
import { download, fileNotice } from "./fields.js";
import { systemParts } from "./system-parts.js";

/**
 * @typedef {import("./client.js").Json} Json
 * @typedef {(rules: Json) => unknown} Use
 */

const FIRST_TITLE = say("Our rules");

/** @param {File} file @param {Use} use */
export async function importSystem(file, use) {
  const read = await readFile("system", file);
  if (!read) return;
  const { notices, ...draft } = read;
  await openSystemForm(draft, use, { file, notices });
}

/**
 * @param {Json} draft The keys of a system file.
 * @param {Use} use
 * @param {{ id?: string, file?: File, notices?: Json[] }} [source] Its id in the library, or the file that it is from.
 */
export async function openSystemForm(draft, use, { id, file, notices = [] } = {}) {
  /** @type {Json | undefined} */
  let sample;
  let refusal = "";

  /** @param {Json} next */
  async function redeal(next) {
    draft = next;
    redraw();
    try {
      const [dealt, basis] = await Promise.all([{ ...next, title: FIRST_TITLE }, { based_on: next.based_on }].map((rules) => post("/api/gm/library/sample", rules)));
      if (draft === next) [sample, refusal] = [{ ...dealt, basis }, ""];
    } catch (error) {
      if (draft === next) refusal = /** @type {Error} */ (error).message;
    }
    redraw();
    return true;
  }

  /** @param {string} key @param {string} value */
  async function reread(key, value) {
    const read = file && (await readFile("system", file, { [key]: value }));
    if (read) await redeal(read);
  }

  /** @param {Use} then */
  async function save(then) {
    const title = tidy(draft.title ?? "") || FIRST_TITLE;
    await answered(); // A second tap must find the id that the first one was given.
    if (!(await send({ type: "save_system", system: { ...draft, title }, id }))) return;
    id ??= liveView().setup.systems.find((/** @type {Json} */ each) => each.name === title).id;
    const saved = await fetchSaved("system", /** @type {string} */ (id));
    if (saved) then(saved);
  }

  /** @param {Json} view */
  function sheet(view) {
    /** @type {Json[][]} */
    const [shipped, options] = [view.systems.filter((/** @type {Json} */ each) => !each.own), sample?.form ?? []];
    const saved = view.setup.systems.find((/** @type {Json} */ each) => each.id === id);
    /** A new basis brings its own choices. @param {string} name */
    const rebase = (name) => {
      const kept = Object.entries(draft).filter(([key]) => !options.some((option) => option.key === key));
      redeal({ ...Object.fromEntries(kept), based_on: name });
    };
    /** @param {Json} option */
    const choose = ({ key, label, choices }) =>
      select(label, choices, String(draft[key] ?? sample?.options[key]), (/** @type {string} */ value) => redeal({ ...draft, [key]: value }));
    const rare = options.filter((option) => option.rare);
    return {
      title: say("Your own system"),
      undo: null,
      body: [
        h(".outcome", refusal ? h(".notice.warning", { role: "alert" }, h("p", refusal)) : sample && sampleDeal(sample)),
        notices.map((notice) => fileNotice(notice, reread)),
        h("input.name-field", {
          "aria-label": say("Title"),
          placeholder: FIRST_TITLE,
          maxlength: LONGEST_TITLE,
          value: draft.title ?? "",
          oninput: (/** @type {any} */ event) => void (draft.title = event.target.value),
        }),
        select(say("Based on"), shipped.map(({ name, title }) => ({ value: name, label: title })), draft.based_on, rebase),
        options.filter((option) => !option.rare).map(choose),
        sample && systemParts(draft, sample, (changes) => redeal({ ...draft, ...changes })),
        rare.length > 0 && fold(say("More choices"), rare.map(choose)),
        buttons(
          button(say("Save for later"), () => save(closeSheet), { disabled: Boolean(refusal) }),
          button(say("Save and use"), () => save(use), { class: "primary", disabled: Boolean(refusal) }),
        ),
        saved &&
          buttons(
            download(say("Export"), libraryUrl("system.toml", saved.id)),
            button(say("Delete"), () => deleteSaved("system", saved.name, closeSheet), { class: "danger" }),
          ),
      ],
    };
  }

  await attempt(() => redeal(draft));
  openSheet(sheet);
}

/** @param {Json} sample */
function sampleDeal({ rows }) {
  /** @type {(row: Json, at: number) => unknown} */
  function dealt(row, at) {
    const isAgain = rows.findIndex((/** @type {Json} */ each) => each.name === row.name) < at;
    return h("li", row.card ? card(row.card, { small: true }) : h("b", row.label), h("small", isAgain ? say("again") : row.place));
  }
  return section(say("A sample deal, in order"), h("ol.sample", rows.map(dealt)));
}
