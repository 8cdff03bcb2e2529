// The record of a game. Its actions, played on its start, give the table in hand.

import { changed, isModel, modelsOf, terrainOf, without, withRenamed } from "../table/pieces.js";

/** @import { Piece, Table } from "../types.js" */

/** @typedef {{do: string, [field: string]: any}} Action */
/** @typedef {{start: Table, actions: Action[]}} Game */

/** @type {(start: Table) => Game} */
export const newGame = (start) => ({ start, actions: [] });

/** @type {(a: unknown, b: unknown) => boolean} */
export const alike = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * The record after an edit by hand. What no action can say starts a new one.
 * @type {(before: {game: Game, table: Table}, after: Table) => Game}
 */
export function withHandEdit({ game, table }, after) {
  const actions = [modelsOf, terrainOf].flatMap((of) => actionsBetween(of(table), of(after)));
  const rest = Object.keys(keysBetween(actions.reduce(withNamesFollowed, table), after));
  if (rest.some((key) => !["models", "terrain", "title"].includes(key))) return newGame(after);
  const start = rest.includes("title") ? changed(game.start, { title: after.title }) : game.start;
  return { start, actions: joined(game.actions, actions) };
}

/** @type {(table: Table, action: Action) => Table} Tapes and the question name pieces too. */
function withNamesFollowed(table, { do: what, id, keys }) {
  if (what === "remove") return without(table, [id]);
  return keys?.id ? withRenamed(table, id, keys.id) : table;
}

/** @type {(before: Piece[], after: Piece[]) => Action[]} */
function actionsBetween(before, after) {
  const staying = new Set(after.map(({ id }) => id));
  // In a list that is as long as it was, a new id is a new name.
  const gone = before.length === after.length ? [] : before.filter(({ id }) => !staying.has(id));
  const kept = before.filter((piece) => !gone.includes(piece));
  const edits = after.flatMap((piece, place) => {
    const was = kept.at(place);
    if (!was) return { do: "add", [isModel(piece) ? "model" : "terrain"]: piece };
    return alike(was, piece) ? [] : { do: "set", id: was.id, keys: keysBetween(was, piece) };
  });
  return [...gone.map(({ id }) => ({ do: "remove", id })), ...edits];
}

/** @type {(before: Record<string, unknown>, after: Record<string, unknown>) => object} Null takes a key away. */
function keysBetween(before, after) {
  const keys = Object.keys({ ...before, ...after }).filter((k) => !alike(before[k], after[k]));
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
}

/**
 * Edits of one piece in a row are one action, so a slip that is mended at once leaves no trace.
 * @type {(earlier: Action[], later: Action[]) => Action[]}
 */
function joined(earlier, later) {
  const [last, next] = [earlier.at(-1), later.at(0)];
  const same = last?.do === "set" && next?.do === "set" && (last.keys.id ?? last.id) === next.id;
  if (!same) return [...earlier, ...later];
  const both = { ...last, keys: { ...last.keys, ...next.keys } };
  return [...earlier.slice(0, -1), both, ...later.slice(1)];
}
