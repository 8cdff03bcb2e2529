// What is drawn over the photo. Every point here is in the screen's pixels.

import {
  between,
  boxAround,
  distance,
  middleOf,
  minus,
  plus,
  times,
  turned,
} from "../table/points.js";
import { lengthText } from "../table/units.js";
import { isArea, isBase, isWhole, pieceOf, spotOf } from "./draft.js";
import { LETTERS } from "./steps.js";

/** @import { Point } from "../types.js" */
/** @import { Marked } from "./draft.js" */
/** @import { Step, Tracing } from "./tracing.js" */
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

/** @type {(pen: Pen, ends: Point[]) => void} It is an arrow, once it has two ends. */
export function drawSwipe(pen, [from, to = from]) {
  const head = times(minus(from, to), 12 / (distance(from, to) || 1));
  const barbs = [-30, 30].map((degrees) => plus(to, turned(head, degrees)));
  drawLine(pen, pathThrough([from, to, barbs[0], to, barbs[1]], false), "white");
  if (from === to) drawMarks(pen, [from], "white");
}

/** @type {(pen: Pen, toScreen: (pixel: Point) => Point, tracing: Tracing, step: Partial<Step>) => void} */
export function drawDraft(pen, toScreen, { draft, fit }, { rings, ways }) {
  const { step, tracing, table } = draft;
  const shown = (/** @type {number[][]} */ marks) => marks.map(spotOf).map(toScreen);
  // An outline would draw the eye to the old mark, and away from the corner.
  if (rings) drawMarks(pen, shown(rings), COLOURS.mark);
  if (ways)
    drawWays(
      pen,
      ways.map(({ outline }) => shown(outline)),
    );
  if (rings ?? ways) return;
  const ring = shown(fit?.table.tracing?.marks ?? []);
  if (ring.length && tracing.rectangle) {
    drawLine(pen, pathThrough(ring, true), COLOURS.reference, 1);
    const [width, depth] = tracing.rectangle.map((length) => lengthText(length, table));
    drawLabel(pen, width, between(ring[0], ring[1], 0.5), "white");
    drawLabel(pen, depth, between(ring[1], ring[2], 0.5), "white");
  }
  for (const piece of draft.pieces.filter((one) => isWhole(draft, one))) {
    const outline = fit?.pieces[piece.id]?.outline;
    // Terrain has no fit until there is a ruler.
    const known = outline ?? (isBase(piece) ? undefined : piece.marks);
    if (known) drawPiece(pen, piece, shown(known));
  }
  const current = pieceOf(draft);
  if (current?.swipe && !current.base) drawSwipe(pen, shown(current.swipe));
  const start = fit?.pieces[draft.roles[0] ?? ""]?.outline;
  const way = start && draft.path[0] ? shown([middleOf(boxAround(start)), ...draft.path]) : [];
  drawLine(pen, pathThrough(way, false), COLOURS.reference);
  const marks = { ruler: tracing.marks, path: draft.path, pieces: current?.marks }[step];
  drawMarks(pen, shown(marks ?? []), COLOURS.mark);
}

/** @type {(pen: Pen, outlines: Point[][]) => void} Each is lettered at the corner that is most its own. */
function drawWays(pen, outlines) {
  outlines.forEach((outline, place) => {
    const colour = Object.values(COLOURS)[place % 4];
    const others = outlines.filter((other) => other !== outline).flat();
    const apart = (/** @type {Point} */ at) => Math.min(...others.map((to) => distance(at, to)));
    const [own] = outline.toSorted((one, other) => apart(other) - apart(one));
    drawLine(pen, pathThrough(outline, true), colour, 2);
    drawLabel(pen, LETTERS[place], between(middleOf(boxAround(outline)), own, 1.12), colour);
  });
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
