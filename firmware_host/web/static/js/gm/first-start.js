// @ts-check
// Leads a new GM from an empty table to a first deal. It is a card on the Fight tab and blocks
// nothing: left alone, it goes as soon as anyone is at the table.

import { demo } from "../shared/demo.js";
import { h } from "../shared/dom.js";
import { say, sayAs } from "../shared/words.js";
import { cameraChooser } from "./camera/chooser.js";
import { button, hint, iconButton, textForm } from "./controls.js";
import { redraw, send } from "./session.js";
import { snapButton } from "./snap/button.js";
import { checkup } from "./table/checkup.js";
import { placeControls } from "./table/places.js";
import { cameraView } from "./tabs/corners.js";

/** Kept, because a phone may reload the page while its camera is open. */
const STORED = "cardmat.firstStart";
const DONE = -1;
const BEFORE_PLAY = ["empty", "dealing", "provisional"];

/** @type {{ title: string, body: (view: any) => unknown, isDone: (view: any) => boolean }[]} */
const STEPS = [
  { title: say("Choose a camera"), body: camera, isDone: hasPicture },
  { title: say("Where do cards lie?"), body: places, isDone: (view) => !hasPicture(view) || view.setup.calibration !== "picture" },
  { title: say("Which game?"), body: system, isDone: () => true },
  { title: say("Who is playing?"), body: names, isDone: (view) => view.combatants.length > 0 },
  { title: sayAs("step of the first start", "Deal"), body: deal, isDone: () => true },
];

/** The step that the GM has reached, DONE, or null until they first touch it. */
let reached = recall();

function recall() {
  try {
    const stored = sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED);
    return stored === null ? null : Number(stored);
  } catch {
    return null; // A browser that blocks storage refuses even a look.
  }
}

/** @param {number} step */
function reach(step) {
  reached = step;
  try {
    sessionStorage.setItem(STORED, String(step));
    if (step === DONE) localStorage.setItem(STORED, String(step));
  } catch {
    // It then lasts until the page is closed.
  }
}

/** @param {any} view */
const isNewTable = (view) => view.phase === "empty" && !view.undo && !view.redo && !view.setup.parties.length;

/**
 * Whether the GM is following it, in which case it is all that the Fight tab need show.
 * @param {any} view
 */
export function isFollowingFirstStart(view) {
  if (reached === null || reached === DONE) return false;
  const isDealt = reached === STEPS.length - 1 && view.phase === "provisional";
  if (isDealt || view.round > 1 || !BEFORE_PLAY.includes(view.phase)) reach(DONE);
  return reached !== DONE;
}

/** @param {any} view */
export function firstStart(view) {
  if (!isFollowingFirstStart(view) && (reached === DONE || demo.isOn || !isNewTable(view))) return null;
  const at = reached ?? 0;
  const { title, body, isDone } = STEPS[at];
  /** @param {number} step */
  const goTo = (step) => async () => {
    if (!(await addTypedName())) return;
    reach(step);
    redraw();
    document.querySelector(".list")?.scrollTo(0, 0);
  };
  const onward = at === STEPS.length - 1 ? button(say("Done"), goTo(DONE)) : button(isDone(view) ? say("Continue") : say("Skip"), goTo(at + 1), { class: isDone(view) && "primary" });
  const begin = () => reach(reached ?? 0);
  return h(
    "section.first-start",
    { "aria-label": say("First start"), onpointerdown: begin, onkeydown: begin },
    h("header", h("div", h("p.eyebrow", say("Step {step} of {steps}", { step: at + 1, steps: STEPS.length })), h("h2", title)), iconButton("close", say("Skip the set-up"), goTo(DONE))),
    h(".group", { key: title, class: body === names && "names-step" }, body(view)),
    h(".buttons.onward", at > 0 && button(say("Back"), goTo(at - 1)), onward),
  );
}

/** @param {any} view */
function hasPicture(view) {
  return view.mat !== "no camera";
}

/** @param {any} view */
function camera(view) {
  if (hasPicture(view)) return [cameraView(view), checkup(view.mat), cameraChooser()];
  return [hint(say("A camera that stays on the table reads each deal by itself. Skip this, and you snap a photo of each deal with this phone.")), cameraChooser({ isOpen: true })];
}

/** @param {any} view */
function places(view) {
  if (!hasPicture(view)) return hint(say("Anywhere. Your first photo comes back with a name on each hand. Put right any that are wrong, and later photos follow where people sit."));
  if (view.setup.calibration === "markers") return [cameraView(view), hint(say("On the mat, each in a zone of their own. Its markers have placed the zones."))];
  return view.setup.places.length ? [cameraView(view), placeControls(view)] : [placeControls(view), cameraView(view)];
}

/** @param {any} view */
function system(view) {
  /** @param {any} each */
  function option({ name, title, summary }) {
    const isChosen = name === view.rules;
    const props = { key: name, class: "field", "aria-label": title, "aria-pressed": String(isChosen) };
    return button(h("span.label", title, isChosen && h("small", summary)), () => isChosen || send({ type: "set_rules", rules: name }), props);
  }
  return view.systems.map(option);
}

/** @param {any} view */
function names(view) {
  /** @param {any} who */
  function row({ id, name, side }) {
    /** @param {{ target: HTMLInputElement }} event */
    async function onchange({ target }) {
      if (!(await send({ type: "edit", name: id, changes: { name: target.value } }))) target.value = name;
    }
    const flip = () => send({ type: "edit", name: id, changes: { side: side === "foe" ? "player" : "foe" } });
    return h(
      ".text-form",
      { key: id },
      h("input", { value: name, "aria-label": say("Name of {name}", { name }), autocomplete: "off", onchange, onfocus: (/** @type {any} */ event) => event.target.select() }),
      button(say("Foe"), flip, { "aria-label": say("{name} is a foe", { name }), "aria-pressed": String(side === "foe") }),
      iconButton("close", say("Remove {name}", { name }), () => send({ type: "remove", name: id })),
    );
  }
  return [
    view.setup.places.length > 0 && hasPicture(view) && cameraView(view),
    hint(say("In the order that their cards lie: the far row first, from the left. A group of foes takes one name. Traits are on the Party tab.")),
    textForm({ label: say("Add a name"), action: say("Add") }, addName),
    inZoneOrder(view).map(row),
  ];
}

/** @type {(view: any) => any[]} */
const inZoneOrder = (view) => [...view.combatants].sort((one, other) => one.zone - other.zone);

/**
 * Where cards have made seats, it names the first that has no name yet.
 * @param {string} name
 */
function addName(name) {
  return send((/** @type {any} */ view) => {
    const seat = inZoneOrder(view).find((who) => who.unnamed);
    return seat ? { type: "edit", name: seat.id, changes: { name } } : { type: "add", combatants: [{ name }] };
  });
}

/** A name that was typed, but not added, is meant all the same. Resolves to false if refused. */
async function addTypedName() {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector(".first-start .names-step form input"));
  const name = field?.value.trim();
  return !name || addName(name);
}

/** @param {any} view */
function deal(view) {
  if (view.rolled) return hint(say("This game has no cards. Tap Done, then type the rolls or let the table roll."));
  if (hasPicture(view) && !view.paused) return [hint(say("Deal everyone a card, face up. The order appears by itself.")), cameraView(view)];
  return [hint(say("Deal everyone a card, face up, and take one photo of them all. Stand up, if the table is long.")), snapButton(view)];
}
