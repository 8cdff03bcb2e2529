// The perspective map between two planes: the photo's and the table's.

/** @import { Point } from "../types.js" */
/** @typedef {number[]} Homography A 3 by 3 matrix, row by row. */

/**
 * The map that takes a rectangle at the origin to four points, given anticlockwise from the
 * rectangle's own origin. It is Heckbert's closed form for a unit square, scaled.
 * @param {Point} size
 * @param {Point[]} corners
 * @returns {Homography}
 */
export function fromRectangle([width, depth], corners) {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
  const skewX = x0 - x1 + x2 - x3;
  const skewY = y0 - y1 + y2 - y3;
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  // prettier-ignore
  return [
    (x1 - x0 + g * x1) / width, (x3 - x0 + h * x3) / depth, x0,
    (y1 - y0 + g * y1) / width, (y3 - y0 + h * y3) / depth, y0,
    g / width, h / depth, 1,
  ];
}

/**
 * @param {Homography} map
 * @returns {Homography}
 */
export function inverse([a, b, c, d, e, f, g, h, i]) {
  // prettier-ignore
  const adjugate = [
    e * i - f * h, c * h - b * i, b * f - c * e,
    f * g - d * i, a * i - c * g, c * d - a * f,
    d * h - e * g, b * g - a * h, a * e - b * d,
  ];
  const determinant = a * adjugate[0] + b * adjugate[3] + c * adjugate[6];
  return adjugate.map((entry) => entry / determinant);
}

/**
 * Where `map` takes a point. Beyond the horizon there is no such place, and both numbers are NaN.
 * @param {Homography} map
 * @param {Point} point
 * @returns {Point}
 */
export function project(map, [x, y]) {
  const depth = map[6] * x + map[7] * y + map[8];
  if (!(depth > 0)) return [NaN, NaN];
  return [(map[0] * x + map[1] * y + map[2]) / depth, (map[3] * x + map[4] * y + map[5]) / depth];
}
