// An empty table, and how to join it.

import { card } from "../shared/cards.js";
import { h } from "../shared/dom.js";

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
  if (resting) return ["The fight is over", `The next ${rolled ? "roll" : "deal"} starts round 1.`];
  if (mat === "no camera" || rolled) return ["Gather the party", "The GM adds everyone on the GM’s page."];
  return ["Deal the cards", "One face up in each zone. The order appears here."];
}

function joinCode({ address }) {
  const code = h("img", { src: `/join.svg?for=${encodeURIComponent(address)}`, alt: "QR code of the address" });
  return address && h("figure.join", code, h("figcaption", h("p.eyebrow", "Follow on your phone"), address));
}
