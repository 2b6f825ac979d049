// The GM's page: one tab at a time, a sheet over it, and Undo and Next always beneath both.

import { followDemo } from "../shared/demo.js";
import { h, patch } from "../shared/dom.js";
import { notLive } from "../shared/live.js";
import { guardTaps } from "../shared/taps.js";
import { keepWordsWhole } from "../shared/whole-words.js";
import { say } from "../shared/words.js";
import { hint } from "./controls.js";
import { demoStrip, next, notSaved, sheetFrame, tabBar, thumbBar, topBar, undo } from "./frame.js";
import { followKeys } from "./keys.js";
import { login } from "./login.js";
import { currentSheet, currentTab, dismissSheet } from "./navigation.js";
import { answered, session, start } from "./session.js";
import { resumeOnceClear } from "./sheets/teach.js";
import { fightTab } from "./tabs/fight.js";
import { logTab, steps } from "./tabs/log.js";
import { needs } from "./tabs/notices.js";
import { partyTab } from "./tabs/party.js";
import { tableTab } from "./tabs/table.js";

const TABS = { fight: fightTab, party: partyTab, table: tableTab, log: logTab };
const LATEST_STEPS = 12;
const NARROW_BOXES = ".about .name, .other .name, .titles h2, .label, .row > button:not(.pick, .who), .grid > button, .amount button, .lengths bdi, .thumb-bar span, nav a";
/** From this width the order is always on show, with the other tabs beside it. page.css has it too. */
const wide = matchMedia("(min-width: 56rem)");

let followed = { warnings: [] };

function draw() {
  const { view, isLive, needsPin, awaited } = session;
  const page = document.getElementById("page");
  page.ariaBusy = awaited > 0 ? "true" : null;
  const hadSheet = document.querySelector(".sheet");
  patch(page, needsPin ? login() : [!isLive && notLive(), view && desk(view)]);
  if (!hadSheet) document.querySelector(".sheet")?.focus();
  if (!view) return;
  keepWordsWhole(NARROW_BOXES);
  followTheTurn(view);
  resumeOnceClear(view);
}

function desk(view) {
  const tab = Object.keys(TABS).includes(currentTab()) ? currentTab() : "fight";
  const sheet = currentSheet(view);
  const showsOrder = tab === "fight" || wide.matches;
  return [
    demoStrip(),
    !view.saving && notSaved(),
    topBar(view, session.toast),
    h(
      ".desk",
      { "data-revision": view.revision },
      h(
        ".tabs",
        { inert: Boolean(sheet) },
        tabBar(Object.keys(TABS), tab, !showsOrder && needs(view).length > 0 && "fight"),
        showsOrder && h(tab === "fight" ? "main.fight" : "aside.fight", fightTab(view)),
        tab === "fight" ? wide.matches && latest(view) : h("main.list", { key: `${tab} ${view.setup.campaign}` }, TABS[tab](view)),
      ),
      sheet && sheetFrame(sheet),
    ),
    thumbBar(view, sheet),
  ];
}

function latest(view) {
  const keys = hint(say("Next is Space, →, ↓ or Page Down. Undo is ←, ↑ or Page Up."));
  return h("aside.list", keys, steps(view.log.slice(0, LATEST_STEPS), view));
}

/** In a long order, keep whoever is up in sight, unless there is news at its head. */
function followTheTurn({ up_ids, round, slots, warnings, resumed }) {
  const list = document.querySelector(".fight .list");
  if (!list) return;
  const isWarned = warnings.some((warning) => !followed.warnings.includes(warning));
  const turn = `${resumed} ${round} ${up_ids} ${slots.findIndex(({ state }) => state === "now")}`;
  const isAsBefore = list === followed.list && turn === followed.turn && !isWarned;
  followed = { list, turn, warnings };
  if (isAsBefore) return;
  const row = list.querySelector('.row[data-state="now"]');
  if (!row || isWarned || resumed) return list.scrollTo(0, 0);
  const [inner, outer] = [row, list].map((each) => each.getBoundingClientRect());
  const isInSight = inner.top >= outer.top && inner.bottom + inner.height <= outer.bottom;
  const roomAbove = Math.max(0, Math.min(inner.height, outer.height - 2 * inner.height));
  if (!isInSight) list.scrollBy(0, inner.top - outer.top - roomAbove);
}

addEventListener("keydown", (event) => event.key === "Escape" && dismissSheet());
followKeys({ applies: () => document.querySelector(".fight") && !document.querySelector(".sheet"), next, undo });
guardTaps(answered);
// These change how much room a word has.
addEventListener("resize", draw);
addEventListener("toggle", draw, true);
document.fonts.addEventListener("loadingdone", draw);
start(draw);
followDemo(draw);
