// @ts-check
// The parts of the GM's view that the checked scripts read. firmware_host/view/_types.py has them all.

/**
 * @typedef {{ key: string, label: string, counts: "down" | "up", most: number, ends: boolean }} Counter
 * @typedef {Record<string, { value: number, most: number }>} Counts
 * @typedef {{ number: number, standing: boolean, counters: Counts }} Member
 * @typedef {{ label: string, command: { type: string }, group: string, urgent: boolean, on: boolean }} Button
 *
 * @typedef {object} Combatant
 * @property {string} id
 * @property {string} name
 * @property {string} condition
 * @property {boolean} absent
 * @property {number} size How many a group has, standing or not.
 * @property {Counts} counters
 * @property {Member[]} members
 * @property {string} note
 *
 * @typedef {{ combatants: Combatant[], counters: Counter[], actions: Button[] }} View
 */

export {};
