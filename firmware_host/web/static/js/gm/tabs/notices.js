// What needs the GM's attention, each with the tap that deals with it.

import { h } from "../../shared/dom.js";
import { button, buttons, cardButton } from "../controls.js";
import { openSheet } from "../navigation.js";
import { send } from "../session.js";
import { newFight } from "../sheets/menu.js";
import { openDoubt } from "../sheets/picker.js";

const MOST_GUESSES = 3;
const PRESSING = ["must throw back", "shuffle", "shuffled?", "mat"];

export const isPressing = ({ kind, tone }) => PRESSING.includes(kind) && tone !== "tell";

export function notices(view) {
  return [
    view.doubts.map(doubt),
    view.resumed && resumed(view),
    view.paused && notice("The camera is paused.", button("Resume", () => send({ type: "pause_camera", paused: false }))),
    view.coach.filter(isPressing).map(coachNote),
    view.warnings.map((warning) => deviceWarning(warning, view)),
  ];
}

const notice = (text, action, kind) => h(".notice", { key: text, class: kind }, h("p", text), action);

function doubt({ zone, name, likeliest, actions }) {
  const guess = (card, at) => cardButton(card, () => send(actions[at].command));
  return h(
    "section.doubt",
    { key: zone },
    h("h2", name ? ["Which card does ", h("bdi", name), " have?"] : `Which card is in zone ${zone}?`),
    h(
      ".guesses",
      h("img", { src: `/api/gm/unsure/${zone}.jpg?of=${likeliest.join("-")}`, alt: "The card as the camera sees it" }),
      likeliest.slice(0, MOST_GUESSES).map(guess),
      button("Other", () => openDoubt({ zone, name })),
    ),
  );
}

function resumed(view) {
  const carryOn = button("Carry on", () => send({ type: "keep_fight" }));
  const startAgain = button("New fight", () => openSheet(newFight), { class: "primary" });
  return notice(`The last fight was resumed, in round ${view.round}.`, buttons(carryOn, startAgain), "stacked");
}

function coachNote({ kind, text }) {
  return notice(text, kind.startsWith("shuffle") && button("Shuffled", () => send({ type: "shuffled" })));
}

function deviceWarning(warning, view) {
  const dismiss = view.setup.dismissible.includes(warning) && button("OK", () => send({ type: "dismiss_warning", warning }));
  return notice(warning, dismiss, "warning");
}
