// @ts-check
// Which camera the table uses, and the code that pairs a spare phone.

import { h } from "../../shared/dom.js";
import { get, post } from "../../shared/http.js";
import { button, hint, textForm } from "../controls.js";
import { attempt, redraw } from "../session.js";

/**
 * @typedef {{source: string, label: string}} Choice
 * @typedef {Choice & {problem: string | null, has_phone: boolean, choices: Choice[], pairing_url: string}} CameraState
 */

const ROUTE = "/api/gm/camera";
const POLL_MS = 1500;

/** @type {CameraState | null} */
let camera = null;
let isUnfolded = false;
let isPolling = false;
/** Counts the GM's changes, so that a poll which one of them overtook is dropped. */
let changes = 0;

/** @param {{isOpen?: boolean}} [options] `isOpen` keeps the choices unfolded. */
export function cameraChooser({ isOpen = false } = {}) {
  if ("demo" in document.body.dataset) return null;
  if (!isPolling) poll();
  if (!camera) return h(".chooser");
  const isPhone = camera.source === "phone";
  const needsOne = camera.source === "none" || (camera.source === "auto" && camera.problem);
  const showsChoices = isOpen || isUnfolded || needsOne;
  const fold = () => {
    isUnfolded = !isUnfolded;
    redraw();
  };
  return h(
    ".chooser",
    !isOpen && !needsOne && h(".field", h("span.label", camera.label), button(isUnfolded ? "Done" : "Change", fold)),
    camera.problem && h("p.problem", { role: "status" }, camera.problem),
    isPhone && (!camera.has_phone || showsChoices) && pairing(camera),
    showsChoices && choices(camera),
  );
}

/** @param {CameraState} state */
function choices({ source, choices: listed }) {
  /** @param {Choice} choice */
  const option = (choice) =>
    button(choice.label, () => choose(choice.source), { key: choice.source, "aria-pressed": String(choice.source === source) });
  /** @param {string} address */
  const chooseAddress = (address) => choose(address.includes("://") ? address : `http://${address}`);
  return [
    h(".buttons", { role: "group", "aria-label": "Cameras" }, listed.map(option)),
    textForm({ label: "A network camera’s address", action: "Use" }, chooseAddress),
    hint("Such as http://192.168.1.20:8080/video, or rtsp://user:password@192.168.1.20/stream"),
  ];
}

/** @param {CameraState} state */
function pairing({ pairing_url: url }) {
  const isLocal = /^http:\/\/(localhost|127\.|\[::1\])/.test(url);
  return h(
    ".pairing",
    h("a", { href: url, target: "_blank" }, h("img", { src: `${ROUTE}/pairing.svg?${hash(url)}`, alt: "The code that pairs a phone" })),
    isLocal && h("p.problem", "No phone can reach this address. Join a Wi-Fi network, and start Cardmat without --host."),
    h(
      "ol",
      h("li", "Scan this with a spare phone on the same Wi-Fi."),
      h("li", "Its browser will warn that the connection is not private, because the table signs its own certificate. Go on past it."),
      h("li", "Prop the phone up, looking at the cards."),
    ),
    button("Unpair, and make a new code", () => change(`${ROUTE}/unpair`, {}), { class: "plain" }),
  );
}

/** @param {string} source */
const choose = (source) => change(ROUTE, { source });

/** @param {string} url @param {object} body */
const change = (url, body) =>
  attempt(async () => {
    camera = await post(url, body);
    changes += 1;
    isUnfolded = false;
  });

/** Goes on for as long as the chooser is on the page. */
async function poll() {
  isPolling = true;
  do {
    const changesBefore = changes;
    const fresh = await get(ROUTE).catch(() => camera);
    if (changes === changesBefore && JSON.stringify(fresh) !== JSON.stringify(camera)) {
      camera = fresh;
      redraw();
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  } while (document.querySelector(".chooser"));
  isPolling = false;
}

/** Makes the picture load again when the code changes. @param {string} text */
const hash = (text) => [...text].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 1e9, 0);
