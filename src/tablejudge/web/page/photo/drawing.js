// What is drawn over the photo. Every point here is in the screen's pixels.

import { between, boxAround } from "../table/points.js";
import { lengthText } from "../table/units.js";
import { isArea, isBase, isMarked, marksOf, pieceOf, spotOf } from "./draft.js";

/** @import { Point } from "../types.js" */
/** @import { Marked } from "./draft.js" */
/** @import { Tracing } from "./tracing.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** A piece smaller than this goes unnamed: the name would hide its neighbours. */
const SMALLEST_NAMED = 20;

/** Bright, to show on a photo. */
const COLOURS = {
  reference: "#ffe14d",
  base: "#5ee7ff",
  terrain: "#8dff7a",
  mark: "#ff7ad9",
};

/** @type {(points: Point[], closed: boolean) => Path2D} */
function pathThrough(points, closed) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  if (closed) path.closePath();
  return path;
}

/**
 * A line with a dark edge, which shows on any photo.
 * @type {(pen: Pen, path: Path2D, colour: string, width?: number) => void}
 */
export function drawLine(pen, path, colour, width = 1.5) {
  pen.lineJoin = "round";
  pen.lineWidth = width + 1.5;
  pen.strokeStyle = "rgb(0 0 0 / 60%)";
  pen.stroke(path);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke(path);
}

/** @type {(pen: Pen, points: Point[], colour: string) => void} Rings, so the spot still shows. */
function drawMarks(pen, points, colour) {
  for (const point of points) {
    const ring = new Path2D();
    ring.arc(...point, 7, 0, 2 * Math.PI);
    drawLine(pen, ring, colour, 2);
  }
}

/** @type {(pen: Pen, text: string, at: Point, colour: string) => void} */
function drawLabel(pen, text, at, colour) {
  pen.font = "600 13px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 3.5;
  pen.strokeStyle = "rgb(0 0 0 / 75%)";
  pen.strokeText(text, ...at);
  pen.fillStyle = colour;
  pen.fillText(text, ...at);
}

/** @type {(pen: Pen, toScreen: (pixel: Point) => Point, tracing: Tracing) => void} */
export function drawDraft(pen, toScreen, { draft, fit }) {
  const { step, tracing, table, retake } = draft;
  const ring = fit?.table.tracing?.marks.map(spotOf).map(toScreen);
  if (ring && retake === undefined) {
    drawLine(pen, pathThrough(ring, true), COLOURS.reference, 1);
    const [width, depth] = tracing.rectangle.map((length) => lengthText(length, table));
    drawLabel(pen, `bottom edge, ${width}`, between(ring[0], ring[1], 0.5), "white");
    drawLabel(pen, depth, between(ring[1], ring[2], 0.5), "white");
  }
  // An outline would draw the eye to the old mark, and away from the corner.
  for (const piece of retake === undefined ? draft.pieces.filter(isMarked) : []) {
    const outline = fit?.pieces[piece.id]?.outline;
    if (outline) drawPiece(pen, piece, outline.map(toScreen));
  }
  const current = pieceOf(draft);
  if (!current && step !== "corners" && retake === undefined) return;
  const spots = (current ? marksOf(current) : tracing.marks).map(spotOf).map(toScreen);
  drawMarks(pen, retake === undefined ? spots : [spots[retake]], COLOURS.mark);
}

/** @type {(pen: Pen, piece: Marked, outline: Point[]) => void} */
function drawPiece(pen, piece, outline) {
  const colour = isBase(piece) ? COLOURS.base : COLOURS.terrain;
  drawLine(pen, pathThrough(outline, isBase(piece) || isArea(piece)), colour);
  if (isBase(piece) && outline.length === 4) {
    const [frontRight, frontLeft, rearLeft, rearRight] = outline;
    const [left, right] = [
      between(frontLeft, rearLeft, 0.25),
      between(frontRight, rearRight, 0.25),
    ];
    drawLine(pen, pathThrough([left, between(frontLeft, frontRight, 0.5), right], false), colour);
  }
  const [left, highest, right, lowest] = boxAround(outline);
  if (Math.max(right - left, lowest - highest) < SMALLEST_NAMED) return;
  drawLabel(pen, piece.id, [(left + right) / 2, lowest + 18], colour);
}
