// The first draft: of a new photo, or of a table that was traced before.

import { state } from "../state/store.js";
import { piecesOf } from "../table/pieces.js";
import { times } from "../table/points.js";
import { mmPer, tidy } from "../table/units.js";
import { marksOf, pieceOf, spotOf } from "./draft.js";
import { viewOfMark } from "./views.js";

/** @import { Point, Tracing } from "../types.js" */
/** @import { Draft } from "./draft.js" */

const BLANK = { current: null, sort: "area", view: null };

/** @type {(photo: Point) => Draft} Of the table on the page, it keeps only the rules. */
export function newDraft(photo) {
  const { table, pack, past } = state;
  // The last photo's mat says nothing of this one's.
  const usual = [...past.map((work) => work.now.table), table].findLast((t) => !t.tracing) ?? table;
  const size = /** @type {Point} */ (times(usual.size, mmPer(usual) / mmPer(table)).map(tidy));
  return {
    ...BLANK,
    table: { rules: table.rules, units: table.units, options: table.options, size },
    pack,
    tracing: { photo, rectangle: size, marks: [] },
    rectangle: "mat",
    ordered: false,
    pieces: [],
    shooter: null,
    target: null,
    step: "corners",
    isNew: true,
  };
}

/** @returns {Draft} Of the traced table that is on the page. */
export function mendingDraft() {
  const { table, pack, question } = state;
  const tracing = /** @type {Tracing} */ (table.tracing);
  return {
    ...BLANK,
    table,
    pack,
    tracing,
    rectangle: tracing.at ? "other" : "mat",
    ordered: true,
    pieces: piecesOf(table),
    shooter: question.model ?? null,
    target: question.target ?? null,
    step: "between",
    isNew: false,
  };
}

/** @type {(remedy: {piece: string | null, mark: number}) => Draft} */
export function retakingDraft({ piece, mark }) {
  const draft = mendingDraft();
  const marked = pieceOf(draft, piece);
  const at = spotOf((marked ? marksOf(marked) : draft.tracing.marks)[mark]);
  return { ...draft, current: piece, retake: mark, view: viewOfMark(draft, at) };
}
