// Requests to the table. Every failure becomes a `Refusal` whose message can be shown as it is.

import { say } from "./words.js";

const TIMEOUT_MS = 10_000;

export class Refusal extends Error {
  /** `status` is the HTTP status, or 0 when no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const get = (url) => request(url, {});

export function post(url, body = {}, timeoutMs = TIMEOUT_MS) {
  const isFile = body instanceof Blob;
  return request(url, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }, timeoutMs);
}

async function request(url, options, timeoutMs = TIMEOUT_MS) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  let response, answer;
  try {
    response = await fetch(url, { ...options, signal: patience.signal });
    answer = await response.json().catch((error) => (response.ok && error.name !== "SyntaxError" ? Promise.reject(error) : {}));
  } catch {
    throw new Refusal(say("The table did not answer. Check that you are on its Wi-Fi."), 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw new Refusal(answer.error ?? say("The table refused that (error {status}).", { status: response.status }), response.status);
}
