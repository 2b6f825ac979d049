// @ts-check
// The parts of the table's views that the players' scripts read. firmware_host/view/_types.py has them all.

/**
 * @typedef {{ label: string, command: Record<string, unknown>, urgent: boolean, on: boolean }} Button
 * @typedef {Record<string, { value: number, most: number }>} Counters
 * @typedef {{ key: string, label: string, counts: "down" | "up", ends: boolean }} CounterKind
 * @typedef {{ place: number, state: string, members: Combatant[] }} Slot
 * @typedef {{ id: string, name: string, number: number, actions: Button[], can: string[] }} Seat
 * @typedef {{ id: string, name: string, locked: boolean, action: string | null }} Lock
 * @typedef {{ shown: boolean, waiting_ids: string[], members: Lock[] }} LockIn
 *
 * @typedef {object} Combatant
 * @property {string} id
 * @property {string} name
 * @property {string | null} side
 * @property {string} state
 * @property {string} colour
 * @property {string | null} acts_with_id
 * @property {string[]} reminders
 * @property {Counters} counters
 * @property {{ number: number, counters: Counters }[]} members
 *
 * @typedef {object} View
 * @property {string} address
 * @property {{ text: string }} dealing
 * @property {CounterKind[]} counters
 * @property {string[]} up_ids
 * @property {string[]} next_ids
 * @property {boolean} next_round
 * @property {string} phase
 * @property {number} round
 * @property {string[]} up
 * @property {string[]} next
 * @property {Slot[]} slots
 * @property {Combatant[]} combatants
 * @property {LockIn | null} lock_in
 * @property {{ allowed: boolean, seats: Seat[] }} phones
 */

export {};
