// @ts-check
// A saved party or encounter, edited away from the table. Each change is saved as it is made.

import { h } from "../../shared/dom.js";
import { button, buttons, hint, link, textForm, toggle } from "../controls.js";
import { closeSheet, confirmed, currentSheet, openSheet } from "../navigation.js";
import { redraw, send, session } from "../session.js";
import { editor } from "../sheets/editor.js";
import { systems } from "../sheets/systems.js";
import { KIND_WORDS, LONGEST_TITLE, NOT_ON_DISK, fetchSaved, isOnDisk, keep, libraryUrl, takenAs, tidy, warnIfUnsaved } from "./client.js";
import { download, nameField } from "./fields.js";
import { memberRow } from "./members.js";

/**
 * @typedef {import("./client.js").Json} Json
 * @typedef {import("./client.js").Kind} Kind
 */

/** @param {Kind} kind @param {string} name */
export async function openRoster(kind, name) {
  const view = await fetchSaved(kind, name);
  if (view) new Roster(kind, name, view).open();
}

class Roster {
  /**
   * @param {Kind} kind
   * @param {string} name
   * @param {Json} view What the GM would see if it were seated.
   */
  constructor(kind, name, view) {
    this.kind = kind;
    this.name = name;
    this.view = view;
    /** Requests go in turn, since each needs the name that the one before it left. */
    this.last = Promise.resolve(true);
  }

  open() {
    openSheet(() => this.sheet());
  }

  /** Open another sheet, and come back to this one when it closes. @param {(table: Json) => unknown} content */
  visit(content) {
    openSheet(content, { onClose: () => currentSheet(session.view) ?? this.open() });
  }

  /**
   * @param {() => Json} command
   * @param {string} [name] What it is called afterwards, if that changes.
   */
  request(command, name) {
    this.last = this.last.then(async () => {
      if (!(await send({ kind: this.kind, name: this.name, ...command() }))) return false;
      this.name = name ?? this.name;
      this.view = (await fetchSaved(this.kind, this.name)) ?? this.view;
      warnIfUnsaved();
      redraw();
      return true;
    });
    return this.last;
  }

  /** @param {Json} change */
  change(change) {
    return this.request(() => ({ type: "edit_saved", change }));
  }

  sheet() {
    const { kind, name, view } = this;
    const isParty = kind === "party";
    /** @type {Json[]} */
    const members = view.combatants;
    /** @param {string} typed */
    const add = (typed) => this.change({ type: "add", renumber: !isParty, combatants: [{ name: typed, side: isParty ? "player" : "foe" }] });
    /** @param {Json} rule */
    const houseRule = ({ key, label, on }) =>
      toggle(label, on, (/** @type {boolean} */ isOn) => this.change({ type: "set_rules", house: { [key]: isOn } }), "House rule");
    return {
      title: isParty ? "Saved party" : "Encounter",
      body: [
        nameField(`Name of the ${KIND_WORDS[kind]}`, name, (to) => this.request(() => ({ type: "rename_saved", to }), tidy(to))),
        isOnDisk() ? hint("Each change is saved. The players see none of it.") : h(".notice.warning", NOT_ON_DISK),
        members.map((who, at) => memberRow(who, view, () => this.edit(at), isParty && !view.rolled)),
        textForm({ label: isParty ? "A new player’s name" : "A foe’s name", action: "Add" }, add),
        link(view.title, isParty ? "The system" : "Whose traits to show", () => this.chooseSystem()),
        isParty && view.house.map(houseRule),
        buttons(button("Duplicate", () => this.duplicate()), button("Delete", () => this.delete(), { class: "danger" })),
        members.length > 0 && buttons(["TOML", "CSV"].map((format) => download(`Export ${format}`, libraryUrl(`${kind}.${format.toLowerCase()}`, name)))),
      ],
    };
  }

  /** @param {number} at */
  edit(at) {
    const who = () => this.view.combatants[at];
    /** @param {Json} changes */
    const edit = (changes) => this.request(() => ({ type: "edit_saved", change: { type: "edit", name: who().name, changes } }));
    const remove = async () => {
      await this.last;
      const { name } = who();
      if (!(await confirmed({ title: `Remove ${name} from ${this.name}?`, verb: "Remove" }))) return;
      this.open();
      await this.change({ type: "remove", name });
    };
    this.visit(() => who() && editor(who(), this.view, { name: this.name, hasZones: this.kind === "party", edit, remove }));
  }

  chooseSystem() {
    /** @param {string | Json} rules */
    const use = async (rules) => {
      const isTaken = await this.change({ type: "set_rules", rules });
      if (isTaken) this.open();
      return isTaken;
    };
    this.visit(({ setup }) => systems({ ...this.view, setup }, use));
  }

  async duplicate() {
    await this.last;
    const stem = [...this.name.replace(/ \d+$/, "")].slice(0, LONGEST_TITLE - " 100".length).join("").trim();
    let number = 2;
    while (takenAs(this.kind, `${stem} ${number}`)) number += 1;
    const to = `${stem} ${number}`;
    if (await this.request(() => ({ type: "copy_saved", to }), to)) document.querySelector(".sheet-body")?.scrollTo(0, 0);
  }

  async delete() {
    await this.last;
    if (!(await confirmed({ title: `Delete ${this.name}?`, verb: "Delete" }))) return;
    if (await keep({ type: `delete_${this.kind}`, name: this.name })) closeSheet();
  }
}
