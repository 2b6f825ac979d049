// Draws playing cards from the shapes in templates/card-art.svg.

import { h } from "./dom.js";
import { rankLetter, say } from "./words.js";

export const SUITS = { S: say("spades"), H: say("hearts"), D: say("diamonds"), C: say("clubs") };
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKERS = { RJ: say("Red Joker"), BJ: say("Black Joker") };

const RANK_WORDS = { A: say("Ace"), J: say("Jack"), Q: say("Queen"), K: say("King") };
const HALF_TURN = "rotate(180 125 175)";

// Pips as [x, y]. Those below the middle hang upside down, as on a printed card.
const sides = (...ys) => ys.flatMap((y) => [[85, y], [165, y]]);
const middle = (...ys) => ys.map((y) => [125, y]);
const PIPS = {
  2: middle(72, 278),
  3: middle(72, 175, 278),
  4: sides(72, 278),
  5: [...sides(72, 278), ...middle(175)],
  6: sides(72, 175, 278),
  7: [...sides(72, 175, 278), ...middle(123)],
  8: [...sides(72, 175, 278), ...middle(123, 227)],
  9: [...sides(72, 141, 209, 278), ...middle(175)],
  10: [...sides(72, 141, 209, 278), ...middle(106, 244)],
};

/** "QD" as it is spoken: "Queen of diamonds". */
export function cardName(code, guessed = false) {
  if (guessed && code in JOKERS) return say("Joker");
  const rank = code.slice(0, -1);
  return JOKERS[code] ?? say("{rank} of {suit}", { rank: RANK_WORDS[rank] ?? rank, suit: SUITS[code.slice(-1)] });
}

/**
 * A face-up card. A `small` one trades its pips for an index that can be read at thumb size.
 * A Joker whose colour is only `guessed` is drawn in neither.
 */
export function card(code, { small = false, guessed = false } = {}) {
  if (guessed && code in JOKERS) return blank("joker", cardName(code, guessed), "either", joker(null, small));
  const isRed = code === "RJ" || /[HD]$/.test(code);
  const art = code in JOKERS ? joker(code, small) : (small ? bigIndex : face)(code.slice(0, -1), code.slice(-1));
  return blank(code, cardName(code), [isRed ? "red" : "black", code in JOKERS && "joker"], art);
}

export const cardBack = () => blank("back", say("Face-down card"), "back", h("use", { href: "#card-back" }));
export const unsureCard = () => blank("unsure", say("Unread card"), "unsure", sign("?", 190, 240));
export const missingCard = () => blank("missing", say("No card yet"), "missing");

/** In place of a card, for a summons or mount: it points up to its owner's. */
export const followerCard = () => blank("follower", say("Needs no card"), "follower", h("path", { d: "M95 60v150h110m-45-45 45 45-45 45" }));

/** A rolled order has no cards: each combatant holds a numbered index card. */
export function numberCard(number) {
  const rules = h("path.ruled", { d: "M0 120h250M0 170h250M0 220h250M0 270h250M0 320h250" });
  const margin = h("path.margin", { d: "M0 62h250" });
  return blank(number, say("Number {number}", { number }), "black", [rules, margin, sign(number, number > 99 ? 120 : 180, 262)]);
}

export function suitSign(suit) {
  return h("svg.suit", { viewBox: "-52 -52 104 104", "aria-hidden": "true" }, h("use", { href: `#suit-${suit}` }));
}

function blank(key, label, kind, art) {
  const props = { key, class: kind, viewBox: "0 0 250 350", role: "img", "aria-label": label };
  return h("svg.card", props, h("rect.paper", { width: 250, height: 350, rx: 18 }), art);
}

function face(rank, suit) {
  const index = [rankText(rankLetter(rank), 31, 62, 52), shape(`suit-${suit}`, 31, 92, 0.34)];
  return [bothWays(index), centre(rank, suit)];
}

function centre(rank, suit) {
  if (rank === "A") return shape(`suit-${suit}`, 125, 175, suit === "S" ? 1.4 : 1.1);
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => shape(`suit-${suit}`, x, y, 0.47, y > 175));
  return [
    bothWays([h("use.figure", { href: `#court-${rank}` }), shape(`suit-${suit}`, 76, 52, 0.26)]),
    h("rect.frame", { x: 58, y: 28, width: 134, height: 294, rx: 4 }),
  ];
}

function bigIndex(rank, suit) {
  return [rankText(rankLetter(rank), 125, 158, 176), shape(`suit-${suit}`, 125, 258, 1.3)];
}

/** The red Joker's star is solid and the black one's hollow, so colour is not the only sign. */
function joker(code, small) {
  const star = (x, y, scale) => code && h("g", { class: code === "BJ" && "hollow" }, shape("star", x, y, scale));
  const jester = (y, scale) => h("use.figure", { href: "#jester", transform: `translate(125 ${y}) scale(${scale})` });
  if (small) return [jester(184, 1.3), star(48, 50, 0.66)];
  const letters = [..."JOKER"].map((letter, row) => rankText(letter, 26, 76 + row * 26, 28));
  return [bothWays([star(26, 32, 0.3), letters]), jester(170, 1.02)];
}

function rankText(rank, x, y, size) {
  const narrow = rank === "10" && { textLength: size * (size > 100 ? 1.12 : 0.8), lengthAdjust: "spacingAndGlyphs" };
  return h("text", { x, y, "font-size": size, ...narrow }, rank);
}

const sign = (text, size, y) => h("text", { x: 125, y, "font-size": size }, text);
const bothWays = (half) => [h("g", half), h("g", { transform: HALF_TURN }, half)];

function shape(id, x, y, scale, upsideDown = false) {
  return h("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})` });
}
