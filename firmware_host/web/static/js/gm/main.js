// The GM's page: one tab at a time, a sheet over it, and Undo and Next always beneath both.

import { followDemo } from "../shared/demo.js";
import { h, patch } from "../shared/dom.js";
import { notLive } from "../shared/live.js";
import { guardTaps } from "../shared/taps.js";
import { demoStrip, sheetFrame, tabBar, thumbBar, topBar } from "./frame.js";
import { login } from "./login.js";
import { currentSheet, currentTab, dismissSheet } from "./navigation.js";
import { answered, session, start } from "./session.js";
import { fightTab } from "./tabs/fight.js";
import { logTab } from "./tabs/log.js";
import { partyTab } from "./tabs/party.js";
import { tableTab } from "./tabs/table.js";

const TABS = { fight: fightTab, party: partyTab, table: tableTab, log: logTab };

let lastUp;

function draw() {
  const { view, isLive, needsPin, awaited } = session;
  const page = document.getElementById("page");
  page.ariaBusy = awaited > 0 ? "true" : null;
  const hadSheet = document.querySelector(".sheet");
  patch(page, needsPin ? login() : [!isLive && notLive(), view && desk(view)]);
  if (!hadSheet) document.querySelector(".sheet")?.focus();
  if (view) followTheTurn(view);
}

function desk(view) {
  const tab = Object.keys(TABS).includes(currentTab()) ? currentTab() : "fight";
  const sheet = currentSheet(view);
  return [
    demoStrip(),
    topBar(view, session.toast),
    h(
      ".desk",
      { "data-revision": view.revision },
      h(".tabs", { inert: Boolean(sheet) }, tabBar(Object.keys(TABS), tab), h("main", { key: tab }, TABS[tab](view))),
      sheet && sheetFrame(sheet),
    ),
    thumbBar(view),
  ];
}

/** In a long order, keep whoever is up in sight. */
function followTheTurn({ up, round }) {
  if (`${round} ${up}` === lastUp) return;
  lastUp = `${round} ${up}`;
  const list = document.querySelector("main");
  const row = list.querySelector('[data-state="now"]');
  if (!row) return list.querySelector(".order") && list.scrollTo(0, 0);
  const [inner, outer] = [row, list].map((each) => each.getBoundingClientRect());
  const isInSight = inner.top >= outer.top && inner.bottom + inner.height <= outer.bottom;
  if (!isInSight) list.scrollBy(0, inner.top - outer.top - inner.height);
}

addEventListener("keydown", (event) => event.key === "Escape" && dismissSheet());
guardTaps(answered);
start(draw);
followDemo(draw);
