// From marks on the photo to pieces on the table, in millimetres from the reference's corner.

import {
  bearing,
  between,
  boxAround,
  distance,
  minus,
  plus,
  turned,
  withinTurn,
} from "../table/points.js";
import { baseShape } from "../table/shapes.js";
import { inverse, project } from "./homography.js";
import { mapToPhoto } from "./reference.js";
import { isBase } from "./tracing.js";

/** @import { Point } from "../types.js" */
/** @import { MarkedBase, MarkedPiece, Reference } from "./tracing.js" */

/**
 * @typedef {object} Placed
 * @property {MarkedPiece} piece
 * @property {Point[]} points Its corners, or the centre of a round base.
 * @property {number} radius Of a round base, else 0.
 * @property {number} facing
 * @property {number} misfit How much further apart a base's marks are than its size allows.
 */

/** A rectangular base's corners, in the order of `baseShape`. */
export const CORNERS = ["front left", "front right", "rear right", "rear left"];
/** A mark that lands further from the reference than any table reaches is on a wall or the sky. */
const FURTHEST = 20_000;
/** Room left round the pieces when the table's edges are only a guess. */
const MARGIN = 25;

/** @type {(reference: Reference, pieces: MarkedPiece[]) => Placed[]} */
export function place(reference, pieces) {
  const toTable = inverse(mapToPhoto(reference));
  return pieces.map((piece) => {
    const points = piece.marks.map((mark) => project(toTable, mark.at));
    if (isBase(piece)) return placeBase(piece, points);
    return { piece, points, radius: 0, facing: 0, misfit: 0 };
  });
}

/**
 * The base keeps its true size and lies as near to both marks as it can.
 * @type {(piece: MarkedBase, marked: Point[]) => Placed}
 */
function placeBase(piece, [first, second]) {
  const { size } = piece;
  const [middle, span] = [between(first, second, 0.5), distance(first, second)];
  if ("diameter" in size) {
    return { piece, ...baseShape(size, middle), facing: 0, misfit: span - size.diameter };
  }
  const { points: corners } = baseShape(size, [0, 0]);
  const [from, to] = piece.corners.map((corner) => corners[corner]);
  const facing = withinTurn(bearing(first, second) - bearing(from, to));
  const at = minus(middle, turned(between(from, to, 0.5), facing));
  return { piece, ...baseShape(size, at, facing), facing, misfit: span - distance(from, to) };
}

/** @type {(placed: Placed) => boolean} */
export const isOnTable = ({ points }) => points.every((at) => Math.hypot(...at) < FURTHEST);

/** @type {(placed: Placed) => boolean} Whether its outline ends where it starts. */
export const isClosed = ({ piece }) => isBase(piece) || piece.closed;

/** @type {(placed: Placed, by: Point) => Placed} */
export const shifted = (placed, by) => ({
  ...placed,
  points: placed.points.map((point) => plus(point, by)),
});

/** @type {(placed: Placed) => Point[]} Points to draw it through. */
export function outlineOf({ points, radius }) {
  if (!radius) return points;
  return Array.from({ length: 36 }, (_, step) => plus(points[0], turned([0, radius], 10 * step)));
}

/**
 * The table's size, and where on it the reference's corner lies. A sheet of paper says nothing of
 * the edges: it goes as near the middle as the pieces allow, and the table grows only if it must.
 * @param {Reference} reference
 * @param {Placed[]} placed
 * @param {number[]} presentSize
 * @returns {{size: Point, origin: Point}}
 */
export function layOut(reference, placed, presentSize) {
  if (reference.kind === "mat") return { size: reference.size, origin: [0, 0] };
  const box = boxAround([[0, 0], reference.size, ...placed.flatMap(outlineOf)]);
  const [across, up] = [0, 1].map((axis) => {
    const [least, most] = [box[axis] - MARGIN, box[axis + 2] + MARGIN];
    const length = Math.max(presentSize[axis], Math.ceil(most - least));
    const centred = (length - reference.size[axis]) / 2;
    return { length, origin: Math.min(length - most, Math.max(-least, centred)) };
  });
  return { size: [across.length, up.length], origin: [across.origin, up.origin] };
}
