// @ts-check
// From the library to the table: seating a party, and starting an encounter.

import { h } from "../../shared/dom.js";
import { button, buttons, hint, link, section, textForm } from "../controls.js";
import { closeSheet, confirmed, currentTab, finish, openSheet } from "../navigation.js";
import { send } from "../session.js";
import { saveAs } from "./client.js";
import { openRoster } from "./roster.js";

/**
 * @typedef {import("./client.js").Json} Json
 * @typedef {import("./client.js").Listed} Listed
 */

/** @param {Json} view */
const isUnderWay = (view) => view.round > 1 || !["empty", "dealing", "provisional"].includes(view.phase);

/** What is lost by seating other people, in words; or "". @param {Json} view */
export function seatingCost(view) {
  if (view.combatants.length === 0) return "";
  return `${isUnderWay(view) ? "This ends the fight, and everyone" : "Everyone"} now at the table leaves. Undo takes it back.`;
}

/** @param {string} name @param {Json} view */
export async function seat(name, view) {
  const hasBegun = isUnderWay(view) || view.combatants.some((/** @type {Json} */ who) => who.hand.length > 0 || who.place);
  if (!hasBegun || (await confirmed({ title: `Seat ${name}?`, text: seatingCost(view), verb: "Seat", keep: "Play on" }))) await send({ type: "load_party", name });
}

/** The second of an encounter's two taps. @param {Listed} encounter */
export function starter({ name, about }) {
  /** @param {boolean} hidden */
  const start = (hidden) => async () => {
    if (!(await send({ type: "start_encounter", name, hidden }))) return;
    if (currentTab() === "fight") closeSheet();
    else location.hash = "fight";
  };
  return (/** @type {Json} */ view) => {
    /** @type {Json[]} */
    const foes = view.combatants.filter((/** @type {Json} */ who) => who.side === "foe");
    return {
      title: `Start ${name}`,
      body: [
        h("p.names", about),
        isUnderWay(view) && hint("This ends the present fight. Undo takes it back."),
        foes.length > 0 && hint(`Leaving the table: ${foes.map((who) => who.name).join(", ")}.`),
        buttons(button("Start hidden", start(true)), button("Start", start(false), { class: "primary" })),
      ],
    };
  };
}

/** Every encounter, for starting one from the Fight tab. @param {Json} view */
export function encounters(view) {
  /** @type {Listed[]} */
  const ready = view.setup.library.group.filter((/** @type {Listed} */ each) => each.about);
  return ready.length > 0 && section("Start an encounter", ready.map((each) => link(each.name, each.about, () => openSheet(starter(each)))));
}

/** @param {import("./client.js").Kind} kind @param {string} label */
function newRoster(kind, label) {
  return textForm({ label, action: "Make it" }, async (/** @type {string} */ typed) => {
    const name = await saveAs(kind, typed, (name) => ({ type: "put_saved", kind, name }));
    if (name) await openRoster(kind, name);
  });
}

export const newEncounter = () => ({ title: "New encounter", body: newRoster("group", "Name of the encounter") });

/** @param {Json} view */
export function newParty(view) {
  const house = Object.fromEntries(view.house.map((/** @type {Json} */ rule) => [rule.key, rule.on]));
  const clear = button("Clear the table", () => finish({ type: "set_party", party: { house } }), { class: "danger" });
  return {
    title: "New party",
    body: [
      view.combatants.length > 0 && section("Now", hint(seatingCost(view)), clear),
      section("For later", hint("The table stays as it is."), newRoster("party", "Name of the new party")),
    ],
  };
}
