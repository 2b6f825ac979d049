// The More sheet: what concerns the whole fight.

import { demo } from "../../shared/demo.js";
import { h } from "../../shared/dom.js";
import { say, sayCount } from "../../shared/words.js";
import { button, buttons, hint, link } from "../controls.js";
import { campaignSwitches } from "../library/campaigns.js";
import { finish, finishWith, openSheet } from "../navigation.js";
import { offer, ofType } from "../offers.js";
import { logOut } from "../session.js";
import { snapButton } from "../snap/button.js";
import { openJoinCode } from "./join.js";
import { newFoe } from "./newcomer.js";

export function menu(view) {
  const command = (label, type, isLegal = ofType(view.actions, type).length > 0) => button(label, finishWith({ type }), { disabled: !isLegal });
  const ending = (type, help) => ofType(view.actions, type).map((each) => link(each.label, help, finishWith(each.command)));
  const pause = finishWith({ type: "pause_camera", paused: !view.paused });
  return {
    title: say("The fight"),
    body: [
      buttons(campaignSwitches(view)),
      snapButton(view),
      h(
        ".buttons.grid.wide",
        button(say("Bring in a foe"), () => openSheet(newFoe())),
        command(view.rolled ? say("Roll for me") : say("Deal for me"), "deal_for_me"),
        command(say("New round"), "new_round", view.phase !== "empty"),
        !view.rolled && command(say("Shuffled"), "shuffled", true),
        (view.paused || view.mat !== "no camera") && button(view.paused ? say("Resume camera") : say("Pause camera"), pause),
        command(say("Redo"), "redo", view.redo),
        button(say("Join code"), openJoinCode),
        ofType(view.actions, "rest").map((each) => offer(each, finish)),
      ),
      ending("end_fight", say("The foes leave, and the party stays")),
      ending("new_fight", say("Back to round 1, with a full deck")),
      !view.rolled && hint(sayCount("{count} card is left in the deck.", "{count} cards are left in the deck.", view.deck.left)),
      view.foes_deck && hint(sayCount("{count} card is left in the foes’ deck.", "{count} cards are left in the foes’ deck.", view.foes_deck.left)),
      buttons(
        h("a.button.plain", { href: "/", target: "_top" }, say("Players’ page")),
        !demo.isOn && button(say("Log out"), logOut, { class: "plain" }),
      ),
    ],
  };
}
