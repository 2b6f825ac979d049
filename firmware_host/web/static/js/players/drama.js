// Paces what the players see and hear: the Chaos reveal, a Joker's arrival, a change of turn.
// It only compares one view with the last; what happened is the table's to decide.

import { wantsStillness } from "../shared/slide.js";
import { play } from "./sound.js";

/** How long the flipped cards lie on show before they slide into order. */
const REVEAL_MS = 1500;
const SLIDE_STAGGER_MS = 70;
const SLIDE_MS = 1000;
const FLOURISH_MS = 2600;
const HEARTBEAT_MS = 1100;

export const isTense = (view) => view.chaos && view.phase === "dealing" && view.dealing.face_down > 0;

export class Drama {
  view = null;
  isRevealing = false;
  #jokers = [];
  #revealTimer;
  #draw;

  constructor(draw) {
    this.#draw = draw;
    setInterval(() => this.view && isTense(this.view) && !document.hidden && play("heartbeat"), HEARTBEAT_MS);
  }

  /** The Joker being cheered or dreaded just now, unless it has been taken back. */
  get joker() {
    return this.view.jokers.find(({ id }) => id === this.#jokers[0]?.id);
  }

  /** A page that has only just connected missed the moment, so it gets no show. */
  show(view, justConnected) {
    const before = justConnected ? view : this.view;
    this.view = view;
    if (view.phase !== "provisional") this.isRevealing = false;
    else if (view.chaos && before.phase === "dealing") this.#reveal();
    if (view.now.length && String(view.now_ids) !== String(before.now_ids)) play("turn");
    const arrivals = view.jokers.filter((joker) => !before.jokers.some((old) => old.id === joker.id));
    // A flourish covers the order, so it lets a reveal finish first.
    for (const joker of arrivals) setTimeout(() => this.#welcome(joker), this.isRevealing ? REVEAL_MS + SLIDE_MS : 0);
    this.#draw();
  }

  #welcome(joker) {
    if (this.#jokers.push(joker) > 1) return;
    this.#flourish();
    this.#draw();
  }

  #reveal() {
    play("flip");
    if (wantsStillness()) return;
    this.isRevealing = true;
    clearTimeout(this.#revealTimer);
    this.#revealTimer = setTimeout(() => {
      this.isRevealing = false;
      this.#draw({ stagger: SLIDE_STAGGER_MS });
    }, REVEAL_MS);
  }

  #flourish() {
    if (this.joker) play(this.joker.signal);
    setTimeout(() => {
      this.#jokers.shift();
      if (this.#jokers.length > 0) this.#flourish();
      this.#draw();
    }, FLOURISH_MS);
  }
}
