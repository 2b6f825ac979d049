// "Teach it my deck": a suit at a time, laid out, looked at and confirmed.

import { card, JOKERS, RANKS, SUITS, suitSign } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import "../../shared/live-picture.js";
import { button, buttons, cardButton, hint } from "../controls.js";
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
  // Ten cards are one lesson, whatever is printed on them.
  const isTen = session.view.deck_cards === "ten";
  const steps = isTen ? ["S"] : STEPS;
  const without = new Set(isTen ? ["J", "Q", "K"] : []);
  const untaught = () => steps.find((each) => !session.view.setup.deck.taught.includes(each));
  let step = untaught() ?? steps[0];
  let looks = 0;

  function goTo(next) {
    step = next;
    if (session.view.setup.lesson) send({ type: "cancel_lesson" });
    redraw();
  }

  function look() {
    looks += 1;
    onLook();
    send({ type: "study", suit: step, without: [...without] });
  }

  const confirm = async () => (await send({ type: "confirm_lesson" })) && goTo(untaught());

  return ({ setup: { deck, lesson } }) => ({
    title: `Teach “${deck.name}”`,
    body: [
      !isTen && progress(lesson?.suit ?? step, deck, goTo),
      lesson ? check(lesson, looks, confirm) : step && layOut(step, without, isTen, look),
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

function layOut(step, without, isTen, look) {
  const isSuit = step in SUITS;
  const what = isTen ? "ten cards on the mat, in rows from 1 to 10" : `${wordFor(step)} on the mat, in rows from Ace to King`;
  function leaveOut(rank) {
    if (!without.delete(rank)) without.add(rank);
    redraw();
  }
  const pick = (rank) => cardButton(rank + step, () => leaveOut(rank), { class: without.has(rank) && "gone", "aria-pressed": String(!without.has(rank)) });
  return [
    h("p", isSuit ? `Lay only the ${what}, not touching.` : "Lay the red Joker on the left and the black one on the right."),
    !isTen && h(".layout", isSuit ? RANKS.map(pick) : Object.keys(JOKERS).map((code) => card(code, { small: true }))),
    isSuit && !isTen && hint("Tap any that your deck lacks."),
    h("live-picture.camera", { src: "/api/gm/camera.jpg?plain=1", alt: "What the camera sees" }),
    button("Look at them", look, { class: "primary" }),
  ];
}

function check(lesson, looks, confirm) {
  return [
    h("p", `It found ${lesson.cards.length} cards. Is each label on the right one?`),
    lesson.warning && h(".notice.warning", { role: "alert" }, h("p", lesson.warning.text)),
    h("img.camera", { src: `/api/gm/lesson.jpg?of=${lesson.suit}-${looks}`, alt: "The cards, each with its label" }),
    buttons(button("No, try again", () => send({ type: "cancel_lesson" }), { class: lesson.warning && "primary" }), button("Yes, learn them", confirm, { class: !lesson.warning && "primary" })),
  ];
}
