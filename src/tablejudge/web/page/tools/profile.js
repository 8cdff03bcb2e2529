// The fields that say what a model is, for a new one and one on the table alike.

import { state } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { sidesOf } from "../table/pieces.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { classOf, listed } from "../table/traits.js";
import { figure, lengthText } from "../table/units.js";
import { button, columns, field, select, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken, spokenChoices } from "../ui/words.js";
import { lengthField } from "./fields.js";

/** @import { Base, Model } from "../types.js" */
/** @typedef {Pick<Model, "side" | "base" | "class" | "move">} Profile */
/** @typedef {(changes: Partial<Profile>) => unknown} Setter */

// A pack's names never start with a space, so these cannot clash with one.
const RECTANGLE = " rectangle";
const ROUND = " round";

/** @type {(side: string, set: Setter) => HTMLElement} */
export function sideField(side, set) {
  const check = (/** @type {string} */ text) => (text ? "" : "Give the side a name.");
  const input = textInput(side, (text) => set({ side: text }), { check });
  return field("Side", input);
}

/** The sides on the table, made up to two so that a first enemy is one tap away. */
export function usualSides() {
  const sides = sidesOf(state.table);
  return [...new Set([...sides, "blue", "red"])].slice(0, Math.max(sides.length, 2));
}

/** @type {(side: string, set: Setter) => HTMLElement} */
function sideChips(side, set) {
  const chips = usualSides().map((name) =>
    button(name, () => set({ side: name }), { pressed: name === side }),
  );
  return el("div", { class: "chips to-the-right", role: "group", "aria-label": "Sides" }, ...chips);
}

/** @type {(profile: Profile, set: Setter) => (HTMLElement | false)[]} */
export function profileFields(profile, set) {
  const classes = listed(state.pack.classes, [classOf(profile, state.pack)]);
  const unlimited = { min: 0, placeholder: "any", onclear: () => set({ move: undefined }) };
  return [
    sideChips(profile.side, set),
    baseField(profile, set),
    typeof profile.base !== "string" && sizeFields(profile.base, set),
    (hasMovement(state.pack) || classes.length > 1) &&
      columns(
        classes.length > 0 &&
          field(
            "Class",
            select(spokenChoices(classes), classOf(profile, state.pack), (name) =>
              set({ class: name }),
            ),
          ),
        hasMovement(state.pack) &&
          lengthField("Move", profile.move, (move) => set({ move }), unlimited),
      ),
  ];
}

/** @type {(profile: Profile, set: Setter) => HTMLElement} */
function baseField(profile, set) {
  const { base } = profile;
  const { length, width } = extentOf(baseOf(profile, state.pack));
  /** @type {Record<string, Base>} */
  const custom = { [RECTANGLE]: { length, width }, [ROUND]: { diameter: width } };
  /** @type {[string, string][]} */
  const choices = [
    ...Object.entries(state.pack.bases).map(baseChoice),
    [RECTANGLE, "Another rectangle"],
    [ROUND, "Another round base"],
  ];
  const value = typeof base === "string" ? base : "diameter" in base ? ROUND : RECTANGLE;
  return field(
    "Base",
    select(choices, value, (name) => set({ base: custom[name] ?? name })),
  );
}

/** @type {(entry: [string, Base]) => [string, string]} */
function baseChoice([name, base]) {
  const size =
    "diameter" in base
      ? `${lengthText(base.diameter, state.table)} round`
      : `${figure(base.length, 2)} × ${lengthText(base.width, state.table)}`;
  return [name, `${spoken(name)}, ${size}`];
}

/** @type {(base: Base, set: Setter) => HTMLElement} */
function sizeFields(base, set) {
  const fields = Object.entries(base).map(([name, value]) =>
    lengthField(spoken(name), value, (size) => set({ base: { ...base, [name]: size } }), {
      positive: true,
    }),
  );
  return columns(...fields);
}
