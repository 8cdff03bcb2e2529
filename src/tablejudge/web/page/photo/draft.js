// What the player has marked so far. A draft is never changed: each action makes the next one.

import { alike } from "../state/record.js";
import { changed, freeName, piecesOf } from "../table/pieces.js";
import { distance } from "../table/points.js";
import { figure } from "../table/units.js";
import { DISPUTES } from "./disputes.js";
import { shakeOf } from "./refining.js";

/** @import { Base, Pack, Point, Table, Tracing } from "../types.js" */

/** @typedef {number[]} Mark In the photo's pixels: x, y, the likely miss, and perhaps which corner. */

/**
 * A piece as in a table file, except that its marks stand for its place and shape.
 * @typedef {object} Marked
 * @property {string} id
 * @property {Mark[]} [marks]
 * @property {string} [side] Only a model has one. It is empty until the player has said.
 * @property {Mark[]} [swipe] It runs from a model's back to its front.
 * @property {Base | string} [base]
 * @property {string} [nominal]
 * @property {string} [size]
 * @property {string} [class]
 * @property {string} [orders]
 * @property {number} [move]
 * @property {string} [kind]
 * @property {Point} [at]
 * @property {Point[] | null} [line] Only a wall has one.
 */

/**
 * @typedef {object} Draft
 * @property {string | null} dispute There is none while the table on the page is mended.
 * @property {Table} table For its rules, units and size.
 * @property {Pack} pack
 * @property {Tracing} tracing
 * @property {string | null} ruler What the rectangle is: "mat", "other", or the name of a sheet.
 * @property {boolean} ordered Whether the rectangle's marks start from its bottom left corner.
 * @property {Marked[]} pieces
 * @property {(string | null)[]} roles The piece that plays each of the dispute's.
 * @property {"pieces" | "ruler" | "path"} step
 * @property {string | null} current The piece that taps mark.
 * @property {string | null} sort What to mark next, if not the usual.
 * @property {Mark[]} path
 * @property {number[]} [misses] How far taps were from clear corners in the picture, in likely misses.
 * @property {{name: string, round?: boolean, length?: number, width?: number}} [measuring]
 *   This is the current model's base, in millimetres, as far as it has been typed.
 * @property {[piece: string | null, mark: number][]} [retake] These are yet to be made again.
 */

/** With spaces round them, these cannot be a pack's kinds of terrain. */
export const SORTS = { model: " model ", wall: " wall ", solid: " solid " };

/** @type {(table: Table, pack: Pack, tracing: Tracing, dispute: string | null) => Draft} */
export const newDraft = (table, pack, tracing, dispute) => ({
  dispute,
  table,
  pack,
  tracing,
  ruler: tracing.marks ? (tracing.at ? "other" : "mat") : null,
  ordered: Boolean(tracing.marks),
  pieces: piecesOf(table),
  roles: dispute ? DISPUTES[dispute].roles.map(() => null) : [],
  step: "pieces",
  current: null,
  sort: null,
  path: [],
});

/** @type {<Thing extends object>(now: Thing, was: any, mine: any) => Thing} */
function withEdits(now, was, mine) {
  const edited = Object.keys({ ...was, ...mine }).filter((key) => !alike(was[key], mine[key]));
  return changed(
    now,
    /** @type {any} */ (Object.fromEntries(edited.map((key) => [key, mine[key]]))),
  );
}

/** @type {(draft: Draft, table: Table) => Draft} The game may go on while a mend is unfinished. */
export function caughtUp(draft, table) {
  const before = new Map(piecesOf(draft.table).map((piece) => [piece.id, piece]));
  const kept = piecesOf(table).flatMap((/** @type {Marked} */ piece) => {
    const [was, mine] = [before.get(piece.id), pieceOf(draft, piece.id)];
    return !was ? piece : mine ? withEdits(piece, was, mine) : [];
  });
  const ids = kept.map(({ id }) => id);
  const added = draft.pieces.filter(({ id }) => !before.has(id));
  return {
    ...draft,
    table,
    tracing: withEdits(table.tracing ?? draft.tracing, draft.table.tracing, draft.tracing),
    pieces: [...kept, ...added.map((piece) => ({ ...piece, id: freeName(piece.id, ids) }))],
    retake: draft.retake?.filter(([id]) => id === null || ids.includes(id)),
  };
}

/** @type {(mark: Mark) => Point} */
export const spotOf = ([x, y]) => [x, y];
/** @type {(piece: {marks?: Mark[]}) => Mark[]} */
export const marksOf = (piece) => piece.marks ?? [];
/** @type {(piece: Marked) => boolean} */
export const isBase = (piece) => piece.side !== undefined;
/** @type {(piece: Marked) => boolean} */
export const isArea = (piece) => !isBase(piece) && !("line" in piece);
/** @type {(draft: Draft, id?: string | null) => Marked | undefined} */
export const pieceOf = (draft, id = draft.current) => draft.pieces.find((one) => one.id === id);

/** @type {(draft: Draft, piece: Marked) => boolean} */
export const isRound = ({ pack }, { base }) =>
  "diameter" in ((typeof base === "string" ? pack.bases[base] : base) ?? {});

