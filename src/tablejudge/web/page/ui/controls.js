// Labelled buttons and fields.

import { AMBIGUOUS, figure, readLength, readNumber } from "../table/units.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Units } from "../types.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {string | [value: string, label: string]} Choice */
/**
 * @typedef {object} ButtonLook
 * @property {"primary" | "danger" | "seldom"} [kind]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [expanded]
 */

/** More would not fit across a phone, so they wrap. */
const MOST_SEGMENTS = 5;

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
  const attributes = { ...buttonAttributes(onclick, look), title: label, "aria-label": label };
  return el("button", attributes, icon(path), el("span", {}, label));
}

/**
 * @param {() => unknown} onclick
 * @param {ButtonLook} look
 */
function buttonAttributes(onclick, { kind, disabled, pressed, expanded }) {
  return {
    type: "button",
    class: kind,
    disabled,
    "aria-pressed": pressed?.toString(),
    "aria-expanded": expanded?.toString(),
    onclick: (/** @type {any} */ { target }) => {
      if (kind !== "primary" || allRead(target)) onclick();
    },
  };
}

/**
 * Whether every field in the dialog or panel around `node` could be read. If not, the first such
 * field takes the focus.
 * @param {Element} node
 */
export function allRead(node) {
  const form = node.closest("dialog, aside");
  /** @type {(state: string) => HTMLInputElement | null | undefined} */
  const input = (state) => form?.querySelector(`input:${state}`);
  // Safari gives a pressed button no focus, so the last thing typed may not have counted yet.
  input("focus")?.blur();
  input("invalid")?.focus();
  return !input("invalid");
}

/** Let the next drawing write over any text that could not be read. */
export function forgetUnread() {
  for (const input of document.querySelectorAll("input")) input.setCustomValidity("");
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
 */
export function select(choices, value, onchange) {
  return el(
    "select",
    { value, onchange: (event) => onchange(event.target.value) },
    ...choices.map(spelledOut).map(([name, label]) => el("option", { value: name }, label)),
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

/**
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {{check?: (value: string) => string, placeholder?: string}} [extras]
 *   `check` says what is wrong with a value, or nothing.
 */
export function textInput(value, onchange, { check, ...attributes } = {}) {
  const isRead = (/** @type {HTMLInputElement} */ input) => {
    const problem = check?.(input.value.trim()) ?? "";
    input.setCustomValidity(problem);
    input.closest(".field")?.setAttribute("data-problem", problem);
    return !problem;
  };
  return el("input", {
    type: "text",
    value,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
    oninput: (event) => event.target.setCustomValidity(""),
    // Typing the same unreadable text again is no change.
    onblur: ({ target }) => target.value !== value && isRead(target),
    onchange: ({ target }) => isRead(target) && onchange(target.value.trim()),
  });
}

/**
 * @typedef {object} NumberRules
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [positive]
 * @property {boolean} [whole]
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
  const { units, onclear, placeholder } = rules;
  const read = (/** @type {string} */ text) => (units ? readLength(text, units) : readNumber(text));
  return textInput(
    value === undefined ? "" : figure(value, 3),
    (text) => (text ? onchange(read(text)) : onclear?.()),
    {
      check: (text) => (!text && onclear ? "" : numberProblem(text, read(text), rules)),
      placeholder,
    },
  );
}

/**
 * @param {string} text
 * @param {number} number What it reads as.
 * @param {NumberRules} rules
 */
function numberProblem(text, number, { min = -Infinity, max = Infinity, positive, whole, units }) {
  if (AMBIGUOUS.test(text)) return `Type ${text.replace(",", "")} or ${text.replace(",", ".")}.`;
  if (!Number.isFinite(number)) return units ? "Type a length, such as 2.5 cm." : "Type a number.";
  if (whole && !Number.isInteger(number)) return "Type a whole number.";
  if (positive && number <= 0) return "Type more than 0.";
  if (number < min) return `Type ${min} or more.`;
  return number > max ? `Type ${max} or less.` : "";
}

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
