// An empty table, and how to join it.

import { card } from "../shared/cards.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";

const FAN = ["AS", "JC", "QD", "KS", "RJ"];

export function welcome(view) {
  const [heading, advice] = invitation(view);
  return h(
    "main.welcome",
    h(
      ".invitation",
      h(".fan", { "aria-hidden": "true" }, FAN.map((code, at) => h("div", { vars: { at: at - 2 } }, card(code)))),
      h("h2", heading),
      h("p.quiet", advice),
    ),
    joinCode(view),
  );
}

function invitation({ resting, mat, rolled }) {
  if (resting) return [say("The fight is over"), rolled ? say("The next roll starts round 1.") : say("The next deal starts round 1.")];
  if (mat === "no camera" || rolled) return [say("Gather the party"), say("The GM adds everyone on the GM’s page.")];
  return [say("Deal the cards"), say("One face up in each zone. The order appears here.")];
}

export function joinCode({ address }) {
  const code = h("img", { src: `/join.svg?for=${encodeURIComponent(address)}`, alt: say("QR code of the address") });
  return address && h("figure.join", code, h("figcaption", h("p.eyebrow", say("Follow on your phone")), address));
}
