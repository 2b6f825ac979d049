// Adds an effect. For a common one, or one already in play, a single tap gives name and length.

import { h } from "../../shared/dom.js";
import { button, choice, hint, section, toggle } from "../controls.js";
import { finish } from "../navigation.js";
import { redraw } from "../session.js";

const COMMON = ["Bless", "Stunned", "Prone", "Shaken", "Poisoned", "Frightened", "Burning", "Hasted", "Slowed"];
const ROUNDS = [1, 2, 3, 5, 10];
const MOMENTS = [["end", "End of their turn"], ["start", "Start of their turn"]];

export function newEffect() {
  const draft = { counts_at: "end", secret: false, counter: null, isUnfolded: false };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  return (who, view) => {
    const { counts_at, secret } = draft;
    const counts_on = view.combatants.find(({ id }) => id === draft.counter)?.name;
    const add = (label, rounds) => finish({ type: "add_effect", name: who.name, label, secret, ...(rounds && { rounds, counts_at, counts_on }) });
    const inPlay = view.combatants.flatMap(({ effects }) => effects.map((effect) => effect.label));
    const offered = [...new Set([...inPlay, ...COMMON])];
    return {
      title: `Effect on ${who.name}`,
      body: [
        draft.isUnfolded
          ? [
              toggle("Secret", secret, set("secret"), "Players see no trace of it"),
              whoseTurn(who, view, draft.counter, set("counter")),
              choice("Counts down at", MOMENTS, counts_at, set("counts_at")),
            ]
          : button("Secret, or counted another way…", () => set("isUnfolded")(true), { class: "plain unfold" }),
        ownEffect(add),
        section("For how many rounds?", hint("For no end, tap its name."), offered.map((label) => lengths(label, add))),
      ],
    };
  };
}

function whoseTurn(owner, view, chosen, onChange) {
  const option = (who) => h("option", { key: who.id, value: who.id }, who.name);
  const props = { "aria-label": "Whose turn counts it", value: chosen ?? owner.id, onchange: ({ target }) => onChange(target.value === owner.id ? null : target.value) };
  return h("label.field", h("span.label", "Whose turn counts it"), h("select", props, view.combatants.map(option)));
}

function lengths(label, add) {
  const length = (rounds) => button(rounds, () => add(label, rounds), { "aria-label": `${label} for ${rounds}` });
  const endless = button(h("bdi", label), () => add(label), { "aria-label": `${label} until removed` });
  return h(".choice.lengths", { key: label }, endless, ROUNDS.map(length));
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
    h("input", { name: "rounds", "aria-label": "Rounds", type: "number", min: 1, max: 1000, placeholder: "∞" }),
    h("button.primary", "Add"),
  );
}
