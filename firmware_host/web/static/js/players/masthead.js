import { demo } from "../shared/demo.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { matStatus } from "../shared/mat.js";
import { say } from "../shared/words.js";
import { options } from "./options.js";
import { me } from "./seat.js";
import { isSoundOn, toggleSound } from "./sound.js";

export function masthead(view, redraw) {
  const { state, words } = matStatus(view);
  const onSound = () => {
    toggleSound();
    redraw();
  };
  const onOptions = () => {
    options.isOpen = !options.isOpen;
    redraw();
  };
  return h(
    "header.masthead",
    h(".heading", h("h1", view.phase === "empty" ? "Cardmat" : say("Round {round}", { round: view.round })), h("p.quiet", view.title)),
    h("p.mat-status", { "data-mat": state, role: "img", "aria-label": words }, h("span", words)),
    h("button.who", { "aria-expanded": String(options.isOpen), onclick: onOptions }, options.isOpen ? say("Done") : me(view) ? say("Me") : say("I am…")),
    h(
      "button.plain",
      { "aria-label": say("Sound"), "aria-pressed": String(isSoundOn()), onclick: onSound },
      icon(isSoundOn() ? "sound" : "silent"),
    ),
    document.fullscreenEnabled &&
      h("button.plain.full-screen", { "aria-label": say("Full screen"), onclick: toggleFullScreen }, icon("expand")),
    !demo.isOn && h("a.button.plain", { href: "/gm" }, say("GM")),
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
