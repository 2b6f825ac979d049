// @ts-check
// Which camera the table uses, and the code that pairs a spare phone.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { button, fold, hint, textForm } from "../controls.js";
import { Polled } from "../polled.js";
import { redraw } from "../session.js";

/**
 * @typedef {{source: string, label: string}} Choice
 * @typedef {object} CameraState
 * @property {string} source
 * @property {string} label
 * @property {string | null} problem
 * @property {string | null} caution
 * @property {boolean} is_present
 * @property {boolean} has_new_certificate
 * @property {boolean} has_phone
 * @property {Choice[]} choices
 * @property {string} pairing_url
 */

/** @type {Polled<CameraState>} */
const cameras = new Polled("/api/gm/camera", ".chooser");
let isUnfolded = false;

/** @param {{isOpen?: boolean}} [options] `isOpen` keeps the choices unfolded. */
export function cameraChooser({ isOpen = false } = {}) {
  if ("demo" in document.body.dataset) return null;
  const camera = cameras.read();
  if (!camera) return h(".chooser");
  const mustChoose = isOpen || !camera.is_present;
  const showsChoices = mustChoose || isUnfolded;
  const trouble = camera.problem ?? camera.caution;
  const unfold = () => {
    isUnfolded = !isUnfolded;
    redraw();
  };
  return h(
    ".chooser",
    !mustChoose && h(".field", h("span.label", camera.label), button(isUnfolded ? say("Done") : say("Change"), unfold)),
    trouble && h("p.problem", { role: "status" }, trouble),
    camera.has_new_certificate && button(say("Trust the new certificate"), () => change({}, "/trust")),
    camera.source === "phone" && (!camera.has_phone || showsChoices) && pairing(camera),
    showsChoices && choices(camera),
  );
}

/** @param {CameraState} state */
function choices({ source, choices: listed }) {
  /** @param {Choice} choice */
  const option = (choice) =>
    button(choice.label, () => change({ source: choice.source }), { key: choice.source, "aria-pressed": String(choice.source === source) });
  /** @param {string} address */
  const chooseAddress = (address) => change({ source: address.includes("://") ? address : `http://${address}` });
  return [
    h(".buttons", { role: "group", "aria-label": say("Cameras") }, listed.map(option)),
    fold(
      say("A network camera"),
      textForm({ label: say("Its address"), action: say("Use") }, chooseAddress),
      hint(say("Such as http://192.168.1.20:8080/video, or rtsp://user:password@192.168.1.20/stream")),
    ),
  ];
}

/** @param {CameraState} state */
function pairing({ pairing_url: url }) {
  const isLocal = /^http:\/\/(localhost|127\.|\[::1\])/.test(url);
  const code = h("img", { src: `${cameras.route}/pairing.svg?${hash(url)}`, alt: say("The code that pairs a phone") });
  return h(
    ".pairing",
    h("a", { href: url, target: "_blank" }, code),
    isLocal && h("p.problem", say("No phone can reach this address. Join a Wi-Fi network, and start Cardmat without --host.")),
    h(
      "ol",
      h("li", say("Scan this with a spare phone on the same Wi-Fi.")),
      h("li", say("Its browser will warn that the connection is not private. Go on past that.")),
      h("li", say("Prop the phone up on its side, as high as you can, with every card’s place in view.")),
    ),
    button(say("Unpair, and make a new code"), () => change({}, "/unpair"), { class: "plain" }),
  );
}

/** @param {object} body @param {string} [path] */
async function change(body, path) {
  const isTaken = await cameras.change(body, path);
  isUnfolded &&= !isTaken;
  redraw();
  return isTaken;
}

/** Makes the picture load again when the code changes. @param {string} text */
const hash = (text) => [...text].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 1e9, 0);
