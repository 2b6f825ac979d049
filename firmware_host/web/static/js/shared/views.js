// @ts-check
// The parts of the table's views that the players' scripts read. firmware_host/view/_types.py has them all.

/**
 * @typedef {{ label: string, command: Record<string, unknown>, urgent: boolean, on: boolean }} Button
 * @typedef {{ name: string, side: string | null, state: string, colour: string }} Combatant
 * @typedef {{ name: string, number: number, actions: Button[] }} Seat
 * @typedef {{ name: string, locked: boolean, action: string | null }} Lock
 * @typedef {{ shown: boolean, waiting: string[], members: Lock[] }} LockIn
 *
 * @typedef {object} View
 * @property {string} phase
 * @property {number} round
 * @property {string[]} up
 * @property {string[]} next
 * @property {{ place: number, state: string }[]} slots
 * @property {Combatant[]} combatants
 * @property {LockIn | null} lock_in
 * @property {{ allowed: boolean, seats: Seat[] }} phones
 */

export {};
