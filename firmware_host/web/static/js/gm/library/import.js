// @ts-check
// What a party file holds, shown before anything is seated or saved.

import { h } from "../../shared/dom.js";
import { button, buttons, hint, section, textForm } from "../controls.js";
import { finish, openSheet } from "../navigation.js";
import { redraw } from "../session.js";
import { LONGEST_TITLE, readFile, saveAs } from "./client.js";
import { openRoster } from "./roster.js";
import { seatingCost } from "./seating.js";

/** @typedef {import("./client.js").Json} Json */

/** @param {File} file */
export async function importFile(file) {
  const read = await readFile("party", file);
  if (read) openSheet(preview(file.name, read));
}

/** @param {string} filename @param {Json} read */
function preview(filename, read) {
  /** @type {Json[]} */
  const sheets = read.party.combatant;
  const stem = [...filename.replace(/\.[^.]*$/, "")].slice(0, LONGEST_TITLE).join("");

  /** @param {Json} notice */
  function mend(notice) {
    const sheet = sheets.find(({ name }) => name === notice.args.name);
    if (sheet) sheet.dex = notice.args.modifier;
    read.notices = read.notices.filter((/** @type {Json} */ each) => each !== notice);
    redraw();
  }
  /** @param {Json} notice */
  const told = (notice) =>
    h(
      ".notice",
      { key: notice.text },
      h("p", notice.text),
      notice.code === "score_for_modifier" && button(`Use ${signed(notice.args.modifier)}`, () => mend(notice)),
    );
  /** @type {(label: string, hidden: boolean) => unknown} */
  const seat = (label, hidden) =>
    button(label, () => finish({ type: "import_party", party: read.party, hidden }), { class: !hidden && "primary" });
  /** @type {(kind: import("./client.js").Kind, typed: string) => Promise<void>} */
  async function save(kind, typed) {
    const name = await saveAs(kind, typed || stem, (name) => ({ type: "put_saved", kind, name, party: read.party }));
    if (name) await openRoster(kind, name);
  }

  return (/** @type {Json} */ view) => ({
    title: `Import ${filename}`,
    body: [
      h("p.names", sheets.map(({ name }, at) => [at > 0 && ", ", h("bdi", name)])),
      read.notices.map(told),
      read.kind === "group"
        ? section("Now", hint("They are foes, and join the party."), buttons(seat("Bring in", false), seat("Bring in hidden", true)))
        : section("Now", seatingCost(view) && hint(seatingCost(view)), seat("Seat them", false)),
      section(
        "For later",
        textForm({ label: "Name to save it under", placeholder: stem, action: "Save", required: false }, (/** @type {string} */ typed) => save(read.kind, typed)),
      ),
    ],
  });
}

/** @param {number} number */
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
