// What the device keeps by name: parties, foe groups and decks.

import { h } from "../../shared/dom.js";
import { button, buttons, hint, iconButton, textForm, toggle } from "../controls.js";
import { saveAs } from "../library/client.js";
import { closeSheet, finishWith, openSheet } from "../navigation.js";
import { redraw } from "../session.js";

/** A saved thing, what can be done with it, and a way to delete it. */
export function savedRow(kind, name, action) {
  const remove = () => openSheet(() => areYouSure(`Delete ${name}?`, "Delete", { type: `delete_${kind}`, name }));
  return h(".field", { key: name }, h("span.label", name), action, iconButton("close", `Delete ${name}`, remove));
}

export function areYouSure(title, verb, command) {
  return {
    title,
    body: [hint("Undo cannot bring it back."), buttons(button("Keep it", closeSheet), button(verb, finishWith(command), { class: "danger" }))],
  };
}

export function newGroup() {
  const leftOut = new Set();
  const member = ({ name }) =>
    toggle(name, !leftOut.has(name), (isIn) => {
      leftOut[isIn ? "delete" : "add"](name);
      redraw();
    });
  return (view) => {
    const foes = view.combatants.filter((who) => who.side === "foe");
    const combatants = foes.map((who) => who.name).filter((name) => !leftOut.has(name));
    const submit = async (typed) => (await saveAs("group", typed, (name) => ({ type: "save_group", name, combatants }))) && closeSheet();
    return { title: "Save as an encounter", body: [foes.map(member), textForm({ label: "Name of the encounter", action: "Save" }, submit)] };
  };
}
