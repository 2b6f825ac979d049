// @ts-check
// The last photo and what the table makes of it. Each correction goes to the table, which answers
// with what the hands now come to, so the rules live in one place.

import { demo, steerDemo } from "../../shared/demo.js";
import { post } from "../../shared/http.js";
import { redraw, send, session } from "../session.js";
import { copiesOf } from "./copies.js";

/**
 * @typedef {{ card: string, sure: boolean, colour_known?: boolean, likeliest: string[], corners: number[][] }} Card
 * @typedef {{ id: string | null, name: string | null }} Owner A newcomer has only a name.
 * @typedef {object} Hand
 * @property {Card[]} cards
 * @property {number[]} centre As fractions of the photo.
 * @property {number | null} zone
 * @property {string | null} id
 * @property {string | null} name
 * @property {Owner[]} candidates Whose it may be, when the photo does not show.
 * @property {boolean} is_named_by_gm
 * @property {boolean} is_apart
 * @property {string | null} label
 * @property {string | null} reason
 * @property {string | null} trouble
 * @typedef {object} Review
 * @property {Hand[]} hands
 * @property {number[]} size
 * @property {boolean} same_round
 * @property {string[]} skipped Their ids.
 * @property {number} round
 * @property {string[]} without
 * @property {string[]} newcomers
 * @property {object[]} alerts
 * @property {string | null} trouble
 * @property {object | null} command
 */

const UPLOAD_MS = 60_000;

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
    const { toRead, toShow } = await copiesOf(file, quarterTurns);
    if (snap.file === file) snap.url = URL.createObjectURL(toShow);
    const review = await post("/api/gm/photo", toRead, UPLOAD_MS);
    return isRetake(review, latest()) ? post("/api/gm/photo/review", { ...review, same_round: true }) : review;
  });
}

/**
 * Before the first turn, most of the same cards in the same hands mean a throwback or a misdeal.
 * @param {Review} review
 * @param {any} view
 */
function isRetake({ hands }, { phase, combatants }) {
  const held = new Map(combatants.map((/** @type {any} */ who) => [who.id, who.hand]));
  const unchanged = hands.filter(({ id, cards }) => cards.some(({ card }) => held.get(id)?.includes(card)));
  return phase === "provisional" && 2 * unchanged.length > hands.length;
}

/** @param {Partial<Review>} changes */
export function amend(changes) {
  const draft = /** @type {Review} */ ({ ...snap.review, ...changes });
  snap.review = draft;
  const present = new Set(latest().combatants.map((/** @type {any} */ who) => who.id));
  /** @param {Owner} owner */
  const nameOrId = ({ id, name }) => (id ? (present.has(id) ? id : null) : name);
  const hands = draft.hands.map((hand) => ({ ...hand, name: nameOrId(hand) }));
  return ask(() => post("/api/gm/photo/review", { ...draft, hands }));
}

/**
 * The hands, with the names that the table chose taken off, so that it chooses again.
 * @param {Hand[]} hands
 */
export const toRematch = (hands) => hands.map((hand) => (hand.is_named_by_gm ? hand : { ...hand, id: null, name: null }));

/** Resolves to whether the table took it. */
export async function deal() {
  if (snap.refusal) {
    // The table never heard of the last correction, so its command would deal the old card.
    const areAllNamed = snap.review?.hands.every((hand) => hand.name);
    await amend({});
    if (snap.refusal || !areAllNamed) return false;
  }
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
