// @ts-check
// Whom this phone follows, and the seat that lets it act for them.

import { get, post } from "../shared/http.js";
import { guardTaps } from "../shared/taps.js";
import { choices, choose } from "./choices.js";

/** @import { Combatant, View } from "../shared/views.js" */

/** No seat has this number. With it the phone asks for one only when the player does. */
const NO_SEAT = 0;
const TRY_AGAIN_MS = 3000;

export const phone = { awaited: 0, problem: "" };

/** @type {() => void} */
let draw;
let lastUp = "";
let isUnanswered = false;
let latest = Promise.resolve(true);

/** @param {() => void} onChange */
export function followSeat(onChange) {
  draw = onChange;
  guardTaps(() => latest);
}

/** @param {View} view */
export const players = (view) => view.combatants.filter((who) => who.side !== "foe");
/** @param {View} view */
export const me = (view) => players(view).find((who) => who.id === choices.id);
/** @param {View} view */
export const mySeat = (view) => view.phones.seats.find((seat) => seat.number === choices.seat && seat.id === choices.id);
/**
 * Someone with the name that this phone's combatant had, before they left.
 * @param {View} view
 */
export const namesake = (view) => players(view).find((who) => who.name === choices.name);

/**
 * Takes in a new view, and asks for the seat once the GM allows it.
 * @param {View} view
 */
export function keepUp(view) {
  // A refusal is about its own turn, and a view shows that the table answers again.
  if (isUnanswered || String(view.up_ids) !== lastUp) phone.problem = "";
  lastUp = String(view.up_ids);
  const seat = view.phones.seats.find(({ number }) => number === choices.seat);
  if (seat) choose({ id: seat.id });
  const who = me(view);
  if (!who) return;
  choose({ name: who.name });
  // A seat that the GM has freed keeps its old number here, and so is not taken straight back.
  if (view.phones.allowed && choices.seat === undefined) claim();
}

/**
 * @param {Combatant | undefined} who Undefined for nobody.
 * @param {View} view
 */
export async function pick(who, view) {
  const seat = mySeat(view);
  if (seat && seat.id === who?.id) return;
  choose({ id: who?.id, name: who?.name, seat: NO_SEAT });
  phone.problem = "";
  if (seat) await request(() => post("/api/player/leave"));
  choose({ seat: undefined });
  keepUp(view);
  draw();
}

export function claim() {
  choose({ seat: NO_SEAT });
  return request(async () => choose({ seat: (await post("/api/player/claim", { name: choices.id })).number }));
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
    isUnanswered = !refusal.status;
    if (isUnanswered) setTimeout(awaitTheTable, TRY_AGAIN_MS);
    return false;
  } finally {
    phone.awaited -= 1;
    draw();
  }
}

/** Takes "did not answer" off the page as soon as it is no longer true. */
async function awaitTheTable() {
  const answers = await get("/api/state").catch(() => false);
  if (!isUnanswered || !phone.problem) return;
  if (answers) phone.problem = "";
  else setTimeout(awaitTheTable, TRY_AGAIN_MS);
  draw();
}
