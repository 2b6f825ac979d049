// @ts-check
// Posts frames while anything moves, one at a time, and only a word while nothing does.

import { say } from "../shared/words.js";
import { differ, glimpse } from "./motion.js";

const FRAME_MS = 100;
/** Frames go on this long after a change, since the table wants more than one look at a card. */
const SETTLE_MS = 800;
const STILL_MS = 2000;
const REFRESH_MS = 30_000;
const RETRY_MS = 1000;
const TIMEOUT_MS = 5000;
const LONGEST_SIDE = 4096;
const QUALITY = 0.8;

const canvas = document.createElement("canvas");
const context = canvas.getContext("2d", { alpha: false }); // An opaque one encodes in half the time.

/**
 * Runs for as long as the page is open.
 * @param {import("./lens.js").Lens} lens
 * @param {(trouble: string | null) => void} report Told how each call to the table went.
 */
export async function sendFrames(lens, report) {
  /** @type {Float32Array | null} A glimpse of the frame that the table holds. */
  let held = null;
  let [changedAt, sentAt, calledAt] = [0, 0, 0];

  /** @param {number} now */
  async function step(now) {
    const isDue = now - changedAt < SETTLE_MS || now - sentAt > REFRESH_MS;
    // To draw a 4K frame is slow, and by the second time the video would have moved on.
    const seen = glimpse(isDue ? capture(lens.video) : lens.video);
    if (!held || differ(held, seen)) changedAt = now;
    if (isDue || changedAt === now) {
      const jpeg = await jpegOf(isDue ? canvas : capture(lens.video));
      await post(held && changedAt === now ? "/api/gm/frame?moving" : "/api/gm/frame", jpeg);
      [held, sentAt] = [seen, now];
    } else if (now - calledAt < STILL_MS) {
      return;
    } else if (!(await post("/api/gm/frame/still", null)).ok) {
      held = null;
    }
    calledAt = now;
    report(null);
  }

  for (;;) {
    const now = performance.now();
    try {
      if (lens.isLive) await step(now);
    } catch (error) {
      held = null;
      report(/** @type {Error} */ (error).message);
      await pause(RETRY_MS);
    }
    await pause(now + FRAME_MS - performance.now());
  }
}

/** @param {HTMLVideoElement} video */
function capture(video) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
  context?.drawImage(video, 0, 0, width, height);
  return canvas;
}

/** @param {HTMLCanvasElement} frame @returns {Promise<Blob | null>} */
const jpegOf = (frame) => new Promise((resolve) => frame.toBlob(resolve, "image/jpeg", QUALITY));

/** @param {string} url @param {Blob | null} body @returns {Promise<{ok: boolean}>} */
async function post(url, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}`, "Content-Type": "image/jpeg" };
  const answer = await fetch(url, { method: "POST", headers, body, signal: patience.signal })
    .then((response) => response.json())
    .catch(() => ({ error: say("The table does not answer. Trying again: check the Wi-Fi, or reload if this lasts.") }));
  clearTimeout(timer);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
