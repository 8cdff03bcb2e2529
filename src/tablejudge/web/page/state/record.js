// The record of a game, and the positions that it leads to.

import { changed, piecesOf } from "../table/pieces.js";

/** @import { Action, Game, Piece, Position } from "../types.js" */

/** @type {(a: unknown, b: unknown) => boolean} */
export const alike = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * Add actions to a record. Nudges of one piece in a row are one action.
 * @type {(game: Game, later: Action[]) => Game}
 */
export function recorded({ start, actions }, later) {
  const [last, next] = [actions.at(-1), later.at(0)];
  const isNudge = (/** @type {Action | undefined} */ action) =>
    action?.do === "set" && Object.keys(action.keys).every((key) => ["at", "facing"].includes(key));
  if (!(last && next && isNudge(last) && isNudge(next) && last.id === next.id))
    return { start, actions: [...actions, ...later] };
  const both = { ...last, keys: { ...last.keys, ...next.keys } };
  return { start, actions: [...actions.slice(0, -1), both, ...later.slice(1)] };
}

/** @type {(after: Position, before: Position) => Position} Undo steps share what is unchanged, or keeping them is slow. */
export function sharing(after, before) {
  /** @type {<Value>(fresh: Value, old: unknown) => Value} */
  const shared = (fresh, old) => (alike(fresh, old) ? /** @type {typeof fresh} */ (old) : fresh);
  const old = new Map(piecesOf(before.table).map((piece) => [piece.id, piece]));
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const sharedPiece = (piece) => shared(piece, old.get(piece.id));
  const { rules, size, models, terrain } = after.table;
  const table = changed(after.table, {
    rules: shared(rules, before.table.rules),
    size: shared(size, before.table.size),
    models: models?.map(sharedPiece),
    terrain: terrain?.map(sharedPiece),
  });
  return { table, known: shared(after.known, before.known), pack: shared(after.pack, before.pack) };
}
