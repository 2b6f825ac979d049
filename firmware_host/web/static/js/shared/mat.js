// What the camera is doing, in a word or two.

import { say } from "./words.js";

const WORDS = {
  cards: say("Watching"),
  empty: say("Mat clear"),
  moving: say("Movement"),
  dark: say("Too dark"),
  "no camera": say("No camera"),
  paused: say("Paused"),
};

export function matStatus(view) {
  const state = view.paused ? "paused" : view.mat;
  return { state, words: WORDS[state] };
}
