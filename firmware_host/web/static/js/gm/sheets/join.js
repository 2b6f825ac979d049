// @ts-check
// The players' QR code, for someone who comes late. The displays show it too while this is open.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { hint } from "../controls.js";
import { openSheet } from "../navigation.js";
import { send } from "../session.js";

/** @param {boolean} shown */
const showOnDisplays = (shown) => send({ type: "show_join_code", shown });

export function openJoinCode() {
  openSheet(sheet, { onClose: () => showOnDisplays(false) });
  showOnDisplays(true);
}

/** @param {{ address: string, joining: boolean }} view */
function sheet({ address, joining }) {
  return {
    title: say("Join code"),
    note: address,
    body: [h("img.join-code", { src: "/join.svg", alt: say("A QR code of the players’ address") }), joining && hint(say("The table’s displays show it too."))],
  };
}
