// Brings in a foe, a saved group of them, or a summons, in the middle of a fight.

import { byId } from "../../shared/combatant.js";
import { say } from "../../shared/words.js";
import { button, buttons, choice, countField, fold, numberField, section, textForm, toggle } from "../controls.js";
import { COUNTER_RANGE } from "../counters.js";
import { finish, finishWith } from "../navigation.js";
import { redraw } from "../session.js";
import { ownerField, SIDES } from "./editor.js";

export function newFoe() {
  const draft = { side: "foe", hidden: false, count: 1, most: null, owner: null };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
    return true;
  };
  return (view) => {
    const counter = view.counters.find(({ ends }) => ends);
    const isFoe = draft.side === "foe";
    function add(name) {
      const { side, count, most, owner } = draft;
      const sheet = { name: name || (isFoe ? say("Foe") : say("Ally")), side, count, hidden: isFoe && draft.hidden };
      return finish({ type: "add", renumber: true, combatants: [{ ...sheet, ...(most && { counters: { [counter.key]: most } }), ...(owner && { acts_with: owner }) }] });
    }
    function follow(id) {
      if (id) draft.side = byId(view, id).side === "foe" ? "foe" : "ally";
      set("owner")(id);
    }
    const group = ({ name, about }) => about && button(name, finishWith({ type: "bring_group", name, hidden: draft.hidden }));
    return {
      key: "newcomer",
      title: isFoe ? say("Bring in a foe") : say("Bring in an ally"),
      body: [
        textForm({ label: say("Name"), placeholder: isFoe ? say("Foe") : say("Ally"), action: say("Bring in"), required: false }, add),
        countField(draft.count, set("count")),
        counter && view.combatants.some((who) => counter.key in who.counters) && numberField(counter.label, draft.most, COUNTER_RANGE, set("most")),
        isFoe && toggle(say("Hidden"), draft.hidden, set("hidden"), say("Players see no trace of it until it is revealed or acts")),
        fold(say("Ally, summons or mount"), ownerField(view.combatants, draft.owner, follow), choice(say("Side"), SIDES.slice(1), draft.side, set("side"))),
        isFoe && view.setup.groups.length > 0 && section(say("Or an encounter’s foes"), buttons(view.setup.library.group.map(group))),
      ],
    };
  };
}
