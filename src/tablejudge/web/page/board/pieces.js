// Draws bases and terrain, in millimetres and in the look of the server's pictures.

import { state } from "../state/store.js";
import { terrainOf } from "../table/pieces.js";
import { baseOf, extentOf, ringsOf } from "../table/shapes.js";
import { mmPer } from "../table/units.js";
import { svg } from "../ui/dom.js";

/** @import { Model, Point, Table, Terrain } from "../types.js" */

/** @param {string} name */
export const styled = (name) => state.start.theme.styles[name].attributes;

/** @param {number} length In the table's units. */
const mm = (length) => length * mmPer(state.table);

/** @type {(points: Point[], closed: boolean) => string} */
export const pathThrough = (points, closed) =>
  `M${points.map((point) => point.map(mm)).join("L")}${closed ? "Z" : ""}`;

/** @type {(line: Point[] | undefined, kind?: string) => SVGElement[]} */
export const rulerMark = (line, kind = "") =>
  line ? [svg("path", { class: `ruler ${kind}`, d: pathThrough(line, false) })] : [];

/**
 * @param {Model} model
 * @param {string} colour
 * @param {string} marked Any of `selected`, `featured` and `pinned`.
 */
export function drawModel(model, colour, marked) {
  const { length, width } = extentOf(baseOf(model, state.pack));
  const depth = mm(Math.min(0.3 * width, 0.25 * length));
  const bow = `M0 ${mm(length) / 2}l${depth} ${-depth}h${-2 * depth}Z`;
  const classes = ["model", marked, model.moved && "moved"].filter(Boolean).join(" ");
  return svg(
    "g",
    { class: classes, transform: placement(model) },
    marked && drawBase(model, { class: "halo" }),
    drawBase(model, {
      ...styled(`side-${colour}`),
      class: "base",
      role: "img",
      "aria-label": model.id,
    }),
    svg("path", { d: bow, ...styled(`bow-${colour}`) }),
  );
}

/** @param {Model} model Where it would stand. */
export function drawGhost(model) {
  const bow = mm(extentOf(baseOf(model, state.pack)).length) / 2;
  const keel = svg("path", { class: "ghost", d: `M0 ${bow / 2}V${bow}` });
  return svg("g", { transform: placement(model) }, drawBase(model, { class: "ghost" }), keel);
}

/** @param {Model} model */
const placement = ({ at, facing = 0 }) => `translate(${at.map(mm)}) rotate(${-facing})`;

/**
 * @param {Model} model
 * @param {Record<string, string>} attributes
 */
function drawBase(model, attributes) {
  const base = baseOf(model, state.pack);
  if ("diameter" in base) return svg("circle", { r: mm(base.diameter) / 2, ...attributes });
  const [length, width] = [base.length, base.width].map(mm);
  return svg("rect", { x: -width / 2, y: -length / 2, width, height: length, ...attributes });
}

/** @param {Table} table A hill must hide nothing that is on it. */
export function hillsFirst(table) {
  const rank = (/** @type {Terrain} */ { id }) => Number(!state.known.terrain[id].hill);
  return terrainOf(table).toSorted((a, b) => rank(a) - rank(b));
}

/** @type {(piece: Terrain, look: string, selected: boolean) => SVGElement} */
export function drawTerrain(piece, look, selected) {
  const style = styled(look);
  return svg(
    "g",
    { class: selected ? "terrain selected" : "terrain" },
    selected && drawOutline(piece, { class: "halo" }),
    drawOutline(piece, { ...style, role: "img", "aria-label": piece.id }),
  );
}

/**
 * @param {Terrain} piece
 * @param {Record<string, string>} attributes
 */
export function drawOutline(piece, attributes) {
  if (piece.circle) {
    const [cx, cy] = piece.circle.at.map(mm);
    return svg("circle", { cx, cy, r: mm(piece.circle.diameter) / 2, ...attributes });
  }
  const rings = ringsOf(piece).map((ring) => pathThrough(ring, !piece.line));
  return svg("path", { d: rings.join(""), "fill-rule": "evenodd", ...attributes });
}
