// @ts-check
// Whom this phone follows, and the seat that lets it act for them.

import { post } from "../shared/http.js";
import { guardTaps } from "../shared/taps.js";
import { choices, choose } from "./choices.js";

/** @import { View } from "../shared/views.js" */

/** No seat has this number. With it the phone asks for one only when the player does. */
const NO_SEAT = 0;

export const phone = { awaited: 0, problem: "" };

/** @type {() => void} */
let draw;
let lastUp = "";
let latest = Promise.resolve(true);

/** @param {() => void} onChange */
export function followSeat(onChange) {
  draw = onChange;
  guardTaps(() => latest);
}

/** @param {View} view */
export const players = (view) => view.combatants.filter((who) => who.side !== "foe");
/** @param {View} view */
export const me = (view) => players(view).find((who) => who.name === choices.name);
/** @param {View} view */
export const mySeat = (view) => view.phones.seats.find((seat) => seat.number === choices.seat && seat.name === choices.name);

/**
 * Keeps up with a rename, and asks for the seat once the GM allows it.
 * @param {View} view
 */
export function keepUp(view) {
  if (!choices.name) return;
  if (String(view.up) !== lastUp) phone.problem = ""; // A refusal is about its own turn.
  lastUp = String(view.up);
  const seat = view.phones.seats.find(({ number }) => number === choices.seat);
  const party = players(view).map((who) => who.name);
  choose({ name: seat?.name ?? nameIn(party), party });
  // A seat that the GM has freed keeps its old number here, and so is not taken straight back.
  if (view.phones.allowed && me(view) && choices.seat === undefined) claim();
}

/**
 * With no seat to go by, a rename is a new name in the old one's place.
 * @param {string[]} party
 */
function nameIn(party) {
  const { name = "", party: before = [] } = choices;
  const successor = party[before.indexOf(name)];
  const isRenamed = before.length === party.length && before.every((old, at) => old === name || old === party[at]);
  return (isRenamed && successor) || name;
}

/**
 * @param {string | undefined} name Undefined for nobody.
 * @param {View} view
 */
export async function pick(name, view) {
  const seat = mySeat(view);
  if (seat && seat.name === name) return;
  choose({ name, party: undefined, seat: NO_SEAT });
  phone.problem = "";
  if (seat) await request(() => post("/api/player/leave"));
  choose({ seat: undefined });
  keepUp(view);
  draw();
}

export function claim() {
  choose({ seat: NO_SEAT });
  return request(async () => choose({ seat: (await post("/api/player/claim", { name: choices.name })).number }));
}

/**
 * Resolves to whether the table took the command.
 * @param {Record<string, unknown>} command
 */
export function act(command) {
  const body = { ...command, request_id: `${Date.now()} ${Math.random()}` };
  const deliver = () => post("/api/player/commands", body);
  // If only the answer was lost, the table knows the id and does not act twice.
  latest = request(() => deliver().catch((refusal) => (refusal.status ? Promise.reject(refusal) : deliver())));
  return latest;
}

/** @param {() => Promise<unknown>} send */
async function request(send) {
  phone.awaited += 1;
  phone.problem = "";
  draw();
  try {
    await send();
    return true;
  } catch (error) {
    const refusal = /** @type {Error & { status: number }} */ (error);
    if (refusal.status === 401) choose({ seat: NO_SEAT });
    phone.problem = refusal.message;
    return false;
  } finally {
    phone.awaited -= 1;
    draw();
  }
}
