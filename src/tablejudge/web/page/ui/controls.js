// Labelled buttons and fields.

import { server } from "../referee/server.js";
import { state } from "../state/store.js";
import { figure, unitsOf } from "../table/units.js";
import { el, svg } from "./dom.js";
import { icon } from "./icons.js";
import { percent } from "./words.js";

/** @import { Point, Units } from "../types.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {string | [value: string, label: string]} Choice */
/**
 * @typedef {object} ButtonLook
 * @property {"primary" | "danger"} [kind]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [expanded]
 * @property {boolean} [repeats] Whether quick taps on it all count.
 * @property {string} [name] What it is called, if that is more than its label.
 */

/** More would not fit across a phone, so they wrap. */
const MOST_SEGMENTS = 4;
const DOUBLE_TAP = { ms: 350, px: 20 };

/** The second of two quick taps in one place would land on whatever the first one brought up. */
export function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, time: -Infinity };
  let isEcho = false;
  /** @param {PointerEvent} event */
  function judge({ x, y, timeStamp, target, isPrimary }) {
    const exempt = target instanceof Element && target.closest("[data-repeats], input[type=text]");
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px;
    isEcho = isPrimary && !exempt && isNear && timeStamp - last.time < DOUBLE_TAP.ms;
    last = { x, y, time: -Infinity };
  }
  /** @param {MouseEvent} event A click with no detail comes from the keyboard. */
  function swallow(event) {
    if (
      event.type === "pointerup" &&
      Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.px
    )
      last.time = event.timeStamp;
    if (isEcho && (event.type !== "click" || event.detail)) event.preventDefault();
    if (isEcho && event.type === "click" && event.detail) event.stopPropagation();
  }
  window.addEventListener("pointerdown", judge, true);
  window.addEventListener("pointerup", swallow, true);
  window.addEventListener("click", swallow, true);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {ButtonLook} [look]
 */
export function button(label, onclick, look = {}) {
  return el("button", buttonAttributes(onclick, look), label);
}

/**
 * A button that shows a picture, and its label too wherever the style sheet has room for it.
 * @param {string} path The icon's.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {ButtonLook} [look]
 */
export function iconButton(path, label, onclick, look = {}) {
  const attributes = { ...buttonAttributes(onclick, { name: label, ...look }), title: label };
  return el("button", attributes, icon(path), el("span", {}, label));
}

/**
 * @param {() => unknown} onclick
 * @param {ButtonLook} look
 */
function buttonAttributes(onclick, { kind, disabled, pressed, expanded, repeats, name }) {
  return {
    type: "button",
    class: kind,
    disabled,
    "aria-pressed": pressed?.toString(),
    "aria-expanded": expanded?.toString(),
    "aria-label": name,
    "data-repeats": repeats,
    onclick: async (/** @type {any} */ { target }) => {
      // Safari gives a pressed button no focus, so the last thing typed may not have counted yet.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      if (reading) await reading;
      if (kind !== "primary" || allRead(target)) onclick();
    },
  };
}

/** It settles once the last thing typed has counted. */
export const whenRead = () => reading;

/**
 * Whether every field in the dialog or panel around `node` could be read. If not, the first such
 * field takes the focus.
 * @param {Element} node
 */
export function allRead(node) {
  const unread = node.closest("dialog, aside")?.querySelector("input:invalid");
  if (unread instanceof HTMLInputElement) unread.focus();
  return !unread;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const caption = el("span", {}, label);
  const labelled = el("label", { class: "field" }, caption, control);
  return hint ? el("div", {}, labelled, el("p", { class: "hint" }, hint)) : labelled;
}

/**
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {string} [label] It is needed where there is no caption.
 */
export function select(choices, value, onchange, label) {
  return el(
    "select",
    { value, "aria-label": label, onchange: (event) => onchange(event.target.value) },
    ...choices.map(spelledOut).map(([name, text]) => el("option", { value: name }, text)),
  );
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string | null} value
 * @param {(value: string) => unknown} onchange
 */
export function segments(label, choices, value, onchange) {
  const buttons = choices
    .map(spelledOut)
    .map(([name, text]) => button(text, () => onchange(name), { pressed: name === value }));
  return el(
    "div",
    { class: "field", role: "group", "aria-label": label },
    el("span", {}, label),
    el("div", { class: buttons.length > MOST_SEGMENTS ? "chips" : "segments" }, ...buttons),
  );
}

/**
 * Small buttons under a caption, of which any may be pressed.
 * @type {(label: string, ...buttons: Child[]) => HTMLElement}
 */
export const chips = (label, ...buttons) =>
  el(
    "div",
    { class: "field", role: "group", "aria-label": label },
    el("span", {}, label),
    el("div", { class: "chips" }, ...buttons),
  );

/**
 * @param {Choice} choice
 * @returns {[string, string]}
 */
