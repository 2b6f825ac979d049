// Brings in a foe, or a saved group of them, in the middle of a fight.

import { button, buttons, section, stepper, textForm, toggle } from "../controls.js";
import { finish, finishWith } from "../navigation.js";
import { redraw } from "../session.js";
import { GROUP_SIZE } from "./editor.js";

export function newFoe() {
  const draft = { side: "foe", hidden: false, count: 1 };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  const add = (name) => finish({ type: "add", renumber: true, combatants: [{ ...draft, name: name || "Foe" }] });
  const group = (name) => button(name, finishWith({ type: "bring_group", name }));
  return ({ setup }) => ({
    title: "Bring in a foe",
    body: [
      setup.groups.length > 0 && section("Saved groups", buttons(setup.groups.map(group))),
      toggle("Hidden", draft.hidden, set("hidden"), "Players see no trace of it until it is revealed or acts"),
      stepper("How many", draft.count, GROUP_SIZE, set("count")),
      textForm({ label: "Name", placeholder: "Foe", action: "Bring in", required: false }, add),
    ],
  });
}
