// Finding and changing the pieces of a table. Every change makes a new table, and keeps the
// fields that it does not touch.

import { boxAround, minus, plus, turned, withinTurn } from "./points.js";
import { modelShape, pointShape, ringsOf } from "./shapes.js";
import { tidy } from "./units.js";

/** @import { Model, Pack, Piece, Point, Table, Terrain } from "../types.js" */

/** @param {Table} table */
export const modelsOf = (table) => table.models ?? [];

/** @param {Table} table */
export const terrainOf = (table) => table.terrain ?? [];

/** @type {(table: Table) => Piece[]} */
export const piecesOf = (table) => [...modelsOf(table), ...terrainOf(table)];

/** @type {(piece: Piece) => piece is Model} */
export const isModel = (piece) => "base" in piece;

/** @type {(table: Table, id: string | null) => Model | undefined} */
export const findModel = (table, id) => modelsOf(table).find((model) => model.id === id);

/** @type {(table: Table, ids: string[]) => Piece[]} */
export const findPieces = (table, ids) => piecesOf(table).filter(({ id }) => ids.includes(id));

/** @param {Table} table In order of appearance, so that a new side recolours no other. */
export const sidesOf = (table) => [...new Set(modelsOf(table).map(({ side }) => side))];

/** @type {(table: Table, unit: string) => Model[]} */
export const membersOf = (table, unit) => modelsOf(table).filter((model) => model.unit === unit);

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

/**
 * @param {Table} table
 * @param {string[]} ids
 * @param {(piece: Piece) => Piece} change Gives back a piece of the same sort.
 */
export function withChanged(table, ids, change) {
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const visit = (piece) =>
    ids.includes(piece.id) ? /** @type {typeof piece} */ (change(piece)) : piece;
  return changed(table, { models: table.models?.map(visit), terrain: table.terrain?.map(visit) });
}

/** @type {(table: Table, ids: string[], fields: Partial<Model> | Partial<Terrain>) => Table} */
export const withFields = (table, ids, fields) =>
  withChanged(table, ids, (piece) => changed(piece, fields));

/** @type {(table: Table, ids: string[]) => Table} */
export function without(table, ids) {
  const stays = (/** @type {Piece} */ piece) => !ids.includes(piece.id);
  const { tracing, question } = table;
  const names = (/** @type {unknown[]} */ values) => ids.some((id) => values.includes(id));
  const tapes = tracing?.tapes?.filter(({ between }) => !names(between));
  return changed(table, {
    models: table.models?.filter(stays),
    terrain: table.terrain?.filter(stays),
    tracing: tracing && changed(tracing, { tapes }),
    question: names([question?.model, question?.target]) ? undefined : question,
  });
}

/** @type {(table: Table, id: string, name: string) => Table} Its tapes and question follow. */
export function withRenamed(table, id, name) {
  const { tracing, question } = table;
  /** @type {<Value>(old: Value) => Value | string} */
  const renamed = (old) => (old === id ? name : old);
  const tapes = tracing?.tapes?.map((tape) => ({ ...tape, between: tape.between.map(renamed) }));
  return changed(withFields(table, [id], { id: name }), {
    tracing: tracing && changed(tracing, { tapes }),
    question:
      question &&
      changed(question, { model: renamed(question.model), target: renamed(question.target) }),
  });
}

/**
 * Add pieces, numbering any whose id is taken.
 * @param {Table} table
 * @param {Piece[]} pieces
 * @returns {{table: Table, selected: string[]}}
 */
export function withAdded(table, pieces) {
  const taken = piecesOf(table).map(({ id }) => id);
  const added = pieces.map((piece) => {
    const id = freeName(piece.id, taken);
    taken.push(id);
    return { ...piece, id };
  });
  const models = [...modelsOf(table), ...added.filter(isModel)];
  const terrain = [...terrainOf(table), ...added.filter((piece) => !isModel(piece))];
  return {
    table: { ...table, ...(terrain.length && { terrain }), ...(models.length && { models }) },
    selected: added.map(({ id }) => id),
  };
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

/** @type {(piece: Piece, by: Point) => Piece} */
export const shifted = (piece, by) => carried(piece, (point) => plus(point, by));

/** @type {(piece: Piece, pivot: Point, degrees: number) => Piece} */
export function turnedAbout(piece, pivot, degrees) {
  const moved = carried(piece, (point) => plus(pivot, turned(minus(point, pivot), degrees)));
  if (!isModel(moved)) return moved;
  return { ...moved, facing: tidy(withinTurn((moved.facing ?? 0) + degrees)) };
}

/**
 * @param {Piece[]} pieces
 * @param {Pack} pack
 */
export function boxOfPieces(pieces, pack) {
  const shapes = pieces.flatMap((piece) => {
    if (isModel(piece)) return [modelShape(piece, pack)];
    if (piece.circle) return [{ points: [piece.circle.at], radius: piece.circle.diameter / 2 }];
    return ringsOf(piece)[0].map(pointShape);
  });
  const reaches = shapes.flatMap(({ points, radius }) =>
    points.flatMap((point) => [plus(point, [radius, radius]), minus(point, [radius, radius])]),
  );
  return boxAround(reaches);
}
