// The players' page: follows the public view and draws it.

import { demo, followDemo } from "../shared/demo.js";
import { h, patch } from "../shared/dom.js";
import { follow, notLive } from "../shared/live.js";
import { sliding } from "../shared/slide.js";
import { alertTo } from "./alerts.js";
import { followWakeLock, stayAwake, tapToStayAwake } from "./awake.js";
import { choices } from "./choices.js";
import { coach } from "./coach.js";
import { counters, isCounting } from "./counters.js";
import { deal } from "./deal.js";
import { demoSidebar } from "./demo-sidebar.js";
import { Drama } from "./drama.js";
import { fitAll } from "./fit.js";
import { flourish } from "./flourish.js";
import { lockIn } from "./lock-in.js";
import { masthead } from "./masthead.js";
import { myTurn } from "./my-turn.js";
import { options, optionsPanel, wantsToStayAwake } from "./options.js";
import { isCrowded, order } from "./order.js";
import { ownRoll } from "./roll.js";
import { followSeat, keepUp, me, phone } from "./seat.js";
import { allowSound } from "./sound.js";
import { stage } from "./stage.js";
import { joinCode, welcome } from "./welcome.js";

const page = document.getElementById("page");
const drama = new Drama(draw);
let isLive = true;

function draw(motion) {
  const { view } = drama;
  sliding(() => {
    page.toggleAttribute("aria-busy", phone.awaited > 0);
    patch(page, [
      h(".screen", { class: !isLive && "stale" }, !isLive && notLive(), view && screen(view)),
      demo.state && demoSidebar(demo.state, view),
    ]);
    fitAll();
  }, motion);
  if (!view) return;
  stayAwake(wantsToStayAwake(view));
  if (!drama.isRevealing) alertTo(view);
}

function screen(view) {
  return [masthead(view, draw), scene(view), coach(view), tapToStayAwake(), myTurn(view, isLive)];
}

function scene(view) {
  if (view.phase === "empty") return side(view, welcome(view));
  if (view.phase === "dealing" || drama.isRevealing) return side(view, deal(view, drama.isRevealing));
  return h("main.fight", { class: isCrowded(view) && "crowded" }, stage(view), side(view, [lockIn(view, draw), order(view)]));
}

/** Whatever comes and goes does so here, and so never over NOW and NEXT. */
function side(view, usual) {
  const showsCode = view.joining && view.phase !== "empty" && !me(view);
  const body = [showsCode && joinCode(view), ownRoll(view), counters(view, draw), !isCounting(view) && usual];
  return h(".side", options.isOpen ? optionsPanel(view, draw) : body, drama.joker && flourish(drama.joker, view));
}

follow("/api/events", {
  onView(view, isFirst) {
    keepUp(view);
    drama.show(view, isFirst);
  },
  onLive(live) {
    isLive = live;
    draw();
  },
});
followSeat(draw);
followDemo(draw);
followWakeLock(draw);
// An iPhone sends no click for a tap on plain text.
for (const tap of ["click", "touchend"]) addEventListener(tap, () => choices.id && choices.alerts !== false && allowSound());
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
