// @ts-check
// The members of a group, who share a card but are hurt and fall one by one.

import { h } from "../../shared/dom.js";
import { say, sayAs } from "../../shared/words.js";
import { button, foldUnless } from "../controls.js";
import { countersOf, outOf } from "../counters.js";
import { send } from "../session.js";
import { memberName, membersOf } from "../targets.js";
import { openCounters } from "./counters.js";

/** @import { Combatant, Member, View } from "../types.js" */

/** @param {Combatant} who @param {View} view */
export function members(who, view) {
  const [counter] = countersOf(who, view);
  /** @param {Member} member */
  function line({ number, standing, counters }) {
    const name = memberName(who, number);
    const mark = () => send({ type: "mark", name: who.id, member: number, condition: standing ? "out" : "up" });
    return h(
      ".field",
      { key: number },
      h(standing ? "span.label" : "s.label", say("#{number}", { number })),
      counter && button(outOf(counters[counter.key]), () => openCounters(who, number), { "aria-label": say("{counter} of {name}", { counter: counter.label, name }) }),
      button(standing ? sayAs("button", "Out") : say("Back up"), mark, { "aria-label": standing ? say("{name}: out", { name }) : say("{name}: back up", { name }) }),
    );
  }
  return who.size > 1 && foldUnless(who.members.length > 0, say("One by one"), membersOf(who).map(line));
}
