// The Party tab: the system, who is at the table, and what is saved.

import { marks, nameOf, portrait } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button, buttons, hint, iconButton, link, section, textForm, toggle } from "../controls.js";
import { openSheet, openSheetFor } from "../navigation.js";
import { importParty, send, toast } from "../session.js";
import { canDoodle, editor } from "../sheets/editor.js";
import { newFoe } from "../sheets/newcomer.js";
import { newGroup, save, savedRow } from "../sheets/saved.js";
import { systems } from "../sheets/systems.js";

export function partyTab(view) {
  return [system(view), combatants(view), parties(view), groups(view), file(view)];
}

function system(view) {
  const { summary } = view.systems.find(({ name }) => name === view.rules);
  const houseRule = ({ key, label, on }) => toggle(label, on, (isOn) => send({ type: "set_rules", house: { [key]: isOn } }), "House rule");
  return section("System", link(view.title, summary, () => openSheet(systems)), view.house.map(houseRule));
}

function combatants(view) {
  return section(
    "At the table",
    view.combatants.map((who) => member(who, view)),
    view.combatants.some((who) => canDoodle(who, view)) && hint("For a portrait, lay a doodled card in someone’s zone and tap their pencil."),
    textForm({ label: "A player’s name", action: "Add" }, (name) => send({ type: "add", combatants: [{ name }] })),
    button([icon("plus"), "Add a foe"], () => openSheet(newFoe())),
  );
}

function member(who, view) {
  const traits = view.traits
    .filter(({ key, default: usual }) => Number(who.sheet[key] ?? usual) !== usual)
    .map(({ key, label, kind }) => (kind === "flag" ? label : `${label} ${who.sheet[key]}`));
  const facts = [who.hidden ? "hidden foe" : (who.side ?? "no side yet"), !view.rolled && who.zone && `zone ${who.zone}`, ...traits];
  const about = h("span.about", nameOf(who), h("span.why", facts.filter(Boolean).join(" · ")));
  return h(
    ".row.member",
    { ...marks(who), "data-state": null },
    button([portrait(who), about, icon("onward")], () => openSheetFor(who, editor), { class: "who", "aria-label": `Edit ${who.name}` }),
    canDoodle(who, view) && iconButton("pencil", `Take ${who.name}’s doodle`, () => send({ type: "take_portrait", name: who.name })),
  );
}

function parties({ setup, combatants: seated }) {
  const load = (name) => button("Seat", () => send({ type: "load_party", name }), { "aria-label": `Seat ${name}` });
  return section(
    "Saved parties",
    setup.parties.map((name) => savedRow("party", name, load(name))),
    hint("A party is everyone but the foes, with the system and portraits."),
    seated.length > 0 && textForm({ label: "Name of this party", action: "Save" }, (name) => save({ type: "save_party", name })),
  );
}

function groups({ setup, combatants: seated }) {
  const bring = (name) => button("Bring in", () => send({ type: "bring_group", name }), { "aria-label": `Bring in ${name}` });
  return section(
    "Foe groups",
    setup.groups.map((name) => savedRow("group", name, bring(name))),
    seated.some((who) => who.side === "foe")
      ? button("Save foes as a group", () => openSheet(newGroup()))
      : hint("Add some foes, and save them to bring in later with two taps."),
  );
}

function file(view) {
  async function upload({ target }) {
    const [chosen] = target.files;
    if (chosen && (await importParty(chosen))) toast(`Seated the party from ${chosen.name}.`);
    target.value = ""; // So that the same file, once mended, can be chosen again.
  }
  const download = (format) => h("a.button", { href: `/api/gm/party.${format.toLowerCase()}`, download: true }, `Export ${format}`);
  return section(
    "Party file",
    buttons(
      h("label.button.file", "Import", h("input", { type: "file", "aria-label": "Import a party file", onchange: upload })),
      view.combatants.length > 0 && ["TOML", "CSV"].map(download),
    ),
  );
}
