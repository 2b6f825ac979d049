// @ts-check
// The overlay's address, to paste into OBS, and how it looks.

import { h } from "../../shared/dom.js";
import { language, say } from "../../shared/words.js";
import { choice, hint } from "../controls.js";
import { topic } from "../navigation.js";
import { redraw } from "../session.js";

let layout = "row";

export const overlayTopic = () => topic(say("Overlay"), say("For a stream or a shared screen"), overlay);

/** @param {{ address: string }} view */
function overlay({ address }) {
  const path = `/overlay?layout=${layout}&lang=${language}`;
  /** @param {string} chosen */
  function lay(chosen) {
    layout = chosen;
    redraw();
  }
  /** @param {{ target: HTMLInputElement }} event */
  const onfocus = ({ target }) => target.select();
  const value = new URL(path, address || location.origin).href;
  return [
    choice(say("Layout"), [["row", say("Row")], ["column", say("Column")]], layout, lay),
    h("iframe.overlay-preview", { key: layout, class: `as-${layout}`, src: path, title: say("Preview"), tabindex: -1 }),
    h("input.overlay-address", { readonly: true, "aria-label": say("The overlay’s address"), value, onfocus }),
    hint(say("In OBS, add a Browser source with this address. It shows only what the players see, and is blank between fights.")),
  ];
}
