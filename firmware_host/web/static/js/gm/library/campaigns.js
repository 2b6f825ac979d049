// @ts-check
// Campaigns: each group's own table. Until there are two, only "New party" speaks of them.

import { say } from "../../shared/words.js";
import { button, hint, iconButton, nameField, section, textForm } from "../controls.js";
import { finish, topic } from "../navigation.js";
import { send } from "../session.js";
import { deleteSaved } from "./client.js";
import { itemRow } from "./fields.js";

/**
 * @typedef {import("./client.js").Json} Json
 * @typedef {{ name: string, about: string, round: number | null, open: boolean }} Campaign
 */

/** @type {(view: Json) => Campaign[]} */
const others = ({ setup }) => setup.library.campaign.filter((/** @type {Campaign} */ each) => !each.open);

/** @param {string} name */
export const openCampaign = (name) => finish({ type: "open_campaign", name });

/** One tap for each other campaign. @param {Json} view */
export function campaignSwitches(view) {
  return others(view).length > 0 && others(view).map(({ name }) => button(say("Switch to {name}", { name }), () => openCampaign(name), { key: name }));
}

/** @param {Json} view */
export const campaignsTopic = (view) => others(view).length > 0 && topic(say("Campaigns"), view.setup.campaign, campaigns);

export function newCampaign() {
  return [
    hint(say("A new campaign has an empty table. This one waits as it is, with its fight.")),
    textForm({ label: say("Name of the new campaign"), placeholder: say("Name"), action: say("Begin") }, (/** @type {string} */ name) => finish({ type: "new_campaign", name })),
  ];
}

/** @param {Json} view */
function campaigns(view) {
  /** @param {string} to */
  const rename = (to) => send((/** @type {Json} */ { setup }) => ({ type: "rename_campaign", name: setup.campaign, to }));
  /** @param {Campaign} campaign */
  const parked = ({ name, about, round }) =>
    itemRow(
      { name, about: [round && say("Round {round}", { round }), about].filter(Boolean).join(" · ") || say("Nobody yet") },
      button(say("Open"), () => openCampaign(name), { "aria-label": say("Open {name}", { name }) }),
      iconButton("close", say("Delete {name}", { name }), () => deleteSaved("campaign", name)),
    );
  return [nameField(say("Name of this campaign"), view.setup.campaign, rename), others(view).map(parked), section(say("For another group"), newCampaign())];
}
