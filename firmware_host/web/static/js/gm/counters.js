// @ts-check
// Hit points, Wounds and the like, as a row shows them and as the editor sets them up.

import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { button, numberField } from "./controls.js";

/** @import { Combatant, Counter, Counts, View } from "./types.js" */

export const COUNTER_RANGE = { least: 1, most: 9999 };

/** In the system's order, so the first is the one that matters most. @type {(who: Combatant, view: View) => Counter[]} */
export const countersOf = (who, view) => view.counters.filter(({ key }) => key in who.counters);

/** @param {Counts[string]} count */
export const outOf = ({ value, most }) => `${value}/${most}`;

/** The first counter. A group's members have theirs in `counterBadges`. @param {Combatant} who @param {View} view @param {() => void} onclick */
export function counterButton(who, view, onclick) {
  const [counter] = countersOf(who, view);
  if (!counter) return false;
  const { value, most } = who.counters[counter.key];
  const left = counter.counts === "down" ? value / most : 1 - value / most;
  const props = { class: "counter", vars: { left }, "aria-label": say("{counter} of {name}", { counter: counter.label, name: who.name }) };
  return button([h("b", value), h("small", `/${most}`)], onclick, props);
}

/** What the button leaves unsaid. @param {Combatant} who @param {View} view */
export function counterBadges(who, view) {
  const standing = who.members.filter((member) => member.standing);
  return countersOf(who, view).map(({ key, label }, at) => {
    const values = (standing.length > 0 ? standing : [who]).map(({ counters }) => counters[key].value);
    const isWorthSaying = at === 0 ? new Set(values).size > 1 : values.some(Boolean);
    return isWorthSaying && h("span.badge.count", { key }, at > 0 && h("bdi", label), h("b", values.join(" · ")));
  });
}

/**
 * The most that each counter holds. An empty field means that they have no such counter.
 * One that counts up, such as Wounds, starts with the system's limit.
 * @param {Combatant} who
 * @param {View} view
 * @param {(counters: Record<string, number | null>) => Promise<boolean>} set
 */
export function counterFields(who, view, set) {
  return view.counters.map(({ key, label, counts, most }) => {
    if (key in who.counters || counts === "down") return numberField(label, who.counters[key]?.most, COUNTER_RANGE, (/** @type {number | null} */ value) => set({ [key]: value }));
    const add = button(say("Add"), () => set({ [key]: most }), { "aria-label": say("Add {counter}", { counter: label }) });
    return h(".field", { key: label }, h("span.label", label), add);
  });
}
