// "Teach it my deck": a suit at a time, laid out, looked at and confirmed.

import { card, JOKERS, RANKS, SUITS, suitSign } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import "../../shared/live-picture.js";
import { say } from "../../shared/words.js";
import { button, cardButton, hint } from "../controls.js";
import { finishWith, openSheet } from "../navigation.js";
import { redraw, send, session, toast } from "../session.js";

const STEPS = [...Object.keys(SUITS), "jokers"];
const wordFor = (step) => SUITS[step] ?? say("Jokers");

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
    if (isClearing) toast(say("Clear the mat, and the camera will resume."));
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
  let looks = Date.now();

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
    title: say("Teach “{name}”", { name: deck.name }),
    body: [
      !isTen && progress(lesson?.suit ?? step, deck, goTo),
      lesson ? check(lesson, looks, confirm) : step && layOut(step, without, isTen, look),
      !lesson && !step && hint(say("It has seen the whole deck.")),
      !lesson && button(say("Done: the mat is clear"), finishWith({ type: "pause_camera", paused: false }), { class: !step && "primary" }),
    ],
  });
}

function progress(step, { taught }, goTo) {
  const chip = (each) =>
    button([each in SUITS ? suitSign(each) : "★", taught.includes(each) && icon("tick")], () => goTo(each), {
      "aria-label": taught.includes(each) ? say("{suit}, taught", { suit: wordFor(each) }) : wordFor(each),
      "aria-pressed": String(each === step),
    });
  return h(".choice.steps", STEPS.map(chip));
}

function layOut(step, without, isTen, look) {
  const isSuit = step in SUITS;
  const what = isTen ? say("Lay only the ten cards on the mat, in rows from 1 to 10, not touching.") : say("Lay only the {suit} on the mat, in rows from Ace to King, not touching.", { suit: wordFor(step) });
  function leaveOut(rank) {
    if (!without.delete(rank)) without.add(rank);
    redraw();
  }
  const pick = (rank) => cardButton(rank + step, () => leaveOut(rank), { class: without.has(rank) && "gone", "aria-pressed": String(!without.has(rank)) });
  return [
    h("p", isSuit ? what : say("Lay the red Joker on the left and the black one on the right.")),
    !isTen && h(".layout", isSuit ? RANKS.map(pick) : Object.keys(JOKERS).map((code) => card(code, { small: true }))),
    isSuit && !isTen && hint(say("Tap any that your deck lacks.")),
    h("live-picture.camera", { src: "/api/gm/camera.jpg?plain=1", alt: say("What the camera sees") }),
    button(say("Look at them"), look, { class: "primary" }),
  ];
}

function check(lesson, looks, confirm) {
  const labelled = (code) =>
    h("figure", { key: code }, h("img", { src: `/api/gm/lesson.jpg?card=${code}&look=${looks}`, alt: say("The card as the camera sees it") }), card(code, { small: true }));
  return [
    h("p", say("Is each card what its label says?")),
    lesson.warning && h(".notice.warning", { role: "alert" }, h("p", lesson.warning.text)),
    h(".lesson", lesson.cards.map(labelled)),
    h(".buttons.accept", button(say("No, try again"), () => send({ type: "cancel_lesson" }), { class: lesson.warning && "primary" }), button(say("Yes, learn them"), confirm, { class: !lesson.warning && "primary" })),
  ];
}
