// Pieces that were traced nearly touching. A slit between them would let sight through, so the
// player, who can see the real table, says which ones touch.

import { boxAround, times } from "../table/points.js";
import { edgesOf, separation } from "../table/shapes.js";
import { isClosed, shifted } from "./placing.js";
import { isBase } from "./tracing.js";

/** @import { Shape } from "../table/shapes.js" */
/** @import { Placed } from "./placing.js" */

/**
 * @typedef {object} NearContact
 * @property {number} mover Its number among the pieces. It is a base, if either one is.
 * @property {number} other
 * @property {number} gap In millimetres, negative for an overlap.
 */

/** Millimetres. However poor the photo, a wider gap is plain to see. */
const WIDEST_OFFER = 10;
const SHUT = 1e-9;
const MOST_ROUNDS = 500;

/** @type {(placed: Placed) => Shape[]} Terrain may be concave, so it goes edge by edge. */
function partsOf(placed) {
  if (isBase(placed.piece)) return [placed];
  return edgesOf(placed.points, isClosed(placed)).map((points) => ({ points, radius: 0 }));
}

/** @type {(a: Placed, b: Placed) => ReturnType<typeof separation>} */
function nearestApproach(a, b) {
  return partsOf(a)
    .flatMap((part) => partsOf(b).map((otherPart) => separation(part, otherPart)))
    .reduce((nearest, next) => (next.gap < nearest.gap ? next : nearest));
}

/** @type {(a: Placed, b: Placed) => boolean} A quick way to leave out most pairs. */
function mayBeNear(a, b) {
  const [one, other] = [boxAround(a.points), boxAround(b.points)];
  const reach = WIDEST_OFFER + a.radius + b.radius;
  return [0, 1].every((n) => one[n] - other[n + 2] < reach && other[n] - one[n + 2] < reach);
}

/**
 * The pairs whose gap is within the errors of the two.
 * @type {(placed: Placed[], errors: number[]) => NearContact[]}
 */
export function findNearContacts(placed, errors) {
  return placed.flatMap((later, second) =>
    placed.slice(0, second).flatMap((earlier, first) => {
      if (!mayBeNear(earlier, later)) return [];
      const { gap } = nearestApproach(later, earlier);
      const isNear = Math.abs(gap) <= Math.min(WIDEST_OFFER, errors[first] + errors[second]);
      // Terrain may overlap terrain.
      const isFine = gap < SHUT && !isBase(earlier.piece) && !isBase(later.piece);
      if (!isNear || isFine) return [];
      const earlierMoves = isBase(earlier.piece) && !isBase(later.piece);
      return earlierMoves
        ? { mover: first, other: second, gap }
        : { mover: second, other: first, gap };
    }),
  );
}

/**
 * Slide pieces until each of `contacts` just touches. Closing one gap may open another, so it goes
 * round until all are shut.
 * @type {(placed: Placed[], contacts: NearContact[]) => Placed[] | null} null if they cannot all be.
 */
export function snapShut(placed, contacts) {
  const snapped = [...placed];
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    let isShut = true;
    for (const { mover, other } of contacts) {
      const { gap, direction } = nearestApproach(snapped[mover], snapped[other]);
      if (Math.abs(gap) < SHUT) continue;
      isShut = false;
      // Two bases are equally in doubt, so each goes half of the way.
      const share = isBase(snapped[other].piece) ? 0.5 : 1;
      snapped[mover] = shifted(snapped[mover], times(direction, gap * share));
      snapped[other] = shifted(snapped[other], times(direction, gap * (share - 1)));
    }
    if (isShut) return snapped;
  }
  return null;
}

/** @type {(placed: Placed) => boolean} */
export function crossesItself(placed) {
  const edges = partsOf(placed);
  return edges.some((edge, number) => {
    const strangers = edges.slice(number + 2, number ? undefined : -1);
    return strangers.some((other) => separation(edge, other).gap < SHUT);
  });
}
