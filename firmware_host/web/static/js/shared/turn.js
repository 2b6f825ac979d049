// @ts-check
// Who is up and who is next, each as they stand in that turn.

/** @import { Combatant, Slot, View } from "./views.js" */

/** @param {View} view */
export function whoIsUp(view) {
  const current = view.slots.find(({ state }) => state === "now" || state === "first");
  const following = view.slots.find(({ state }) => state === "next");

  /**
   * A slot knows which of a combatant's several cards is this turn's.
   * @param {string[]} ids
   * @param {Slot | undefined} slot
   */
  const inSlot = (ids, slot) => ids.flatMap((id) => [...(slot?.members ?? []), ...view.combatants].find((who) => who.id === id) ?? []);

  return { up: inSlot(view.up_ids, current), next: inSlot(view.next_ids, following), current, following };
}

/**
 * Leaves out the summons and mounts that come along with someone in the group.
 * @param {Combatant[]} group
 */
export const leaders = (group) => group.filter((who) => !group.some(({ id }) => id === who.acts_with_id));
