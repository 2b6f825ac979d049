// Makes things as large as they can be. The stylesheet sizes the inside of a `[data-fit]` box by
// `--fit`, and this finds the largest value, up to 1, at which nothing spills out of the box.

const SMALLEST = 0.08;
/** A word is broken across lines only if it would have to be smaller than this, in pixels. */
const smallestWhole = () => (Math.min(innerWidth, innerHeight) < 600 ? 11 : 14);
const HALVINGS = 6;
/** Glyphs and shadows may overhang a box by a hair without it being too small. */
const SLACK_PX = 2;

export function fitAll() {
  const names = [...document.querySelectorAll("[data-keep-words] .name")];
  for (const name of names) name.style.fontSize = "";
  // Last first, because the coach takes its room from what is above it.
  for (const box of [...document.querySelectorAll("[data-fit], [data-sized]")].reverse()) {
    if ("sized" in box.dataset) measure(box);
    if ("fit" in box.dataset) fit(box);
  }
  keepWordsWhole(names);
}

/** Shrinks each name whose longest word is wider than its room. */
function keepWordsWhole(names) {
  for (const name of names) name.classList.add("unbroken");
  const sizes = names.map((name) => name.scrollWidth > name.clientWidth && Math.floor((0.97 * typeSize(name) * name.clientWidth) / name.scrollWidth));
  names.forEach((name, at) => {
    name.classList.remove("unbroken");
    if (sizes[at] >= smallestWhole()) name.style.fontSize = `${sizes[at]}px`;
  });
}

/** Gives the stylesheet `--width` and `--height`, as iOS 15 has no container units. */
function measure(box) {
  box.style.setProperty("--width", `${box.clientWidth}px`);
  box.style.setProperty("--height", `${box.clientHeight}px`);
}

function fit(box) {
  box.style.wordBreak = "";
  shrink(box);
  if (!box.querySelector("[data-whole]") || typeSize(box) >= smallestWhole()) return;
  box.style.wordBreak = "break-word";
  shrink(box);
}

function shrink(box) {
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", scale);
    return [box, ...box.querySelectorAll("[data-whole]")].every(holdsItsContent) && isTallEnough(box);
  };
  if (fitsAt(1)) return;
  let [fits, spills] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (fits + spills) / 2;
    if (fitsAt(middle)) fits = middle;
    else spills = middle;
  }
  fitsAt(fits);
}

const typeSize = (element) => parseFloat(getComputedStyle(element).fontSize);
const holdsItsContent = (element) => element.scrollWidth <= element.clientWidth + SLACK_PX;
const isTallEnough = (box) => box.scrollHeight <= box.clientHeight + SLACK_PX;
