// The Fight tab: whatever needs the GM first, then everyone in order.

import { outsideTheOrder } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button, buttons, hint } from "../controls.js";
import { openSheet } from "../navigation.js";
import { send } from "../session.js";
import { isByHand, nextOwed, openPicker } from "../sheets/picker.js";
import { newFoe } from "../sheets/newcomer.js";
import { isPressing, notices } from "./notices.js";
import { row } from "./row.js";

const SHOWN_IN_ROWS = ["owed", "unsure", "ace"];

export function fightTab(view) {
  if (view.phase === "empty") return [notices(view), emptyTable(view)];
  return [
    notices(view),
    view.phase === "dealing" && dealing(view),
    view.banner && h("p.banner", view.banner),
    h("ol.order", { "aria-label": "Turn order" }, slots(view)),
    coach(view),
    buttons(button([icon("plus"), "Bring in a foe"], () => openSheet(newFoe()))),
  ];
}

function emptyTable(view) {
  return h(
    ".empty",
    h("h2", "Nobody is at the table"),
    hint(isByHand(view) ? "Add the party, and deal from this phone." : "Deal one card face up in each zone, and name the seats later. Or add the party first."),
    h("a.button.primary", { href: "#party" }, "Set up the party"),
  );
}

function dealing(view) {
  const owed = nextOwed(view);
  const ifLegal = (type, label, props) => view.can.includes(type) && button(label, () => send({ type }), props);
  return h(
    ".dealing",
    h("h2", view.dealing.text),
    buttons(
      ifLegal("deal_for_me", view.rolled ? "Roll for me" : "Deal for me", { class: isByHand(view) && "primary" }),
      owed && isByHand(view) && button(view.rolled ? "Type the rolls" : "Type the cards", () => openPicker(owed)),
      view.dealing.dealt > 0 && ifLegal("go_without", "Go on without the rest"),
    ),
  );
}

function slots(view) {
  const { anytime, others } = outsideTheOrder(view);
  const slot = (members, note) =>
    h("li.slot", { key: `${members[0].name} ${note}`, class: [members.length > 1 && "shared", members.some((who) => who.state === "now") && "now"] }, members.map((who) => row(who.name, who.state, note, view)));
  return [
    anytime.map((who) => slot([who], "Any time")),
    view.slots.map((each) => slot(each.members, each.second_turn && "Second turn")),
    others.map((who) => slot([who], false)),
  ];
}

/** What the rows and the notices do not say already. */
function coach(view) {
  const notes = view.coach.filter((note) => !isPressing(note) && !SHOWN_IN_ROWS.includes(note.kind));
  return h("ul.coach", notes.map(({ tone, text }) => h("li", { "data-tone": tone }, text)));
}
