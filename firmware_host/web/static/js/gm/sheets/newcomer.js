// Brings in a foe, or a saved group of them, in the middle of a fight.

import { button, buttons, countField, section, textForm, toggle } from "../controls.js";
import { finish, finishWith } from "../navigation.js";
import { redraw } from "../session.js";

export function newFoe() {
  const draft = { side: "foe", hidden: false, count: 1 };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  const add = (name) => finish({ type: "add", renumber: true, combatants: [{ ...draft, name: name || "Foe" }] });
  const group = ({ name, about }) => about && button(name, finishWith({ type: "bring_group", name, hidden: draft.hidden }));
  return ({ setup }) => ({
    title: "Bring in a foe",
    body: [
      toggle("Hidden", draft.hidden, set("hidden"), "Players see no trace of it until it is revealed or acts"),
      countField(draft.count, set("count")),
      textForm({ label: "Name", placeholder: "Foe", action: "Bring in", required: false }, add),
      setup.groups.length > 0 && section("Or an encounter’s foes", buttons(setup.library.group.map(group))),
    ],
  });
}
