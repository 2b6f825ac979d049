// The Table tab: what an evening needs, and below it a row for each thing that is set up once.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { backup } from "../backup.js";
import { section, toggle } from "../controls.js";
import { campaignsTopic } from "../library/campaigns.js";
import { deletedTopic } from "../library/deleted.js";
import { partsTopic } from "../parts/parts.js";
import { playerPhones } from "../phones.js";
import { send } from "../session.js";
import { cameraSection, deckTopic, gestureTopic } from "../table/camera.js";
import { languageTopic } from "../table/language.js";
import { overlayTopic } from "../table/overlay.js";
import { printableTopic } from "../table/printable.js";
import { wifiTopic } from "../table/wifi.js";

/** Each gives its row, or nothing at a table that has no use for it. */
const TOPICS = [campaignsTopic, deletedTopic, backup, gestureTopic, deckTopic, printableTopic, languageTopic, overlayTopic, partsTopic, wifiTopic];

export function tableTab(view) {
  const { has_buzzer, muted } = view.setup;
  return [
    cameraSection(view),
    playerPhones(view),
    has_buzzer && section(say("Sound"), toggle(say("Buzzer"), !muted, (isOn) => send({ type: "mute", muted: !isOn }))),
    section(say("More"), h(".group.topics", TOPICS.map((topic) => topic(view)))),
  ];
}
