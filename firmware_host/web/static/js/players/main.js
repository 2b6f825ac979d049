// The players' page: follows the public view and draws it.

import { demo, followDemo } from "../shared/demo.js";
import { h, patch } from "../shared/dom.js";
import { follow, notLive } from "../shared/live.js";
import { sliding } from "../shared/slide.js";
import { alertTo } from "./alerts.js";
import { stayAwake } from "./awake.js";
import { choices } from "./choices.js";
import { coach } from "./coach.js";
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
import { followSeat, keepUp, phone } from "./seat.js";
import { allowSound } from "./sound.js";
import { stage } from "./stage.js";
import { welcome } from "./welcome.js";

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
  return [masthead(view, draw), scene(view), coach(view), myTurn(view, isLive)];
}

function scene(view) {
  if (view.phase === "empty") return side(view, welcome(view));
  if (view.phase === "dealing" || drama.isRevealing) return side(view, deal(view, drama.isRevealing));
  return h("main.fight", { class: isCrowded(view) && "crowded" }, stage(view), side(view, [lockIn(view, draw), order(view)]));
}

/** Whatever comes and goes does so here, and so never over NOW and NEXT. */
function side(view, usual) {
  return h(".side", options.isOpen ? optionsPanel(view, draw) : usual, drama.joker && flourish(drama.joker, view));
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
addEventListener("click", () => choices.name && allowSound());
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
