// @ts-check
// The last photo and what the table makes of it. Each correction goes to the table, which answers
// with what the hands now come to, so the rules live in one place.

import { demo, steerDemo } from "../../shared/demo.js";
import { post } from "../../shared/http.js";
import { redraw, send, session } from "../session.js";
import { shrink } from "./shrink.js";

/**
 * @typedef {{ card: string, sure: boolean, likeliest: string[], corners: number[][] }} Card
 * @typedef {object} Hand
 * @property {Card[]} cards
 * @property {number[]} centre As fractions of the photo.
 * @property {number | null} zone
 * @property {string | null} name
 * @property {boolean} is_named_by_gm
 * @property {string | null} label
 * @property {string | null} reason
 * @property {string | null} trouble
 * @typedef {object} Review
 * @property {Hand[]} hands
 * @property {number[]} size
 * @property {boolean} same_round
 * @property {string[]} skipped
 * @property {number} round
 * @property {string[]} without
 * @property {string[]} newcomers
 * @property {string | null} trouble
 * @property {object | null} command
 */

const UPLOAD_MS = 45_000;

export const snap = {
  /** @type {Blob | null} */
  file: null,
  quarterTurns: 0,
  url: "",
  /** @type {Review | null} */
  review: null,
  isBusy: false,
  refusal: "",
  /** The fight's revision when it was last reviewed, and its log line once it is dealt. */
  revision: -1,
  dealtAs: "",
};

let newest = 0;

/** @type {() => any} */
const latest = () => session.view;

/**
 * @param {Blob} file
 * @param {number} quarterTurns
 */
export function readPhoto(file, quarterTurns = 0) {
  URL.revokeObjectURL(snap.url);
  Object.assign(snap, { file, quarterTurns, url: "", review: null, dealtAs: "" });
  return ask(async () => {
    if (demo.isOn) await takeOverTheDemo();
    const small = await shrink(file, quarterTurns);
    if (snap.file === file) snap.url = URL.createObjectURL(small);
    const review = await post("/api/gm/photo", small, UPLOAD_MS);
    return isRetake(review, latest()) ? post("/api/gm/photo/review", { ...review, same_round: true }) : review;
  });
}

/**
 * Before the first turn, most of the same cards in the same hands mean a throwback or a misdeal.
 * @param {Review} review
 * @param {any} view
 */
function isRetake({ hands }, { phase, deck }) {
  const unchanged = hands.filter(({ name, cards }) => cards.some(({ card }) => deck.held[card] === name));
  return phase === "provisional" && 2 * unchanged.length > hands.length;
}

/** @param {Partial<Review>} changes */
export function amend(changes) {
  const draft = /** @type {Review} */ ({ ...snap.review, ...changes });
  snap.review = draft;
  return ask(() => post("/api/gm/photo/review", draft));
}

/**
 * The hands, with the names that the table chose taken off, so that it chooses again.
 * @param {Hand[]} hands
 */
export const toRematch = (hands) => hands.map((hand) => (hand.is_named_by_gm ? hand : { ...hand, name: null }));

/** Resolves to whether the table took it. */
export async function deal() {
  const command = snap.review?.command;
  if (!command || snap.isBusy) return false;
  if (!(await send({ ...command, revision: snap.revision }))) return false;
  snap.dealtAs = latest().undo;
  return true;
}

/** Its simulated camera would go on dealing, and its party is due other cards than a visitor's. */
async function takeOverTheDemo() {
  const { playing } = /** @type {any} */ (demo.state) ?? { playing: true };
  await steerDemo({ playing: false });
  await send({ type: "pause_camera", paused: true });
  if (playing) await send({ type: "set_party", party: {} });
}

/** @param {() => Promise<Review>} request */
async function ask(request) {
  const mine = ++newest;
  Object.assign(snap, { isBusy: true, refusal: "", revision: latest().revision });
  const outcome = request().then(
    (review) => ({ review }),
    (refusal) => ({ refusal: refusal.message }),
  );
  queueMicrotask(redraw);
  const changes = await outcome;
  if (mine === newest) Object.assign(snap, changes, { isBusy: false });
  redraw();
}
