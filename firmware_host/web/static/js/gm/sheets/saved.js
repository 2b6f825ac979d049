// What Cardmat keeps by name: parties, encounters and decks.

import { say } from "../../shared/words.js";
import { iconButton, textForm, toggle } from "../controls.js";
import { deleteSaved, saveAs } from "../library/client.js";
import { itemRow } from "../library/fields.js";
import { closeSheet } from "../navigation.js";
import { redraw } from "../session.js";

/** A saved thing, what can be done with it, and a way to delete it. */
export function savedRow(kind, name, action) {
  return itemRow({ name }, action, iconButton("close", say("Delete {name}", { name }), () => deleteSaved(kind, name)));
}

export function newGroup() {
  const leftOut = new Set();
  const member = ({ id, name }) =>
    toggle(name, !leftOut.has(id), (isIn) => {
      leftOut[isIn ? "delete" : "add"](id);
      redraw();
    });
  return (view) => {
    const foes = view.combatants.filter((who) => who.side === "foe");
    const combatants = foes.map((who) => who.id).filter((id) => !leftOut.has(id));
    const submit = (typed) => saveAs("group", typed, (name) => ({ type: "save_group", name, combatants }), closeSheet);
    return { title: say("Save as an encounter"), body: [foes.map(member), textForm({ label: say("Name of the encounter"), action: say("Save") }, submit)] };
  };
}
