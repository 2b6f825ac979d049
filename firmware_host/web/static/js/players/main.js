// The players' page: follows the public view and draws it. It sends nothing.

import { demo, followDemo } from "../shared/demo.js";
import { h, patch } from "../shared/dom.js";
import { follow, notLive } from "../shared/live.js";
import { sliding } from "../shared/slide.js";
import { coach } from "./coach.js";
import { deal } from "./deal.js";
import { demoSidebar } from "./demo-sidebar.js";
import { Drama } from "./drama.js";
import { fitAll } from "./fit.js";
import { flourish } from "./flourish.js";
import { masthead } from "./masthead.js";
import { order } from "./order.js";
import { stage } from "./stage.js";
import { welcome } from "./welcome.js";

const drama = new Drama(draw);
let isLive = true;

function draw(motion) {
  const { view } = drama;
  sliding(() => {
    patch(document.getElementById("page"), [
      h(".screen", { class: !isLive && "stale" }, !isLive && notLive(), view && screen(view)),
      demo.state && demoSidebar(demo.state, view),
    ]);
    fitAll();
  }, motion);
}

function screen(view) {
  return [
    masthead(view, draw),
    scene(view),
    coach(view),
    drama.joker && flourish(drama.joker),
  ];
}

function scene(view) {
  if (view.phase === "empty") return welcome(view);
  if (view.phase === "dealing" || drama.isRevealing) return deal(view, drama.isRevealing);
  return h("main.fight", stage(view), order(view));
}

follow("/api/events", {
  onView: (view, isFirst) => drama.show(view, isFirst),
  onLive(live) {
    isLive = live;
    draw();
  },
});
followDemo(draw);
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
