// The outlines of pieces, for picking, snapping and the ruler. No ruling uses them.

import { between, cross, distance, minus, plus, shareAlong, times, turned } from "./points.js";
import { NOISE } from "./units.js";

/** @import { Base, Model, Pack, Point, Terrain } from "../types.js" */
/** @typedef {{points: Point[], radius: number}} Shape A convex outline, grown by a radius. */

/** @type {(model: Pick<Model, "base">, pack: Pack) => Base} */
export const baseOf = ({ base }, pack) => (typeof base === "string" ? pack.bases[base] : base);

/** @type {(base: Base) => {length: number, width: number}} */
export const extentOf = (base) =>
  "diameter" in base ? { length: base.diameter, width: base.diameter } : base;

/** @type {(base: Base, at: Point, facing?: number) => Shape} */
export function baseShape(base, at, facing = 0) {
  if ("diameter" in base) return { points: [at], radius: base.diameter / 2 };
  const [x, y] = [base.width / 2, base.length / 2];
  /** @type {Point[]} */
  const corners = [
    [-x, y],
    [x, y],
    [x, -y],
    [-x, -y],
  ];
  return { points: corners.map((corner) => plus(at, turned(corner, facing))), radius: 0 };
}

/** @type {(model: Model, pack: Pack) => Shape} */
export const modelShape = (model, pack) => baseShape(baseOf(model, pack), model.at, model.facing);

/** @type {(model: Model, pack: Pack) => number} From corner to corner. */
export function spanOf(model, pack) {
  const { length, width } = extentOf(baseOf(model, pack));
  return Math.hypot(length, width);
}

/** @type {(point: Point) => Shape} */
export const pointShape = (point) => ({ points: [point], radius: 0 });

/**
 * How two shapes lie: moving `a` by `gap` along `direction` makes them just touch. The gap is
 * negative where they overlap, and `from` is the point of `a` that would touch.
 * @param {Shape} a
 * @param {Shape} b
 * @returns {{gap: number, direction: Point, from: Point}}
 */
export function separation(a, b) {
  // Every shift of `a` that makes the outlines meet lies in the hull of these.
  const shifts = a.points.flatMap((from) => b.points.map((to) => ({ from, by: minus(to, from) })));
  const edges = edgesOf(hull(shifts), true);
  const [nearest] = edges
    .map(([start, end]) => {
      const share = shareAlong([0, 0], start.by, end.by);
      const by = between(start.by, end.by, share);
      return { by, length: Math.hypot(...by), from: between(start.from, end.from, share) };
    })
    .sort((one, other) => one.length - other.length);
  const overlap =
    edges.length > 2 && edges.every(([start, end]) => cross(start.by, end.by) > -NOISE);
  const apart = overlap ? -nearest.length : nearest.length;
  /** @type {Point} */
  const direction = apart ? times(nearest.by, 1 / apart) : [1, 0];
  const from = plus(nearest.from, times(direction, a.radius));
  return { gap: apart - a.radius - b.radius, direction, from };
}

/**
 * The convex hull, anticlockwise.
 * @template {{by: Point}} Shift
 * @param {Shift[]} shifts
 */
function hull(shifts) {
  if (shifts.length < 3) return shifts;
  const sorted = shifts.toSorted((p, q) => p.by[0] - q.by[0] || p.by[1] - q.by[1]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    /** @type {Shift[]} */
    const half = [];
    for (const next of run) {
      while (half.length > 1) {
        const [before, last] = half.slice(-2);
        if (cross(minus(last.by, before.by), minus(next.by, before.by)) > 0) break;
        half.pop();
      }
      half.push(next);
    }
    return half.slice(0, -1);
  });
}

/**
 * @template Corner
 * @param {Corner[]} corners
 * @param {boolean} closed
 * @returns {[Corner, Corner][]}
 */
export function edgesOf(corners, closed) {
  const starts = closed ? corners : corners.slice(0, -1);
  return starts.map((corner, place) => [corner, corners[(place + 1) % corners.length]]);
}

/** @type {(piece: Terrain) => Point[][]} The outline or wall first, then any holes. */
export function ringsOf({ polygon, holes = [], line }) {
  if (polygon) return [polygon, ...holes];
  return line ? [line] : [];
}

/** @type {(point: Point, piece: Terrain) => number} Zero inside it. */
export function distanceToTerrain(point, piece) {
  const { circle, polygon } = piece;
  if (circle) return Math.max(0, distance(point, circle.at) - circle.diameter / 2);
  const edges = ringsOf(piece).flatMap((ring) => edgesOf(ring, Boolean(polygon)));
  const crossed = edges.filter(([a, b]) => {
    if (a[1] > point[1] === b[1] > point[1]) return false;
    return between(a, b, (point[1] - a[1]) / (b[1] - a[1]))[0] > point[0];
  });
  if (polygon && crossed.length % 2) return 0;
  return edges
    .map(([a, b]) => distance(point, between(a, b, shareAlong(point, a, b))))
    .reduce((least, away) => Math.min(least, away), Infinity);
}
