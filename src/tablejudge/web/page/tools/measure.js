// Measure: a ruler between two points. An end on a model measures from its base's nearest edge.

import { pathThrough } from "../board/pieces.js";
import { redraft, state } from "../state/store.js";
import { findModel, modelsOf } from "../table/pieces.js";
import { plus, times } from "../table/points.js";
import { modelShape, pointShape, separation } from "../table/shapes.js";
import { DECIMALS, figure, MM_IN, mmPer, lengthText, UNITS, unitsOf } from "../table/units.js";
import { columns, field, select } from "../ui/controls.js";
import { svg } from "../ui/dom.js";

/** @import { Point } from "../types.js" */
/** @import { Handle, Press, Scene, Tool } from "../board/scene.js" */
/** @typedef {string | Point | null} End A model's id, or a point in millimetres. */

/** @type {Record<"from" | "to", End>} */
const ruler = { from: null, to: null };
/** The file of the table that it lies on. @type {unknown} */
let laidOn = null;

/** @type {Tool} */
export const measure = {
  name: "measure",
  label: "Measure",
  icon: "M3 16L16 3l5 5L8 21ZM7 12l2 2M10 9l2 2M13 6l2 2",
  scene,
};

/** @type {(press: Press) => End} */
const endAt = ({ model, at }) => model?.id ?? times(at, mmPer(state.table));

/** @param {End} end */
function shapeOf(end) {
  if (Array.isArray(end)) return pointShape(times(end, 1 / mmPer(state.table)));
  const model = findModel(state.table, end);
  return model && modelShape(model, state.pack);
}

/** @returns {Scene} */
function scene() {
  if (laidOn !== state.file) Object.assign(ruler, { from: null, to: null });
  laidOn = state.file;
  const [from, to] = [shapeOf(ruler.from), shapeOf(ruler.to)];
  /** @type {Scene} */
  const unmeasured = {
    verdict: { word: "Measure", tone: "plain", detail: "Drag across the table, or tap both ends." },
    panel: () => [columns(endField("From", "from"), endField("To", "to"))],
    hint: "An end on a model measures from the edge of its base.",
    featured: [ruler.from, ruler.to].filter((end) => typeof end === "string"),
    handles: Array.isArray(ruler.from) && from ? [endHandle("from", from.points[0])] : [],
    grab: (press) => (now) => redraft(ruler, { from: endAt(press), to: endAt(now) }),
    tap: (press) =>
      redraft(ruler, from && !to ? { to: endAt(press) } : { from: endAt(press), to: null }),
    cancel: () => redraft(ruler, { from: null, to: null }),
  };
  if (!from || !to) return unmeasured;
  const { gap, direction, from: start } = separation(from, to);
  const length = Math.max(gap, 0);
  const end = plus(start, times(direction, length));
  return {
    ...unmeasured,
    verdict: { word: lengthText(length, state.table), tone: "plain", detail: inOtherUnits(length) },
    marks: [svg("path", { class: "ruler", d: pathThrough([start, end], false) })],
    handles: [endHandle("from", start), endHandle("to", end)],
  };
}

/** @param {number} length */
function inOtherUnits(length) {
  return UNITS.filter((units) => units !== unitsOf(state.table))
    .map(
      (units) =>
        `${figure((length * mmPer(state.table)) / MM_IN[units], DECIMALS[units])} ${units}`,
    )
    .join(" · ");
}

/** @type {(end: "from" | "to", at: Point) => Handle} */
const endHandle = (end, at) => ({
  at,
  kind: "point",
  label: `The ruler's ${end === "from" ? "start" : "end"}`,
  grab: () => (now) => redraft(ruler, { [end]: endAt(now) }),
});

/** @type {(label: string, end: "from" | "to") => HTMLElement} */
function endField(label, end) {
  const ids = modelsOf(state.table).map(({ id }) => id);
  const value = ids.find((id) => id === ruler[end]) ?? "";
  return field(
    label,
    select([["", "A point"], ...ids], value, (id) => redraft(ruler, { [end]: id })),
  );
}
