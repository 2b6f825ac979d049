// Adds an effect. A name used before, or a common one, needs no typing.

import { h } from "../../shared/dom.js";
import { button, choice, section, textForm } from "../controls.js";
import { finish } from "../navigation.js";
import { redraw } from "../session.js";

const COMMON = ["Bless", "Stunned", "Poisoned", "Frightened", "Shaken", "Burning", "Hasted", "Slowed", "Shielded"];
const ROUNDS = [1, 2, 3, 4, 5, 10].map((rounds) => [rounds, rounds]);
const MOMENTS = [["end", "End of their turn"], ["start", "Start of their turn"]];

export function newEffect() {
  const draft = { rounds: 1, counts_at: "end" };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  return ({ name }, view) => {
    const add = (label) => finish({ type: "add_effect", name, label, ...draft });
    const inPlay = view.combatants.flatMap((who) => who.effects.map((effect) => effect.label));
    const offered = [...new Set([...inPlay, ...COMMON])].slice(0, COMMON.length);
    return {
      title: `Effect on ${name}`,
      body: [
        section("Rounds", choice("Rounds", ROUNDS, draft.rounds, set("rounds"))),
        section("Counts down at", choice("Counts down at", MOMENTS, draft.counts_at, set("counts_at"))),
        section(
          "Effect",
          h(".buttons.grid", offered.map((label) => button(label, () => add(label)))),
          textForm({ label: "Another effect", action: "Add" }, add),
        ),
      ],
    };
  };
}
