// How far the traced pieces may be from the real ones.
//
// The whole tracing is redone many times, each time with every mark missing by a likely amount.
// That carries a miss on the reference out to distant pieces, and a miss on two near corners out to
// the far end of a long base.

import { distance } from "../table/points.js";
import { place } from "./placing.js";
import { isBase } from "./tracing.js";

/** @import { Mark, Tracing } from "./tracing.js" */
/** @import { Placed } from "./placing.js" */
/** @typedef {Pick<Tracing, "reference" | "pieces">} Marks */

const TRIALS = 600;
/** The share of trials that a stated error covers. */
const COVERED = 0.99;
/** Millimetres. No lens or mat is better than this, however steady the hand. */
const LEAST_ERROR = 2;
/** Hands miss by these multiples of a mark's `doubt`, with these chances before any is seen. */
const HANDS = [
  { shakiness: 0.15, chance: 0.15 },
  { shakiness: 0.4, chance: 0.15 },
  { shakiness: 1, chance: 0.68 },
  { shakiness: 2, chance: 0.02 },
];
/** A base whose marks misfit by more than this many likely misses is probably the wrong size. */
const SUSPECT = 3.5;

/**
 * @typedef {object} Accuracy In millimetres; Infinity where the reference is no guide at all.
 * @property {number} slack No point of any piece is further out than this.
 * @property {number[]} errors The same for each piece alone.
 * @property {boolean[]} suspect Whether each is a base whose marks do not fit its size.
 */

/** @type {(tracing: Marks) => Accuracy} */
export function estimateAccuracy(tracing) {
  const placed = place(tracing.reference, tracing.pieces);

  // Each base is a ruler: how well its marks fit its known size shows how steady the hand was.
  const usual = trials(tracing, Array(TRIALS / 3).fill(1));
  const misfits = placed.map(({ piece, misfit }, number) => {
    const changes = usual.map((trial) => Math.abs(trial[number].misfit - misfit));
    return isBase(piece) ? Math.abs(misfit) / quantile(changes, 0.683) || 0 : 0;
  });
  const hands = likelyHands(misfits.filter((_, number) => isBase(tracing.pieces[number])));

  const moves = trials(tracing, hands).map((trial) =>
    trial.map((piece, number) => furthestMove(placed[number], piece)),
  );
  /** @param {(trial: number[]) => number} pick */
  const bound = (pick) => Math.max(LEAST_ERROR, quantile(moves.map(pick), COVERED));
  return {
    slack: bound((trial) => Math.max(0, ...trial)),
    errors: placed.map((_, number) => bound((trial) => trial[number])),
    suspect: misfits.map((misfit) => misfit > SUSPECT),
  };
}

/**
 * A shakiness for each trial, each as often as it is likely by Bayes' rule.
 * @param {number[]} misfits Each base's, in likely misses.
 * @returns {number[]}
 */
function likelyHands(misfits) {
  const squares = misfits.reduce((sum, misfit) => sum + misfit ** 2, 0);
  const logs = HANDS.map(
    ({ shakiness, chance }) =>
      Math.log(chance) - misfits.length * Math.log(shakiness) - squares / (2 * shakiness ** 2),
  );
  const weights = logs.map((log) => Math.exp(log - Math.max(...logs)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return HANDS.flatMap(({ shakiness }, number) =>
    Array(Math.round((TRIALS * weights[number]) / total)).fill(shakiness),
  );
}

/** @type {(tracing: Marks, hands: number[]) => Placed[][]} The tracing as each hand might do it. */
function trials({ reference, pieces }, hands) {
  const normal = normalNumbers();
  return hands.map((shakiness) => {
    /** @type {<Marked extends {marks: Mark[]}>(marked: Marked) => Marked} */
    const shaken = (marked) => ({
      ...marked,
      marks: marked.marks.map(({ at: [x, y], doubt }) => ({
        at: [x + shakiness * doubt * normal(), y + shakiness * doubt * normal()],
        doubt,
      })),
    });
    return place(shaken(reference), pieces.map(shaken));
  });
}

/**
 * @param {Placed} before
 * @param {Placed} after
 */
function furthestMove(before, after) {
  return Math.max(...before.points.map((point, number) => distance(point, after.points[number])));
}

/**
 * @param {number[]} values NaN, from a point beyond the horizon, counts as endless.
 * @param {number} share
 */
function quantile(values, share) {
  const sorted = Float64Array.from(values, (value) => (isNaN(value) ? Infinity : value)).sort();
  return sorted[Math.floor(share * sorted.length)];
}

/** Standard normal numbers, the same every time so that the same marks give the same error. */
function normalNumbers() {
  // Park and Miller's generator, then Box and Muller's transform.
  const modulus = 2 ** 31 - 1;
  let state = 20_020_101;
  const uniform = () => (state = (state * 48_271) % modulus) / modulus;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
