// @ts-check
// Picks who is hit: any combatants, and any members of a group.

import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { button } from "./controls.js";
import { redraw } from "./session.js";

/** @import { Combatant, Member, View } from "./types.js" */

/** @typedef {{ name: string, member?: number }} Target As commands take it: `name` holds the id. */

/** Of a horde, as in the view. */
const MOST_LISTED = 30;

/**
 * The view lists a group's members only once they can differ.
 * @param {Combatant} who
 * @returns {Member[]}
 */
export function membersOf({ members, size }) {
  if (members.length > 0 || size === 1) return members;
  return Array.from({ length: Math.min(size, MOST_LISTED) }, (_, at) => ({ number: at + 1, standing: true, counters: {} }));
}

/** @type {(who: Combatant, number: number) => string} */
export const memberName = ({ name }, number) => say("{name} #{number}", { name, number });

export class Targets {
  /** @param {Target} first */
  constructor(first) {
    this.chosen = [first];
    /** Until the GM has picked a member, the first target is only a guess, which a pick replaces. */
    this.isGuessed = true;
  }

  /** @param {Target} target */
  has({ name, member }) {
    return this.chosen.some((each) => each.name === name && each.member === member);
  }

  /** @param {View} view */
  names(view) {
    const namesOf = (/** @type {Combatant} */ who) => this.chosen.filter(({ name }) => name === who.id).map(({ member }) => (member ? memberName(who, member) : who.name));
    return view.combatants.flatMap(namesOf).join(", ");
  }

  /** A whole group and one of its members exclude each other. @param {Target} target */
  toggle(target) {
    const isOfTheFirst = target.name === this.chosen[0]?.name;
    if (this.isGuessed && isOfTheFirst && target.member) this.chosen[0] = target;
    else if (this.has(target)) this.chosen = this.chosen.filter((each) => each.name !== target.name || each.member !== target.member);
    else this.chosen = [...this.chosen.filter((each) => each.name !== target.name || (each.member && target.member)), target];
    if (isOfTheFirst) this.isGuessed = false;
    redraw();
  }

  /** @param {Target} target @param {string} label @param {unknown} content */
  button(target, label, content) {
    const props = { key: `${target.name} ${target.member}`, class: "target", "aria-label": label, "aria-pressed": String(this.has(target)) };
    return button(content, () => this.toggle(target), props);
  }

  /** @param {Combatant} who @param {unknown} [detail] */
  whole(who, detail) {
    return this.button({ name: who.id }, who.name, [h("bdi", who.name), detail && h("small", detail)]);
  }

  /** @param {Combatant} who @param {Member} member @param {unknown} [detail] */
  member(who, { number }, detail) {
    return this.button({ name: who.id, member: number }, memberName(who, number), [say("#{number}", { number }), detail && h("small", detail)]);
  }
}
