// Adds an effect. For a condition, or an effect already in play, a single tap gives name and length.

import { byId } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say } from "../../shared/words.js";
import { button, choice, fold, hint, section, selectCombatant, toggle } from "../controls.js";
import { finish, openSheetFor } from "../navigation.js";
import { redraw, toast } from "../session.js";
import { membersOf, Targets } from "../targets.js";

const ROUNDS = [1, 2, 3, 5, 10];
const MOMENTS = [["end", say("End of their turn")], ["start", say("Start of their turn")]];

export function openEffect(subject) {
  /** `secret` is undefined until the GM says, so that an effect which is secret stays so. */
  const draft = { typed: "", rounds: "", secret: undefined, counts_at: "end", counts_on: null, concentration: null };
  const targets = new Targets({ name: subject.id });
  let isSent = false;
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };

  async function add(effect, rounds) {
    const { counts_at, counts_on, concentration } = draft;
    const counting = rounds && { rounds, counts_at, counts_on };
    isSent = true;
    isSent = await finish({ type: "add_effect", targets: targets.chosen, label: effect.key, secret: effect.secret, concentration, ...counting });
  }

  let addTyped;
  function sheet(who, view) {
    const offered = quickList(view, targets, draft);
    addTyped = () => add(offered[0], Number(draft.rounds));
    return {
      key: "effect",
      title: say("Effect on {name}", { name: targets.names(view) || "…" }),
      body: [
        ownEffect(draft, set, addTyped),
        fold(say("Several targets"), view.combatants.filter((each) => each.id === who.id || each.condition !== "out").map((each) => target(each, targets))),
        fold(
          say("Concentration, secret, counting"),
          selectCombatant(say("Who concentrates on it"), view.combatants, draft.concentration, set("concentration"), say("Nobody")),
          toggle(say("Secret"), Boolean(draft.secret), set("secret"), say("Players see no trace of it")),
          selectCombatant(say("Whose turn counts it"), view.combatants, draft.counts_on, set("counts_on"), say("The target")),
          choice(say("Counts down at"), MOMENTS, draft.counts_at, set("counts_at")),
        ),
        offered.length > 0 && section(say("For how many rounds?"), offered.map((effect) => lengths(effect, add)), hint(say("For no end, tap its name."))),
      ],
    };
  }

  function onClose() {
    const effect = draft.typed.trim();
    if (effect && !isSent) toast(say("“{effect}” was not added.", { effect }), { action: button(say("Add"), addTyped, { class: "plain" }) });
  }
  openSheetFor(subject, sheet, { onClose });
}

function target(who, targets) {
  const members = membersOf(who).filter(({ standing }) => standing);
  return h(".targets", { key: who.id }, targets.whole(who), members.map((member) => targets.member(who, member)));
}

/** What is in play, then the system's conditions. A name that is being typed comes first, and narrows the rest. */
function quickList(view, targets, { typed, secret }) {
  const inPlay = view.combatants.flatMap(({ effects }) => effects);
  const onTargets = targets.chosen.flatMap(({ name }) => byId(view, name)?.effects ?? []);
  // A name of the GM's own making gives a secret away on any target; a condition, only on the same one.
  const isSecret = (key) => (view.conditions.some((each) => each.key === key) ? onTargets : inPlay).some((each) => each.key === key && each.secret);
  const start = typed.trim().toLowerCase();
  const known = [...inPlay, ...view.conditions].filter(({ label }) => label.toLowerCase().startsWith(start));
  const first = start ? [known.find(({ label }) => label.toLowerCase() === start) ?? { key: typed.trim(), label: typed.trim() }] : [];
  const labels = new Map([...first, ...known].map(({ key, label }) => [key, label]));
  return [...labels].map(([key, label]) => ({ key, label, secret: secret ?? (isSecret(key) || undefined) }));
}

function lengths(effect, add) {
  const { key, label, secret } = effect;
  const length = (rounds) => button(rounds, () => add(effect, rounds), { "aria-label": say("{effect} for {rounds}", { effect: label, rounds }) });
  const endless = button([secret && icon("lock"), h("bdi", label)], () => add(effect), { "aria-label": say("{effect} until removed", { effect: label }) });
  return h(".choice.lengths", { key }, endless, ROUNDS.map(length));
}

function ownEffect({ typed }, set, add) {
  function submit(event) {
    event.preventDefault();
    add();
  }
  const field = (key, props) => h("input", { ...props, oninput: ({ target }) => set(key)(target.value), autocomplete: "off" });
  return h(
    "form.text-form",
    { onsubmit: submit },
    field("typed", { "aria-label": say("Effect"), placeholder: say("Effect") }),
    field("rounds", { "aria-label": say("Rounds"), type: "number", min: 1, max: 1000, placeholder: "∞" }),
    h("button.primary", { disabled: !typed.trim() }, say("Add")),
  );
}
