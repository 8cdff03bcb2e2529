// One tap for each thing that the referee may have guessed wrong: size, way of lying, and bow.

import { findModel } from "../table/pieces.js";
import { extentOf } from "../table/shapes.js";
import { mmPer, tidy, unitsOf } from "../table/units.js";
import { button, columns, field, numberInput, row, segments } from "../ui/controls.js";
import { spokenChoices } from "../ui/words.js";
import { isMarked, marksOf, unnamed, withPiece } from "./draft.js";

/** @import { Base, Table } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Draft, Marked } from "./draft.js" */
/** @import { Fitted, Tracing } from "./tracing.js" */

/** With spaces round them, these cannot be a pack's names. */
const [OTHER, ROUND] = [" other ", " round "];
/** Millimetres: a base's own size, until the player types it. */
const USUAL = 25;

/** @type {(label: string, length: number, table: Table, onchange: (length: number) => void) => HTMLElement} */
export function lengthField(label, length, table, onchange) {
  const units = unitsOf(table);
  return field(`${label} (${units})`, numberInput(length, onchange, { units, positive: true }));
}

/** @type {(draft: Draft, base: Marked["base"]) => Base | undefined} */
const sizeOf = ({ pack }, base) => (typeof base === "string" ? pack.bases[base] : base);

/** @type {(draft: Draft, base: Marked["base"]) => boolean} */
export const isRound = (draft, base) => "diameter" in (sizeOf(draft, base) ?? {});

/** @type {(tracing: Tracing, piece: Marked) => Marked["base"]} As told, or else as guessed. */
export const baseOf = ({ fit }, piece) =>
  piece.base ?? (fit && isMarked(piece) ? findModel(fit.table, piece.id)?.base : undefined);

/** @type {(draft: Draft, round: boolean) => Base} The last such size that the player typed. */
export function ownSize(draft, round) {
  const typed = draft.pieces.flatMap(({ base }) => (typeof base === "object" ? [base] : []));
  const length = tidy(USUAL / mmPer(draft.table));
  const usual = round ? { diameter: length } : { length, width: length };
  return typed.findLast((base) => isRound(draft, base) === round) ?? usual;
}

/** @type {(tracing: Tracing, piece: Marked) => Child[]} */
export function baseControls(tracing, piece) {
  const { draft } = tracing;
  const base = baseOf(tracing, piece);
  const round = isRound(draft, base);

  /** @param {Base | string} size */
  function resize(size) {
    const marks = unnamed(marksOf(piece)).slice(0, isRound(draft, size) ? 2 : 4);
    tracing.act(withPiece(tracing.draft, { base: size, marks }));
  }

  /** @type {[string, string][]} */
  const sizes = [
    ...spokenChoices(Object.keys(draft.pack.bases)),
    [ROUND, "Round"],
    [OTHER, "Other"],
  ];
  const chosen = typeof base === "object" ? (round ? ROUND : OTHER) : (base ?? null);
  return [
    isMarked(piece) &&
      !round &&
      row(
        button("Lay it another way", () => correct(tracing, piece.id, nextWay)),
        button("Turn it round", () => correct(tracing, piece.id, turnedRound)),
      ),
    segments("Base size", sizes, chosen, (name) =>
      resize(name in draft.pack.bases ? name : ownSize(draft, name === ROUND)),
    ),
    typeof base === "object" && sizeFields(base, draft.table, resize),
  ];
}

/** @type {(base: Base, table: Table, resize: (base: Base) => void) => HTMLElement} */
function sizeFields(base, table, resize) {
  if ("diameter" in base)
    return lengthField("Diameter", base.diameter, table, (diameter) => resize({ diameter }));
  return columns(
    lengthField("Length", base.length, table, (length) => resize({ ...base, length })),
    lengthField("Width", base.width, table, (width) => resize({ ...base, width })),
  );
}

/**
 * From the corners that a base's marks are on, to those that they might be on instead.
 * @callback Correction
 * @param {number[]} corners
 * @param {number[][]} ways The referee's guesses for this size.
 * @param {number} turn How many corners on the base looks the same: 1 if it is square, else 2.
 * @returns {number[]}
 */

/** @type {(corners: number[], by: number) => number[]} */
const shifted = (corners, by) => corners.map((corner) => (corner + by) % 4);

/** @type {Correction} */
const turnedRound = (corners, _, turn) => shifted(corners, turn);

/** @type {Correction} The bow stays at the end where the player put it. */
function nextWay(corners, ways, turn) {
  for (let by = 0; by < 4; by += turn) {
    const place = ways.findIndex((way) => String(shifted(way, by)) === String(corners));
    if (place >= 0) return shifted(ways[(place + 1) % ways.length], by);
  }
  return ways[0] ?? corners;
}

/** @type {(tracing: Tracing, id: string, correction: Correction) => Promise<void>} */
async function correct(tracing, id, correction) {
  const fit = await tracing.fitted();
  const model = fit && findModel(fit.table, id);
  const size = model && sizeOf(tracing.draft, model.base);
  if (!size || tracing.draft.current !== id) return;
  const isSame = (/** @type {{base: unknown}} */ { base }) =>
    JSON.stringify(base) === JSON.stringify(model.base);
  const ways = (fit.pieces[id]?.guesses ?? []).filter(isSame).map(({ corners }) => corners);
  const { length, width } = extentOf(size);
  const named = marksOf(model);
  const corners = correction(
    named.map((mark) => mark[3]),
    ways,
    length === width ? 1 : 2,
  );
  const marks = unnamed(named).map((mark, number) => [...mark, corners[number]]);
  tracing.act(withPiece(tracing.draft, { base: model.base, marks }));
}

/** @type {(fitted: Fitted | undefined) => string} */
export function doubtOf(fitted) {
  if (fitted?.misfit) return "The marks do not fit this size. Check it, and the mat's size.";
  if (!fitted?.ambiguous) return "";
  return "It could lie another way. If the outline is off, tap another corner.";
}
