// @ts-check
// One tap does one thing. A tap leaves an invisible shield under the finger for a moment, so a
// second tap reaches neither the same control nor whatever has slid into its place. The rest of
// the page stays live. A control marked `data-repeats`, such as a stepper's, raises no shield.

/** Longer than any double tap, and shorter than looking and tapping again. */
export const DOUBLE_TAP_MS = 450;
/** A slow answer moves things late, just as an impatient second tap comes down. */
const AFTER_ANSWER_MS = 200;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.matches(".backdrop") ? target : target.closest("button, a, summary");
}

/**
 * Guard every control of the page.
 * @param {() => Promise<unknown>} answered Resolves once the table has answered all that was sent.
 */
export function guardTaps(answered) {
  /** @type {WeakMap<Element, Element>} */
  const shields = new WeakMap();
  /** @type {Element | null} */
  let pressed = null;

  /** @param {MouseEvent} event */
  async function onClick(event) {
    const control = controlOf(event);
    const byPointer = event.detail > 0;
    const hasSlid = byPointer && pressed !== null && pressed !== control;
    pressed = null;
    if (!(control instanceof HTMLElement) || "repeats" in control.dataset) return;
    // Enter in a text field clicks the form's button, and quick typing is no double tap.
    if (!byPointer && control.matches("form button:not([type])")) return;
    if (hasSlid || shields.get(control)?.isConnected) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const shield = shieldAt(event);
    shields.set(control, shield);
    await Promise.all([pause(DOUBLE_TAP_MS), pause(0).then(answered).then(() => pause(AFTER_ANSWER_MS))]);
    shield.remove();
  }

  addEventListener("pointerdown", (event) => (pressed = controlOf(event)), true);
  addEventListener("click", onClick, true);
}

/** @param {MouseEvent} event */
function shieldAt({ clientX, clientY, detail }) {
  const shield = document.createElement("div");
  shield.className = "tap-shield";
  shield.hidden = detail === 0;
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  // Without a handler of its own, a phone passes the tap to the nearest button.
  shield.onclick = shield.onmousedown = (event) => event.preventDefault();
  return document.body.appendChild(shield);
}
