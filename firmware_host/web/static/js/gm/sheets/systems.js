// Chooses the game system.

import { h } from "../../shared/dom.js";
import { button, buttons, section } from "../controls.js";
import { fetchSaved, readFile } from "../library/client.js";
import { fileButton } from "../library/fields.js";
import { openSystemForm } from "../library/system-form.js";
import { finish } from "../navigation.js";

/** `use` is given the name of a shipped system, or the definition of one of the GM's own. */
export function systems(view, use = (rules) => finish({ type: "set_rules", rules })) {
  const inUse = view.systems.find(({ name }) => name === view.rules);
  const option = ({ name, title, summary }) =>
    button(h("span.label", title, h("small", summary)), () => use(name), {
      class: "field",
      "aria-label": title,
      "aria-pressed": String(name === view.rules),
    });
  const withSaved = (title, then) => async () => {
    const rules = await fetchSaved("system", title);
    if (rules) then(rules);
  };
  const own = (title) =>
    h(
      ".own",
      { key: title },
      button(h("span.label", title), withSaved(title, use), { class: "field", "aria-pressed": String(inUse.own && inUse.title === title) }),
      button("Edit", withSaved(title, (rules) => openSystemForm(rules, use, title)), { "aria-label": `Edit ${title}` }),
    );
  async function fromFile(file) {
    const rules = await readFile("system", file);
    if (rules) await openSystemForm(rules, use);
  }
  const shipped = view.systems.filter((each) => !each.own);
  const make = () => openSystemForm({ based_on: inUse.own ? shipped[0].name : inUse.name }, use);
  return {
    title: "Game system",
    body: [
      view.setup.library.system.map(own),
      shipped.map(option),
      section("House rules of your own", buttons(button("Make your own", make), fileButton("From a file", "Import a system file", fromFile))),
    ],
  };
}
