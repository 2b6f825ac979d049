// @ts-check
// A player's own counters: a strip above the order, and in its place while one is being changed.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { say } from "../shared/words.js";
import { act, me, mySeat } from "./seat.js";

/** @import { CounterKind, View } from "../shared/views.js" */
/** @typedef {CounterKind & { id: string, member?: number, value: number, most: number }} Counter */

const LARGEST_CHANGE = 9999;

/** The `id` of the counter that is being changed. */
let open = "";

/** @param {View} view */
const mayChange = (view) => Boolean(mySeat(view)?.can.includes("set_counter"));

/** @param {View} view */
export const isCounting = (view) => mayChange(view) && mine(view).some(({ id }) => id === open);

/**
 * @param {View} view
 * @returns {Counter[]}
 */
function mine(view) {
  const who = me(view);
  if (!who) return [];
  const holders = who.members.length ? who.members : [{ number: undefined, counters: who.counters }];
  return holders.flatMap(({ number, counters }) =>
    view.counters
      .filter(({ key }) => key in counters)
      .map((kind) => ({
        ...kind,
        ...counters[kind.key],
        id: `${kind.key} ${number}`,
        member: number,
        label: number ? `${kind.label} (${number})` : kind.label,
      })),
  );
}

/**
 * @param {View} view
 * @param {() => void} draw
 */
export function counters(view, draw) {
  const all = mine(view);
  if (!all.length) return false;
  const chosen = mayChange(view) && all.find(({ id }) => id === open);

  /** @param {string} id */
  function show(id) {
    open = id;
    draw();
  }

  /** @param {Counter} counter */
  function chip({ id, label, value, most }) {
    const body = [h("small", label), h("b", `${value}/${most}`)];
    if (!mayChange(view)) return h("p.chip", { key: id }, body);
    return h("button.chip", { key: id, "aria-expanded": String(id === open), onclick: () => show(id === open ? "" : id) }, body);
  }

  return h("section.counters", { class: chosen && "open" }, chosen && changer(chosen, view, () => show("")), h(".chips", all.map(chip)));
}

/**
 * @param {Counter} counter
 * @param {View} view
 * @param {() => void} close
 */
function changer({ id, key, label, member }, view, close) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => event.preventDefault();

  /**
   * @param {1 | -1} sign
   * @param {string} name
   */
  function step(sign, name) {
    /** @param {{ currentTarget: HTMLButtonElement }} event */
    async function onclick({ currentTarget: { form } }) {
      if (!form?.reportValidity()) return;
      const amount = Number(new FormData(form).get("amount") || 1);
      if (await act({ type: "set_counter", name: me(view)?.id, member, counter: key, change: sign * amount })) close();
    }
    return h("button.primary", { type: "button", "aria-label": name, onclick }, icon(sign > 0 ? "plus" : "minus"));
  }

  const field = { name: "amount", type: "number", inputmode: "numeric", min: 1, max: LARGEST_CHANGE, placeholder: "1" };
  return h(
    "form",
    { key: id, onsubmit },
    step(-1, say("{label}: less", { label })),
    h("input", { ...field, "aria-label": say("By how much?") }),
    step(1, say("{label}: more", { label })),
  );
}
