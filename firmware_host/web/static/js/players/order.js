// The whole order, first to last.

import { card } from "../shared/cards.js";
import { badges, cardOf, marks, nameOf, outsideTheOrder, portrait, stateTag, whichTurn, why, withNames } from "../shared/combatant.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { me } from "./seat.js";

/** Beyond this many lines a wide screen uses two columns. */
const MOST_IN_A_COLUMN = 12;
const LETTERS_IN_A_LINE = 40;
const DONE = ["acted", "out", "not dealt", "late"];

export function isCrowded(view) {
  const { anytime, others } = outsideTheOrder(view);
  const names = [...view.order.flat(), ...[...anytime, ...others].map((who) => who.name)];
  return names.reduce((lines, name) => lines + Math.ceil(name.length / LETTERS_IN_A_LINE), 0) > MOST_IN_A_COLUMN;
}

export function order(view) {
  const { anytime, others } = outsideTheOrder(view);
  return h(
    ".order",
    { "data-fit": true },
    h(
      "ol",
      { "aria-label": say("Turn order") },
      anytime.map((who) => slot("★", [who], view, () => say("Any time"))),
      view.slots.map((each) => slot(each.place, each.members, view, (who) => whichTurn(each, who), each.second_turn)),
      others.map((who) => slot("", [who], view, () => false)),
    ),
  );
}

function slot(place, members, view, noteFor, isSecondTurn) {
  const states = members.map((who) => who.state);
  const looks = [members.length > 1 && "shared", states.includes("now") && "up", states.every((state) => DONE.includes(state)) && "done"];
  return h(
    "li.slot",
    { key: `${members[0].id} ${noteFor(members[0])}`, class: looks },
    h("span.place", place),
    h(".members", members.map((who) => row(who, view, noteFor(who), isSecondTurn))),
  );
}

function row(who, view, note, isSecondTurn) {
  const small = { small: true };
  const follows = who.acts_with_id && !who.card;
  const face = isSecondTurn && who.joker ? card(who.joker, { ...small, guessed: who.joker_guessed }) : cardOf(who, view, small);
  return h(
    ".row",
    { ...marks(who), class: who.id === me(view)?.id && "mine" },
    h(".held", { "data-slide": !isSecondTurn && !(who.turn > 1) && who.id }, !follows && face),
    portrait(who),
    h(".about", { "data-keep-words": true }, nameOf(who), h("p.why", note ? h("b", note) : h("span.reason", withNames(why(who), view)), badges(who))),
    stateTag(who),
  );
}
