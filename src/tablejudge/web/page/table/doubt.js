// A table's own doubt: the tracing that it came from, and the errors that its pieces state.

import { changed, piecesOf, withChanged } from "./pieces.js";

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
