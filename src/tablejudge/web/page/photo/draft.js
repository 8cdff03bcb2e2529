// What the player has marked so far. A draft is never changed: each action makes the next one.

import { changed, freeName } from "../table/pieces.js";
import { distance } from "../table/points.js";

/** @import { Base, Pack, Point, Table, Tracing } from "../types.js" */

/**
 * @typedef {number[]} Mark In the photo's pixels: x, y, the likely miss, and perhaps which corner.
 * @typedef {"corners" | "shooter" | "target" | "between"} StepName
 */

/**
 * A piece as in a table file, except that its marks stand for its place and shape.
 * @typedef {object} Marked
 * @property {string} id
 * @property {Mark[]} [marks]
 * @property {string} [side] Only a model has one.
 * @property {Base | string} [base] The referee works it out, unless the player has said.
 * @property {string} [kind]
 * @property {Point} [at]
 * @property {Point[] | null} [line] Only a wall has one.
 */

/**
 * @typedef {object} Draft
 * @property {Table} table For its rules, units and size.
 * @property {Pack} pack
 * @property {Tracing} tracing
 * @property {string} rectangle "mat", the name of a paper size, or "other".
 * @property {boolean} ordered Whether the rectangle's marks start from its bottom left corner.
 * @property {Marked[]} pieces
 * @property {string | null} shooter
 * @property {string | null} target
 * @property {StepName} step
 * @property {string | null} current The piece that taps mark.
 * @property {string} sort What comes next between them: "area", "wall" or "model".
 * @property {{at: Point, span: number} | null} view The part of the photo to show, or null for all.
 * @property {boolean} isNew Whether it starts another game, or mends the one on the page.
 * @property {number} [retake] The one mark to make again, of `current` or else of the rectangle.
 */

/** @type {(mark: Mark) => Point} */
export const spotOf = ([x, y]) => [x, y];
/** @type {(piece: Marked) => Mark[]} */
export const marksOf = (piece) => piece.marks ?? [];
/** @type {(piece: Marked) => boolean} */
export const isBase = (piece) => piece.side !== undefined;
/** @type {(piece: Marked) => boolean} */
export const isArea = (piece) => !isBase(piece) && !("line" in piece);
/** @type {(piece: Marked) => boolean} Whether it has marks enough to be placed. */
export const isMarked = (piece) => marksOf(piece).length >= (isArea(piece) ? 3 : 2);
/** @type {(draft: Draft, id?: string | null) => Marked | undefined} */
export const pieceOf = (draft, id = draft.current) => draft.pieces.find((one) => one.id === id);

/** @type {(piece: Marked) => boolean} It may have been placed by hand instead. */
export const isPlaced = (piece) =>
  isMarked(piece) || ["at", "polygon", "circle", "line"].some((key) => Reflect.get(piece, key));

/** @type {(draft: Draft, changes: Partial<Marked>) => Draft} Of the current piece. */
export function withPiece(draft, changes) {
  const pieces = draft.pieces.map((one) =>
    one.id === draft.current ? changed(one, changes) : one,
  );
  return { ...draft, pieces };
}

/** @type {(draft: Draft, changes: Partial<Tracing>) => Draft} */
export const withTracing = (draft, changes) => ({
  ...draft,
  tracing: changed(draft.tracing, changes),
});

/** @type {(draft: Draft, stem: string, fields: Omit<Marked, "id">) => Draft} */
export function withNewPiece(draft, stem, fields) {
  const taken = draft.pieces.map(({ id }) => id);
  const id = freeName(`${stem}-1`, taken);
  return { ...draft, pieces: [...draft.pieces, { id, ...fields }], current: id };
}

/** @type {(draft: Draft, id: string) => Draft} */
export function without(draft, id) {
  const unless = (/** @type {string | null} */ other) => (other === id ? null : other);
  return {
    ...withTracing(draft, { tapes: draft.tracing.tapes?.filter((t) => !t.between.includes(id)) }),
    pieces: draft.pieces.filter((piece) => piece.id !== id),
    shooter: unless(draft.shooter),
    target: unless(draft.target),
    current: null,
    view: null,
  };
}

/** @type {(marks: Mark[], number: number, mark: Mark) => Mark[]} It stays on the same corner. */
export const withMoved = (marks, number, mark) =>
  marks.with(number, [...mark, ...marks[number].slice(3)]);

/** @type {(marks: Mark[]) => Mark[]} For the referee to tell afresh which corners they are. */
export const unnamed = (marks) => marks.map((mark) => mark.slice(0, 3));

/**
 * A tap within `reach` of a mark moves that mark. So does any tap, once there are `most`.
 * @type {(marks: Mark[], mark: Mark, reach: number, most: number) => Mark[]}
 */
export function withTap(marks, mark, reach, most) {
  const distances = marks.map((other) => distance(spotOf(other), spotOf(mark)));
  const least = Math.min(...distances);
  if (least > reach && marks.length < most) return [...unnamed(marks), mark];
  return withMoved(marks, distances.indexOf(least), mark);
}

/** @type {(draft: Draft) => object | null} What the referee is sent, once it has a rectangle. */
export function requestFor({ table, tracing, rectangle, ordered, pieces }) {
  if (tracing.marks.length < 4) return null;
  const sent = pieces
    .filter(isPlaced)
    .map((piece) => (isMarked(piece) ? piece : changed(piece, { marks: undefined })));
  const isMat = rectangle === "mat";
  return {
    table: {
      ...table,
      size: isMat ? tracing.rectangle : table.size,
      tracing: isMat ? changed(tracing, { at: undefined }) : tracing,
      models: sent.filter(isBase),
      terrain: sent.filter((piece) => !isBase(piece)),
    },
    is_mat: isMat,
    unordered: !ordered,
  };
}
