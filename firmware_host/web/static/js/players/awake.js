// @ts-check
// Keeps the screen on. Plain HTTP has no wake lock, so there a blank video plays behind the page.
//
// Chromium counts a muted video only if it fills much of the window. Firefox wants a sound track.
// Safari wants it unmuted, which takes a tap, and with no `loop`. The track is silent.
// blank.mp4: ffmpeg -f lavfi -i color=s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 4 -profile:v baseline blank.mp4

import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";

const BLANK = "/static/blank.mp4";
const REWIND_AT_S = 2;

let [isWanted, isRefused] = [false, false];
/** @type {WakeLockSentinel | undefined} */
let lock;
/** @type {HTMLVideoElement | undefined} */
let video;
/** @type {() => void} */
let draw;

/** @param {() => void} onChange */
export function followWakeLock(onChange) {
  draw = onChange;
  // An iPhone grants either way only during a real tap, and sends no click for one on plain text.
  for (const type of ["visibilitychange", "click", "touchend"]) document.addEventListener(type, renew);
}

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

export const tapToStayAwake = () => isRefused && h("button.wake", say("Tap to keep the screen on"));

async function renew() {
  const isOn = isWanted && !document.hidden;
  const wasRefused = isRefused;
  isRefused = await (navigator.wakeLock ? holdLock(isOn) : playBlank(isOn)).then(
    () => false,
    // After a tap it has other causes, such as a flat battery, which another would not mend.
    (error) => error.name === "NotAllowedError" && !navigator.userActivation?.isActive,
  );
  if (isRefused !== wasRefused) draw();
}

/** @param {boolean} isOn */
async function holdLock(isOn) {
  if (!isOn) await lock?.release();
  else if (!lock || lock.released) {
    const granted = await navigator.wakeLock.request("screen");
    lock?.release(); // One tap is both a touch and a click, and so may have asked twice.
    lock = granted;
  }
}

/** @param {boolean} isOn */
async function playBlank(isOn) {
  if (isOn) await (video ??= blankVideo()).play();
  else video?.pause();
}

function blankVideo() {
  const blank = Object.assign(document.createElement("video"), {
    src: BLANK,
    className: "blank",
    muted: !navigator.vendor.startsWith("Apple"), // Elsewhere, sound would interrupt the table's music.
    playsInline: true,
    disableRemotePlayback: true,
    ontimeupdate: () => blank.currentTime > REWIND_AT_S && (blank.currentTime = 0),
    onended: renew,
  });
  blank.setAttribute("aria-hidden", "true");
  return document.body.appendChild(blank);
}
