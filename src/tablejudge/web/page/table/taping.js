// What a tape measure between two pieces does to a table.

import { changed, isModel, shifted, withChanged } from "./pieces.js";
import { plus, times } from "./points.js";
import { edgesOf, modelShape, ringsOf, separation } from "./shapes.js";
import { mmPer, rounded } from "./units.js";

/** @import { Pack, Piece, Table } from "../types.js" */
/** @import { Shape } from "./shapes.js" */

/** One standard deviation, as the referee takes it. */
const TAPE_ERROR_MM = 1;

/** @type {(piece: Piece, pack: Pack) => Shape[]} */
function partsOf(piece, pack) {
  if (isModel(piece)) return [modelShape(piece, pack)];
  if (piece.circle) return [{ points: [piece.circle.at], radius: piece.circle.diameter / 2 }];
  const edges = ringsOf(piece).flatMap((ring) => edgesOf(ring, Boolean(piece.polygon)));
  return edges.map((points) => ({ points, radius: 0 }));
}

/**
 * Where the tape lies: between the nearest points.
 * @param {Piece[]} pair
 * @param {Pack} pack
 */
export function tapeLine([one, other], pack) {
  const line = partsOf(one, pack)
    .flatMap((a) => partsOf(other, pack).map((b) => separation(a, b)))
    .reduce((least, next) => (next.gap < least.gap ? next : least));
  return { ...line, to: plus(line.from, times(line.direction, line.gap)) };
}

/** @type {(table: Table, between: string[], gap: number) => Table} In place of an earlier one. */
export function withTape(table, between, gap) {
  const { tracing } = table;
  const others = tracing?.tapes?.filter((tape) => tape.between.some((id) => !between.includes(id)));
  return changed(table, {
    tracing: tracing && { ...tracing, tapes: [...(others ?? []), { between, gap }] },
  });
}

/**
 * The less sure piece slides to match. A tape says nothing of where it is across the line, so its
 * error becomes the root mean square of the old one and the tape's.
 * @type {(table: Table, pair: Piece[], gap: number, pack: Pack) => Table}
 */
export function slidToMatch(table, pair, gap, pack) {
  const [loose, firm] = pair.toSorted((a, b) => (b.error ?? 0) - (a.error ?? 0));
  const line = tapeLine([loose, firm], pack);
  const was = loose.error ?? 0;
  const mean = rounded(Math.hypot(was, TAPE_ERROR_MM / mmPer(table)) / Math.SQRT2, table);
  const slid = shifted(loose, times(line.direction, line.gap - gap));
  return withChanged(table, [loose.id], () =>
    changed(slid, { error: loose.error && Math.min(was, mean) }),
  );
}
