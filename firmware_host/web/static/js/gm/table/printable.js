// @ts-check
// The printed mat, to download.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { hint } from "../controls.js";
import { topic } from "../navigation.js";
import { grid } from "./camera.js";

const KINDS = [
  [say("Mat, A4 sheets"), "?paper=a4"],
  [say("Mat, Letter sheets"), "?paper=letter"],
  [say("Mat, one piece"), ""],
  [say("Markers only"), "?markers=1"],
];

export const printableTopic = () => topic(say("Printable mat"), say("Optional, as a PDF"), printableMat);

/** @param {unknown} view */
function printableMat(view) {
  const links = KINDS.map(([label, query]) => h("a.button", { href: `/api/gm/mat.pdf${query}`, download: "mat.pdf" }, label));
  return [hint(say("A mat is optional. Its markers place the zones for a camera or a snap. Print the PDF at actual size.")), grid(view), h(".buttons.grid.wide", links)];
}