/** @type {(piece: Marked) => boolean} It was placed by hand, or by an earlier fit. */
export const hasPlace = (piece) =>
  ["at", "polygon", "circle", "line"].some((key) => Reflect.get(piece, key));

/** @type {(draft: Draft, piece: Marked) => boolean} */
export const hasMarks = (draft, piece) =>
  marksOf(piece).length >= (isArea(piece) || (isRound(draft, piece) && !piece.at) ? 3 : 2);

/** @type {(piece: Marked) => boolean} Whether each of its marks says which corner it is. */
export const isNamed = (piece) => Boolean(piece.marks?.[0] && piece.marks.every((m) => m[3] >= 0));

/** @type {(draft: Draft, piece: Marked) => boolean} */
export const needsSwipe = (draft, piece) =>
  isBase(piece) && !piece.swipe?.[1] && !isNamed(piece) && !(piece.at && isRound(draft, piece));

/** @type {(draft: Draft, piece: Marked) => "base" | "side" | "class" | "orders" | null} */
export function nextQuestion({ dispute, pack, roles }, piece) {
  if (!isBase(piece)) return null;
  if (!piece.base) return "base";
  if (!piece.side) return "side";
  if (piece.at || dispute === "distance") return null;
  if (!piece.class && Object.keys(pack.classes).length > 1) return "class";
  const moves = dispute === "move" && piece.id === roles[0];
  return moves && !piece.orders && Object.keys(pack.orders).length ? "orders" : null;
}

/** @type {(draft: Draft, piece: Marked) => boolean} Whether the referee can be told of it. */
export const isWhole = (draft, piece) =>
  (hasPlace(piece) && !piece.marks && !piece.swipe) ||
  (hasMarks(draft, piece) && !needsSwipe(draft, piece) && !nextQuestion(draft, piece));

/** @type {(draft: Draft, id: string, changes: Partial<Marked>) => Draft} */
export function withPiece(draft, id, changes) {
  const renamed = (/** @type {string | null} */ old) => (old === id ? (changes.id ?? id) : old);
  const pieces = draft.pieces.map((one) => (one.id === id ? changed(one, changes) : one));
  return { ...draft, pieces, roles: draft.roles.map(renamed), current: renamed(draft.current) };
}

/** @type {(draft: Draft, changes: Partial<Tracing>) => Draft} */
export const withTracing = (draft, changes) => ({
  ...draft,
  tracing: changed(draft.tracing, changes),
});

/** @type {(draft: Draft, wanted: string) => string} */
export const freeId = ({ pieces }, wanted) =>
  freeName(
    wanted,
    pieces.map(({ id }) => id),
  );

/** @type {(draft: Draft, id: string) => Draft} */
export const without = (draft, id) => ({
  ...withTracing(draft, { tapes: draft.tracing.tapes?.filter((t) => !t.between.includes(id)) }),
  pieces: draft.pieces.filter((piece) => piece.id !== id),
  roles: draft.roles.map((role) => (role === id ? null : role)),
  current: null,
});

/** @type {(marks: Mark[], number: number, mark: Mark) => Mark[]} It stays on the same corner. */
export const withMoved = (marks, number, mark) =>
  marks.with(number, [...mark, ...marks[number].slice(3)]);

/** @type {(marks: Mark[]) => Mark[]} For the referee to tell afresh which corners they are. */
export const unnamed = (marks) => marks.map((mark) => mark.slice(0, 3));

/**
 * A tap within `reach` of a mark moves that mark. So does any tap, once there are `most`.
 * @type {(marks: Mark[], mark: Mark, reach: number, most?: number) => Mark[]}
 */
export function withTap(marks, mark, reach, most = Infinity) {
  const distances = marks.map((other) => distance(spotOf(other), spotOf(mark)));
  const least = Math.min(...distances);
  if (least > reach && marks.length < most) return [...unnamed(marks), mark];
  return withMoved(marks, distances.indexOf(least), mark);
}

/** @param {Draft} draft */
export const hasRectangle = ({ tracing }) =>
  marksOf(tracing).length === 4 && Boolean(tracing.rectangle?.every(Boolean));

/** @type {(draft: Draft) => object | null} What the referee is sent, once there is a ruler. */
export function requestFor(draft) {
  const { table, tracing, ruler, ordered, path } = draft;
  // Marks that are mended were judged when they were made.
  const shake = draft.dispute ? shakeOf(draft.misses ?? []) : 1;
  const shaken = (/** @type {Mark} */ mark) => mark.with(2, Number(figure(mark[2] * shake, 2)));
  const pieces = draft.pieces
    .filter((piece) => isWhole(draft, piece))
    .map((piece) => changed(piece, { marks: piece.marks?.map(shaken) }));
  const isRuled = hasRectangle(draft);
  if (!isRuled && !pieces.some((piece) => isBase(piece) && piece.marks)) return null;
  const isMat = isRuled && ruler === "mat";
  return {
    table: {
      ...table,
      size: isMat ? tracing.rectangle : table.size,
      tracing: isRuled ? tracing : changed(tracing, { rectangle: undefined, marks: undefined }),
      models: pieces.filter(isBase),
      terrain: pieces.filter((piece) => !isBase(piece)),
    },
    is_mat: isMat,
    unordered: !ordered,
    path,
  };
}
