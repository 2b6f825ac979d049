// One combatant in the GM's order: their card, their name, and what they most likely want now.

import { badges, byId, cardOf, marks, nameOf, portrait, stateTag, why, withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button } from "../controls.js";
import { counterBadges, counterButton } from "../counters.js";
import { openSheetFor } from "../navigation.js";
import { cardChoices, offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { actions, inTurn } from "../sheets/actions.js";
import { openCounters } from "../sheets/counters.js";
import { isByHand, openPicker, openThrowback, takesCards } from "../sheets/picker.js";

const LONG_NAME = 18;

/** The commands worth a button in the row itself, by state and likeliest first. */
const LIKELY = { now: ["end_turn", "hold"], late: ["act_now"], waiting: ["deal_for_me"], "not dealt": ["deal_for_me"] };

/** `member` is the slot's, since each of someone's turns has its own card and state. */
export function row(member, note, view) {
  const who = inTurn(byId(view, member.id), member);
  const { name } = who;
  const caption = why(who) && h("span", withNames(why(who), view));
  const isMain = !member.isExtraRow && isMainRow(member, view);
  const details = [stateTag(who), who.hidden && h("span.badge.hidden", say("Hidden")), note && h("b", note), isMain && [caption, counterBadges(who, view), badges(who)]];
  const isUp = ["now", "first"].includes(who.state);
  return h(
    ".row",
    marks(who),
    button(cardOf(who, view, { small: true }), () => openPicker(who), {
      class: "pick",
      "aria-label": view.rolled ? say("Roll for {name}", { name }) : say("Card for {name}", { name }),
      disabled: !takesCards(who),
    }),
    button([h("span.about", { class: name.length > LONG_NAME && "long" }, nameOf(who), h("span.why", details)), portrait(who)], () => openSheetFor(who, actions(who.turns > 1 && who.card)), {
      class: "who",
      vars: { letters: Math.max(...name.split(/[\s-]/).map((word) => word.length)) },
      "aria-label": name,
    }),
    member.isExtraRow && member.actions.map((each) => offer(each, send)),
    isMain && [
      quickAction(who, view) ?? throwback(who, view),
      who.condition !== "out" && (counterButton(who, view, () => openCounters(who)) || (who.count > 1 && oneFewer(who))),
      h(".options", cardChoices(who, send)),
    ],
    who.state !== "acted" && who.reminders.map((text) => h("p.reminder", text)),
    isUp && who.note && h("p.note", { dir: "auto" }, who.note),
  );
}

/** Of someone's several rows, only that of their coming turn has their controls and effects. */
function isMainRow(member, view) {
  const rows = view.slots.flatMap((slot) => slot.members).filter(({ id }) => id === member.id);
  const main = rows.find(({ state }) => state === "now") ?? rows.find(({ state }) => state !== "acted") ?? rows[0];
  return !rows.includes(member) || member === main;
}

function oneFewer(group) {
  function command(view) {
    const who = byId(view, group.id);
    if (!(who?.count > 1)) return null;
    const last = who.members.filter(({ standing }) => standing).pop();
    return last ? { type: "mark", name: who.id, member: last.number, condition: "out" } : { type: "edit", name: who.id, changes: { count: who.count - 1 } };
  }
  return button("−1", () => send(command), { class: "square", "aria-label": say("{name}: one fewer", { name: group.name }), "data-repeats": true });
}

function quickAction({ actions: offers, state }, view) {
  const likely = (view.complete && LIKELY[state]) || [];
  const [first] = ["reveal", "step_in", ...likely].flatMap((type) => ofType(offers, type));
  return first && offer(first, send);
}

/** With a camera, the dealer just lays the new card down. */
function throwback(who, view) {
  return who.may_throw_back && (isByHand(view) || !who.zone) && button(say("Throw back"), () => openThrowback(who));
}
