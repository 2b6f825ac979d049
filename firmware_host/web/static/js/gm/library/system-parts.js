// @ts-check
// The lists in the system form: traits, counters, conditions and reminders. Each is folded away.

import { h } from "../../shared/dom.js";
import { rankLetter, say } from "../../shared/words.js";
import { fold, hint, iconButton, numberField, select, stepper, textForm, toggle } from "../controls.js";
import { itemRow } from "./fields.js";

/**
 * @typedef {import("./client.js").Json} Json
 * @typedef {(changes: Json) => Promise<boolean>} Change
 */

const LONGEST_KEY = 40;
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/**
 * @param {Json} draft The keys that the GM has set.
 * @param {Json} sample What they come to, and under `basis`, what they start from.
 * @param {Change} change
 */
export function systemParts(draft, sample, change) {
  const newTrait = { label: say("A new trait"), keys: { cards: 1 }, fields: traitFields };
  const newCounter = { label: say("A new counter"), keys: { counts: "down" }, fields: counterFields };
  return [
    fold(say("Traits"), keyedParts(draft.traits, sample.basis.traits, sample.traits, newTrait, (traits) => change({ traits }))),
    fold(say("Counters"), keyedParts(draft.counters, sample.basis.counters, sample.counters, newCounter, (counters) => change({ counters }))),
    fold(say("Conditions"), conditions(draft, sample, change)),
    fold(say("Reminders"), reminders(draft.reminders ?? [], sample, change)),
  ];
}

/** @type {(name: string, about: unknown, remove: () => unknown) => unknown} */
const removable = (name, about, remove) => itemRow({ name, about }, iconButton("close", say("Remove {name}", { name }), remove));

/**
 * The basis's parts can be switched off, and the GM's own can be changed too.
 * @param {Json | undefined} written By key. False drops one of the basis's.
 * @param {Json[]} ofBasis
 * @param {Json[]} inEffect
 * @param {{ label: string, keys: Json, fields: (part: Json, set: (keys: Json) => unknown) => unknown }} kind
 * @param {Change} setAll
 */
function keyedParts(written = {}, ofBasis, inEffect, { label, keys, fields }, setAll) {
  /** @type {(key: string, part: Json | false) => Promise<boolean>} */
  const put = (key, part) => setAll({ ...written, [key]: part });
  const own = Object.entries(written).filter(([, part]) => part);
  /** @param {string} key */
  const forget = (key) => setAll(Object.fromEntries(Object.entries(written).filter(([other]) => other !== key)));
  const inherited = ofBasis
    .filter(({ key, rare }) => !rare && !written[key])
    .map(({ key, label: name, help }) => toggle(name, !(key in written), (/** @type {boolean} */ isOn) => (isOn ? forget(key) : put(key, false)), help));
  /** @param {[string, Json]} entry */
  function ownPart([key, part]) {
    const { label: name = part.label ?? key, help } = inEffect.find((each) => each.key === key) ?? {};
    return h(".group.part", { key }, removable(name, help, () => forget(key)), fields({ ...part, label: name }, (set) => put(key, { ...part, ...set })));
  }
  /** @param {string} name */
  const add = (name) => put((name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [`own_${own.length + 1}`]).join("_").slice(0, LONGEST_KEY), { label: name, ...keys });
  return [inherited, own.map(ownPart), textForm({ label, action: say("Add") }, add)];
}

/** @param {Json} trait @param {(keys: Json) => unknown} set */
function traitFields({ cards = 0, most = 1, throwback = 0 }, set) {
  /** @type {(label: string, key: string, value: number, range: Json) => unknown} */
  const field = (label, key, value, range) => stepper(label, value, /** @type {any} */ (range), (/** @type {number} */ to) => set({ [key]: to }));
  return [
    field(say("Extra cards"), "cards", cards, { least: -5, most: 5, help: say("Below 0, the worst card counts") }),
    field(say("Throws back up to"), "throwback", throwback, { least: 0, most: 14 }),
    field(say("Levels"), "most", most, { least: 1, most: 20, help: say("Each level gives the above once more") }),
  ];
}

/** @param {Json} counter @param {(keys: Json) => unknown} set */
function counterFields({ counts, most, ends }, set) {
  return [
    toggle(say("Counts up from 0"), counts === "up", (/** @type {boolean} */ isOn) => set({ counts: isOn ? "up" : "down" })),
    numberField(say("Usual maximum"), most, { least: 1, most: 9999 }, (/** @type {number | null} */ to) => set({ most: to ?? undefined })),
    toggle(say("Its end takes them out"), Boolean(ends), (/** @type {boolean} */ isOn) => set({ ends: isOn })),
  ];
}

/** @param {Json} draft @param {Json} sample @param {Change} change */
function conditions(draft, sample, change) {
  /** @type {Map<string, string>} */
  const labels = new Map(sample.conditions.map((/** @type {Json} */ { key, label }) => [key, label]));
  /** @type {string[]} */
  const keys = draft.conditions ?? [...labels.keys()];
  return [
    keys.map((key) => removable(labels.get(key) ?? key, null, () => change({ conditions: keys.filter((each) => each !== key) }))),
    textForm({ label: say("A new condition"), action: say("Add") }, (/** @type {string} */ name) => change({ conditions: [...new Set([...keys, name])] })),
  ];
}

/** The basis's reminders stay, and these come on top. @param {Json[]} own @param {Json} sample @param {Change} change */
function reminders(own, sample, change) {
  /** An empty list would drop the basis's too. @param {Json[]} list */
  const setAll = (list) => change({ reminders: list.length > 0 ? list : undefined });
  const cards = [
    { value: "{}", label: say("Any card") },
    ...Object.entries({ S: "♠", H: "♥", D: "♦", C: "♣" }).map(([suit, label]) => ({ value: JSON.stringify({ suit }), label })),
    { value: JSON.stringify({ joker: true }), label: say("Joker") },
    ...RANKS.map((rank, at) => ({ value: JSON.stringify({ rank_at_most: at + 2 }), label: say("{rank} or lower", { rank: rankLetter(rank) }) })),
  ];
  const traits = [{ value: "", label: say("Anyone") }, ...sample.traits.map((/** @type {Json} */ { key, label }) => ({ value: key, label }))];
  /** @type {(reminder: Json, at: number) => unknown} */
  function row({ text, trait, side, ...card }, at) {
    /** @param {Json} keys */
    const set = (keys) => setAll(own.map((each, other) => (other === at ? { text, trait, side, ...keys } : each)));
    return h(
      ".group.part",
      { key: at },
      removable(text, null, () => setAll(own.filter((_, other) => other !== at))),
      select(say("Card"), cards, JSON.stringify(card), (/** @type {string} */ value) => set(JSON.parse(value))),
      select(say("Trait"), traits, trait ?? "", (/** @type {string} */ key) => set({ ...card, trait: key || undefined })),
    );
  }
  return [
    hint(say("Shown on the turn of whoever has such a card.")),
    own.map(row),
    textForm({ label: say("A new reminder"), action: say("Add") }, (/** @type {string} */ text) => setAll([...own, { text, suit: "C" }])),
  ];
}
