// Adds an effect. For a common one, or one already in play, a single tap gives name and length.

import { h } from "../../shared/dom.js";
import { button, choice, section } from "../controls.js";
import { finish } from "../navigation.js";
import { redraw } from "../session.js";

const COMMON = ["Bless", "Stunned", "Poisoned", "Frightened", "Shaken", "Burning", "Hasted", "Slowed"];
const ROUNDS = [1, 2, 3, 5, 10];
const MOMENTS = [["end", "End of their turn"], ["start", "Start of their turn"]];

export function newEffect() {
  let moment = "end";
  const setMoment = (chosen) => {
    moment = chosen;
    redraw();
  };
  return ({ name }, view) => {
    const add = (label, rounds) => finish({ type: "add_effect", name, label, rounds, counts_at: moment });
    const inPlay = view.combatants.flatMap((who) => who.effects.map((effect) => effect.label));
    const offered = [...new Set([...inPlay, ...COMMON])];
    return {
      title: `Effect on ${name}`,
      body: [
        choice("Counts down at", MOMENTS, moment, setMoment),
        ownEffect(add),
        section("For how many rounds?", offered.map((label) => lengths(label, add))),
      ],
    };
  };
}

function lengths(label, add) {
  const length = (rounds) => button(rounds, () => add(label, rounds), { "aria-label": `${label} for ${rounds}` });
  return h(".amounts.effect", { key: label }, h("span", label), h(".choice", ROUNDS.map(length)));
}

function ownEffect(add) {
  function submit(event) {
    event.preventDefault();
    const { label, rounds } = event.target.elements;
    add(label.value, rounds.valueAsNumber);
  }
  return h(
    "form.text-form",
    { onsubmit: submit },
    h("input", { name: "label", "aria-label": "Effect", placeholder: "Effect", required: true, autocomplete: "off" }),
    h("input", { name: "rounds", "aria-label": "Rounds", type: "number", min: 1, value: 1, required: true }),
    h("button.primary", "Add"),
  );
}
