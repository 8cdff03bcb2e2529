// Draws bases and terrain, in millimetres and in the look of the server's pictures.

import { state } from "../state/store.js";
import { baseOf, extentOf, ringsOf } from "../table/shapes.js";
import { traitsOf } from "../table/traits.js";
import { mmPer } from "../table/units.js";
import { svg } from "../ui/dom.js";

/** @import { Model, Point, Terrain } from "../types.js" */

/** @param {string} name */
export const styled = (name) => state.start.theme.styles[name].attributes;

/** @param {number} length In the table's units. */
const mm = (length) => length * mmPer(state.table);

/** @type {(points: Point[], closed: boolean) => string} */
export const pathThrough = (points, closed) =>
  `M${points.map((point) => point.map(mm)).join("L")}${closed ? "Z" : ""}`;

/**
 * @param {Model} model
 * @param {string} sideStyle
 * @param {string} marked Any of `selected`, `featured` and `pinned`.
 */
export function drawModel(model, sideStyle, marked) {
  const { length, width } = extentOf(baseOf(model, state.pack));
  const depth = mm(Math.min(0.3 * width, 0.25 * length));
  const bow = `M0 ${mm(length) / 2}l${depth} ${-depth}h${-2 * depth}Z`;
  const classes = ["model", marked, model.moved && "moved"].filter(Boolean).join(" ");
  return svg(
    "g",
    { class: classes, transform: placement(model) },
    marked && drawBase(model, { class: "halo" }),
    drawBase(model, { ...styled(sideStyle), class: "base", role: "img", "aria-label": model.id }),
    svg("path", { d: bow, ...styled(sideStyle.replace("side", "bow")) }),
  );
}

/** @param {Model} model Where it would stand. */
export function drawGhost(model) {
  return drawBase(model, { class: "ghost", transform: placement(model) });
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

/** @param {Terrain} piece Its look follows what it does, as in `terrain_style` on the server. */
export function terrainStyle(piece) {
  const { sight, movement, depth, hill, cover } = traitsOf(piece, state.pack);
  const some = Array.isArray(movement) && movement.length > 0;
  const stops = some || movement === true;
  let name = sight ? (stops ? "both" : "sight") : stops ? "movement" : "open";
  if (!piece.line && (hill || (sight && depth)))
    name = `${hill ? "hill" : "into"}${stops ? "-movement" : ""}`;
  const plain = `${piece.line ? "wall" : "terrain"}-${name}${some ? "-some" : ""}`;
  const { motifs = {}, styles } = state.start.theme;
  const called = (piece.kind ?? piece.id).toLowerCase();
  const motif = Object.keys(motifs).find((each) => called.match(motifs[each]));
  const covers = Array.isArray(cover) ? cover.length > 0 : cover;
  // Not every look has a motif, and a wall shows no cover.
  const drawn = `${plain}-${motif}` in styles ? `${plain}-${motif}` : plain;
  return covers && `${drawn}-cover` in styles ? `${drawn}-cover` : drawn;
}

/**
 * @param {Terrain} piece
 * @param {boolean} selected
 */
export function drawTerrain(piece, selected) {
  const style = styled(terrainStyle(piece));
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
function drawOutline(piece, attributes) {
  if (piece.circle) {
    const [cx, cy] = piece.circle.at.map(mm);
    return svg("circle", { cx, cy, r: mm(piece.circle.diameter) / 2, ...attributes });
  }
  const rings = ringsOf(piece).map((ring) => pathThrough(ring, !piece.line));
  return svg("path", { d: rings.join(""), "fill-rule": "evenodd", ...attributes });
}
