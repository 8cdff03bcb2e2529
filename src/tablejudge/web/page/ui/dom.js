// Building nodes, and bringing the page up to date with them. Strings always become text.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Attributes>} */
const builtWith = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] `onclick` and the like are listeners; null and false are left out.
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * The nodes of SVG markup that the server drew.
 * @param {string} markup
 */
export function parseSvg(markup) {
  const parsed = new DOMParser().parseFromString(
    `<g xmlns="${SVG}">${markup}</g>`,
    "image/svg+xml",
  );
  return [...parsed.documentElement.children];
}

/** @param {string} id An element of index.html. */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Make `parent` hold `children`, reusing its nodes so that focus, scrolling and half-typed text
 * survive. A child that is left out keeps its place, so its neighbours are not mistaken for it,
 * and one with another `key` starts afresh.
 * @param {Node} parent
 * @param {Child[]} children
 */
export function morph(parent, children) {
  const present = [...parent.childNodes];
  children.map(toNode).forEach((wanted, place) => {
    const node = present[place];
    if (!node) parent.appendChild(wanted);
    else if (node.nodeName !== wanted.nodeName || keyOf(node) !== keyOf(wanted))
      node.replaceWith(wanted);
    else if (node instanceof Element) morphElement(node, wanted);
    else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  });
  for (const node of present.slice(children.length)) node.remove();
}

/** @param {Node} node */
const keyOf = (node) => builtWith.get(node)?.key;

/**
 * @param {Element} node
 * @param {Node} wanted
 */
function morphElement(node, wanted) {
  morph(node, [...wanted.childNodes]);
  setAttributes(node, builtWith.get(wanted) ?? {});
}

/**
 * @template {Element} Built
 * @param {Built} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  node.append(...children.map(toNode));
  setAttributes(node, attributes);
  return node;
}

/** @param {Child} child */
function toNode(child) {
  if (child instanceof Node) return child;
  return document.createTextNode(child === false ? "" : String(child ?? ""));
}

/**
 * @param {Element} node
 * @param {Attributes} attributes
 */
function setAttributes(node, attributes) {
  const before = builtWith.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    const changed = value !== before[name];
    if (name.startsWith("on")) Reflect.set(node, name, listener(value));
    else if (name === "checked") Reflect.set(node, name, Boolean(value));
    else if (name === "value") setValue(node, value, changed);
    else if (changed && name !== "key") setAttribute(node, name, value);
  }
  builtWith.set(node, attributes);
}

/**
 * Text that is being typed, or that could not be read, stays until the value itself changes.
 * @type {(node: Element, value: Attribute, changed: boolean) => void}
 */
function setValue(node, value, changed) {
  if (node instanceof HTMLInputElement) {
    if (!changed && (node === document.activeElement || !node.validity.valid)) return;
    node.setCustomValidity("");
  }
  Reflect.set(node, "value", value ?? "");
}

/**
 * @param {Element} node
 * @param {string} name
 * @param {Attribute} value
 */
function setAttribute(node, name, value) {
  if (value === null || value === undefined || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : String(value));
}

/** @param {Attribute} handle What it returns is dropped, since false would cancel the event. */
const listener = (handle) =>
  typeof handle === "function" ? (/** @type {Event} */ event) => void handle(event) : null;
