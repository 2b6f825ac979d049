// @ts-check
// "Who are you?", and this screen's switches. It takes the order's place, so it covers nothing.

import { nameOf } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { languagePicker } from "../shared/language.js";
import { say } from "../shared/words.js";
import { sayWhoIsUp } from "./alerts.js";
import { choices, choose } from "./choices.js";
import { me, mySeat, pick, players } from "./seat.js";
import { joinCode } from "./welcome.js";

/** @import { Combatant, View } from "../shared/views.js" */

/** A screen this large is taken for the table's display. */
const DISPLAY = matchMedia("(min-width: 700px) and (min-height: 600px)");

export const options = { isOpen: false };

/**
 * A sleeping phone cannot tell its player anything, so theirs stays on too.
 * @param {View} view
 */
export const wantsToStayAwake = (view) => choices.awake ?? (DISPLAY.matches || Boolean(me(view)));

/**
 * @param {View} view
 * @param {() => void} draw
 */
export function optionsPanel(view, draw) {
  /** @param {Combatant | undefined} who */
  function become(who) {
    options.isOpen = false;
    pick(who, view);
    draw();
  }

  /**
   * @param {string} label
   * @param {"alerts" | "awake" | "speech"} key
   * @param {boolean} isOn
   */
  function toggle(label, key, isOn) {
    function onclick() {
      choose({ [key]: !isOn });
      if (key === "speech" && !isOn) sayWhoIsUp(view);
      draw();
    }
    return h("button.option", { key, "aria-label": label, role: "switch", "aria-checked": String(isOn), onclick }, label, h("small", isOn ? say("On") : say("Off")));
  }

  /** @param {Combatant} who */
  function nameButton(who) {
    const isTaken = view.phones.seats.some((seat) => seat.id === who.id && seat !== mySeat(view));
    const props = { key: who.id, vars: { colour: who.colour }, "aria-pressed": String(who === me(view)) };
    return h("button", { ...props, onclick: () => become(who) }, nameOf(who), isTaken && h("small", say("taken")));
  }

  return h(
    "section.options",
    h("h2.eyebrow", say("Who are you?")),
    players(view).length
      ? h(".people", { "data-keep-words": true }, players(view).map(nameButton), me(view) && h("button", { onclick: () => become(undefined) }, say("Just watching")))
      : h("p.quiet", say("Pick your name here once the party is seated.")),
    h("h2.eyebrow", say("This screen")),
    me(view) && toggle(say("Chime and buzz for my turn"), "alerts", choices.alerts !== false),
    toggle(say("Stay awake"), "awake", wantsToStayAwake(view)),
    "speechSynthesis" in window && toggle(say("Say who is up"), "speech", Boolean(choices.speech)),
    languagePicker(),
    joinCode(view),
  );
}
