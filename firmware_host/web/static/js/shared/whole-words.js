// @ts-check
// Shrinks a name or label whose longest word is too wide for its box, rather than break the word.

/** A word that would have to be smaller than this is broken after all. */
const SMALLEST_PX = 11;
/** Letters do not narrow quite in step with their size. */
const MARGIN = 0.96;

/**
 * Call after each redraw. It lays the page out once, however many boxes there are.
 * @param {string} selector Boxes whose width does not depend on their text.
 */
export function keepWordsWhole(selector) {
  const boxes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  for (const { style } of boxes) Object.assign(style, { fontSize: "", overflowWrap: "normal" });
  const sizes = boxes.map(sizeThatFits);
  boxes.forEach(({ style }, at) => Object.assign(style, { fontSize: sizes[at], overflowWrap: "" }));
}

/** @param {HTMLElement} box @returns {string} A font size, or "" for the stylesheet's. */
function sizeThatFits(box) {
  const { fontSize, paddingLeft, paddingRight } = getComputedStyle(box);
  const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const content = document.createRange();
  content.selectNodeContents(box);
  const { width } = content.getBoundingClientRect();
  if (width <= room + 1) return "";
  return `${Math.max(SMALLEST_PX, (MARGIN * parseFloat(fontSize) * room) / width)}px`;
}
