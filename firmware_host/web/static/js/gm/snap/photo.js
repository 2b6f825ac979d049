// @ts-check
// The photo with a name on each hand, and close-ups cut from it.

import { h } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { snap } from "./snap.js";

/** @typedef {import("./snap.js").Card} Card */
/** @typedef {import("./snap.js").Review} Review */

/** In card widths. */
const MARGIN = 1.5;
const CLOSE_UP_MARGIN = 0.15;
/** As shares of the width on show. */
const TAG_HEIGHT = 0.05;
const WIDEST_TAG = 0.3;

/**
 * The part of the photo that holds the cards.
 * @param {Review} review
 * @param {(at: number) => void} onTap
 */
export function taggedPhoto({ hands, size }, onTap) {
  const cards = hands.flatMap((hand) => hand.cards);
  const [left, top, width, height] = boxRound(cards, size, MARGIN);
  /** @type {(card: Card) => object} */
  const outline = (card) => h("polygon", { class: !card.sure && "unsure", points: inCardWidths(card, size).join(" ") });
  const tags = hands.map(({ centre, label, trouble }, at) => {
    const vars = { x: (centre[0] * size[0] - left) / width, y: (centre[1] * size[1] - top) / height };
    const name = label ?? "?";
    return h("button.tag", { type: "button", vars, class: trouble && "troubled", "aria-label": say("{name}, in the photo", { name }), onclick: () => onTap(at) }, h("bdi", name));
  });
  return h(
    ".snapped",
    { vars: { aspect: width / height, room: roomForTags(hands, size, width) } },
    h("svg", { viewBox: [left, top, width, height].join(" "), role: "img", "aria-label": say("The photo") }, image(size), cards.map(outline)),
    tags,
  );
}

/**
 * @param {Card[]} cards
 * @param {number[]} size
 */
export function closeUp(cards, size) {
  const viewBox = boxRound(cards, size, CLOSE_UP_MARGIN).join(" ");
  return h("svg.close-up", { viewBox, role: "img", "aria-label": say("In the photo") }, image(size));
}

/** @param {number[]} size */
const image = ([width, height]) => h("image", { href: snap.url, width, height, preserveAspectRatio: "none" });

/** @type {(card: Card, size: number[]) => number[][]} */
const inCardWidths = ({ corners }, [width, height]) => corners.map(([x, y]) => [x * width, y * height]);

/**
 * Left, top, width and height, in card widths. With no cards, the whole photo.
 * @param {Card[]} cards
 * @param {number[]} size
 * @param {number} margin
 */
function boxRound(cards, size, margin) {
  const corners = cards.flatMap((card) => inCardWidths(card, size));
  if (!corners.length) return [0, 0, ...size];
  const along = size.map((_, axis) => corners.map((corner) => corner[axis]));
  const [left, top] = along.map((values) => Math.max(0, Math.min(...values) - margin));
  const [right, bottom] = along.map((values, axis) => Math.min(size[axis], Math.max(...values) + margin));
  return [left, top, right - left, bottom - top];
}

/**
 * How wide a tag may be without covering the one beside it, as a share of the width on show.
 * @param {import("./snap.js").Hand[]} hands
 * @param {number[]} size
 * @param {number} shown
 */
function roomForTags(hands, [width, height], shown) {
  const gaps = hands.flatMap(({ centre: [x, y] }, at) =>
    hands
      .slice(at + 1)
      .filter(({ centre }) => (Math.abs(centre[1] - y) * height) / shown < TAG_HEIGHT)
      .map(({ centre }) => (Math.abs(centre[0] - x) * width) / shown),
  );
  return Math.min(WIDEST_TAG, ...gaps);
}
