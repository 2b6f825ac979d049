// The Party tab: the system, who is at the table, and what is saved.

import { icon } from "../../shared/icons.js";
import { say, sayAs } from "../../shared/words.js";
import { button, buttons, hint, link, section, textForm } from "../controls.js";
import { campaignsTopic } from "../library/campaigns.js";
import { saveAs } from "../library/client.js";
import { deletedTopic } from "../library/deleted.js";
import { exportButtons, fileButton, itemRow } from "../library/fields.js";
import { importFile } from "../library/import.js";
import { memberRow } from "../library/members.js";
import { openRoster } from "../library/roster.js";
import { newEncounter, newParty, seat, starter } from "../library/seating.js";
import { openSheet, openSheetFor } from "../navigation.js";
import { send } from "../session.js";
import { editor } from "../sheets/editor.js";
import { newFoe } from "../sheets/newcomer.js";
import { newGroup } from "../sheets/saved.js";
import { houseRules, systems } from "../sheets/systems.js";

export function partyTab(view) {
  return [campaignsTopic(view), system(view), combatants(view), groups(view), parties(view), file(view), deletedTopic(view)];
}

function system(view) {
  const { summary } = view.systems.find(({ name }) => name === view.rules);
  return section(say("System"), link(view.title, summary, () => openSheet(systems)), houseRules(view, (house) => send({ type: "set_rules", house })));
}

function combatants(view) {
  return section(
    say("At the table"),
    view.combatants.map((who) => memberRow(who, view, { onEdit: () => openSheetFor(who, editor) })),
    textForm({ label: say("A player’s name"), action: say("Add") }, (name) => send({ type: "add", combatants: [{ name }] })),
    button([icon("plus"), say("Add a foe")], () => openSheet(newFoe())),
  );
}

/** Its name opens it for editing, and the button beside it takes it to the table. */
function saved(kind, { name, about }, [verb, spoken], onUse) {
  const open = { label: say("Open {name}", { name }), run: () => openRoster(kind, name) };
  return itemRow({ name, about: about || say("Nobody yet"), open }, button(verb, onUse, { "aria-label": spoken, disabled: !about }));
}

function groups({ setup, combatants: seated }) {
  return section(
    say("Encounters"),
    setup.library.group.map((each) => saved("group", each, [say("Start"), say("Start {name}", each)], () => openSheet(starter(each)))),
    setup.groups.length === 0 && hint(say("Prepare foes where the players see nothing, and start them in two taps.")),
    buttons(
      button([icon("plus"), say("New encounter")], () => openSheet(newEncounter)),
      seated.some((who) => who.side === "foe") && button(say("Save these foes"), () => openSheet(newGroup())),
    ),
  );
}

function parties(view) {
  const save = (typed) => saveAs("party", typed, (name) => ({ type: "save_party", name }));
  return section(
    say("Saved parties"),
    view.setup.library.party.map((each) => saved("party", each, [sayAs("a party, at the table", "Seat"), say("Seat {name}", each)], () => seat(each.name, view))),
    hint(say("A party is everyone but the foes, with the system and portraits.")),
    view.combatants.length > 0 && textForm({ label: say("Name of this party"), action: say("Save") }, save),
    button([icon("plus"), say("New party")], () => openSheet(newParty)),
  );
}

function file(view) {
  return section(
    say("Party file"),
    buttons(fileButton(say("Import"), say("Import a party file"), importFile), view.combatants.length > 0 && exportButtons((suffix) => `/api/gm/party.${suffix}`)),
  );
}
