// Chooses the game system.

import { h } from "../../shared/dom.js";
import { button } from "../controls.js";
import { finishWith } from "../navigation.js";

export function systems(view) {
  const option = ({ name, title, summary }) =>
    button(h("span.label", title, h("small", summary)), finishWith({ type: "set_rules", rules: name }), {
      class: "field",
      "aria-label": title,
      "aria-pressed": String(name === view.rules),
    });
  return { title: "Game system", body: view.systems.map(option) };
}
