// @ts-check
// Damage and healing. The page has its own keypad, as a phone's would cover the buttons.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say } from "../../shared/words.js";
import { button, buttons, fold } from "../controls.js";
import { COUNTER_RANGE, countersOf, outOf } from "../counters.js";
import { finish, openSheetFor } from "../navigation.js";
import { redraw } from "../session.js";
import { membersOf, Targets } from "../targets.js";

/** @import { Combatant, Counter, View } from "../types.js" */

const MOST_DIGITS = String(COUNTER_RANGE.most).length;

/** @param {Combatant} subject @param {number} [member] By default, a group's first who stands. */
export function openCounters(subject, member = subject.members.find(({ standing }) => standing)?.number) {
  const first = () => new Targets({ name: subject.id, member });
  let [targets, chosenKey, digits] = [first(), "", ""];

  /** @param {string} text */
  function type(text) {
    digits = text.slice(0, MOST_DIGITS);
    redraw();
  }

  openSheetFor(subject, (/** @type {Combatant} */ who, /** @type {View} */ view) => {
    const counters = countersOf(who, view);
    const counter = counters.find(({ key }) => key === chosenKey) ?? counters[0];
    if (!counter) return null;
    const others = view.combatants.filter((each) => each.id !== who.id && counter.key in each.counters && each.condition !== "out");
    /** @param {{ change: number } | { value: number }} how */
    const apply = (how) => finish({ type: "set_counter", targets: targets.chosen, counter: counter.key, ...how });
    /** @param {Counter} each */
    function option({ key, label }) {
      const choose = () => {
        [chosenKey, targets] = [key, first()];
        redraw();
      };
      return button(label, choose, { key, "aria-pressed": String(key === counter.key) });
    }
    return {
      key: "counters",
      title: targets.names(view) || "…",
      note: who.size > 1 || targets.chosen.length > 1 ? counter.label : say("{counter}: {value} of {most}", { counter: counter.label, ...who.counters[counter.key] }),
      body: [
        counters.length > 1 && buttons(counters.map(option)),
        who.size > 1 && h(".targets", members(who, counter, targets, member)),
        amount(counter, digits, targets.chosen.length > 0, type, (change) => apply({ change })),
        keypad(digits, type, () => apply({ value: Number(digits) })),
        others.length > 0 && fold(say("Several targets"), [...(who.size > 1 ? [] : [who]), ...others].map((each) => target(each, counter, targets))),
      ],
    };
  });
  /** @type {HTMLElement | null} */ (document.querySelector(".amount input"))?.focus();
}

/**
 * With no number typed, it goes by one, which is all that a Wound or a Benny needs.
 * @param {Counter} counter
 * @param {string} digits
 * @param {boolean} hasTarget
 * @param {(text: string) => void} type
 * @param {(change: number) => unknown} change
 */
function amount({ counts, ends }, digits, hasTarget, type, change) {
  const size = Number(digits || 1);
  const harm = counts === "down" ? -size : size;
  const signed = (/** @type {number} */ number) => (number < 0 ? `−${size}` : `+${size}`);
  const disabled = !hasTarget || size === 0;
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    change(harm);
  }
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => type((target.value = target.value.replace(/\D/g, "")));
  return h(
    "form.amount",
    { onsubmit },
    button(ends ? say("Heal") : signed(-harm), () => change(-harm), { disabled }),
    h("input", { "aria-label": say("Amount"), inputmode: "none", maxlength: MOST_DIGITS, autocomplete: "off", placeholder: "1", value: digits, oninput }),
    h("button.primary", { disabled }, ends ? say("Damage") : signed(harm)),
  );
}

/** @param {string} digits @param {(text: string) => void} type @param {() => unknown} setTo */
function keypad(digits, type, setTo) {
  /** @param {string} digit */
  const key = (digit) => button(digit, () => type(digits + digit), { "data-repeats": true });
  return h(
    ".keypad",
    [..."12345"].map(key),
    button(icon("erase"), () => type(digits.slice(0, -1)), { "aria-label": say("Erase"), "data-repeats": true }),
    [..."67890"].map(key),
    button("=", setTo, { "aria-label": say("Set to this number"), disabled: !digits }),
  );
}

/** @param {Combatant} who @param {Counter} counter @param {Targets} targets */
function target(who, counter, targets) {
  if (who.size === 1) return targets.whole(who, outOf(who.counters[counter.key]));
  return h(".targets", { key: who.id }, h("bdi", who.name), members(who, counter, targets));
}

/** @param {Combatant} who @param {Counter} counter @param {Targets} targets @param {number} [fallen] One to list even so. */
function members(who, { key }, targets, fallen) {
  const listed = membersOf(who).filter(({ standing, number }) => standing || number === fallen);
  return listed.map((member) => targets.member(who, member, outOf(member.counters[key])));
}
