// The whole order, first to last.

import { card } from "../shared/cards.js";
import { badges, cardOf, marks, nameOf, outsideTheOrder, portrait, stateTag, why } from "../shared/combatant.js";
import { h } from "../shared/dom.js";

/** Beyond this many rows a wide screen uses two columns. */
const MOST_IN_A_COLUMN = 12;

export function order(view) {
  const { anytime, others } = outsideTheOrder(view);
  const rows = view.order.flat().length + anytime.length + others.length;
  return h(
    ".order",
    { class: rows > MOST_IN_A_COLUMN && "crowded", "data-fit": true },
    h(
      "ol",
      { "aria-label": "Turn order" },
      anytime.map((who) => slot("★", [who], view, { note: "Any time" })),
      view.slots.map(({ place, members, second_turn }) =>
        slot(place, members, view, second_turn ? { note: "Second turn", isSecondTurn: true } : {}),
      ),
      others.map((who) => slot("", [who], view, {})),
    ),
  );
}

function slot(place, members, view, options) {
  return h(
    "li.slot",
    { key: `${members[0].name} ${options.note}`, class: members.length > 1 && "shared" },
    h("span.place", place),
    h(".members", members.map((who) => row(who, view, options))),
  );
}

function row(who, view, { note, isSecondTurn }) {
  const small = { small: true };
  const face = isSecondTurn && who.joker ? card(who.joker, small) : cardOf(who, view, small);
  return h(
    ".row",
    marks(who),
    h(".held", { "data-slide": !isSecondTurn && who.name }, face),
    portrait(who),
    h(".about", nameOf(who), h("p.why", note ? h("b", note) : h("span.reason", why(who)), badges(who))),
    stateTag(who),
  );
}
