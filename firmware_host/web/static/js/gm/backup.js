// @ts-check
// Backups: all that the GM has made, to keep or to take to another table.

import { h } from "../shared/dom.js";
import { get, post } from "../shared/http.js";
import { language, listed, say } from "../shared/words.js";
import { button, buttons, hint, link, section } from "./controls.js";
import { openCampaign } from "./library/campaigns.js";
import { answerTo } from "./library/client.js";
import { download, fileButton, itemRow } from "./library/fields.js";
import { openSheet } from "./navigation.js";
import { accept, redraw, toast } from "./session.js";

/** @typedef {import("./library/client.js").Json} Json */

const RESTORE_MS = 120_000;

export const backup = () => link(say("Backup"), say("Everything in one file, and the last days of play"), openBackups);

async function openBackups() {
  /** @type {Json[]} */
  let dated = [];
  /** What the last restore came to. @type {unknown} */
  let outcome = null;

  /** It is not queued with the commands, so that play goes on meanwhile. @param {string} url @param {File} [file] */
  async function restore(url, file) {
    outcome = hint(say("Restoring…"));
    toast(null);
    document.querySelector(".sheet-body")?.scrollTo(0, 0);
    try {
      const answer = await post(url, file, RESTORE_MS);
      outcome = summary(answer);
      accept(answer);
    } catch (refusal) {
      outcome = null;
      toast(/** @type {Error} */ (refusal).message, { isRefusal: true });
    }
  }

  /** @param {Json} saved */
  function day({ name, day: date, size }) {
    const url = `/api/gm/backups/${encodeURIComponent(name)}`;
    const shown = new Date(`${date}T12:00`).toLocaleDateString(language, { weekday: "short", month: "short", day: "numeric" });
    return itemRow(
      { key: name, name: shown, about: `${Math.ceil(size / 1000).toLocaleString(language)} kB` },
      download(say("Download"), url),
      button(say("Restore"), () => restore(url), { "aria-label": say("Restore {name}", { name: shown }) }),
    );
  }

  openSheet(() => ({
    title: say("Backup"),
    body: [
      outcome ?? hint(say("A backup holds all that you have made, and the fight with its secrets. Restoring replaces nothing.")),
      buttons(download(say("Download a backup"), "/api/gm/backup"), fileButton(say("Restore a backup"), say("Restore a backup"), (file) => restore("/api/gm/backup", file))),
      dated.length > 0 && section(say("The last days of play"), dated.map(day)),
    ],
  }));
  dated = (await answerTo(() => get("/api/gm/backups")))?.backups ?? [];
  redraw();
}

/** @param {Json} answer */
function summary({ restored, fight, kept_as: name }) {
  const names = restored.filter((/** @type {Json} */ { kind }) => kind !== "portrait").map((/** @type {Json} */ each) => each.name);
  const lines = [
    names.length > 0 && say("Restored: {names}.", { names: listed(names) }),
    names.length === 0 && restored.length > 0 && say("Restored its portraits."),
    fight === "resumed" && say("Its fight is on the table."),
    fight === "kept" && say("This table is in use, so its fight is kept as {name}.", { name }),
  ].filter(Boolean);
  return h(
    ".notice.stacked.about-file",
    { role: "status" },
    h("p", lines.join(" ") || say("This table has all of that already.")),
    fight === "kept" && button(say("Open {name}", { name }), () => openCampaign(name)),
  );
}
