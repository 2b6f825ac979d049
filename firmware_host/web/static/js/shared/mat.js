// What the camera is doing, in a word or two.

const WORDS = {
  cards: "Watching",
  empty: "Mat clear",
  moving: "Movement",
  dark: "Too dark",
  "no camera": "No camera",
  paused: "Paused",
};

export function matStatus(view) {
  const state = view.paused ? "paused" : view.mat;
  return { state, words: WORDS[state] };
}
