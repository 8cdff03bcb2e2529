// The third step: mark the bases and trace the terrain.

import { distance } from "../table/points.js";
import { button, hint } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { estimateAccuracy } from "./accuracy.js";
import { crossesItself } from "./contacts.js";
import { COLOURS, drawLine, drawMarks, drawPiece, pathThrough } from "./drawing.js";
import { project } from "./homography.js";
import { sayMm } from "./lengths.js";
import { PieceForm } from "./piece-form.js";
import { isClosed, isOnTable, place } from "./placing.js";
import { mapToPhoto } from "./reference.js";
import { moveNearest } from "./tracing.js";

/** @import { Placed } from "./placing.js" */
/** @import { Drawing } from "./stage.js" */
/** @import { Mark, MarkedPiece, Sitting, Step } from "./tracing.js" */

/** @type {(placed: Placed) => string} What stops a piece from going on the table, if anything. */
function faultOf(placed) {
  if (!isOnTable(placed)) return "It is not on the table's surface.";
  if (isClosed(placed) && crossesItself(placed)) return "Its outline crosses itself.";
  return "";
}

/** @type {(mark: Mark, other: Mark) => boolean} Whether it was aimed at the same spot. */
const isOn = (mark, other) => distance(mark.at, other.at) < 2 * mark.doubt;

/** @type {(sitting: Sitting) => Step} */
export function piecesStep(sitting) {
  const { tracing, table, changed } = sitting;
  const form = new PieceForm(sitting);
  /** @type {Mark[]} Of the piece that is being marked. */
  let marks = [];
  /** @type {MarkedPiece | null} */
  let adjusted = null;
  let accuracy = estimateAccuracy(tracing);
  const placed = () => place(tracing.reference, tracing.pieces);

  /** @param {MarkedPiece[]} pieces */
  function setPieces(pieces) {
    tracing.pieces = pieces;
    accuracy = estimateAccuracy(tracing);
    adjust(adjusted && pieces.includes(adjusted) ? adjusted : null);
  }

  /** @param {MarkedPiece | null} piece */
  function adjust(piece) {
    adjusted = piece;
    marks = [];
    changed();
  }

  const finish = () => setPieces([...tracing.pieces, form.take(marks)]);

  /** @param {Mark} mark */
  function onMark(mark) {
    if (adjusted) {
      moveNearest(adjusted.marks, mark);
      setPieces(tracing.pieces);
    } else if (form.sort === "area" && marks.length > 2 && isOn(mark, marks[0])) {
      finish();
    } else if (!marks.some(({ at }) => distance(at, mark.at) === 0)) {
      marks.push(mark);
      if (form.sort === "base" && marks.length === 2) finish();
    }
  }

  function undo() {
    if (marks.pop()) changed();
    else setPieces(tracing.pieces.slice(0, -1));
  }

  /** @type {(placed: Placed, number: number) => HTMLElement} */
  function listed(one, number) {
    const { piece, misfit } = one;
    const error = accuracy.errors[number];
    const accuracyWords = Number.isFinite(error)
      ? `within ${sayMm(error, table)}`
      : "too far from the rectangle";
    const isAdjusted = piece === adjusted;
    const doubt =
      accuracy.suspect[number] &&
      `Its marks are ${sayMm(Math.abs(misfit), table)} too ${misfit > 0 ? "far apart" : "close"}. ` +
        "Check its size, its corners and the rectangle's sides.";
    const problem = faultOf(one) || doubt;
    return el(
      "li",
      { "aria-label": piece.id },
      el("div", {}, el("b", {}, piece.id), el("small", {}, accuracyWords)),
      button(isAdjusted ? "Done" : "Adjust", () => adjust(isAdjusted ? null : piece), {
        pressed: isAdjusted,
      }),
      button("Remove", () => setPieces(tracing.pieces.filter((other) => other !== piece))),
      problem && el("p", { class: "problem" }, problem),
    );
  }

  function tools() {
    const canFinish = marks.length >= (form.sort === "area" ? 3 : 2);
    return [
      button("Undo", undo, { disabled: !marks.length && !tracing.pieces.length }),
      form.sort !== "base" && button("Finish", finish, { kind: "primary", disabled: !canFinish }),
    ];
  }

  /** @type {Drawing} */
  function drawing(pen, toScreen) {
    const map = mapToPhoto(tracing.reference);
    for (const one of placed()) drawPiece(pen, one, (mm) => toScreen(project(map, mm)));
    const spots = (adjusted?.marks ?? marks).map((mark) => toScreen(mark.at));
    if (!adjusted) drawLine(pen, pathThrough(spots, false), COLOURS.mark);
    drawMarks(pen, spots, COLOURS.mark);
  }

  return {
    title: "Mark the pieces",
    isDone: () => tracing.pieces.length > 0 && !marks.length && !placed().some(faultOf),
    picture: tracing.photo,
    drawing,
    onMark,
    tools,
    prompt: () =>
      adjusted ? `Tap where a mark of ${adjusted.id} should be.` : form.prompt(marks.length),
    panel: () => [
      el("div", { class: "stack" }, ...form.controls(() => adjust(null))),
      hint("Mark where a piece meets the table. Corners far apart give the best facing."),
      el(
        "ul",
        { class: "photo-pieces", "aria-label": "Marked pieces" },
        ...placed().map(listed).reverse(),
      ),
    ],
  };
}
