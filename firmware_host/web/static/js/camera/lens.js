// @ts-check
// Keeps the phone's camera running and its screen awake. Sleep, a call or another app ends both.

import { say } from "../shared/words.js";

const CHECK_MS = 2000;
const MOST_MISSES = 2;
/** A whole table needs 4K. A phone that lacks it gives the nearest that it has. */
const WANTED = { facingMode: "environment", width: { ideal: 3840 }, height: { ideal: 2160 }, frameRate: { ideal: 15 } };
const BUSY = say("The camera is not giving a picture. Close any other app that uses it.");
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: say("The camera is not allowed. Allow it in this site’s settings, by the address bar."),
  NotFoundError: say("This device has no camera."),
  TypeError: say("This browser has no camera. Open the page in Safari or Chrome."),
};

export class Lens {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
    this.onChange = onChange;
    /** @type {string | null} */
    this.trouble = say("Allow the camera.");
    /** Asking again unbidden would only nag. */
    this.needsTap = false;
    this.isStarting = false;
    /** How many checks in a row have found no live picture. */
    this.misses = 0;
    /** @type {MediaStreamTrack | undefined} */
    this.track = undefined;
    /** @type {WakeLockSentinel | undefined} */
    this.wakeLock = undefined;
    setInterval(() => this.check(), CHECK_MS);
    document.addEventListener("visibilitychange", () => this.check());
    // Safari grants a wake lock only soon after a tap.
    document.addEventListener("pointerup", () => this.stayAwake());
  }

  /** False while the picture may be frozen, which must never pass for a still table. */
  get isLive() {
    const { track, video } = this;
    return !document.hidden && track?.readyState === "live" && !track.muted && !video.paused && video.videoWidth > 0;
  }

  get staysAwake() {
    return this.wakeLock?.released === false;
  }

  async start() {
    if (this.isStarting) return;
    this.isStarting = true;
    this.misses = 0;
    this.needsTap = false;
    this.onChange();
    this.track?.stop();
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      [this.track] = stream.getVideoTracks();
      this.video.srcObject = stream;
      this.play();
      this.trouble = null;
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      this.trouble = TROUBLES[name] ?? BUSY;
      this.needsTap = name === "NotAllowedError";
    }
    this.isStarting = false;
    await this.stayAwake();
  }

  check() {
    if (document.hidden || this.needsTap) return;
    this.misses = this.isLive ? 0 : this.misses + 1;
    if (this.track?.readyState === "live") {
      this.trouble = this.misses > 1 ? BUSY : null;
      this.play();
    }
    // A phone that wakes often resumes the old track, and asking for a new one may prompt again.
    if (this.track?.readyState !== "live" || this.misses > MOST_MISSES) this.start();
    else this.stayAwake();
  }

  /** Not awaited: with a camera that gives no frame it would never settle. */
  play() {
    this.video.play().catch(() => {});
  }

  async stayAwake() {
    if (!this.staysAwake) this.wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    this.onChange();
  }
}
