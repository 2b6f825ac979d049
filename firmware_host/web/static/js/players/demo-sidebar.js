// The demo's side of the page: what the camera sees, what the panel shows, and the GM's phone.

import { steerDemo } from "../shared/demo.js";
import { h } from "../shared/dom.js";
import "../shared/live-picture.js";
import { say } from "../shared/words.js";

export function demoSidebar({ systems, titles, system, playing, caption }) {
  const choose = (event) => steerDemo({ system: event.target.value });
  return h(
    "aside.demo",
    { class: !playing && "taken-over" },
    h(
      ".steering",
      h("select", { "aria-label": say("System"), value: system, onchange: choose }, systems.map((name) => h("option", { value: name }, titles[name]))),
      h(
        "button",
        { class: playing && "primary", onclick: () => steerDemo({ playing: !playing }) },
        playing ? say("Take over as GM") : say("Let it play"),
      ),
    ),
    h("p.caption", caption),
    figure("camera", say("What the camera sees"), "/api/gm/camera.jpg"),
    playing ? figure("panel", say("The e-ink panel"), "/display.png") : h("iframe.phone", { src: "/gm", title: say("The GM’s phone") }),
  );
}

function figure(kind, label, src) {
  return h("figure", { class: kind }, h("figcaption.eyebrow", label), h("live-picture", { src, alt: label }));
}
