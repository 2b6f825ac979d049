// The Fight tab: whatever needs the GM first, then everyone in order.

import { byId, outsideTheOrder, whichTurn, withNames } from "../../shared/combatant.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say } from "../../shared/words.js";
import { button, buttons, hint } from "../controls.js";
import { firstStart, isFollowingFirstStart } from "../first-start.js";
import { encounters } from "../library/seating.js";
import { lockIn } from "../lock-in.js";
import { openSheet } from "../navigation.js";
import { offer, ofType } from "../offers.js";
import { send } from "../session.js";
import { isByHand } from "../sheets/picker.js";
import { newFoe } from "../sheets/newcomer.js";
import { snapButton } from "../snap/button.js";
import { isPressing, needs, notices } from "./notices.js";
import { row } from "./row.js";

export function fightTab(view) {
  if (isFollowingFirstStart(view)) return h(".list", firstStart(view), notices(view));
  return [h(".needs", needs(view)), h(".list", firstStart(view), notices(view), view.phase === "empty" ? noFight(view) : fight(view))];
}

function fight(view) {
  return [
    ["provisional", "round over"].includes(view.phase) && snapButton(view),
    view.banner && h("p.banner", view.banner),
    lockIn(view),
    order(view),
    coach(view),
    buttons(bringInAFoe()),
    view.phase === "playing" && snapButton(view),
    view.phase === "dealing" && !view.combatants.some(({ side }) => side === "foe") && encounters(view),
  ];
}

const order = (view) => h("ol.order", { "aria-label": say("Turn order") }, slots(view));
const bringInAFoe = () => button([icon("plus"), say("Bring in a foe")], () => openSheet(newFoe()));
const noFight = (view) => (view.combatants.length > 0 ? betweenFights(view) : emptyTable(view));

function betweenFights(view) {
  const deal = button(view.rolled ? say("Roll for me") : say("Deal for me"), () => send({ type: "deal_for_me" }));
  if (view.combatants.some((who) => who.hidden)) {
    return [h(".dealing", buttons(snapButton(view), deal)), order(view), buttons(bringInAFoe()), encounters(view)];
  }
  const begin = h(".empty", bringInAFoe(), snapButton(view), deal);
  const rest = ofType(view.actions, "rest").map((each) => offer(each, send));
  const advice = isByHand(view) ? say("Bring in the foes to begin the next.") : say("The next deal is round 1.");
  return [h(".empty", h("h2", say("Between fights")), hint(advice), rest), encounters(view), begin, order(view)];
}

function emptyTable(view) {
  return h(
    ".empty",
    h("h2", say("Nobody is at the table")),
    hint(isByHand(view) ? say("Add the party, and deal from this phone.") : say("Deal one card face up in each zone, and name the seats later. Or add the party first.")),
    snapButton(view),
    h("a.button.primary", { href: "#party" }, say("Set up the party")),
  );
}

function slots(view) {
  const { anytime, others } = outsideTheOrder(view);
  function slot(members, noteOf) {
    const [first] = members;
    const kinds = [members.length > 1 && "shared", members.some((who) => who.state === "now") && "now"];
    return h("li.slot", { key: `${first.id} ${noteOf(first)}`, class: kinds }, members.map((who) => row(who, noteOf(who), view)));
  }
  const inOrder = view.slots.flatMap((each) => each.members);
  const isUpInARow = (id) => [...inOrder, ...anytime, ...others].some((who) => who.id === id && who.state === "now");
  const outOfTurn = view.now_ids.filter((id) => view.free_action || !isUpInARow(id));
  const withJoker = view.anytime_ids.filter((id) => view.free_action || !outOfTurn.includes(id));
  return [
    outOfTurn.map((id) => slot([actingOutOfTurn(byId(view, id), view)], () => view.free_action && say("Extra action"))),
    withJoker.map((id) => slot([anytime.find((who) => who.id === id) ?? jokersTurn(byId(view, id))], () => say("Any time"))),
    view.slots.map((each) => slot(each.members, (who) => whichTurn(each, who))),
    others.map((who) => slot([who], () => false)),
  ];
}

/** An extra action or a card from the sleeve; or a turn that has no slot: a Joker's, or one held over with no card. */
function actingOutOfTurn({ id, joker }, { free_action, anytime_ids }) {
  const card = !free_action && { card: anytime_ids.includes(id) ? joker : null, hand: [], face_down: 0, reminders: [] };
  return { id, state: "now", isExtraRow: !free_action, actions: [], ...card };
}

/** The turn that a Joker gives to someone whose other turns are in the order. */
function jokersTurn({ id, joker, actions }) {
  const stepIn = ofType(actions, "step_in").filter(({ command }) => !command.card);
  return { id, card: joker, state: "ready", reminders: [], actions: stepIn, isExtraRow: true };
}

/** What the rows and the notices do not say already. */
function coach(view) {
  const notes = view.coach.filter((note) => !isPressing(note) && note.kind !== "ace");
  return h("ul.coach", notes.map(({ tone, text }) => h("li", { "data-tone": tone }, withNames(text, view))));
}
