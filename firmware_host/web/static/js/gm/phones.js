// @ts-check
// The GM's say over the players' phones: whether they may act, and who holds each seat.

import { h } from "../shared/dom.js";
import { button, hint, section, toggle } from "./controls.js";
import { send } from "./session.js";

/** @typedef {{ name: string, device: string }} Seat */

/** @param {{ phones: { allowed: boolean, seats: Seat[] } }} view */
export function playerPhones({ phones: { allowed, seats } }) {
  /** @param {boolean} isOn */
  const allow = (isOn) => send({ type: "set_player_phones", allowed: isOn });
  return section(
    "Players’ phones",
    toggle("Players may act", allowed, allow, "Each for their own combatant. Undo takes it back"),
    allowed && (seats.length ? seats.map(seat) : hint("Nobody has picked a name yet. They tap “I am…” on their page.")),
  );
}

/** @param {Seat} held */
function seat({ name, device }) {
  const free = button("Free", () => send({ type: "free_seat", name }), { "aria-label": `Free the seat of ${name}` });
  return h(".field", { key: name }, h("span.label", h("bdi", name), h("small", device)), free);
}
