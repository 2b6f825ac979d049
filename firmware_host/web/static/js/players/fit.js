// Makes things as large as they can be. The stylesheet sizes the inside of a `[data-fit]` box by
// `--fit`, and this finds the largest value, up to 1, at which nothing spills out of the box.

const SMALLEST = 0.08;
/** A word that would need to be smaller than this is broken across lines instead. */
const SMALLEST_WHOLE = 0.3;
const HALVINGS = 6;
/** Glyphs and shadows may overhang a box by a hair without it being too small. */
const SLACK_PX = 2;

export function fitAll() {
  // Last first, because the coach takes its room from what is above it.
  for (const box of [...document.querySelectorAll("[data-fit], [data-sized]")].reverse()) {
    if ("sized" in box.dataset) measure(box);
    if ("fit" in box.dataset) fit(box);
  }
}

/** Gives the stylesheet `--width` and `--height`, as iOS 15 has no container units. */
function measure(box) {
  box.style.setProperty("--width", `${box.clientWidth}px`);
  box.style.setProperty("--height", `${box.clientHeight}px`);
}

function fit(box) {
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", scale);
    return [box, ...box.querySelectorAll("[data-whole]")].every(holdsItsContent) && isTallEnough(box);
  };
  box.style.wordBreak = "";
  if (fitsAt(1)) return;
  if (!fitsAt(SMALLEST_WHOLE)) box.style.wordBreak = "break-word";
  let [fits, spills] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (fits + spills) / 2;
    if (fitsAt(middle)) fits = middle;
    else spills = middle;
  }
  fitsAt(fits);
}

const holdsItsContent = (element) => element.scrollWidth <= element.clientWidth + SLACK_PX;
const isTallEnough = (box) => box.scrollHeight <= box.clientHeight + SLACK_PX;
