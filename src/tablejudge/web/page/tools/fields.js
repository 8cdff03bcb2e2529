// Fields and scenes that several tools share.

import { NO_PLAN, positionsOf } from "../state/choice.js";
import { choose, state, update } from "../state/store.js";
import { findModel, modelsOf, sidesOf } from "../table/pieces.js";
import { plus } from "../table/points.js";
import { rounded, tidy, unitsOf } from "../table/units.js";
import { button, columns, field, numberInput, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spokenChoices } from "../ui/words.js";
import { grabModel, turnHandles } from "./selection.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Handle, Scene } from "../board/scene.js" */
/** @import { NumberRules } from "../ui/controls.js" */

/**
 * A scene about the chosen model, or a way to add one to an empty table.
 * @param {(model: Model) => Scene} build
 * @returns {() => Scene}
 */
export const aboutModel = (build) => () => {
  const model = findModel(state.table, state.choice.model);
  return model ? build(model) : needsModels("The table has no models yet.");
};

/** @type {(detail: string) => Scene} */
export const needsModels = (detail) => ({
  verdict: { word: "Nothing to judge", tone: "plain", detail },
  panel: () => [button("Add models", () => update({ tool: "models" }), { kind: "primary" })],
});

/** @param {string} id */
export function chooseModel(id) {
  const { model, target } = state.choice;
  const sideOf = (/** @type {string | null} */ name) => findModel(state.table, name)?.side;
  const keptTarget = sideOf(id) === sideOf(target) ? null : target;
  if (id !== model) choose({ ...NO_PLAN, model: id, target: keptTarget });
  update({ selected: [id] });
}

/**
 * @param {string} label
 * @param {string | null} value
 * @param {(id: string) => unknown} onchange
 * @param {string | null} [except]
 */
export function modelField(label, value, onchange, except) {
  const groups = sidesOf(state.table).map((side) => {
    const models = modelsOf(state.table).filter((m) => m.side === side && m.id !== except);
    const options = models.map(({ id }) => el("option", { value: id }, id));
    return options.length > 0 && el("optgroup", { label: side }, ...options);
  });
  const attributes = {
    value,
    onchange: (/** @type {any} */ event) => onchange(event.target.value),
  };
  return field(label, el("select", attributes, ...groups));
}

/** @param {Model} model */
export function positionField(model) {
  const positions = spokenChoices(positionsOf(model, state.pack));
  if (!positions.length) return null;
  return segments(
    "Weapon position",
    [...positions, ["", "None"]],
    state.choice.position ?? "",
    (name) => choose({ position: name || null }),
  );
}

/**
 * @param {string} label
 * @param {number | undefined} value
 * @param {(value: number) => unknown} onchange
 * @param {NumberRules} [rules]
 */
export function lengthField(label, value, onchange, rules) {
  const units = unitsOf(state.table);
  return field(`${label} (${units})`, numberInput(value, onchange, { ...rules, units }));
}

/**
 * @param {string} label
 * @param {Point | null} point
 * @param {(point: Point) => unknown} onchange
 * @param {Point} [start] Stands in for the half that is not typed yet.
 */
export function pointFields(label, point, onchange, start = [0, 0]) {
  const [x, y] = point ?? start;
  return columns(
    lengthField(`${label} x`, point?.[0], (value) => onchange([value, y])),
    lengthField(`${label} y`, point?.[1], (value) => onchange([x, value])),
  );
}

/** @type {(point: Point) => Point} */
export const roundedPoint = ([x, y]) => [rounded(x, state.table), rounded(y, state.table)];

/** @type {(point: Point, by: Point) => Point} */
export const nudged = (point, by) => /** @type {Point} */ (plus(point, by).map(tidy));

/** @type {(label: string, at: Point, onchange: (at: Point) => void) => Handle} */
export const pointHandle = (label, at, onchange) => ({
  at,
  kind: "point",
  label,
  grab: () => (now) => onchange(roundedPoint(now.at)),
  tap: () => {},
});

/** @type {(model: Model) => Partial<Scene>} For a question about one model: tap to choose, drag to move. */
export const oneModelOnBoard = (model) => ({
  hint: "Tap a model to choose it, or drag one to move it.",
  featured: [model.id],
  handles: turnHandles(),
  grab: grabModel,
  tap: (press) => (press.model ? chooseModel(press.model.id) : update({ selected: [] })),
});