function spelledOut(choice) {
  return typeof choice === "string" ? [choice, choice] : choice;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export function checkbox(label, checked, onchange) {
  const box = el("input", {
    type: "checkbox",
    checked,
    onchange: (event) => onchange(event.target.checked),
  });
  return el("label", { class: "check" }, box, label);
}

/** @type {Promise<unknown> | null} The referee is reading something that was typed. */
let reading = null;

/**
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {{check?: (value: string) => string | Promise<string>, placeholder?: string}} [extras]
 *   `check` says what is wrong with a value, or nothing.
 */
export function textInput(value, onchange, { check, ...attributes } = {}) {
  /** @param {HTMLInputElement} input */
  async function take(input) {
    const text = input.value.trim();
    const problem = (await check?.(text)) ?? "";
    // A drawing may have put the old value back meanwhile.
    if (problem) input.value = text;
    input.setCustomValidity(problem);
    input.closest(".field")?.setAttribute("data-problem", problem);
    if (!problem) onchange(text);
  }
  /** @param {{target: HTMLInputElement}} event */
  function commit({ target }) {
    if (!target.dataset.typed) return;
    delete target.dataset.typed;
    const mine = Promise.all([reading, take(target)]);
    reading = mine;
    mine.then(() => {
      if (reading === mine) reading = null;
    });
  }
  return el("input", {
    type: "text",
    value,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
    oninput: ({ target }) => {
      target.dataset.typed = "yes";
      target.setCustomValidity("");
    },
    onblur: commit,
    onkeydown(event) {
      if (event.key !== "Enter") return;
      // Or the same press would work the first button of a dialog that it opens.
      event.preventDefault();
      commit(event);
    },
  });
}

/**
 * @typedef {object} NumberRules
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [positive]
 * @property {boolean} [whole]
 * @property {boolean} [angle]
 * @property {Units} [units] Makes it a length, which may be typed with a unit of its own.
 * @property {() => unknown} [onclear] Allows the field to be emptied.
 * @property {string} [placeholder]
 */

/**
 * It asks for no number pad, since an iPhone's has no minus sign and no letters for a unit.
 * @param {number | undefined} value
 * @param {(value: number) => unknown} onchange
 * @param {NumberRules} [rules]
 */
export function numberInput(value, onchange, rules = {}) {
  const { units, angle, onclear, placeholder } = rules;
  let number = NaN;
  const check = async (/** @type {string} */ text) => {
    if (!text) return onclear ? "" : "Type a number.";
    // Bare digits need no referee, which may still be on its way.
    const read = /^\d{1,9}$/.test(text)
      ? { number: Number(text) }
      : await server
          .number(text, units ? "length" : angle ? "angle" : "number", units)
          .catch((error) => ({ problem: String(error.message) }));
    number = "number" in read ? Number(read.number) : NaN;
    return ("problem" in read && read.problem) || outOfBounds(number, rules);
  };
  const shown = value === undefined ? "" : figure(value, 3);
  return textInput(shown, (text) => (text ? onchange(number) : onclear?.()), {
    check,
    placeholder,
  });
}

/** @type {(number: number, rules: NumberRules) => string} */
function outOfBounds(number, { min = -Infinity, max = Infinity, positive, whole }) {
  if (whole && !Number.isInteger(number)) return "Type a whole number.";
  if (positive && number <= 0) return "Type more than 0.";
  if (number < min) return `Type ${min} or more.`;
  return number > max ? `Type ${max} or less.` : "";
}

/** @type {(label: string, value: number | undefined, onchange: (value: number) => unknown, rules?: NumberRules) => HTMLElement} */
export function lengthField(label, value, onchange, rules) {
  const units = rules?.units ?? unitsOf(state.table);
  return field(`${label} (${units})`, numberInput(value, onchange, { ...rules, units }));
}

/** @type {(label: string, value: number | undefined, onchange: (value: number) => unknown, rules?: NumberRules) => HTMLElement} */
export const angleField = (label, value, onchange, rules) =>
  field(`${label} (°)`, numberInput(value, onchange, { ...rules, angle: true }));

/**
 * @param {string} label
 * @param {Point | undefined} point
 * @param {(point: Point) => unknown} onchange
 * @param {Point} [start] It stands in for the half that is not typed yet.
 */
export function pointFields(label, point, onchange, start = [0, 0]) {
  const [x, y] = point ?? start;
  return columns(
    lengthField(`${label} x`, point?.[0], (value) => onchange([value, y])),
    lengthField(`${label} y`, point?.[1], (value) => onchange([x, value])),
  );
}

/** @type {(label: string, share: number, mark?: number) => HTMLElement} A bar, and the mark that it must pass. */
export function gauge(label, share, mark) {
  const value = percent(share, mark);
  const bar = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("rect", { class: "track", width: "100%", y: 4, height: 10, rx: 3 }),
    svg("rect", { class: "level", width: `${100 * share}%`, y: 4, height: 10, rx: 3 }),
    mark !== undefined && svg("line", { x1: `${100 * mark}%`, x2: `${100 * mark}%`, y2: 18 }),
  );
  const meter = {
    class: "gauge",
    role: "meter",
    "aria-label": label,
    "aria-valuenow": 100 * share,
    "aria-valuetext": mark === undefined ? value : `${value}; the mark is ${percent(mark)}`,
  };
  return el("div", meter, el("span", {}, label), bar, el("b", {}, value));
}

/** @type {(title: string, note: string, onclick: () => unknown, lead?: Child) => HTMLElement} A wide button in a list. */
export const entry = (title, note, onclick, lead) =>
  el(
    "button",
    { type: "button", class: "entry", onclick },
    lead,
    el("span", {}, el("b", {}, title), " ", el("small", {}, note)),
  );

/** @type {(label: string, ...rows: (Child | Child[])[]) => HTMLElement} */
export const list = (label, ...rows) =>
  el(
    "ul",
    { class: "list", "aria-label": label },
    ...rows.filter(Boolean).map((cells) => el("li", {}, ...[cells].flat())),
  );

/** @param {Child[]} children Side by side, in equal columns. */
export const columns = (...children) => el("div", { class: "columns" }, ...children);

/** @param {Child[]} children Side by side, wrapping. */
export const row = (...children) => el("div", { class: "row" }, ...children);

/** @param {string} text */
export const hint = (text) => el("p", { class: "hint" }, text);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return el("section", { class: "stack", "aria-label": title }, el("h3", {}, title), ...children);
}

/** @param {Child[]} children The buttons that end a dialog. */
export const actions = (...children) => el("div", { class: "actions" }, ...children);
