// @ts-check
// Keeps the screen on. Plain HTTP has no wake lock, so there a blank video plays behind the page.
//
// Chromium counts a muted video only if it fills much of the window. Firefox wants a sound track.
// Safari wants it unmuted, which takes a tap, and with no `loop`. The track is silent.
// blank.mp4: ffmpeg -f lavfi -i color=s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 4 -profile:v baseline blank.mp4

const BLANK = "/static/blank.mp4";
const REWIND_AT_S = 2;

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
/** @type {HTMLVideoElement | undefined} */
let video;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  const isOn = isWanted && !document.hidden;
  if (navigator.wakeLock) holdLock(isOn);
  else if (isOn) (video ??= blankVideo()).play().catch(() => {}); // Refused until a tap, which asks again.
  else video?.pause();
}

/** @param {boolean} isOn */
function holdLock(isOn) {
  lock?.then((held) => held?.release());
  lock = isOn ? navigator.wakeLock.request("screen").catch(() => undefined) : undefined;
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

document.addEventListener("visibilitychange", renew);
document.addEventListener("click", renew);
