// What a ruler's ends lie on, and the line between them.

import { pixels } from "../board/camera.js";
import { pathThrough } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { findModel, piecesOf } from "../table/pieces.js";
import { plus, times } from "../table/points.js";
import { modelShape, pointShape, separation } from "../table/shapes.js";
import { mmPer, readLength, unitsOf } from "../table/units.js";
import { field, select } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { askSurely } from "./verdicts.js";

/** @import { Point } from "../types.js" */
/** @import { Press } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Shape } from "../table/shapes.js" */

/**
 * @typedef {object} End A piece, an edge of the table, or just a point.
 * @property {string} [id]
 * @property {string} [edge]
 * @property {Point} [at] Where it was tapped, in millimetres.
 */

/** @typedef {{distance: number, line: Point[], within: boolean | null, wholly_within: boolean | null}} Measure */

/**
 * @typedef {object} Ruler
 * @property {number} [length] Unknown until the referee's first answer, like the line.
 * @property {Point[]} [line]
 * @property {Ruling<Measure>} [ruling]
 * @property {End} [slider] The model that moves to match a tape: the far end, if that is one.
 * @property {End} anchor The other end.
 */

const EDGES = ["left", "right", "bottom", "top"];
const EDGE_PX = 12;

/** @type {(press: Press) => End} */
export function endAt({ model, terrain, at }) {
  const [[x, y], [width, height]] = [at, state.table.size];
  const inside = [x, width - x, y, height - y];
  const least = Math.min(...inside);
  const id = (model ?? terrain)?.id;
  const edge = !id && least < pixels(EDGE_PX) ? EDGES[inside.indexOf(least)] : undefined;
  return { id, edge, at: times(at, mmPer(state.table)) };
}

/** @type {(value: unknown) => End | null} From an id or a point, as a file's question has it. */
export function endOf(value) {
  if (!Array.isArray(value)) {
    const piece = piecesOf(state.table).find(({ id }) => id === value);
    return piece ? { id: piece.id } : null;
  }
  const [x, y] = value.map((part) => readLength(String(part), unitsOf(state.table)));
  return Number.isFinite(x + y) ? { at: times([x, y], mmPer(state.table)) } : null;
}

/** @type {(ends: (End | null)[]) => string[]} */
export const idsOf = (ends) => ends.flatMap((end) => end?.id ?? []);

/** @param {End} end */
export const nameOf = ({ id, edge }) => id ?? `the ${edge} edge`;

/** @param {End} end */
const modelAt = ({ id }) => findModel(state.table, id ?? null);

/** @param {End} end */
const pointAt = ({ at }) => at && times(at, 1 / mmPer(state.table));

/**
 * The referee measures between pieces, or from a model to a point. Any other ruler is only drawn.
 * @type {(lane: string, from: End, to: End, within: number | null) => Ruler | null}
 */
export function rulerBetween(lane, from, to, within) {
  if ([from, to].some(({ id }) => id && !endOf(id))) return null;
  const [slider, anchor] = modelAt(to) ? [to, from] : [from, to];
  const model = modelAt(slider);
  if (!(model || (from.id && to.id)) || from.id === to.id) {
    const [start, end] = [pointAt(from), pointAt(to)];
    return start && end ? { ...drawn(pointShape(start), pointShape(end)), anchor } : null;
  }
  if (anchor.edge) {
    return { ...drawn(shapeOf(from), shapeOf(to)), slider, anchor };
  }
  const [near, far] = modelAt(from) || !model ? [from, to] : [to, from];
  const question = {
    ask: "measure",
    table: state.table,
    model: near.id,
    ...(far.id ? { target: far.id } : { to: pointAt(far) }),
  };
  /** @type {Ruling<Measure>} */
  const ruling =
    within === null
      ? ask(lane, question, { drawn: false })
      : askSurely({ ...question, within: within / mmPer(state.table) });
  const { distance, line } = ruling.answer ?? {};
  return {
    length: distance,
    line: near === from ? line : line?.toReversed(),
    ruling,
    slider: model && anchor.id ? slider : undefined,
    anchor,
  };
}

/** @type {(end: End) => Shape} Of a model or an edge. */
function shapeOf(end) {
  const model = modelAt(end);
  if (model) return modelShape(model, state.pack);
  const [width, height] = state.table.size;
  const place = EDGES.indexOf(end.edge ?? "");
  const level = [0, width, 0, height][place];
  /** @type {(along: number) => Point} */
  const point = (along) => (place < 2 ? [level, along] : [along, level]);
  return { points: [point(0), point(place < 2 ? height : width)], radius: 0 };
}

/** @type {(one: Shape, other: Shape) => {length: number, line: Point[]}} */
function drawn(one, other) {
  const { gap, direction, from } = separation(one, other);
  const length = Math.max(gap, 0);
  return { length, line: [from, plus(from, times(direction, length))] };
}

/** @param {Ruler} ruler */
export const rulerMark = ({ line }) =>
  line ? [svg("path", { class: "ruler", d: pathThrough(line, false) })] : [];

/**
 * @param {string} label
 * @param {End | null} end
 * @param {string} otherwise What it shows for an end that is no piece or edge.
 * @param {(end: End | null) => unknown} onchange
 * @param {{pieces?: {id: string}[], edges?: string[]}} [offered]
 */
export function endField(label, end, otherwise, onchange, offered = {}) {
  const { pieces = piecesOf(state.table), edges = EDGES } = offered;
  /** @type {End[]} */
  const ends = [...pieces.map(({ id }) => ({ id })), ...edges.map((edge) => ({ edge }))];
  const place = ends.findIndex(({ id, edge }) => id === end?.id && edge === end?.edge);
  /** @type {[string, string][]} */
  const choices = ends.map((each, number) => [`#${number}`, nameOf(each)]);
  const choose = (/** @type {string} */ value) => onchange(ends[Number(value.slice(1))] ?? null);
  return field(label, select([["#-1", otherwise], ...choices], `#${place}`, choose));
}
