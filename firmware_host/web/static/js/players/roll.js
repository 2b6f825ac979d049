// @ts-check
// A player enters their own d20, while the table waits for it.

import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { act, mySeat } from "./seat.js";

/** @import { View } from "../shared/views.js" */

const FACES = Array.from({ length: 20 }, (_, at) => at + 1);

/** @param {View} view */
export function ownRoll(view) {
  const seat = mySeat(view);
  if (!seat?.can.includes("set_roll")) return false;
  const faces = FACES.map((roll) => h("button", { onclick: () => act({ type: "set_roll", name: seat.id, roll }) }, roll));
  return h("section.roll", h("h2.eyebrow", say("What does your d20 show?")), h(".faces", faces));
}
