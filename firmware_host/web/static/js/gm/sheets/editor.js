// One combatant's sheet, at the table or in the library. Each change is sent as it is made.

import { portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button, buttons, choice, countField, hint, nameField, section, stepper, toggle } from "../controls.js";
import { current, finish } from "../navigation.js";
import { send } from "../session.js";

const SIDES = [["player", "Player"], ["ally", "Ally"], ["foe", "Foe"]];
const TURNS = { least: 1, most: 10, help: "A card for each, every round" };

/** `saved` is given for someone in the library: `{ name, hasZones, edit, remove, undo }`. */
export function editor(who, view, saved) {
  // A tap straight after typing a name needs the new name, so it is looked up when its turn comes.
  const edit = saved?.edit ?? ((changes) => send((now) => current(who, now) && { type: "edit", name: current(who, now).name, changes }));
  const remove = saved?.remove ?? (() => finish((now) => current(who, now) && { type: "remove", name: current(who, now).name }));
  const set = (key) => (value) => edit({ [key]: value });
  return {
    title: saved ? `Edit, in ${saved.name}` : "Edit",
    undo: saved?.undo,
    body: [
      nameField("Name", who.name, set("name")),
      choice("Side", SIDES, who.side, set("side")),
      who.side === "foe" || who.hidden
        ? toggle("Hidden", who.hidden, set("hidden"), "Players see no trace of it")
        : toggle("Absent", who.absent, set("absent"), "Sits out every fight, until this is switched off"),
      (who.side !== "player" || who.count > 1) && countField(who.count, set("count")),
      view.traits.length > 0 && section("Traits", view.traits.map((each) => trait(each, who, set(each.key)))),
      !view.rolled && stepper("Turns", who.turns, TURNS, set("turns")),
      !view.rolled && (saved?.hasZones ?? true) && section("Zone", zones(who, view, set("zone"))),
      section("Colour", colours(who, view, set("colour"))),
      !saved && section("Portrait", doodle(who, view)),
      button(saved ? "Remove" : "Remove from the table", remove, { class: "danger" }),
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
    hint(canDoodle(who, view) ? `Lay a doodled index card in zone ${who.zone}, with no playing card beside it.` : "A doodle needs a camera, and a zone to lie in."),
    buttons(
      portrait(who),
      canDoodle(who, view) && button("Take the doodle", () => send({ type: "take_portrait", name })),
      who.portrait && button("Remove it", () => send({ type: "remove_portrait", name })),
    ),
  ];
}

const canDoodle = (who, view) => Boolean(who.zone) && view.mat !== "no camera";
