// A table's own doubt: the tracing that it came from, and the errors that its pieces state.

import { changed, piecesOf, withChanged } from "./pieces.js";
import { mmPer, tidy } from "./units.js";

/** @import { Table } from "../types.js" */

/** @type {WeakMap<Table, Table>} */
const bare = new WeakMap();

/** @param {Table} table */
export const statesError = (table) =>
  Boolean(table.tracing) || piecesOf(table).some(({ error }) => error !== undefined);

/** @param {Table} table */
const idsOf = (table) => piecesOf(table).map(({ id }) => id);

/** @type {(table: Table) => Table} Quick to judge, and the same object for the same table. */
export function withoutDoubt(table) {
  const made =
    bare.get(table) ??
    withChanged(changed(table, { tracing: undefined }), idsOf(table), (piece) =>
      changed(piece, { error: undefined, marks: undefined }),
    );
  bare.set(table, made);
  return made;
}

/**
 * The first release kept a photo's worst error beside the table, as its slack. That counts as two
 * standard deviations of each piece.
 * @type {(table: Table, slack: {mm: number}) => Table}
 */
export function withSlackAsError(table, { mm }) {
  const error = tidy(mm / 2 / mmPer(table));
  return withChanged(table, idsOf(table), (piece) => ({ error, ...piece }));
}
