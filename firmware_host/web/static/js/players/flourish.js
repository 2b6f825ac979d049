// A Joker's arrival: a cheer for a player's, dread for a foe's.

import { card, SUITS, suitSign } from "../shared/cards.js";
import { withNames } from "../shared/combatant.js";
import { h } from "../shared/dom.js";

const CONFETTI = 28;

export function flourish(joker, view) {
  return h(
    ".flourish",
    { key: joker.id, class: joker.signal, role: "status", "data-sized": true },
    joker.signal === "cheer" && confetti(),
    card(joker.card, { guessed: joker.guessed }),
    h("p", withNames(joker.text, view)),
  );
}

function confetti() {
  const suits = Object.keys(SUITS);
  const piece = (_, at) => h("i", { vars: { turn: at / CONFETTI, reach: 1 + (at % 3) / 2 } }, suitSign(suits[at % 4]));
  return h(".confetti", Array.from({ length: CONFETTI }, piece));
}
