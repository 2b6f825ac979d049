// @ts-check
// The GM's say over the players' phones: whether they may act, and who holds each seat.

import { h } from "../shared/dom.js";
import { say, sayAs } from "../shared/words.js";
import { button, hint, section, toggle } from "./controls.js";
import { send } from "./session.js";

/** @typedef {{ id: string, name: string, device: string }} Seat */

/** @param {{ phones: { allowed: boolean, seats: Seat[] } }} view */
export function playerPhones({ phones: { allowed, seats } }) {
  /** @param {boolean} isOn */
  const allow = (isOn) => send({ type: "set_player_phones", allowed: isOn });
  return section(
    say("Players’ phones"),
    toggle(say("Players may act"), allowed, allow, say("Each for their own combatant. Undo takes it back")),
    allowed && (seats.length ? seats.map(seat) : hint(say("Nobody has picked a name yet. They tap “I am…” on their page."))),
  );
}

/** @param {Seat} held */
function seat({ id, name, device }) {
  const free = button(sayAs("verb", "Free"), () => send({ type: "free_seat", name: id }), { "aria-label": say("Free the seat of {name}", { name }) });
  return h(".field", { key: id }, h("span.label", h("bdi", name), h("small", device)), free);
}
