// An empty table, and how to join it.

import { card } from "../shared/cards.js";
import { h } from "../shared/dom.js";

const FAN = ["AS", "JC", "QD", "KS", "RJ"];

export function welcome(view) {
  const byCamera = view.mat !== "no camera" && !view.rolled;
  return h(
    "main.welcome",
    h(
      ".invitation",
      h(".fan", { "aria-hidden": "true" }, FAN.map((code, at) => h("div", { vars: { at: at - 2 } }, card(code)))),
      h("h2", byCamera ? "Deal the cards" : "Gather the party"),
      h("p.quiet", byCamera ? "One face up in each zone. The order appears here." : "The GM adds everyone on the GM’s page."),
    ),
    joinCode(view),
  );
}

function joinCode({ address }) {
  const code = h("img", { src: `/join.svg?for=${encodeURIComponent(address)}`, alt: "QR code of the address" });
  return address && h("figure.join", code, h("figcaption", h("p.eyebrow", "Follow on your phone"), address));
}
