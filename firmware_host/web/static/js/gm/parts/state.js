// @ts-check
// What the table says of its parts.

import { post } from "../../shared/http.js";
import { Polled } from "../polled.js";
import { attempt } from "../session.js";

/**
 * @typedef {{port: string, host: string, count: number, brightness: number, segments: number[][], others: number[]}} Leds
 * @typedef {object} PartsState
 * @property {Leds} leds
 * @property {{model: string, upside_down: boolean}} panel
 * @property {{enabled: boolean}} matrix
 * @property {{mains_hz: number}} camera
 * @property {boolean} has_header
 * @property {string[]} ports
 * @property {Record<string, string | null>} problems For each output that is in use.
 */

/** @type {Polled<PartsState>} */
export const parts = new Polled("/api/gm/parts", ".parts");

/** @type {Map<string, string>} By part, what its last test should have shown. */
export const tested = new Map();

/** @param {string} part @param {number[]} [stretch] */
export const test = (part, stretch) =>
  attempt(async () => tested.set(part, (await post(`${parts.route}/test`, { part, stretch })).text));
