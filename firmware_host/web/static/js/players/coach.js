// The dealer's coach: what the table is waiting for, most pressing first.

import { withNames } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";

const MOST_LINES = 3;

export function coach(view) {
  const lines = view.coach.slice(0, MOST_LINES).map(({ tone, text }) => h("li", { key: text, "data-tone": tone }, withNames(text, view)));
  const more = view.coach.length - lines.length;
  return h("ul.coach", { "aria-live": "polite", "data-fit": true }, lines, more > 0 && h("li.more", say("and {count} more", { count: more })));
}
