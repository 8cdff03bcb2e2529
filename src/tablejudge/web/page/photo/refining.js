// Förstner's corner: the point nearest to all the edges round a tap. See benchmarks/corners.py.

import { distance, minus, plus } from "../table/points.js";
import { penOf } from "./picture.js";

/** @import { Point } from "../types.js" */
/** @import { Mark } from "./draft.js" */
/** @typedef {Pick<ImageData, "data" | "width" | "height">} Pixels */

const ROUNDS = 4;
/** In likely misses of the tap: the window's radius, and how far the tap may be moved. */
const [WINDOW, FURTHEST] = [2.5, 3];
/** Below this the edges nearly all run one way, and meet at no corner. */
const LEAST_ROUNDNESS = 0.5;
/** In the window's radii. Edges that pass further from the point belong to more than one corner. */
const MOST_SCATTER = 0.28;
/** In the photo's pixels. A finer tap gains next to nothing, and is the player's last word. */
const COARSE = 4;

/** To judge a hand, corners are sought so many times as far off, and may be less clear. */
const [SHAKY, BLURRED] = [2, 0.4];
/** The median length of a miss is so many of its standard deviations along one axis. */
const MEDIAN_MISS = 1.177;

/** @type {(photo: HTMLCanvasElement, mark: Mark) => {pixels: Pixels, tap: Point}} */
function surroundings(photo, [x, y, miss]) {
  const reach = Math.ceil((FURTHEST + 2 * WINDOW) * SHAKY * miss);
  const [left, top] = [Math.round(x) - reach, Math.round(y) - reach];
  const pixels = penOf(photo).getImageData(left, top, 2 * reach, 2 * reach);
  return { pixels, tap: [x - left, y - top] };
}

/** @type {(photo: HTMLCanvasElement, mark: Mark) => Mark} It keeps the miss of the tap. */
export function refined(photo, [x, y, miss]) {
  if (miss < COARSE) return [x, y, miss];
  const { pixels, tap } = surroundings(photo, [x, y, miss]);
  const at = plus([x, y], minus(nearestCorner(pixels, tap, miss), tap));
  return [...at.map((place) => Number(place.toFixed(2))), miss];
}

/** @type {(photo: HTMLCanvasElement, mark: Mark) => number[]} */
export function missesAt(photo, mark) {
  const { pixels, tap } = surroundings(photo, mark);
  return missesAmong(pixels, tap, mark[2]);
}

/** @type {(pixels: Pixels, tap: Point, miss: number) => number[]} In likely misses, if a corner is near. */
export function missesAmong(pixels, tap, miss) {
  const corner = nearestCorner(pixels, tap, SHAKY * miss, BLURRED);
  return corner === tap ? [] : [distance(corner, tap) / miss];
}

/** @type {(misses: number[]) => number} By how many times more than was stated a hand misses. */
export function shakeOf(misses) {
  const median = misses.toSorted((one, other) => one - other)[Math.floor((misses.length - 1) / 2)];
  return misses.length > 1 ? Math.max(1, median / MEDIAN_MISS) : 1;
}

/** @type {(pixels: Pixels, tap: Point, miss: number, mostScatter?: number) => Point} The tap, if no corner is near. */
export function nearestCorner(pixels, tap, miss, mostScatter = MOST_SCATTER) {
  let [at, scatter] = [tap, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const next = meetingOfEdges(pixels, at, WINDOW * miss);
    if (!next || distance(next.at, tap) > FURTHEST * miss) return tap;
    ({ at, scatter } = next);
  }
  return scatter < mostScatter * WINDOW * miss ? at : tap;
}

/** @type {(pixels: Pixels, at: Point, radius: number) => {at: Point, scatter: number} | null} */
function meetingOfEdges({ data, width, height }, [x, y], radius) {
  let [xx, xy, yy, towardsX, towardsY, squares] = [0, 0, 0, 0, 0, 0];
  const [left, top] = [x, y].map((middle) => Math.max(1, Math.round(middle - 2 * radius)));
  for (let row = top; row < Math.min(height - 1, y + 2 * radius); row++) {
    for (let column = left; column < Math.min(width - 1, x + 2 * radius); column++) {
      const [across, down] = [column + 0.5 - x, row + 0.5 - y];
      const nearness = Math.exp(-(across ** 2 + down ** 2) / radius ** 2);
      for (let channel = 0; channel < 3; channel++) {
        const here = 4 * (row * width + column) + channel;
        const slopeX = data[here + 4] - data[here - 4];
        const slopeY = data[here + 4 * width] - data[here - 4 * width];
        // Strong edges count for more than usual, or the grain of the picture would drown them.
        const weight = nearness * (slopeX ** 2 + slopeY ** 2);
        const offset = slopeX * across + slopeY * down;
        const pull = weight * offset;
        squares += pull * offset;
        xx += weight * slopeX * slopeX;
        xy += weight * slopeX * slopeY;
        yy += weight * slopeY * slopeY;
        towardsX += pull * slopeX;
        towardsY += pull * slopeY;
      }
    }
  }
  const determinant = xx * yy - xy * xy;
  if (4 * determinant <= LEAST_ROUNDNESS * (xx + yy) ** 2) return null;
  const across = (yy * towardsX - xy * towardsY) / determinant;
  const down = (xx * towardsY - xy * towardsX) / determinant;
  const scatter = Math.sqrt((squares - across * towardsX - down * towardsY) / (xx + yy));
  return { at: [x + across, y + down], scatter };
}
