// A page is a function from the table's view to a tree of `h()` nodes, and `patch()` brings the
// document in line with that tree. Elements are kept, so a change at the table never steals a
// tap, the keyboard or a running animation. Strings only ever become text, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** What each element was last drawn from. */
const drawn = new WeakMap();

/** The field that holds letters which have yet to be entered. A late answer must not wipe them. */
let typedIn = null;
addEventListener("input", ({ target }) => (typedIn = target), true);
for (const type of ["change", "submit", "focusout"]) addEventListener(type, () => (typedIn = null), true);

/**
 * Describe an element: `h("button.primary", { onclick }, "Next")`. The props are optional.
 * They are attributes, except `key` (identity among siblings), `vars` (CSS custom properties),
 * `on...` (handlers), `value` and `checked`, which are set only when they change, and `open`, which
 * only the user takes back.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = isProps(rest[0]) ? rest.shift() : {};
  const className = [...classes, props.class].flat().filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: className || null }, children: rest };
}

/** Make `parent`'s children match `children`: nodes, text, nested lists, or false for nothing. */
export function patch(parent, children) {
  const wanted = [children].flat(Infinity).filter((child) => child || child === 0);
  const spare = new Set(parent.childNodes);
  const nodes = wanted.map((child) => {
    const kept = [...spare].find((node) => matches(node, child));
    spare.delete(kept);
    return kept ?? create(parent, child);
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (wanted[index].tag) update(node, wanted[index]);
    else if (node.data !== String(wanted[index])) node.data = wanted[index];
  });
}

function isProps(value) {
  return value?.constructor === Object && !("tag" in value && "props" in value);
}

function matches(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old?.tag === child.tag && identity(old) === identity(child);
}

function identity({ props }) {
  return `${props.class?.split(" ")[0]} ${props.key}`;
}

function create(parent, child) {
  if (!child.tag) return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, node) {
  const old = drawn.get(element);
  if (old === node) return;
  drawn.set(element, node);
  patch(element, node.children); // First, because a select's value needs its options.
  for (const name of Object.keys({ ...old?.props, ...node.props })) {
    const [was, value] = [old?.props[name], node.props[name]];
    if (value !== was) setProp(element, name, value, was);
  }
}

function setProp(element, name, value, was) {
  if (name === "key" || (name === "value" && element === typedIn)) return;
  if (name === "vars") {
    for (const key of Object.keys({ ...was, ...value })) {
      element.style.setProperty(`--${key}`, value?.[key] ?? "");
    }
  } else if (name === "open") {
    element.open ||= value;
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    element[name] = value ?? null;
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}
