// Points and directions: x right, y up, bearings in degrees clockwise from up.

/** @import { Box, Point } from "../types.js" */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, factor: number) => Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => plus(a, times(minus(b, a), share));

/** @type {(degrees: number) => number} */
export const withinTurn = (degrees) => ((degrees % 360) + 360) % 360;

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => (Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI;

/** @type {(a: Point, degrees: number) => Point} */
export function turned([x, y], degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
}

/**
 * How far along the segment from `a` to `b` it comes nearest to `point`, from 0 to 1.
 * @type {(point: Point, a: Point, b: Point) => number}
 */
export function shareAlong(point, a, b) {
  const run = minus(b, a);
  return Math.min(1, Math.max(0, dot(minus(point, a), run) / dot(run, run) || 0));
}

/** @type {(points: Point[]) => Box} */
export function boxAround(points) {
  return points.reduce(
    ([left, bottom, right, top], [x, y]) => [
      Math.min(left, x),
      Math.min(bottom, y),
      Math.max(right, x),
      Math.max(top, y),
    ],
    /** @type {Box} */ ([Infinity, Infinity, -Infinity, -Infinity]),
  );
}

/** @type {(box: Box) => Point} */
export const middleOf = ([left, bottom, right, top]) => [(left + right) / 2, (bottom + top) / 2];

/** @type {(box: Box, factor: number) => Box} */
export const scaledBox = (box, factor) => /** @type {Box} */ (box.map((side) => side * factor));
