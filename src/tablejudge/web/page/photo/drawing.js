// What is drawn over the photo. Every point here is in the screen's pixels.

import { between, boxAround } from "../table/points.js";
import { isClosed, outlineOf } from "./placing.js";
import { isBase } from "./tracing.js";

/** @import { Point } from "../types.js" */
/** @import { Placed } from "./placing.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** A piece smaller than this goes unnamed: the name would hide its neighbours. */
const SMALLEST_NAMED = 32;

/** Bright, to show on a photo. */
export const COLOURS = {
  reference: "#ffe14d",
  base: "#5ee7ff",
  terrain: "#8dff7a",
  mark: "#ff7ad9",
};

/** @type {(points: Point[], closed: boolean) => Path2D} */
export function pathThrough(points, closed) {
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
export function drawMarks(pen, points, colour) {
  for (const point of points) {
    const ring = new Path2D();
    ring.arc(...point, 7, 0, 2 * Math.PI);
    drawLine(pen, ring, colour, 2);
  }
}

/** @type {(pen: Pen, text: string, at: Point, colour: string) => void} */
export function drawLabel(pen, text, at, colour) {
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

/** @type {(pen: Pen, placed: Placed, toScreen: (mm: Point) => Point) => void} */
export function drawPiece(pen, placed, toScreen) {
  const outline = outlineOf(placed).map(toScreen);
  const colour = isBase(placed.piece) ? COLOURS.base : COLOURS.terrain;
  drawLine(pen, pathThrough(outline, isClosed(placed)), colour);
  if (isBase(placed.piece) && !placed.radius) {
    const [frontLeft, frontRight, rearRight, rearLeft] = outline;
    const [left, right] = [
      between(frontLeft, rearLeft, 0.25),
      between(frontRight, rearRight, 0.25),
    ];
    drawLine(pen, pathThrough([left, between(frontLeft, frontRight, 0.5), right], false), colour);
  }
  const [left, highest, right, lowest] = boxAround(outline);
  if (Math.max(right - left, lowest - highest) < SMALLEST_NAMED) return;
  drawLabel(pen, placed.piece.id, [(left + right) / 2, lowest + 12], colour);
}
