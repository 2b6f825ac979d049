// What needs the GM's attention, each with the tap that deals with it.

import { withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, buttons } from "../controls.js";
import { offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { isByHand, isOwed, nextOwed, openPicker } from "../sheets/picker.js";
import { canSnap, snapButton } from "../snap/button.js";
import { doubtPrompt } from "./doubts.js";

/** These have a prompt of their own, with the buttons that deal with them. */
const PROMPTED = ["must throw back", "owed", "unsure"];

export const isPressing = ({ tone }) => tone === "ask" || tone === "warn";

/** What the table is waiting for. It stays in view, however far a long order is scrolled. */
export function needs(view) {
  const notes = view.coach.filter((note) => isPressing(note) && !PROMPTED.includes(note.kind));
  return [
    view.doubts.map(doubtPrompt),
    view.paused && notice(say("The camera is paused."), button(say("Resume"), () => send({ type: "pause_camera", paused: false }))),
    notes.map((note) => coachNote(note, view)),
    view.offers.map((each) => offer({ ...each, urgent: true }, send)),
    (view.phase === "dealing" || (view.phase !== "empty" && nextOwed(view))) && dealing(view),
  ].flat().filter(Boolean);
}

/** What can wait, at the head of the order. */
export function notices(view) {
  return [view.resumed && resumed(view), lyingInWait(view), view.alerts.map(alert)];
}

const notice = (text, action, kind) => h(".notice", { key: text, class: kind }, h("p", text), action);

/** The deal, or once the order is up, whoever has come in since and has no card. */
function dealing(view) {
  const owed = nextOwed(view);
  const isDealing = view.phase === "dealing";
  const throwback = view.coach.find(({ kind }) => kind === "must throw back");
  const names = view.combatants.filter(isOwed).map(({ name }) => name).join(", ");
  const waitingFor = throwback?.text ?? (names && whoIsOwed(names, view));
  const ifOffered = (type, props) => ofType(view.actions, type).map(({ label, command }) => button(label, () => send(command), props));
  return h(
    ".dealing",
    isDealing && h("h2", view.dealing.text),
    waitingFor && h("p.hint", { class: (!isDealing || throwback) && "pressing" }, withNames(waitingFor, view)),
    buttons(
      isDealing && snapButton(view),
      ifOffered("deal_for_me", { class: isByHand(view) && !(isDealing && canSnap(view)) && "primary" }),
      owed && isByHand(view) && button(view.rolled ? say("Type the rolls") : say("Type the cards"), () => openPicker(owed)),
      view.dealing.dealt > 0 && isDealing && ifOffered("go_without"),
    ),
  );
}

function whoIsOwed(names, { phase, rolled }) {
  if (phase === "dealing") return say("Waiting for {names}", { names });
  return rolled ? say("Still to roll: {names}", { names }) : say("Still owed a card: {names}", { names });
}

function resumed({ actions, round }) {
  const carryOn = button(say("Carry on"), () => send({ type: "keep_fight" }), { class: "primary" });
  const end = ofType(actions, "end_fight").map((each) => offer(each, send));
  return notice(say("The last fight was resumed, in round {round}.", { round }), buttons(end, carryOn), "stacked");
}

/** Hidden foes change nothing else at a table that has no order yet, and their rows come last. */
function lyingInWait({ phase, combatants }) {
  const names = combatants.filter((who) => who.hidden).map((who) => who.name).join(", ");
  return names && ["empty", "dealing"].includes(phase) && notice(say("Hidden from the players: {names}", { names }), null, "hidden");
}

function coachNote({ kind, text }, view) {
  const shuffled = kind.startsWith("shuffle") && button(say("Shuffled"), () => send({ type: "shuffled" }));
  return h(".notice", { key: text }, h("p", withNames(text, view)), shuffled);
}

function alert({ code, text, dismissible }) {
  const dismiss = dismissible && button(say("OK"), () => send({ type: "dismiss_warning", warning: code }));
  return notice(text, dismiss, "warning");
}
