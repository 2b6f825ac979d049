// The Party tab: the system, who is at the table, and what is saved.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { button, buttons, hint, link, section, textForm, toggle } from "../controls.js";
import { saveAs } from "../library/client.js";
import { download, fileButton } from "../library/fields.js";
import { importFile } from "../library/import.js";
import { memberRow } from "../library/members.js";
import { openRoster } from "../library/roster.js";
import { newEncounter, newParty, seat, starter } from "../library/seating.js";
import { openSheet, openSheetFor } from "../navigation.js";
import { send } from "../session.js";
import { editor } from "../sheets/editor.js";
import { newFoe } from "../sheets/newcomer.js";
import { newGroup } from "../sheets/saved.js";
import { systems } from "../sheets/systems.js";

export function partyTab(view) {
  return [system(view), combatants(view), groups(view), parties(view), file(view)];
}

function system(view) {
  const { summary } = view.systems.find(({ name }) => name === view.rules);
  const houseRule = ({ key, label, on }) => toggle(label, on, (isOn) => send({ type: "set_rules", house: { [key]: isOn } }), "House rule");
  return section("System", link(view.title, summary, () => openSheet(systems)), view.house.map(houseRule));
}

function combatants(view) {
  return section(
    "At the table",
    view.combatants.map((who) => memberRow(who, view, () => openSheetFor(who, editor))),
    textForm({ label: "A player’s name", action: "Add" }, (name) => send({ type: "add", combatants: [{ name }] })),
    button([icon("plus"), "Add a foe"], () => openSheet(newFoe())),
  );
}

/** Its name opens it for editing, and the button beside it takes it to the table. */
function saved(kind, { name, about }, verb, onUse) {
  const label = h("span.label", h("bdi", name), h("small", about || "Nobody yet"));
  return h(
    ".field.saved",
    { key: name },
    button(label, () => openRoster(kind, name), { class: "plain", "aria-label": `Open ${name}` }),
    button(verb, onUse, { "aria-label": `${verb} ${name}`, disabled: !about }),
  );
}

function groups({ setup, combatants: seated }) {
  return section(
    "Encounters",
    setup.library.group.map((each) => saved("group", each, "Start", () => openSheet(starter(each)))),
    setup.groups.length === 0 && hint("Prepare foes where the players see nothing, and start them in two taps."),
    buttons(
      button([icon("plus"), "New encounter"], () => openSheet(newEncounter)),
      seated.some((who) => who.side === "foe") && button("Save these foes", () => openSheet(newGroup())),
    ),
  );
}

function parties(view) {
  const save = (typed) => saveAs("party", typed, (name) => ({ type: "save_party", name }));
  return section(
    "Saved parties",
    view.setup.library.party.map((each) => saved("party", each, "Seat", () => seat(each.name, view))),
    hint("A party is everyone but the foes, with the system and portraits."),
    view.combatants.length > 0 && textForm({ label: "Name of this party", action: "Save" }, save),
    button([icon("plus"), "New party"], () => openSheet(newParty)),
  );
}

function file(view) {
  const exported = (format) => download(`Export ${format}`, `/api/gm/party.${format.toLowerCase()}`);
  return section(
    "Party file",
    buttons(fileButton("Import", "Import a party file", importFile), view.combatants.length > 0 && ["TOML", "CSV"].map(exported)),
  );
}
