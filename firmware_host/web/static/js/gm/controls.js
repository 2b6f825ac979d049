// The controls that the GM's tabs and sheets are built from. Once the table has answered,
// each shows what the table said, so a refused change never looks as if it was made.

import { card, cardName } from "../shared/cards.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { say } from "../shared/words.js";
import { answered, redraw } from "./session.js";

export const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { class: "square", "aria-label": label, ...props });
}

export function cardButton(code, onclick, { guessed = false, label = cardName(code, guessed), isChosen, ...props } = {}) {
  const pressed = isChosen === undefined ? null : String(isChosen);
  return h("button.pick", { type: "button", key: code, onclick, "aria-label": label, "aria-pressed": pressed, ...props }, card(code, { small: true, guessed }));
}

export const section = (title, ...body) => h("section.group", { key: title }, h("h3.eyebrow", title), body);
export const hint = (...text) => h("p.hint", text);
export const buttons = (...each) => h(".buttons", each);
const selectAll = ({ target }) => target.select();
const caption = (label, help) => h("span.label", label, help && h("small", help));

export function toggle(label, isOn, onChange, help) {
  const props = { type: "button", key: label, role: "switch", "aria-checked": String(isOn), onclick: () => onChange(!isOn) };
  return h("button.field", props, caption(label, help), h("span.switch"));
}

/** By label, where each stepper has been tapped to while the table has yet to answer. */
const stepped = new Map();

/** Quick taps all count: each goes on from the one before, not from the table's last word. */
export function stepper(label, value, { least, most, help = "", isTyped = false }, onChange) {
  const shown = stepped.get(label)?.value ?? value;
  async function step(by) {
    const tap = { value: shown + by };
    stepped.set(label, tap);
    await onChange(tap.value);
    await answered();
    if (stepped.get(label) === tap) stepped.delete(label);
    redraw();
  }
  function typed({ target }) {
    target.value = Math.min(Math.max(Math.round(target.valueAsNumber || shown), least), most);
    step(target.valueAsNumber - shown);
  }
  return h(
    ".field",
    { key: label },
    caption(label, help),
    iconButton("minus", say("{label}: less", { label }), () => step(-1), { disabled: shown <= least, "data-repeats": true }),
    isTyped
      ? h("input", { type: "number", inputmode: "numeric", "aria-label": label, value: shown, onchange: typed, onfocus: selectAll })
      : h("output", { "aria-label": label }, String(shown).replace("-", "−")),
    iconButton("plus", say("{label}: more", { label }), () => step(1), { disabled: shown >= most, "data-repeats": true }),
  );
}

export function countField(count, onChange) {
  return stepper(say("How many"), count, { least: 1, most: 999, help: say("A group shares one turn"), isTyped: true }, onChange);
}

/** A number that may be left empty, which is null. Unless `onChange` resolves to true, the old one is shown again. */
export function numberField(label, value, { least, most }, onChange) {
  async function onchange({ target }) {
    if (!(await onChange(target.value ? target.valueAsNumber : null))) target.value = value ?? "";
  }
  const props = { type: "number", inputmode: "numeric", min: least, max: most, placeholder: "–", value: value ?? "", onchange, onfocus: selectAll };
  return h("label.field", { key: label }, caption(label), h("input", props));
}

/** A name that can be typed over. Unless `rename` resolves to true, the old one is shown again. */
export function nameField(label, name, rename) {
  async function onchange({ target }) {
    const typed = target.value;
    if (!(await rename(typed)) && target.value === typed) target.value = name;
  }
  return h("input.name-field", { "aria-label": label, value: name, onchange, onfocus: selectAll, enterkeyhint: "done" });
}

/** One of a few: `options` is a list of [value, text], or [value, text, label to be spoken]. */
export function choice(label, options, chosen, onChange) {
  const option = ([value, text, spoken]) =>
    button(text, () => onChange(value), { "aria-pressed": String(value === chosen), "aria-label": spoken });
  return h(".choice", { role: "group", "aria-label": label }, options.map(option));
}

/** One of many: `options` is a list of `{ value, label }`. */
export function select(label, options, value, onChange) {
  const each = options.map((option) => h("option", { key: option.value, value: option.value }, option.label));
  const onchange = ({ target }) => onChange(target.value);
  return h("label.field.select", { key: label }, h("span.label", label), h("select", { "aria-label": label, value, onchange }, each));
}

/** Any one combatant by id, or with `none` for its label, null. */
export function selectCombatant(label, combatants, chosenId, onChange, none) {
  const options = [...(none ? [{ id: "", name: none }] : []), ...combatants].map(({ id, name }) => ({ value: id, label: name }));
  return select(label, options, chosenId ?? "", (id) => onChange(id || null));
}

/** What few tables need, out of sight until its label is tapped. */
export const fold = (label, ...body) => foldUnless(false, label, body);

export function foldUnless(isInUse, label, ...body) {
  return h("details.fold", { key: label, open: Boolean(isInUse) }, h("summary", label, icon("onward")), h(".group", body));
}

/**
 * A line of text and its button. It is cleared at once, so that the next line can be typed while the
 * table answers, and the text comes back unless `onSubmit` resolves to true.
 */
export function textForm({ label, action, placeholder = label, required = true, type = "text", disabled = false }, onSubmit) {
  async function submit(event) {
    event.preventDefault();
    const field = event.target.elements.text;
    const typed = field.value;
    field.value = "";
    if (!(await onSubmit(typed.trim()))) field.value ||= typed;
  }
  return h(
    "form.text-form",
    { key: label, onsubmit: submit },
    h("input", { name: "text", type, "aria-label": label, placeholder, required, autocomplete: "off" }),
    h("button.primary", { disabled }, action),
  );
}

/** A row that leads somewhere. */
export function link(label, help, onclick) {
  return h("button.field", { type: "button", key: label, "aria-label": label, onclick }, caption(label, help), icon("onward"));
}
