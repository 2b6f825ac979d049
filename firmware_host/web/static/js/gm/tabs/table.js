// The Table tab: what an evening needs, and below it a row for each thing that is set up once.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { backup } from "../backup.js";
import { cameraChooser } from "../camera/chooser.js";
import { button, hint, section, stepper, textForm, toggle } from "../controls.js";
import { confirmed } from "../navigation.js";
import { playerPhones } from "../phones.js";
import { send } from "../session.js";
import { savedRow } from "../sheets/saved.js";
import { teach } from "../sheets/teach.js";
import { checkup } from "../table/checkup.js";
import { placeControls } from "../table/places.js";
import { printableTopic } from "../table/printable.js";
import { wifiTopic } from "../table/wifi.js";
import { cameraView } from "./corners.js";

const ZONES_ACROSS = { least: 1, most: 10 };
const CALIBRATIONS = {
  markers: "The mat’s markers place the zones, and follow it if it is bumped.",
  corners: "The zones lie between your four corners. Drag one to move it.",
  picture: "Drag the four corners onto your playing area, or find the places below.",
};

const TOPICS = [wifiTopic, printableTopic];

export function tableTab(view) {
  const { setup } = view;
  return [
    camera(view),
    zones(view),
    playerPhones(view),
    setup.has_camera && [gestures(setup.gestures), decks(view)],
    setup.has_buzzer && section(say("Sound"), toggle(say("Buzzer"), !setup.muted, (isOn) => send({ type: "mute", muted: !isOn }))),
    backup(),
    section(say("More"), h(".group.topics", TOPICS.map((topic) => topic(view)))),
  ];
}

function camera(view) {
  const { mat, paused, setup } = view;
  if (mat === "no camera") return section("Camera", hint("There is no camera just now. Snap each deal from the Fight tab, or choose one."), cameraChooser());
  const dropCorners = async () =>
    (await confirmed({ title: "Forget your four corners?", verb: "Forget" })) && send({ type: "set_corners", corners: null });
  return section(
    "Camera",
    cameraView(view),
    setup.places.length ? placeControls(view) : hint(CALIBRATIONS[setup.calibration]),
    setup.calibration === "corners" && button("Use the whole picture", dropCorners),
    toggle("Pause the camera", paused, (isOn) => send({ type: "pause_camera", paused: isOn }), "Nothing on the mat counts meanwhile"),
    checkup(),
    cameraChooser(),
  );
}

function zones(view) {
  const [columns, rows] = view.zones;
  const set = (across, down) => send(({ zones }) => ({ type: "set_zones", zones: `${across ?? zones[0]}x${down ?? zones[1]}` }));
  if (view.setup.places.length) return view.mat === "no camera" && section("Zones", placeControls(view));
  return section(
    "Zones",
    view.setup.has_camera && placeControls(view),
    stepper("Columns", columns, ZONES_ACROSS, (across) => set(across, null)),
    stepper("Rows", rows, ZONES_ACROSS, (down) => set(null, down)),
  );
}

function gestures(on) {
  const gesture = (key, label, help) => toggle(label, on[key], (isOn) => send({ type: "set_gestures", [key]: isOn }), help);
  return section(
    "Cards as controls",
    gesture("quarter_turn", "Quarter turn", "A turned card holds, steps in, or makes a Chaos Ace 13"),
    gesture("face_down", "Face down", "Turning your card over ends your turn"),
    gesture("hand_in", "Hand in", "Handing in a card ends its turn"),
  );
}

function decks({ mat, setup: { deck, decks: names } }) {
  const use = (name) =>
    button(name === deck.name ? "In use" : "Use", () => send({ type: "use_deck", name }), { "aria-pressed": String(name === deck.name) });
  const forget = async () => (await confirmed({ title: "Forget your corrections?", verb: "Forget" })) && send({ type: "forget_corrections" });
  return section(
    "Deck",
    names.map((name) => savedRow("deck", name, use(name))),
    hint("Most decks need no teaching. Teach one that often shows “?”, or to tell its Jokers apart."),
    button("Teach it my deck", teach, { disabled: mat === "no camera" }),
    deck.corrections > 0 && button(`Forget ${deck.corrections === 1 ? "1 correction" : `${deck.corrections} corrections`}`, forget),
    textForm({ label: "Name of another deck", action: "Add" }, (name) => send({ type: "new_deck", name })),
  );
}
