// One combatant's sheet, at the table or in the library. Each change is sent as it is made.

import { portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { say, sayAs } from "../../shared/words.js";
import { button, buttons, choice, countField, fold, foldUnless, hint, nameField, section, select, selectCombatant, stepper, toggle } from "../controls.js";
import { counterFields } from "../counters.js";
import { finish } from "../navigation.js";
import { send } from "../session.js";

export const SIDES = [["player", say("Player")], ["ally", say("Ally")], ["foe", say("Foe")]];
const TURNS = { least: 1, most: 10, help: say("A card for each, every round") };
const PLACES = [
  { value: "", label: sayAs("no fixed place", "None") },
  { value: "first", label: say("Always first") },
  { value: "last", label: say("Always last") },
  { value: "number", label: say("At a number") },
];
/** Where D&D puts a lair's action. */
const LAIR_COUNT = 20;
const LONGEST_NOTE = 1000;
const COLOURS = {
  blue: say("blue"), orange: say("orange"), green: say("green"), purple: say("purple"), yellow: say("yellow"), cyan: say("cyan"),
  red: say("red"), lime: say("lime"), pink: say("pink"), teal: say("teal"), white: say("white"), grey: say("grey"),
};

/** `saved` is given for someone in the library: `{ name, hasZones, edit, remove, undo }`. */
export function editor(who, view, saved) {
  const edit = saved?.edit ?? ((changes) => send({ type: "edit", name: who.id, changes }));
  const remove = saved?.remove ?? (() => finish({ type: "remove", name: who.id }));
  const set = (key) => (value) => edit({ [key]: value });
  const [common, rare] = [false, true].map((isRare) => view.traits.filter((each) => each.rare === isRare));
  const traits = (some) => some.map((each) => trait(each, valueOf(each, who), set(each.key)));
  return {
    title: saved ? say("Edit, in {name}", { name: saved.name }) : say("Edit"),
    undo: saved?.undo,
    body: [
      nameField(say("Name"), who.name, set("name")),
      choice(say("Side"), SIDES, who.side, set("side")),
      (who.side === "foe" || who.hidden) && toggle(say("Hidden"), who.hidden, set("hidden"), say("Players see no trace of it")),
      (who.side !== "foe" || who.absent) && toggle(say("Absent"), who.absent, set("absent"), say("Sits out every fight, until this is switched off")),
      (who.side !== "player" || who.size > 1) && countField(who.size, set("count")),
      common.length > 0 && section(say("Traits"), traits(common)),
      rare.length > 0 && foldUnless(rare.some((each) => valueOf(each, who) !== each.default), say("More traits"), traits(rare)),
      foldUnless(
        who.note || view.combatants.some(({ counters }) => Object.keys(counters).length > 0),
        view.counters.length > 0 ? say("Counters and note") : say("Note"),
        counterFields(who, view, set("counters")),
        note(who, set("note")),
      ),
      foldUnless(
        who.sheet.turns > 1 || who.acts_with_id || who.sheet.place,
        say("Turns, summons, fixed place"),
        !view.rolled && stepper(say("Turns"), who.sheet.turns ?? 1, TURNS, set("turns")),
        ownerField(view.combatants.filter(({ id }) => id !== who.id), who.acts_with_id, set("acts_with")),
        fixedPlace(who.sheet.place, view, set("place")),
      ),
      !view.rolled && (saved?.hasZones ?? true) && foldUnless(view.mat !== "no camera", say("Zone"), zones(who, view, set("zone"))),
      fold(saved ? say("Colour") : say("Colour and portrait"), colours(who, view, set("colour")), !saved && doodle(who, view)),
      button(saved ? say("Remove") : say("Remove from the table"), remove, { class: "danger" }),
    ],
  };
}

const valueOf = ({ key, default: usual }, who) => Number(who.sheet[key] ?? usual);

function trait({ label, help, kind, least, most }, value, set) {
  return kind === "flag" ? toggle(label, Boolean(value), set, help) : stepper(label, value, { least, most, help }, set);
}

function note(who, set) {
  const props = { "aria-label": say("Note"), placeholder: say("A note for you alone, shown on their turn"), rows: 3, maxlength: LONGEST_NOTE, dir: "auto" };
  return h("textarea", { ...props, value: who.note, onchange: ({ target }) => set(target.value) });
}

export const ownerField = (combatants, ownerId, set) => selectCombatant(say("Acts with"), combatants, ownerId, set, say("Nobody: has its own turn"));

function fixedPlace(place, { rolled }, set) {
  const isNumber = typeof place === "number";
  const range = rolled ? { least: 1, most: 40, isTyped: true } : { least: 1, most: 13 };
  const choose = (kind) => set(kind === "number" ? (rolled ? LAIR_COUNT : 10) : kind || null);
  return [select(say("Fixed place"), PLACES, isNumber ? "number" : (place ?? ""), choose), isNumber && stepper(say("As if they had"), place, range, set)];
}

/** The mat in miniature. */
function zones(who, { zones: [columns, rows], combatants }, set) {
  const zone = (_, at) => {
    const owner = combatants.find((each) => each.zone === at + 1);
    return button([at + 1, h("small", owner?.name)], () => set(at + 1), {
      "aria-label": say("Zone {zone}", { zone: at + 1 }),
      "aria-pressed": String(owner?.id === who.id),
      disabled: owner && owner.id !== who.id,
    });
  };
  return [
    h(".zones", { vars: { columns } }, Array.from({ length: columns * rows }, zone)),
    button(say("No zone: Cardmat deals"), () => set(0), { "aria-pressed": String(!who.zone) }),
  ];
}

function colours(who, view, set) {
  const swatch = ([name, colour]) =>
    button("", () => set(name), { class: "swatch", vars: { colour }, "aria-label": COLOURS[name], "aria-pressed": String(colour === who.colour) });
  return h(".swatches", Object.entries(view.colours).map(swatch));
}

function doodle(who, view) {
  const { id, zone } = who;
  return [
    hint(canDoodle(who, view) ? say("Lay a doodled index card in zone {zone}, with no playing card beside it.", { zone }) : say("A doodle needs a camera, and a zone to lie in.")),
    buttons(
      portrait(who),
      canDoodle(who, view) && button(say("Take the doodle"), () => send({ type: "take_portrait", name: id })),
      who.portrait && button(say("Remove it"), () => send({ type: "remove_portrait", name: id })),
    ),
  ];
}

const canDoodle = (who, view) => Boolean(who.zone) && view.mat !== "no camera";
