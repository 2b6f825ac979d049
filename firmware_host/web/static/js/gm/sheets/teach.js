// "Teach it my deck": a suit at a time, laid out, looked at and confirmed.

import { card, JOKERS, RANKS, SUITS, suitSign } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import "../../shared/live-picture.js";
import { button, buttons, hint } from "../controls.js";
import { finishWith, openSheet } from "../navigation.js";
import { redraw, send, session, toast } from "../session.js";

const STEPS = [...Object.keys(SUITS), "jokers"];
const wordFor = (step) => SUITS[step] ?? "Jokers";

/** The last lesson's suit still lies on the mat, and the camera is to resume once it has gone. */
let isClearing = false;

/** The camera is paused meanwhile, or a suit laid on the mat would be taken for a deal. */
export async function teach() {
  const { paused, mat } = session.view;
  if (!paused && !(await send({ type: "pause_camera", paused: true }))) return;
  const isOurPause = !paused || isClearing;
  let mayHoldASuit = mat === "empty" || isClearing;
  isClearing = false;
  // However the sheet is closed, the camera goes back to what it was doing.
  function onClose() {
    if (session.view.setup.lesson) send({ type: "cancel_lesson" });
    if (!isOurPause || !session.view.paused) return;
    isClearing = mayHoldASuit && !isBare(session.view);
    if (isClearing) toast("Clear the mat, and the camera will resume.");
    else resume();
  }
  openSheet(lessons(() => (mayHoldASuit = true)), { onClose });
}

export function resumeOnceClear(view) {
  if (!isClearing || (view.paused && !isBare(view))) return;
  isClearing = false;
  if (view.paused) resume();
}

const isBare = ({ mat }) => mat !== "cards" && mat !== "moving";
const resume = () => send({ type: "pause_camera", paused: false });

function lessons(onLook) {
  const untaught = () => STEPS.find((each) => !session.view.setup.deck.taught.includes(each));
  let step = untaught() ?? STEPS[0];
  let looks = 0;

  function goTo(next) {
    step = next;
    if (session.view.setup.lesson) send({ type: "cancel_lesson" });
    redraw();
  }

  function look() {
    looks += 1;
    onLook();
    send({ type: "study", suit: step });
  }

  const confirm = async () => (await send({ type: "confirm_lesson" })) && goTo(untaught());

  return ({ setup: { deck, lesson } }) => ({
    title: `Teach “${deck.name}”`,
    body: [
      progress(lesson?.suit ?? step, deck, goTo),
      lesson ? check(lesson, looks, confirm) : step && layOut(step, look),
      !lesson && !step && hint("It has seen the whole deck."),
      !lesson && button("Done: the mat is clear", finishWith({ type: "pause_camera", paused: false }), { class: !step && "primary" }),
    ],
  });
}

function progress(step, { taught }, goTo) {
  const chip = (each) =>
    button([each in SUITS ? suitSign(each) : "★", taught.includes(each) && icon("tick")], () => goTo(each), {
      "aria-label": wordFor(each) + (taught.includes(each) ? ", taught" : ""),
      "aria-pressed": String(each === step),
    });
  return h(".choice.steps", STEPS.map(chip));
}

function layOut(step, look) {
  const isSuit = step in SUITS;
  const cards = isSuit ? RANKS.map((rank) => rank + step) : Object.keys(JOKERS);
  return [
    h("p", isSuit ? `Lay only the ${wordFor(step)} on the mat, in rows from Ace to King, not touching.` : "Lay the red Joker on the left and the black one on the right."),
    h(".layout", { "aria-hidden": "true" }, cards.map((code) => card(code, { small: true }))),
    h("live-picture.camera", { src: "/api/gm/camera.jpg?plain=1", alt: "What the camera sees" }),
    button("Look at them", look, { class: "primary" }),
  ];
}

function check(lesson, looks, confirm) {
  return [
    h("p", `It found ${lesson.cards.length} cards. Is each label on the right one?`),
    h("img.camera", { src: `/api/gm/lesson.jpg?of=${lesson.suit}-${looks}`, alt: "The cards, each with its label" }),
    buttons(button("No, try again", () => send({ type: "cancel_lesson" })), button("Yes, learn them", confirm, { class: "primary" })),
  ];
}
