// How much of the photo to show round a piece or a mark.

import { boxAround, distance, middleOf } from "../table/points.js";
import { extentOf } from "../table/shapes.js";
import { mmPer } from "../table/units.js";
import { isBase, marksOf, spotOf } from "./draft.js";

/** @import { Point } from "../types.js" */
/** @import { Draft, Marked } from "./draft.js" */

/** Millimetres of the table to show across the screen. */
const SPANS = { mark: 70, base: 120, terrain: 220 };

/** @type {(draft: Draft) => number} The photo's pixels to a millimetre, roughly. */
function scaleOf({ tracing: { marks, rectangle }, table }) {
  const spots = marks.map(spotOf);
  const diagonal = Math.max(...spots.flatMap((one) => spots.map((other) => distance(one, other))));
  return diagonal / (Math.hypot(...rectangle) * mmPer(table));
}

/** @type {(draft: Draft, at: Point) => Draft["view"]} */
export const viewOfMark = (draft, at) => ({ at, span: SPANS.mark * scaleOf(draft) });

/** @type {(draft: Draft, piece: Marked, tapped?: Point) => Draft["view"]} */
export function viewOfPiece(draft, piece, tapped) {
  const spots = tapped ? [tapped] : marksOf(piece).map(spotOf);
  if (!spots.length) return null;
  const box = boxAround(spots);
  const lengths = Object.values(draft.pack.bases).map((base) => extentOf(base).length);
  // Room for the longest base, tapped near its middle. A wider view makes fewer verdicts firm.
  const forBase = Math.max(SPANS.base, 1.36 * Math.max(...lengths) * mmPer(draft.table));
  const usual = (isBase(piece) ? forBase : SPANS.terrain) * scaleOf(draft);
  return {
    at: middleOf(box),
    span: Math.max(usual, 1.3 * (box[2] - box[0]), 1.3 * (box[3] - box[1])),
  };
}
