// @ts-check
// The bar under a player's thumb: how they stand, and what they may do.

import { nameOf, withNames } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { CUES, myCue } from "./alerts.js";
import { act, claim, me, mySeat, namesake, phone, pick } from "./seat.js";

/** @import { Button, View } from "../shared/views.js" */

/**
 * @param {View} view
 * @param {boolean} isLive
 */
export function myTurn(view, isLive) {
  const who = me(view);
  if (!who) return isItYou(view);
  const [cue, seat] = [myCue(view), mySeat(view)];
  const disabled = !isLive;

  /** @param {Button} button */
  function action({ label, command, on }) {
    const isChoice = String(command.type).startsWith("choose");
    const props = { key: JSON.stringify(command), class: command.type === "end_turn" && "primary", "aria-pressed": isChoice && String(on) };
    return h("button", { ...props, disabled, onclick: () => act(command) }, label);
  }

  return h(
    "footer.my-turn",
    { "data-cue": cue, vars: { colour: who.colour } },
    phone.problem && h("p.problem", { role: "alert" }, withNames(phone.problem, view)),
    h("p.cue", { role: "status" }, cue ? CUES[cue].words : nameOf(who)),
    seat ? seat.actions.map(action) : view.phones.allowed && !phone.awaited && h("button", { disabled, onclick: claim }, say("Take my seat")),
  );
}

/**
 * A party that is seated afresh has new ids, and only the player knows whether this is still them.
 * @param {View} view
 */
function isItYou(view) {
  const who = namesake(view);
  if (!who) return false;
  return h(
    "footer.my-turn",
    h("p.question", withNames(say("Are you {name}?", { name: who.name }), view)),
    h("button", { onclick: () => pick(undefined, view) }, say("No")),
    h("button.primary", { onclick: () => pick(who, view) }, say("Yes")),
  );
}
