// The live camera view, with the zones' four corners to drag. Places are fractions of the picture.

import { h } from "../../shared/dom.js";
import "../../shared/live-picture.js";
import { say } from "../../shared/words.js";
import { redraw, send } from "../session.js";
import { aimAdvice, aimArrows } from "../table/aim.js";
import { placeTags } from "../table/places.js";

const CORNERS = [say("Top left corner"), say("Top right corner"), say("Bottom right corner"), say("Bottom left corner")];
const WHOLE_PICTURE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };

/** The outline under the GM's finger, until the table has heard of it. */
let dragged = null;

export function cameraView(view) {
  const { setup } = view;
  const picture = h("live-picture.camera", { src: "/api/gm/camera.jpg", alt: say("What the camera sees") });
  if (setup.places.length) return h(".viewfinder", picture, placeTags(view));
  const outline = dragged ?? setup.corners ?? WHOLE_PICTURE;
  const corners = setup.calibration !== "markers" && [
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("polygon", { points: outline.join(" ") })),
    outline.map((_, at) => handle(at, outline)),
  ];
  return [h(".viewfinder", picture, corners, aimArrows()), aimAdvice(setup)];
}

function handle(at, outline) {
  const [x, y] = outline[at];
  function moveTo(...place) {
    dragged = outline.map((corner, each) => (each === at ? place.map((fraction) => Math.min(1, Math.max(0, fraction))) : corner));
    redraw();
  }
  return h("button.corner", {
    "aria-label": CORNERS[at],
    vars: { x, y },
    onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
    onpointermove({ target, pointerId, clientX, clientY }) {
      if (!target.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = target.parentElement.getBoundingClientRect();
      moveTo((clientX - left) / width, (clientY - top) / height);
    },
    onlostpointercapture: drop,
    onkeydown(event) {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      moveTo(x + NUDGES[event.key][0], y + NUDGES[event.key][1]);
    },
    onkeyup: drop,
  });
}

async function drop() {
  const corners = dragged;
  if (!corners) return;
  await send({ type: "set_corners", corners });
  if (dragged === corners) dragged = null;
  redraw();
}
