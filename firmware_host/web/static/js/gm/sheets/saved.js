// Saves the foes at the table as an encounter.

import { say } from "../../shared/words.js";
import { textForm, toggle } from "../controls.js";
import { saveAs } from "../library/client.js";
import { closeSheet } from "../navigation.js";
import { redraw } from "../session.js";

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
