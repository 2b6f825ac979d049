// @ts-check
// Who in a shared slot has locked in, and once it is shown, what each will do.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

/** @import { Lock, LockIn } from "./views.js" */

/**
 * False until someone locks in, so that a table without phones never sees it.
 * @param {LockIn | null} lockIn
 * @returns {lockIn is LockIn}
 */
export const hasBegun = (lockIn) => Boolean(lockIn?.members.some((member) => member.locked));

/** @param {LockIn} lockIn */
export function locks({ shown, waiting_ids, members }) {
  /** @param {Lock} member */
  function standing({ locked, action }) {
    if (shown) return action ? h("b", h("bdi", action)) : h("span.quiet", say("nothing in time"));
    return h("span.quiet", locked ? [icon("lock"), say("locked in")] : say("choosing…"));
  }
  const listed = members.filter(({ id, locked }) => shown || locked || waiting_ids.includes(id));
  const lines = listed.map((member) => h("li", { key: member.id }, h("bdi.name", member.name), standing(member)));
  return h("ul.locks", { class: shown && "shown", "aria-label": say("Locked in"), "aria-live": "polite" }, lines);
}
