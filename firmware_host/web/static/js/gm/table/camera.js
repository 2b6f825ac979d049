// @ts-check
// The Table tab's part for a live camera: its picture, the zones, the gestures and the deck.

import { h } from "../../shared/dom.js";
import { say, sayCount } from "../../shared/words.js";
import { cameraChooser } from "../camera/chooser.js";
import { button, hint, iconButton, nameField, section, stepper, textForm, toggle } from "../controls.js";
import { confirmed, topic } from "../navigation.js";
import { send } from "../session.js";
import { teach } from "../sheets/teach.js";
import { cameraView } from "../tabs/corners.js";
import { checkup } from "./checkup.js";
import { placeControls } from "./places.js";

const ZONES_ACROSS = { least: 1, most: 10 };
/** @type {Record<string, string>} */
const CALIBRATIONS = {
  markers: say("The mat’s markers place the zones, and follow it if it is bumped."),
  corners: say("The zones lie between your four corners. Drag one to move it."),
  picture: say("Drag the four corners onto your playing area, or find the places below."),
};

/** @param {any} view */
export function cameraSection(view) {
  const { mat, paused, setup } = view;
  if (mat === "no camera") return section(say("Camera"), hint(say("Snap each deal from the Fight tab, or choose a camera that stays on the table.")), cameraChooser());
  const dropCorners = async () =>
    (await confirmed({ title: say("Forget your four corners?"), verb: say("Forget") })) && send({ type: "set_corners", corners: null });
  return [
    section(
      say("Camera"),
      cameraView(view),
      setup.places.length ? placeControls(view) : hint(CALIBRATIONS[setup.calibration]),
      setup.calibration === "corners" && button(say("Use the whole picture"), dropCorners),
      toggle(say("Pause the camera"), paused, (/** @type {boolean} */ isOn) => send({ type: "pause_camera", paused: isOn }), say("Nothing on the mat counts meanwhile")),
      checkup(),
      cameraChooser(),
    ),
    !setup.places.length && section(say("Zones"), placeControls(view), grid(view)),
  ];
}

/**
 * With no live camera, only the printed mat has zones.
 * @param {any} view
 */
export function grid({ setup }) {
  /** @type {(setup: { zones: string }) => number[]} */
  const sidesOf = ({ zones }) => zones.split("x").map(Number);
  /** @type {(axis: number) => (count: number) => unknown} */
  const set = (axis) => (count) =>
    send((/** @type {any} */ latest) => ({ type: "set_zones", zones: Object.assign(sidesOf(latest.setup), { [axis]: count }).join("x") }));
  return [say("Columns"), say("Rows")].map((label, axis) => stepper(label, sidesOf(setup)[axis], ZONES_ACROSS, set(axis)));
}

/** @param {any} view */
export const gestureTopic = (view) => view.setup.has_camera && topic(say("Cards as controls"), say("What turning or flipping a card does"), gestures);

/** @param {any} view */
function gestures({ setup }) {
  /** @type {(key: string, label: string, help: string) => unknown} */
  const gesture = (key, label, help) => toggle(label, setup.gestures[key], (/** @type {boolean} */ isOn) => send({ type: "set_gestures", [key]: isOn }), help);
  return [
    gesture("quarter_turn", say("Quarter turn"), say("A turned card holds, steps in, or makes a Chaos Ace 13")),
    gesture("face_down", say("Face down"), say("Turning your card over ends your turn")),
    gesture("hand_in", say("Hand in"), say("Handing in a card ends its turn")),
  ];
}

/** @param {any} view */
export const deckTopic = ({ setup }) => (setup.has_camera || setup.decks.length > 1) && topic(say("Deck"), setup.deck.name, decks);

/** @param {any} view */
function decks({ mat, setup: { deck, decks: names } }) {
  /** @param {string} name */
  function row(name) {
    const isInUse = name === deck.name;
    return h(
      ".field",
      { key: name },
      nameField(say("Name of {name}", { name }), name, (/** @type {string} */ to) => send({ type: "rename_deck", name, to })),
      button(isInUse ? say("In use") : say("Use"), () => send({ type: "use_deck", name }), { "aria-pressed": String(isInUse) }),
      iconButton("close", say("Delete {name}", { name }), () => send({ type: "delete_deck", name })),
    );
  }
  return [
    names.map(row),
    hint(say("Most decks need no teaching. Teach one that often shows “?”, or to tell its Jokers apart.")),
    button(say("Teach it my deck"), teach, { disabled: mat === "no camera" }),
    deck.corrections > 0 && button(sayCount("Forget {count} correction", "Forget {count} corrections", deck.corrections), () => send({ type: "forget_corrections" })),
    textForm({ label: say("Name of another deck"), action: say("Add") }, (/** @type {string} */ name) => send({ type: "new_deck", name })),
  ];
}
