// Lets the eye follow a change of order: whatever carries `data-slide` glides from where the
// element with the same value was before the page was redrawn.

const SLIDE_MS = 550;
const EASING = "cubic-bezier(0.2, 0.8, 0.2, 1)";
const SMALLEST_MOVE_PX = 8;

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Run `redraw`, and animate what moved. `stagger` delays each after the one before it, in ms. */
export function sliding(redraw, { stagger = 0 } = {}) {
  if (wantsStillness()) return redraw();
  const before = new Map(sliders().map((element) => [element.dataset.slide, place(element)]));
  redraw();
  sliders().forEach((element, index) => {
    const [from, to] = [before.get(element.dataset.slide), place(element)];
    if (!from || Math.hypot(from.x - to.x, from.y - to.y) < SMALLEST_MOVE_PX) return;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    element.animate(
      { transform: [start, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [3, 3] },
      { duration: SLIDE_MS, delay: index * stagger, easing: EASING, fill: "backwards" },
    );
  });
}

const sliders = () => [...document.querySelectorAll("[data-slide]")];

/** Where layout put it, whatever an unfinished slide is doing to it. */
function place(element) {
  let [x, y] = [0, 0];
  for (let box = element; box; box = box.offsetParent) [x, y] = [x + box.offsetLeft, y + box.offsetTop];
  return { x, y, width: element.offsetWidth };
}
