// Chooses the game system.

import { h } from "../../shared/dom.js";
import { post } from "../../shared/http.js";
import { say } from "../../shared/words.js";
import { button, buttons, section, toggle } from "../controls.js";
import { answerTo, fetchSaved, liveView } from "../library/client.js";
import { fileButton } from "../library/fields.js";
import { importSystem, openSystemForm } from "../library/system-form.js";
import { confirmed, finish } from "../navigation.js";

/** `use` is given the name of a shipped system, or the definition of one of the GM's own. */
export function systems(view, use = useAtTheTable) {
  const inUse = view.systems.find(({ name }) => name === view.rules);
  const option = ({ name, title, summary }) =>
    button(h("span.label", title, h("small", summary)), () => use(name), {
      class: "field",
      "aria-label": title,
      "aria-pressed": String(name === view.rules),
    });
  const withSaved = (id, then) => async () => {
    const rules = await fetchSaved("system", id);
    if (rules) then(rules);
  };
  const own = ({ id, name }) =>
    h(
      ".own",
      { key: id },
      button(h("span.label", name), withSaved(id, use), { class: "field", "aria-pressed": String(id === view.system_id) }),
      button(say("Edit"), withSaved(id, (rules) => openSystemForm(rules, use, { id })), { "aria-label": say("Edit {name}", { name }) }),
    );
  const shipped = view.systems.filter((each) => !each.own);
  const make = () => openSystemForm({ based_on: inUse.own ? shipped[0].name : inUse.name }, use);
  return {
    title: say("Game system"),
    body: [
      view.setup.systems.map(own),
      shipped.map(option),
      section(
        say("House rules of your own"),
        buttons(button(say("Make your own"), make), fileButton(say("From a file"), say("Import a system file"), (file) => importSystem(file, use))),
      ),
    ],
  };
}

/** `set` is given the one that changes, as `set_rules` takes it. */
export const houseRules = (view, set) => view.house.map(({ key, label, on }) => toggle(label, on, (isOn) => set({ [key]: isOn }), say("House rule")));

async function useAtTheTable(rules) {
  const sample = await answerTo(() => post("/api/gm/library/sample", rules));
  const question = {
    title: say("Start round {round} again?", { round: liveView().round }),
    text: say("These rules change the order, so everyone has their turn again. Undo takes it back."),
    verb: say("Start again"),
    keep: say("Play on"),
  };
  return Boolean(sample) && (!sample.restarts_round || (await confirmed(question))) && finish({ type: "set_rules", rules });
}
