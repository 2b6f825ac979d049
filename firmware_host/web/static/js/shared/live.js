// Follows one of the table's event streams through sleeping phones and dropped Wi-Fi.

import { h } from "./dom.js";
import { language, say } from "./words.js";

/** The table pings every 5 s. A phone can wake with a stream that looks open and is dead. */
const SILENCE_MS = 12_000;
const RETRY_MS = 1000;
/** A reconnection quicker than this is not worth alarming anyone about. */
const GRACE_MS = 2000;

/**
 * Call `onView(view, isFirst)` with every view, `onLive(bool)` when the page can or cannot be
 * trusted, `onPing()` when a quiet table shows that it is there, and `onDrop()` after each failed
 * connection. Returns a function that stops following.
 */
export function follow(url, { onView, onLive, onPing = () => {}, onDrop = () => {} }) {
  let source, retry, doubt;

  function close() {
    source?.close();
    clearTimeout(retry);
  }

  function connectIn(ms, query) {
    clearTimeout(retry);
    retry = setTimeout(() => connect(query), ms);
  }

  function startDoubting() {
    doubt ??= setTimeout(() => onLive(false), GRACE_MS);
  }

  function connect(query = "") {
    close();
    // Browsers allow six connections to a host across all tabs, so a hidden tab gives its up.
    if (document.hidden) return;
    startDoubting();
    connectIn(SILENCE_MS);
    let isFirst = true;
    source = new EventSource(`${url}?ping=1&lang=${language}${query}`);
    source.addEventListener("ping", () => connectIn(SILENCE_MS));
    source.addEventListener("ping", onPing);
    source.onmessage = ({ data }) => {
      connectIn(SILENCE_MS);
      clearTimeout(doubt);
      doubt = null;
      if (isFirst) onLive(true);
      onView(JSON.parse(data), isFirst);
      isFirst = false;
    };
    source.onerror = () => {
      close();
      startDoubting();
      // At a full table a retry is sent one view and closed, so that it evicts no other page.
      connectIn(RETRY_MS, "&retry=1");
      onDrop();
    };
  }

  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => connect(), { signal });
  addEventListener("pageshow", (event) => event.persisted && connect(), { signal });
  addEventListener("online", () => connect(), { signal });
  connect();

  return () => {
    listening.abort();
    clearTimeout(doubt);
    close();
  };
}

export const notLive = () => h("p.not-live", { role: "alert" }, say("Not live. Reconnecting to the table…"));
