// Draws the table itself: a grid, or the photo or map that lies under the pieces.

import { state } from "../state/store.js";
import { NOISE, sizeInMm, unitsOf } from "../table/units.js";
import { svg } from "../ui/dom.js";
import { styled } from "./pieces.js";

/** @import { Table } from "../types.js" */

const GRID_MM = { mm: 100, cm: 100, in: 6 * 25.4 };
const MOST_GRID_LINES = 200;

/** @param {Table} table */
export function drawMat(table) {
  const [width, height] = sizeInMm(table);
  const step = GRID_MM[unitsOf(table)];
  const marks = (/** @type {number} */ side) => {
    const length = side / step > MOST_GRID_LINES ? 0 : Math.ceil(side / step - NOISE) - 1;
    return Array.from({ length }, (_, place) => (place + 1) * step);
  };
  const grid = [
    ...marks(width).map((x) => `M${x} 0V${height}`),
    ...marks(height).map((y) => `M0 ${y}H${width}`),
  ];
  return svg(
    "g",
    {},
    svg("rect", { width, height, ...styled("table"), role: "img", "aria-label": "The table" }),
    drawUnderlay() ?? svg("path", { d: grid.join(""), ...styled("grid") }),
    svg("rect", { width, height, ...styled("table"), fill: "none" }),
  );
}

/** @type {WeakMap<Blob, string>} Undo can bring any picture back, so its address is kept. */
const addresses = new WeakMap();

function drawUnderlay() {
  if (!state.underlay) return null;
  const { picture, box } = state.underlay;
  const href = addresses.get(picture) ?? URL.createObjectURL(picture);
  addresses.set(picture, href);
  const [left, bottom, right, top] = box;
  return svg("image", {
    href,
    width: right - left,
    height: top - bottom,
    preserveAspectRatio: "none",
    transform: `translate(${left} ${top}) scale(1 -1)`,
    role: "img",
    "aria-label": "The picture under the table",
  });
}
