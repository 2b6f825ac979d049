// One combatant's sheet. Each change is sent as it is made, and Undo takes it back.

import { portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button, buttons, choice, hint, section, stepper, toggle } from "../controls.js";
import { finishWith } from "../navigation.js";
import { send, session } from "../session.js";

export const GROUP_SIZE = { least: 1, most: 999, help: "A group shares one turn" };
const SIDES = [["player", "Player"], ["ally", "Ally"], ["foe", "Foe"]];

// Tapping a control straight after typing a name sends both, and the second needs the new name.
// The sheet is drawn afresh between the two, so this outlives it.
let renaming;

export function editor(who, view) {
  const at = view.combatants.indexOf(who);
  const set = (key) => async (value) => {
    await renaming;
    const { name } = renaming ? session.view.combatants[at] : who;
    renaming = undefined;
    return send({ type: "edit", name, changes: { [key]: value } });
  };
  const rename = (event) => {
    renaming = send({ type: "edit", name: who.name, changes: { name: event.target.value } });
  };
  return {
    title: "Edit",
    body: [
      h("input.name-field", { "aria-label": "Name", value: who.name, onchange: rename, onfocus: (event) => event.target.select(), enterkeyhint: "done" }),
      choice("Side", SIDES, who.side, set("side")),
      view.traits.length > 0 && section("Traits", view.traits.map((each) => trait(each, who, set(each.key)))),
      !view.rolled && section("Zone", zones(who, view, set("zone"))),
      section("Colour", colours(who, view, set("colour"))),
      section("Portrait", doodle(who, view)),
      stepper("How many", who.count, GROUP_SIZE, set("count")),
      (who.side === "foe" || who.hidden) && toggle("Hidden", who.hidden, set("hidden"), "Players see no trace of it"),
      button("Remove from the table", finishWith({ type: "remove", name: who.name }), { class: "danger" }),
    ],
  };
}

function trait({ key, label, help, kind, least, most, default: usual }, who, set) {
  const value = who.sheet[key] ?? usual;
  return kind === "flag" ? toggle(label, Boolean(value), set, help) : stepper(label, value, { least, most, help }, set);
}

/** The mat in miniature. */
function zones(who, { zones: [columns, rows], combatants }, set) {
  const zone = (_, at) => {
    const owner = combatants.find((each) => each.zone === at + 1);
    return button([at + 1, h("small", owner?.name)], () => set(at + 1), {
      "aria-label": `Zone ${at + 1}`,
      "aria-pressed": String(owner === who),
      disabled: owner && owner !== who,
    });
  };
  return [
    h(".zones", { vars: { columns } }, Array.from({ length: columns * rows }, zone)),
    button("No zone: the device deals", () => set(0), { "aria-pressed": String(!who.zone) }),
  ];
}

function colours(who, view, set) {
  const swatch = ([name, colour]) =>
    button("", () => set(name), { class: "swatch", vars: { colour }, "aria-label": name, "aria-pressed": String(colour === who.colour) });
  return h(".swatches", Object.entries(view.colours).map(swatch));
}

function doodle(who, view) {
  const { name } = who;
  return [
    hint(canDoodle(who, view) ? `Lay a doodled card in zone ${who.zone}.` : "A doodle needs a camera, and a zone to lie in."),
    buttons(
      portrait(who),
      canDoodle(who, view) && button("Take the doodle", () => send({ type: "take_portrait", name })),
      who.portrait && button("Remove it", () => send({ type: "remove_portrait", name })),
    ),
  ];
}

export const canDoodle = (who, view) => Boolean(who.zone) && view.mat !== "no camera";
