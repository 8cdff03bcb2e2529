// Finds room on the screen for words. Boxes are in pixels, y down.

import { svg } from "../ui/dom.js";
import { screenSize } from "./camera.js";

/** @import { Box } from "../types.js" */

const LINE_PX = 15;
const FONT_PX = 12;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * Gives a function that writes beside a box, wholly on the screen and clear of all that it wrote
 * before. Where there is no such place, it writes nothing.
 * @param {Box[]} pieces Only bold words may cover these, and only if they must.
 * @param {Box[]} handles Nothing covers these.
 */
export function letterer(pieces, handles) {
  const taken = [...handles];
  const [width, height] = screenSize();
  const { fontFamily } = getComputedStyle(document.body);
  /** @param {Box} box */
  const isFree = (box) =>
    Math.min(box[0], box[1], width - box[2], height - box[3]) >= 0 &&
    !taken.some((other) => meet(box, other));
  /** @param {Box} box */
  const covered = (box) => pieces.filter((piece) => meet(box, piece)).length;

  /** @type {(text: string, beside: Box, look?: {bold?: boolean, fill?: string}) => SVGElement | null} */
  return (text, beside, { bold = false, fill } = {}) => {
    if (!meet(beside, [0, 0, width, height])) return null;
    ruler.font = `${bold ? "bold " : ""}${FONT_PX}px ${fontFamily}`;
    const places = placesBeside(beside, ruler.measureText(text).width + 4, bold).filter(isFree);
    // Words that lie as near to another piece would seem to be its own.
    const costs = places.map((place) => 10 * covered(place) + covered(widened(place)));
    const least = Math.min(...costs);
    const box = (bold || least < 2) && places[costs.indexOf(least)];
    if (!box) return null;
    taken.push(box);
    const at = { x: (box[0] + box[2]) / 2, y: box[3] - 3 };
    return svg("text", { ...at, class: bold && "leading", fill }, text);
  };
}

/** @type {(box: Box, width: number, corners: boolean) => Box[]} Below, right, left and above. */
function placesBeside([left, top, right, bottom], width, corners) {
  const [before, across, after] = [left - 6 - width, (left + right - width) / 2, right + 6];
  const [above, level, below] = [top - 4 - LINE_PX, (top + bottom - LINE_PX) / 2, bottom + 4];
  const starts = [
    [across, below],
    [after, level],
    [before, level],
    [across, above],
    ...(corners ? [below, above] : []).flatMap((y) => [after, before].map((x) => [x, y])),
  ];
  return starts.map(([x, y]) => [x, y, x + width, y + LINE_PX]);
}

/** @type {(box: Box) => Box} It then meets the piece that it is beside. */
const widened = ([left, top, right, bottom]) => [left - 8, top - 8, right + 8, bottom + 8];

/** @type {(a: Box, b: Box) => boolean} */
const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
