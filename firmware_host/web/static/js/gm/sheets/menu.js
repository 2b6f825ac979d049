// The More sheet: what concerns the whole fight.

import { demo } from "../../shared/demo.js";
import { h } from "../../shared/dom.js";
import { button, buttons, hint, link } from "../controls.js";
import { finishWith, openSheet } from "../navigation.js";
import { ofType } from "../offers.js";
import { logOut } from "../session.js";
import { snapButton } from "../snap/button.js";
import { newFoe } from "./newcomer.js";

export function menu(view) {
  const command = (label, type, isLegal = ofType(view.actions, type).length > 0) => button(label, finishWith({ type }), { disabled: !isLegal });
  const pause = finishWith({ type: "pause_camera", paused: !view.paused });
  return {
    title: "The fight",
    body: [
      snapButton(view),
      h(
        ".buttons.grid.wide",
        button("Bring in a foe", () => openSheet(newFoe())),
        command(view.rolled ? "Roll for me" : "Deal for me", "deal_for_me"),
        command("New round", "new_round", view.phase !== "empty"),
        button("New fight", () => openSheet(newFight)),
        command("End the fight", "end_fight"),
        !view.rolled && command("Shuffled", "shuffled", true),
        (view.paused || view.mat !== "no camera") && button(view.paused ? "Resume camera" : "Pause camera", pause),
        command("Redo", "redo", view.redo),
      ),
      !view.rolled && hint(`Cards left in the deck: ${view.deck.left}.`),
      buttons(
        h("a.button.plain", { href: "/", target: "_top" }, "Players’ page"),
        !demo.isOn && button("Log out", logOut, { class: "plain" }),
      ),
    ],
  };
}

export function newFight() {
  const begin = (keep_foes) => finishWith({ type: "new_fight", keep_foes });
  return {
    title: "New fight",
    body: [
      hint("Back to round 1, with a full deck. Undo takes it back."),
      link("With new foes", "The party stays, and every foe leaves", begin(false)),
      link("With the same foes", "Only those who are out leave", begin(true)),
    ],
  };
}
