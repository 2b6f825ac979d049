// @ts-check
// Tells people who are not looking: "you're next" and "your turn" on a phone, and who is up, aloud.

import { language, listed, say } from "../shared/words.js";
import { choices } from "./choices.js";
import { me } from "./seat.js";
import { playAnyway } from "./sound.js";

/** @import { View } from "../shared/views.js" */

/** Each cue's words, and its buzzes and pauses in ms. */
export const CUES = {
  now: { words: say("Your turn"), buzz: [250, 100, 250, 100, 450] },
  next: { words: say("You’re next"), buzz: [150] },
};

let [lastCue, lastSaid] = ["", ""];

/**
 * @param {View} view
 * @returns {keyof CUES | undefined}
 */
export function myCue(view) {
  const id = me(view)?.id ?? "";
  if (view.up_ids.includes(id)) return "now";
  return view.next_ids.includes(id) ? "next" : undefined;
}

/**
 * The same for as long as one slot is up, and different for a second turn straight after.
 * @param {View} view
 */
export function turnOf(view) {
  const slot = view.slots.find(({ state }) => state === "now" || state === "first");
  return `${view.round} ${slot?.place}`;
}

/** @param {View} view */
export function alertTo(view) {
  const cue = myCue(view);
  const cued = cue === "now" ? turnOf(view) : (cue ?? "");
  document.title = cue ? `${CUES[cue].words} · Cardmat` : "Cardmat";
  if (cue && cued !== lastCue && choices.alerts !== false) {
    playAnyway(cue);
    // Before the first tap a browser refuses, and complains.
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(CUES[cue].buzz);
  }
  lastCue = cued;

  const said = `${turnOf(view)} ${view.up_ids}`;
  if (said !== lastSaid && choices.speech) sayWhoIsUp(view);
  lastSaid = said;
}

/** @param {View} view */
export function sayWhoIsUp({ up, next }) {
  // Quick turns must not queue up, or the voice falls behind the table.
  speechSynthesis.cancel();
  const names = { up: listed(up), next: listed(next) };
  const words = next.length ? say("{up}. Next, {next}.", names) : `${names.up}.`;
  // Spoken even if empty: iOS lets a page speak only once it has done so during a tap.
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(up.length ? words : ""), { lang: language }));
}
