// The GM's link to the table: the latest state, the PIN, and sending commands.

import { get, post } from "../shared/http.js";
import { follow } from "../shared/live.js";
import { DOUBLE_TAP_MS } from "../shared/taps.js";
import { say } from "../shared/words.js";

const TOAST_MS = 5000;
/** These mean something else once the fight has moved on, so a stale page must not send them. */
const OF_THE_MOMENT = new Set(["next", "undo", "redo", "new_round", "new_fight", "end_fight"]);

export const session = { view: null, isLive: true, needsPin: false, awaited: 0, toast: null, nextHeldBack: null };

let draw, stopFollowing, toastTimer;
/** Requests go one at a time, so that they reach the table in the order they were made. */
let queue = Promise.resolve();
/** The newest command that is still unanswered, as JSON. */
let unanswered;
/** The latest run of revisions that this page made itself, and which so leave it up to date. */
let ownRun = {};

export const redraw = () => draw();
export const answered = () => queue;

export function start(onChange) {
  draw = onChange;
  if ("loggedOut" in document.body.dataset) askForPin();
  else connect();
}

export async function logIn(pin) {
  await post("/api/gm/login", { pin });
  connect();
}

export const logOut = () => attempt(async () => {
  await post("/api/gm/logout");
  askForPin();
});

/**
 * Send a command. Resolves, with `session.view` up to date, to whether the table took it; if not,
 * the reason is on show. A command that builds on the state is given as `(view) => command`, which
 * is called once all earlier ones are answered, and may give nothing.
 */
export async function send(command) {
  const text = JSON.stringify(command);
  if (text && text === unanswered) return false;
  unanswered = text;
  const seen = session.view.revision;
  const isTaken = await attempt(async () => {
    const wanted = typeof command === "function" ? command(session.view) : command;
    if (!wanted) return;
    const before = session.view.revision;
    const known = ownRun.from <= seen && seen <= ownRun.to ? ownRun.to : seen;
    const revision = OF_THE_MOMENT.has(wanted.type) ? known : undefined;
    const deliver = post.bind(null, "/api/gm/commands", { revision, ...wanted, request_id: newId() });
    // If only the answer was lost, the table knows the id and does not act twice.
    const answer = await deliver().catch((refusal) => (refusal.status ? Promise.reject(refusal) : deliver()));
    if (answer.revision === before + 1) ownRun = { from: ownRun.to === before ? ownRun.from : before, to: answer.revision };
    accept(answer);
  });
  if (unanswered === text) unanswered = undefined;
  return isTaken;
}

/** Say something briefly. A refusal stays until the next tap, since it may take some reading. */
export function toast(text, { isRefusal = false, isUnanswered = false, action } = {}) {
  session.toast = text && { text, isRefusal, isUnanswered, action };
  clearTimeout(toastTimer);
  if (text && !isRefusal) toastTimer = setTimeout(() => toast(null), TOAST_MS);
  draw();
}

/** Run any request in its turn. Resolves to whether it succeeded; if not, the reason is on show. */
export function attempt(request) {
  session.toast = null;
  session.awaited += 1;
  draw();
  const outcome = queue.then(() => carryOut(request));
  queue = outcome.catch(() => {}); // One faulty redraw must not stop every later request.
  return outcome;
}

async function carryOut(request) {
  try {
    await request();
    return true;
  } catch (refusal) {
    if (refusal.status === 401) askForPin();
    else toast(refusal.message, { isRefusal: true, isUnanswered: refusal.status === 0 });
    return false;
  } finally {
    session.awaited -= 1;
    draw();
  }
}

function connect() {
  stopFollowing?.();
  session.needsPin = false;
  stopFollowing = follow("/api/gm/events", {
    onView(view, isFirst) {
      accept(view, isFirst);
      heardAgain();
    },
    onPing: heardAgain,
    onLive(isLive) {
      session.isLive = isLive;
      draw();
    },
    // An event stream does not tell why it failed, and a plain request does.
    onDrop: () => get("/api/gm/state").catch((refusal) => refusal.status === 401 && askForPin()),
  });
}

function heardAgain() {
  if (session.toast?.isUnanswered) toast(say("The table is back. Check that your last tap counted."));
}

/** A command's answer and the stream can overtake each other. A new stream is always believed. */
export function accept(view, isNewStream = false) {
  if (isNewStream || view.sequence > session.view?.sequence) {
    if (hasTurnPassedWithoutTheGm(session.view, view)) holdBackNext();
    session.view = view;
  }
  draw();
}

const hasTurnPassedWithoutTheGm = (old, { now_ids, log }) => old?.now_ids.length > 0 && `${old.now_ids}` !== `${now_ids}` && log[0]?.by !== "gm";

/** A card was flipped, or a player tapped. A thumb that is already coming down would skip a turn. */
function holdBackNext() {
  clearTimeout(session.nextHeldBack);
  session.nextHeldBack = setTimeout(() => {
    session.nextHeldBack = null;
    draw();
  }, DOUBLE_TAP_MS);
}

function askForPin() {
  stopFollowing?.();
  Object.assign(session, { view: null, isLive: true, needsPin: true });
  draw();
}

// crypto.randomUUID needs https, which a table's own network does not have.
const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2);
