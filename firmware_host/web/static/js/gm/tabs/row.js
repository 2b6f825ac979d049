// One combatant in the GM's order: their card, their name, and what they most likely want now.

import { badges, cardOf, marks, named, nameOf, portrait, stateTag, why, withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { button } from "../controls.js";
import { current, openSheetFor } from "../navigation.js";
import { cardChoices, offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { actions } from "../sheets/actions.js";
import { isByHand, openPicker, openThrowback } from "../sheets/picker.js";
import { possessive } from "../words.js";

const LONG_NAME = 18;

/** The commands worth a button in the row itself, by state and likeliest first. */
const LIKELY = { now: ["end_turn", "hold"], late: ["act_now"], waiting: ["deal_for_me"], "not dealt": ["deal_for_me"] };

/** `member` is the slot's, since each of someone's turns has its own card and state. */
export function row(member, note, view) {
  const who = { ...named(view, member.name), ...member };
  const { name } = who;
  const caption = why(who) && h("span", withNames(why(who), view));
  const isMain = isMainRow(member, view);
  const details = [stateTag(who), who.hidden && h("span.badge.hidden", "Hidden"), note && h("b", note), isMain && [caption, badges(who)]];
  return h(
    ".row",
    marks(who),
    button(cardOf(who, view, { small: true }), () => openPicker(who), {
      class: "pick",
      "aria-label": `Set ${possessive(name)} ${view.rolled ? "roll" : "card"}`,
      disabled: who.condition === "out",
    }),
    button([h("span.about", { class: name.length > LONG_NAME && "long" }, nameOf(who), h("span.why", details)), portrait(who)], () => openSheetFor(who, actions(who.turns > 1 && who.card)), {
      class: "who",
      "aria-label": name,
    }),
    isMain && [
      quickAction(who, view) ?? throwback(who, view),
      who.count > 1 && who.condition !== "out" && oneFewer(who),
      h(".options", cardChoices(who, send)),
    ],
  );
}

/** Of someone's several rows, only that of their coming turn has their controls and effects. */
function isMainRow(member, view) {
  const rows = view.slots.flatMap((slot) => slot.members).filter(({ name }) => name === member.name);
  const main = rows.find(({ state }) => state === "now") ?? rows.find(({ state }) => state !== "acted") ?? rows[0];
  return !rows.includes(member) || member === main;
}

function oneFewer(group) {
  function command(view) {
    const who = current(group, view);
    return who?.count > 1 && { type: "edit", name: who.name, changes: { count: who.count - 1 } };
  }
  return button("−1", () => send(command), { class: "square", "aria-label": `${group.name}: one fewer`, "data-repeats": true });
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
