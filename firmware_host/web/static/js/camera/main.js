// @ts-check
// The spare phone's page. Over plain HTTP it explains the coming warning; over HTTPS it is the camera.

import { h, patch } from "../shared/dom.js";
import { Lens } from "./lens.js";
import { sendFrames } from "./sender.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

function welcome() {
  const secure = `https://${location.hostname}:${location.port || 80}${location.pathname}${location.hash}`;
  return h(
    "main.welcome",
    h("h1", "Make this phone the camera"),
    h("p", "Next, your browser will warn that the connection is not private. That is expected: a camera needs HTTPS, and your table signs its own certificate. The pictures go only to the table."),
    h(
      "ul",
      h("li", "On an iPhone, tap ", h("b", "Show Details"), ", then ", h("b", "visit this website"), "."),
      h("li", "On Android, tap ", h("b", "Advanced"), ", then ", h("b", "Proceed"), "."),
      h("li", "Then ", h("b", "allow"), " the camera."),
    ),
    h("a.button.primary", { href: secure }, "Continue"),
  );
}

function beTheCamera() {
  /** @type {string | null} */
  let linkTrouble = "Calling the table…";
  const lens = new Lens(draw);

  function draw() {
    const trouble = lens.trouble ?? linkTrouble;
    patch(
      page,
      h(
        ".status",
        { class: trouble && "trouble", role: "status" },
        h("strong", trouble ?? "The table sees this"),
        lens.needsTap && h("button", { type: "button", onclick: () => lens.start() }, "Start the camera"),
        !trouble && h("small", "Prop the phone up, with every card’s place in view, and plug it in."),
        !trouble && !lens.staysAwake && h("small", "This browser may let the screen sleep: set Auto-Lock to Never."),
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
