// @ts-check
// A saved party or encounter, edited away from the table. Each change is saved as it is made.

import { get } from "../../shared/http.js";
import { say } from "../../shared/words.js";
import { button, buttons, hint, link, nameField, textForm } from "../controls.js";
import { closeSheet, currentSheet, openSheet } from "../navigation.js";
import { attempt, redraw, send } from "../session.js";
import { editor } from "../sheets/editor.js";
import { houseRules, systems } from "../sheets/systems.js";
import { LONGEST_TITLE, deleteSaved, fetchSaved, libraryUrl, liveView, newestDeleted, takenAs, tidy } from "./client.js";
import { exportButtons } from "./fields.js";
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
    /** For each change made here, the command that takes it back. @type {Json[]} */
    this.undoings = [];
    /** Requests go in turn, since each needs the name that the one before it left. */
    this.last = Promise.resolve(true);
  }

  open() {
    openSheet(() => this.sheet());
  }

  /** Open another sheet, and come back to this one when it closes. @param {(table: Json) => unknown} content */
  visit(content) {
    openSheet(content, { onClose: () => currentSheet(liveView()) ?? this.open() });
  }

  /**
   * Send a command about it. It is fetched again even after a refusal, since another device may have changed it.
   * @param {() => Json | undefined} command
   * @param {(oldName: string) => void} [onTaken]
   */
  request(command, onTaken) {
    this.last = this.last.then(async () => {
      const [sent, oldName] = [command(), this.name];
      if (!sent) return false;
      const isTaken = await send({ kind: this.kind, name: this.name, ...sent });
      if (isTaken && sent.to) this.name = tidy(sent.to);
      if (isTaken) onTaken?.(oldName);
      const reload = async () => void (this.view = await get(libraryUrl(this.kind, this.name)));
      // `attempt` would clear the refusal that is on show.
      await (isTaken ? attempt(reload) : reload().then(redraw, () => {}));
      return isTaken;
    });
    return this.last;
  }

  /** @param {Json} change */
  change(change) {
    /** @type {number | undefined} */
    let before;
    const command = () => {
      before = newestDeleted(this.kind, this.name)?.id;
      return { type: "edit_saved", change };
    };
    return this.request(command, () => {
      const id = newestDeleted(this.kind, this.name)?.id;
      if (id !== before) this.undoings.push({ type: "restore_deleted", id, replace: true });
    });
  }

  /** @param {string} to */
  rename(to) {
    return this.request(() => ({ type: "rename_saved", to }), (oldName) => this.undoings.push({ type: "rename_saved", to: oldName }));
  }

  /** What the Undo button does while this is open. */
  get undo() {
    return this.undoings.length > 0 ? { run: () => this.request(() => this.undoings.pop()) } : null;
  }

  sheet() {
    const { kind, name, view } = this;
    const isParty = kind === "party";
    /** @type {Json[]} */
    const members = view.combatants;
    /** @param {string} typed */
    const add = (typed) => this.change({ type: "add", renumber: !isParty, combatants: [{ name: typed, side: isParty ? "player" : "foe" }] });
    return {
      title: isParty ? say("Saved party") : say("Encounter"),
      undo: this.undo,
      body: [
        nameField(isParty ? say("Name of the party") : say("Name of the encounter"), name, (/** @type {string} */ to) => this.rename(to)),
        liveView().saving && hint(say("Each change is saved. The players see none of it.")),
        members.map((who) => memberRow(who, view, { onEdit: () => this.edit(who.id), hasZone: isParty })),
        textForm({ label: isParty ? say("A new player’s name") : say("A foe’s name"), action: say("Add") }, add),
        link(view.title, say("Game system"), () => this.chooseSystem()),
        isParty && houseRules(view, (/** @type {Json} */ house) => this.change({ type: "set_rules", house })),
        buttons(button(say("Duplicate"), () => this.duplicate()), button(say("Delete"), () => this.delete(), { class: "danger" })),
        members.length > 0 && buttons(exportButtons((suffix) => libraryUrl(`${kind}.${suffix}`, name))),
      ],
    };
  }

  /** @param {string} id */
  edit(id) {
    /** @param {Json} changes */
    const edit = (changes) => this.change({ type: "edit", name: id, changes });
    const remove = () => {
      this.open();
      return this.change({ type: "remove", name: id });
    };
    this.visit(({ mat }) => {
      const who = this.view.combatants.find((/** @type {Json} */ each) => each.id === id);
      return who && editor(who, { ...this.view, mat }, { name: this.name, hasZones: this.kind === "party", edit, remove, undo: this.undo });
    });
  }

  chooseSystem() {
    /** @param {string | Json} rules */
    const use = async (rules) => {
      const isTaken = await this.change({ type: "set_rules", rules });
      if (isTaken) this.open();
      return isTaken;
    };
    this.visit(({ setup }) => ({ ...systems({ ...this.view, setup }, use), undo: this.undo }));
  }

  async duplicate() {
    await this.last;
    const stem = [...this.name.replace(/ \d+$/, "")].slice(0, LONGEST_TITLE - " 100".length).join("").trim();
    let number = 2;
    while (takenAs(this.kind, `${stem} ${number}`)) number += 1;
    const isTaken = await this.request(() => ({ type: "copy_saved", to: `${stem} ${number}` }), () => (this.undoings = []));
    if (isTaken) document.querySelector(".sheet-body")?.scrollTo(0, 0);
  }

  async delete() {
    await this.last;
    await deleteSaved(this.kind, this.name, closeSheet);
  }
}
