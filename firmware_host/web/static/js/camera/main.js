// @ts-check
// The spare phone's page. Over plain HTTP it explains the coming warning; over HTTPS it is the camera.

import { h, patch } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { Lens } from "./lens.js";
import { sendFrames } from "./sender.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

function welcome() {
  const secure = `https://${location.hostname}:${location.port || 80}${location.pathname}${location.hash}`;
  return h(
    "main.welcome",
    h("h1", say("Make this phone the camera")),
    h("p", say("Next, your browser will warn that the connection is not private. That is expected: a camera needs HTTPS, and your table signs its own certificate. The pictures go only to the table.")),
    h(
      "ul",
      h("li", say("On an iPhone, tap “Show Details”, then “visit this website”.")),
      h("li", say("On Android, tap “Advanced”, then “Proceed”.")),
      h("li", say("Then allow the camera.")),
    ),
    h("a.button.primary", { href: secure }, say("Continue")),
  );
}

function beTheCamera() {
  /** @type {string | null} */
  let linkTrouble = say("Calling the table…");
  const lens = new Lens(draw);

  function draw() {
    const trouble = lens.trouble ?? linkTrouble;
    patch(
      page,
      h(
        ".status",
        { class: trouble && "trouble", role: "status" },
        h("strong", trouble ?? say("The table sees this")),
        lens.needsTap && h("button", { type: "button", onclick: () => lens.start() }, say("Start the camera")),
        !trouble && h("small", say("Prop the phone up, with every card’s place in view, and plug it in.")),
        !trouble && !lens.staysAwake && h("small", navigator.wakeLock ? say("Tap here once, to keep the screen awake.") : say("This browser may let the screen sleep: set Auto-Lock to Never.")),
        !trouble && lens.video.videoHeight > lens.video.videoWidth && h("small", say("Turn the phone on its side to see more of the table.")),
      ),
    );
  }

  document.body.prepend(lens.video);
  lens.start();
  sendFrames(lens, (trouble) => {
    linkTrouble = trouble;
    draw();
  });
}

if (isSecureContext) beTheCamera();
else patch(page, welcome());
