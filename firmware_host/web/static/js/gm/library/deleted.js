// @ts-check
// Recently deleted: whatever was deleted, saved over or edited, one tap from coming back.

import { language, say, sayAs } from "../../shared/words.js";
import { button, fold, hint } from "../controls.js";
import { topic } from "../navigation.js";
import { restore } from "./client.js";
import { itemRow } from "./fields.js";

/**
 * @typedef {import("./client.js").Deleted} Deleted
 * @typedef {import("./client.js").Json} Json
 */

/** @type {Record<string, string>} */
const KINDS = { party: say("Saved party"), group: say("Encounter"), system: say("System"), deck: say("Deck"), campaign: say("Campaign") };
const NAMES_SHOWN = 3;

/** @param {Deleted} entry */
const isGone = ({ why }) => why !== "edited";

/** @param {Json} view */
export function deletedTopic({ setup }) {
  /** @type {Deleted[]} */
  const all = setup.deleted;
  const names = [...new Set(all.filter(isGone).map(({ name }) => name))];
  return all.length > 0 && topic(say("Recently deleted"), names.slice(0, NAMES_SHOWN).join(", ") || say("Before each edit"), deleted);
}

/** @param {Json} view */
function deleted({ setup }) {
  /** @type {Deleted[]} */
  const all = setup.deleted;
  const edits = all.filter((entry) => !isGone(entry));
  return [
    hint(say("Whatever is deleted or saved over stays here for 30 days. Restoring replaces nothing.")),
    all.filter(isGone).map(row),
    edits.length > 0 && fold(say("Before each edit"), edits.map(row)),
  ];
}

/** @param {Deleted} entry */
function row(entry) {
  const { id, kind, name, why, at } = entry;
  const when = new Date(at * 1000).toLocaleString(language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const about = [KINDS[kind], why === "replaced" && sayAs("of something saved", "saved over"), when].filter(Boolean).join(" · ");
  return itemRow({ key: id, name, about }, button(say("Restore"), () => restore(entry), { "aria-label": say("Restore {name}", { name }) }));
}
