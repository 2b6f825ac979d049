// One combatant in the GM's order: their card, their name, and what they most likely want now.

import { badges, cardOf, marks, named, nameOf, portrait, stateTag, why } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button } from "../controls.js";
import { openSheetFor } from "../navigation.js";
import { cardChoices, offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { actions } from "../sheets/actions.js";
import { isByHand, openPicker, openThrowback } from "../sheets/picker.js";

/** The commands worth a button in the row itself, by state and likeliest first. */
const LIKELY = { now: ["end_turn", "hold"], late: ["act_now"], waiting: ["deal_for_me"], "not dealt": ["deal_for_me"] };

/** `state` is the slot's, since a Joker's two turns stand differently. */
export function row(name, state, note, view) {
  const who = { ...named(view, name), state };
  // A second turn has a row of its own, which repeats nothing until that turn comes.
  const hasControls = note !== "Second turn" || state === "now";
  const details = [stateTag(who), who.hidden && h("span.badge.hidden", "Hidden"), note ? h("b", note) : h("span", why(who)), badges(who)];
  return h(
    ".row",
    marks(who),
    button(cardOf(who, view, { small: true }), () => openPicker(who), {
      class: "pick",
      "aria-label": `Set ${name}’s ${view.rolled ? "roll" : "card"}`,
      disabled: who.condition === "out",
    }),
    button([h("span.about", nameOf(who), h("span.why", details)), portrait(who)], () => openSheetFor(who, actions), {
      class: "who",
      "aria-label": name,
    }),
    hasControls && [
      quickAction(who, view) ?? throwback(who, view),
      h(".options", cardChoices(who, send)),
    ],
  );
}

function quickAction({ actions: offers, state }, view) {
  const likely = (view.complete && LIKELY[state]) || [];
  const [first] = ["reveal", "step_in", ...likely].flatMap((type) => ofType(offers, type));
  return first && offer(first, send);
}

/** With a camera, the dealer just lays the new card down. */
function throwback(who, view) {
  return who.may_throw_back && (isByHand(view) || !who.zone) && button("Throw back", () => openThrowback(who));
}
