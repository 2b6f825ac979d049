// @ts-check
// Cards where people sit: zones formed round one dealt card each, to name and to drag.

import { h } from "../../shared/dom.js";
import { say, sayAs } from "../../shared/words.js";
import { button, buttons, hint, textForm } from "../controls.js";
import { closeSheet, confirmed, finish, finishWith, openSheet } from "../navigation.js";
import { redraw, send } from "../session.js";

/** @typedef {{ zone: number, at: number[] }} Place `at` is in fractions of the picture. */

/** A finger that moves less far than this is tapping. */
const TAP_PX = 8;
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };

/**
 * The place under the GM's finger, until the table has heard of it.
 * @type {Place | null}
 */
let dragged = null;
let isAdding = false;
let pressed = { x: 0, y: 0, at: [0, 0] };

/** @type {(view: any, zone: number) => any} */
const holder = (view, zone) => view.combatants.find((/** @type {any} */ who) => who.zone === zone && !who.hidden);

/** @param {any} view */
export function placeControls(view) {
  const find = { type: "find_places" };
  if (!view.setup.places.length) {
    return [
      hint(say("Cards can lie where people sit, round the map. Deal one face up to each place, the foes’ too, and tap.")),
      button(say("Find the places"), () => send(find)),
    ];
  }
  const forget = async () => (await confirmed({ title: say("Forget these places?"), verb: say("Forget") })) && send({ type: "clear_places" });
  function toggleAdding() {
    isAdding = !isAdding;
    redraw();
  }
  return [
    hint(isAdding ? say("Tap the picture where the new place is.") : say("Tap a place to say who sits there, or drag it. Everything outside the places is ignored.")),
    buttons(
      button(say("Add a place"), toggleAdding, { "aria-pressed": String(isAdding) }),
      button(say("Find them again"), () => send(find)),
      button(say("Use a grid"), forget),
    ),
  ];
}

/** @param {MouseEvent & { currentTarget: HTMLElement }} event */
function addPlace({ currentTarget, clientX, clientY, detail }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  // A key press has no position, so its place starts in the middle.
  const at = detail ? [(clientX - left) / width, (clientY - top) / height].map(withinPicture) : [0.5, 0.5];
  isAdding = false;
  send({ type: "add_place", at });
}

/** @param {number} fraction */
const withinPicture = (fraction) => Math.min(1, Math.max(0, fraction));

/**
 * A name tag for each place, to lie over the camera's picture.
 * @param {any} view
 */
export function placeTags(view) {
  return [
    view.setup.places.map((/** @type {Place} */ place) => tag(dragged?.zone === place.zone ? dragged : place, holder(view, place.zone)?.name)),
    isAdding && h("button.new-place", { type: "button", "aria-label": say("The new place"), onclick: addPlace }),
  ];
}

/**
 * @param {Place} place
 * @param {string | undefined} name
 */
function tag({ zone, at }, name) {
  /** @param {number[]} to */
  function moveTo(...to) {
    dragged = { zone, at: to.map(withinPicture) };
    redraw();
  }
  const props = {
    type: "button",
    key: zone,
    "aria-label": name ? say("Place {zone}: {name}", { zone, name }) : say("Place {zone}: nobody", { zone }),
    vars: { x: at[0], y: at[1] },
    /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
    onpointerdown({ currentTarget, pointerId, clientX, clientY }) {
      currentTarget.setPointerCapture(pointerId);
      pressed = { x: clientX, y: clientY, at };
    },
    /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
    onpointermove({ currentTarget, pointerId, clientX, clientY }) {
      const [right, down] = [clientX - pressed.x, clientY - pressed.y];
      if (!currentTarget.hasPointerCapture(pointerId) || (!dragged && Math.hypot(right, down) < TAP_PX)) return;
      const { width, height } = /** @type {HTMLElement} */ (currentTarget.parentElement).getBoundingClientRect();
      moveTo(pressed.at[0] + right / width, pressed.at[1] + down / height);
    },
    onlostpointercapture: drop,
    onclick: () => dragged || openSheet(whoSitsAt(zone)),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      moveTo(at[0] + NUDGES[event.key][0], at[1] + NUDGES[event.key][1]);
    },
    onkeyup: drop,
  };
  return h("button.tag.place", props, h("bdi", name ?? String(zone)));
}

async function drop() {
  const place = dragged;
  if (!place) return;
  await send({ type: "move_place", zone: place.zone, to: place.at });
  if (dragged === place) dragged = null;
  redraw();
}

/** @param {number} zone */
const whoSitsAt = (zone) => (/** @type {any} */ view) => {
  const there = holder(view, zone);
  /** @param {any} who */
  function person({ id, name }) {
    const onclick = id === there?.id ? closeSheet : finishWith({ type: "take_zone", name: id, zone });
    return button(h("bdi", name), onclick, { key: id, "aria-pressed": String(id === there?.id) });
  }
  /** @param {string} name */
  const nameIt = (name) => finish(there ? { type: "edit", name: there.id, changes: { name } } : { type: "add", combatants: [{ name, zone }] });
  return {
    title: say("Who sits at place {zone}?", { zone }),
    body: [
      textForm({ label: there ? say("A new name for {name}", { name: there.name }) : say("Someone new"), action: sayAs("button", "Name") }, nameIt),
      h(".buttons.names", view.combatants.filter((/** @type {any} */ who) => !who.hidden && !who.acts_with).map(person)),
      button(say("Remove this place"), finishWith({ type: "remove_place", zone })),
    ],
  };
};
