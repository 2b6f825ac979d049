// @ts-check
// A route's answer, kept fresh for as long as something on the page shows it.

import { get, post } from "../shared/http.js";
import { attempt, redraw } from "./session.js";

const POLL_MS = 1500;

/** @template State */
export class Polled {
  /** @param {string} route @param {string} selector Polling stops once nothing matches it. */
  constructor(route, selector) {
    this.route = route;
    this.selector = selector;
    /** @type {State | null} */
    this.state = null;
    this.isPolling = false;
    /** Counts the GM's changes, so that a poll which one of them overtook is dropped. */
    this.changes = 0;
  }

  /** The last answer, if there has been one. */
  read() {
    if (!this.isPolling) this.poll();
    return this.state;
  }

  /** Posts to the route, or below it, and resolves to whether that was taken. @param {object} body */
  change(body, path = "") {
    return attempt(async () => {
      this.state = await post(this.route + path, body);
      this.changes += 1;
    });
  }

  async poll() {
    this.isPolling = true;
    do {
      const changesBefore = this.changes;
      const fresh = await get(this.route).catch(() => this.state);
      if (this.changes === changesBefore && JSON.stringify(fresh) !== JSON.stringify(this.state)) {
        this.state = fresh;
        redraw();
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    } while (document.querySelector(this.selector));
    this.isPolling = false;
  }
}
