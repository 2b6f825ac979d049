// @ts-check
// What a party file holds, shown before anything is seated or saved.

import { say } from "../../shared/words.js";
import { button, buttons, choice, hint, section, textForm } from "../controls.js";
import { finish, openSheet } from "../navigation.js";
import { redraw } from "../session.js";
import { LONGEST_TITLE, readFile, saveAs } from "./client.js";
import { fileNotice } from "./fields.js";
import { memberRow } from "./members.js";
import { openRoster } from "./roster.js";
import { seatingCost } from "./seating.js";

/** @typedef {import("./client.js").Json} Json */

/** @param {File} file */
export async function importFile(file) {
  const read = await readFile("party", file);
  if (read) openSheet(preview(file, read));
}

/** @param {File} file @param {Json} read */
function preview(file, read) {
  /** @type {Record<string, string>} */
  const answers = {};
  /** A plain list of names does not say whose side they are on. */
  let areFoes = false;

  /** @param {string} key @param {string} value */
  async function answer(key, value) {
    answers[key] = value;
    // If the file is refused that way, its questions stay, to be answered otherwise.
    read = (await readFile("party", file, answers)) ?? { ...read, party: null };
    redraw();
  }

  /** @param {Json} view */
  function outcome(view) {
    /** @type {Json[][]} */
    const [sheets, members] = [read.party.combatant, read.view.combatants];
    const hasSides = sheets.some((sheet) => sheet.side);
    const side = !hasSides && areFoes ? { side: "foe" } : {};
    const party = { ...read.party, combatant: sheets.map((sheet) => ({ ...sheet, ...side })) };
    const kind = side.side ? "group" : read.kind;
    /** @param {string} chosen */
    const setKind = (chosen) => {
      areFoes = chosen === "group";
      redraw();
    };
    /** @type {(label: string, hidden: boolean) => unknown} */
    const seat = (label, hidden) => button(label, () => finish({ type: "import_party", party, hidden }), { class: !hidden && "primary" });
    const title = titleOf(file, read.notices);
    /** @param {string} typed */
    const save = (typed) => saveAs(kind, typed || title, (name) => ({ type: "put_saved", kind, name, party }), (name) => openRoster(kind, name));
    return [
      !hasSides && choice(say("Side"), [["party", say("Players")], ["group", say("Foes")]], kind, setKind),
      members.map((who, at) => memberRow({ ...who, ...side, id: at }, read.view, { hasZone: false })),
      kind === "group"
        ? section(say("Now"), hint(say("They join whoever is at the table.")), buttons(seat(say("Bring in"), false), seat(say("Bring in hidden"), true)))
        : section(say("Now"), seatingCost(view) && hint(seatingCost(view)), seat(say("Seat them"), false)),
      section(say("For later"), textForm({ label: say("Name to save it under"), placeholder: title, action: say("Save"), required: false }, save)),
    ];
  }

  return (/** @type {Json} */ view) => ({
    title: say("Import {filename}", { filename: file.name }),
    undo: null,
    body: [read.notices.map((/** @type {Json} */ notice) => fileNotice(notice, answer)), read.party && outcome(view)],
  });
}

/** The chosen encounter's name, or else the file's. @param {File} file @param {Json[]} notices */
function titleOf(file, notices) {
  const part = notices.find(({ code }) => code === "which_part");
  const name = part?.choices.find((/** @type {Json} */ { value }) => value === part.chosen).label;
  return [...(name ?? file.name.replace(/\.[^.]*$/, ""))].slice(0, LONGEST_TITLE).join("");
}
