// Finding and changing the pieces of a table. Every change makes a new table, and keeps the
// fields that it does not touch.

import { boxAround, minus, plus, times, turned, withinTurn } from "./points.js";
import { modelShape, ringsOf } from "./shapes.js";
import { tidy } from "./units.js";

/** @import { Action, Box, Model, Pack, Piece, Point, Table, Terrain } from "../types.js" */

const PLACE_KEYS = ["at", "facing", "polygon", "holes", "line", "circle"];

/** @param {Table} table */
export const modelsOf = (table) => table.models ?? [];

/** @param {Table} table */
export const terrainOf = (table) => table.terrain ?? [];

/** @type {(table: Table) => Piece[]} */
export const piecesOf = (table) => [...modelsOf(table), ...terrainOf(table)];

/** @type {(piece: Piece) => piece is Model} */
export const isModel = (piece) => "base" in piece;

/** @type {(table: Table, id: string | null | undefined) => Model | undefined} */
export const findModel = (table, id) => modelsOf(table).find((model) => model.id === id);

/** @type {(table: Table, ids: unknown[]) => Piece[]} */
export const findPieces = (table, ids) => piecesOf(table).filter(({ id }) => ids.includes(id));

/** @param {Table} table */
export const sidesOf = (table) => [...new Set(modelsOf(table).map(({ side }) => side))];

/** @type {(table: Table, unit: string | undefined) => Model[]} */
export const membersOf = (table, unit) =>
  modelsOf(table).filter((model) => unit !== undefined && model.unit === unit);

/** @param {Table} table */
export const unitNamesOf = (table) => [...new Set(modelsOf(table).flatMap((m) => m.unit ?? []))];

/**
 * A copy with some fields changed. One that is set to `undefined` is left out of the file.
 * @template {object} Thing
 * @param {Thing} thing
 * @param {Partial<Thing>} changes
 */
export function changed(thing, changes) {
  const kept = Object.entries({ ...thing, ...changes }).filter(([, value]) => value !== undefined);
  return /** @type {Thing} */ (Object.fromEntries(kept));
}

/** @type {(table: Table, moves: Action[]) => Table} A preview of `set` actions, by no rule. */
export function previewed(table, moves) {
  if (!moves.length) return table;
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const visit = (piece) =>
    moves.reduce((now, { id, keys }) => (id === piece.id ? { ...now, ...keys } : now), piece);
  const [models, terrain] = [table.models?.map(visit), table.terrain?.map(visit)];
  return changed(table, { models, terrain, tapes: undefined });
}

/** @type {(piece: Piece) => Action} The action that puts a piece where this one is. */
export function placing(piece) {
  const keys = Object.entries(piece).filter(([key]) => PLACE_KEYS.includes(key));
  return { do: "set", id: piece.id, keys: Object.fromEntries(keys) };
}

/** @type {(table: Table, pieces: Piece[]) => Action[]} Any id that is taken gets a number. */
export function adding(table, pieces) {
  const taken = piecesOf(table).map(({ id }) => id);
  return pieces.map((piece) => {
    const id = freeName(piece.id, taken);
    taken.push(id);
    return { do: "add", [isModel(piece) ? "model" : "terrain"]: { ...piece, id } };
  });
}

/** @type {WeakMap<Table, Table>} */
const bare = new WeakMap();

/** @param {Table} table */
export const statesError = (table) =>
  Boolean(table.tracing ?? table.tapes) || piecesOf(table).some(({ error }) => error !== undefined);

/** @type {(table: Table) => Table} It is quick to judge, and one object for one table. */
export function withoutErrors(table) {
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const exact = (piece) => ({ ...piece, error: undefined, marks: undefined });
  const [models, terrain] = [table.models?.map(exact), table.terrain?.map(exact)];
  if (!bare.has(table))
    bare.set(table, { ...table, tracing: undefined, tapes: undefined, models, terrain });
  return bare.get(table) ?? table;
}

/** @type {(wanted: string, taken: string[]) => string} */
export function freeName(wanted, taken) {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  const stem = wanted.replace(/-\d+$/, "");
  let name = wanted;
  for (let number = 2; names.has(name.toLowerCase()); number += 1) name = `${stem}-${number}`;
  return name;
}

/**
 * @template {Piece} Sort
 * @param {Sort} piece
 * @param {(point: Point) => Point} carry Where each of its points goes.
 * @returns {Sort}
 */
function carried(piece, carry) {
  const place = (/** @type {Point} */ point) => /** @type {Point} */ (carry(point).map(tidy));
  if (isModel(piece)) return { ...piece, at: place(piece.at) };
  const { polygon, holes, line, circle } = piece;
  return changed(piece, {
    ...piece,
    polygon: polygon?.map(place),
    holes: holes?.map((hole) => hole.map(place)),
    line: line?.map(place),
    circle: circle && { ...circle, at: place(circle.at) },
  });
}

/** @type {<Sort extends Piece>(piece: Sort, by: Point) => Sort} */
export const shifted = (piece, by) => carried(piece, (point) => plus(point, by));

/** @type {<Sort extends Piece>(piece: Sort, pivot: Point, degrees: number) => Sort} */
export function turnedAbout(piece, pivot, degrees) {
  const moved = carried(piece, (point) => plus(pivot, turned(minus(point, pivot), degrees)));
  if (!isModel(moved)) return moved;
  return { ...moved, facing: tidy(withinTurn((moved.facing ?? 0) + degrees)) };
}

/** @type {(group: Piece[]) => Point} Turning the group leaves this point where it is. */
export function pivotOf(group) {
  const points = group.flatMap((piece) => {
    if (isModel(piece)) return [piece.at];
    return piece.circle ? [piece.circle.at] : ringsOf(piece)[0];
  });
  return times(points.reduce(plus), 1 / points.length);
}

/** @type {(piece: Piece, pack: Pack) => Point[]} They include its farthest along each axis. */
export function extremesOf(piece, pack) {
  /** @type {(at: Point, radius: number) => Point[]} */
  const round = (at, radius) => [0, 90, 180, 270].map((way) => plus(at, turned([0, radius], way)));
  if (!isModel(piece))
    return piece.circle ? round(piece.circle.at, piece.circle.diameter / 2) : ringsOf(piece)[0];
  const { points, radius } = modelShape(piece, pack);
  return radius ? round(piece.at, radius) : points;
}

/** @type {(pieces: Piece[], pack: Pack) => Box} */
export const boxOfPieces = (pieces, pack) =>
  boxAround(pieces.flatMap((piece) => extremesOf(piece, pack)));
