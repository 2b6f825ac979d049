// The Table tab: the camera, the zones, the gestures and the deck.

import { button, hint, section, stepper, textForm, toggle } from "../controls.js";
import { openSheet } from "../navigation.js";
import { send } from "../session.js";
import { areYouSure, savedRow } from "../sheets/saved.js";
import { teach } from "../sheets/teach.js";
import { cameraView } from "./corners.js";

const ZONES_ACROSS = { least: 1, most: 10 };
const CALIBRATIONS = {
  markers: "The mat’s markers place the zones, and follow it if it is bumped.",
  corners: "The zones lie between your four corners. Drag one to move it.",
  picture: "No markers are in sight. Drag the four corners onto your playing area.",
};

export function tableTab(view) {
  const { setup } = view;
  return [
    camera(view),
    zones(view),
    setup.has_camera && [gestures(setup.gestures), decks(view)],
    setup.has_buzzer && section("Sound", toggle("Buzzer", !setup.muted, (isOn) => send({ type: "mute", muted: !isOn }))),
  ];
}

function camera({ mat, paused, setup }) {
  if (mat === "no camera") return section("Camera", hint("There is no camera just now. The fight can be played from this phone alone."));
  return section(
    "Camera",
    cameraView(setup),
    hint(CALIBRATIONS[setup.calibration]),
    setup.calibration === "corners" && button("Use the whole picture", () => send({ type: "set_corners", corners: null })),
    toggle("Pause the camera", paused, (isOn) => send({ type: "pause_camera", paused: isOn }), "Nothing on the mat counts meanwhile"),
  );
}

function zones({ zones: [columns, rows] }) {
  const set = (across, down) => send({ type: "set_zones", zones: `${across}x${down}` });
  return section(
    "Zones",
    stepper("Columns", columns, ZONES_ACROSS, (across) => set(across, rows)),
    stepper("Rows", rows, ZONES_ACROSS, (down) => set(columns, down)),
  );
}

function gestures(on) {
  const gesture = (key, label, help) => toggle(label, on[key], (isOn) => send({ type: "set_gestures", [key]: isOn }), help);
  return section(
    "Cards as controls",
    gesture("quarter_turn", "Quarter turn", "A turned card holds, steps in, or makes a Chaos Ace 13"),
    gesture("face_down", "Face down", "Turning your card over ends your turn"),
  );
}

function decks({ mat, setup: { deck, decks: names } }) {
  const use = (name) =>
    button(name === deck.name ? "In use" : "Use", () => send({ type: "use_deck", name }), { "aria-pressed": String(name === deck.name) });
  const forget = () => openSheet(() => areYouSure("Forget your corrections?", "Forget", { type: "forget_corrections" }));
  return section(
    "Deck",
    names.map((name) => savedRow("deck", name, use(name))),
    hint("Most decks need no teaching. Teach one that often shows “?”, or to tell its Jokers apart."),
    button("Teach it my deck", teach, { disabled: mat === "no camera" }),
    deck.corrections > 0 && button(`Forget ${deck.corrections === 1 ? "1 correction" : `${deck.corrections} corrections`}`, forget),
    textForm({ label: "Name of another deck", action: "Add" }, (name) => send({ type: "new_deck", name })),
  );
}
