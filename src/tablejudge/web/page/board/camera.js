// Which part of the table the board shows. It works in millimetres, so that a change of units
// leaves the picture still.

import { state, update } from "../state/store.js";
import { boxOfPieces, extremesOf, isModel, modelsOf } from "../table/pieces.js";
import { boxAround, middleOf, minus, plus, scaledBox, times } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { mmPer, sizeInMm } from "../table/units.js";
import { part } from "../ui/dom.js";

/** @import { Box, Piece, Point } from "../types.js" */

const MARGIN_PX = 16;
/** The buttons that float over the board take this much of its top. */
const BUTTONS_PX = 40;
/** A base that is narrower than this is hard to tell from its neighbour. */
const CLEAR_PX = 16;
const NARROW_PX = 600;
const MOST_PX_PER_MM = 60;

/** `centre` is in millimetres. `framed` is what stays in view until the player pans or zooms. */
const camera = {
  centre: /** @type {Point} */ ([0, 0]),
  pxPerMm: 1,
  screen: /** @type {Point} */ ([1, 1]),
  framed: /** @type {{box: Box, most: number} | null} */ (null),
};

export function followResizes() {
  const measure = () => {
    const { width, height } = part("board").getBoundingClientRect();
    camera.screen = [width, height];
    if (camera.framed) frame(camera.framed.box, camera.framed.most);
    update();
  };
  new ResizeObserver(measure).observe(part("stage"));
  measure();
}

export const screenSize = () => camera.screen;

const middleOfScreen = () => times(plus(camera.screen, [0, BUTTONS_PX]), 0.5);

export const mmPerPixel = () => 1 / camera.pxPerMm;

/** @param {number} count On the screen. @returns {number} In the table's units. */
export const pixels = (count) => count / camera.pxPerMm / mmPer(state.table);

/** @type {(point: Point) => Point} From the board's top left corner, in pixels. */
export function toScreen(point) {
  const [x, y] = times(minus(times(point, mmPer(state.table)), camera.centre), camera.pxPerMm);
  return plus(middleOfScreen(), [x, -y]);
}

/** @type {(pixel: Point) => Point} */
export function toTable(pixel) {
  const [x, y] = times(minus(pixel, middleOfScreen()), mmPerPixel());
  return times(plus(camera.centre, [x, -y]), 1 / mmPer(state.table));
}

/** @returns {Point} The point nearest the middle of the view that is on the table. */
export function middleOfView() {
  const [x, y] = times(camera.centre, 1 / mmPer(state.table));
  const [width, height] = state.table.size;
  return [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
}

/** The SVG transform from millimetres, y up, to the screen. */
export function transform() {
  const [x, y] = toScreen([0, 0]);
  return `matrix(${camera.pxPerMm} 0 0 ${-camera.pxPerMm} ${x} ${y})`;
}

/** @param {Point} by Pixels. */
export function pan([x, y]) {
  camera.centre = minus(camera.centre, times([x, -y], mmPerPixel()));
  camera.framed = null;
  update();
}

/**
 * @param {number} factor
 * @param {Point} [pixel] The place that stays still.
 */
export function zoom(factor, pixel = middleOfScreen()) {
  const anchor = toTable(pixel);
  const least = scaleToFit(wholeTable()) / 3;
  camera.pxPerMm = Math.max(least, Math.min(camera.pxPerMm * factor, MOST_PX_PER_MM));
  pan(minus(pixel, toScreen(anchor)));
}

export function showTable() {
  frame(wholeTable());
}

/** Come close to the models, if they keep to a small part of the table. */
export function showModels(models = modelsOf(state.table)) {
  if (models.length < 2) return showTable();
  const box = scaledBox(boxOfPieces(models, state.pack), mmPer(state.table));
  const [width, height] = sizeInMm(state.table);
  const room = Math.max(width, height) / (camera.screen[0] < NARROW_PX ? 20 : 8);
  /** @type {Box} */
  const near = [
    Math.max(box[0] - room, 0),
    Math.max(box[1] - 1.5 * room, 0),
    Math.min(box[2] + room, width),
    Math.min(box[3] + 1.5 * room, height),
  ];
  frame(scaleToFit(near) > 1.2 * scaleToFit(wholeTable()) ? near : wholeTable());
}

/**
 * Bring pieces and places into view, if they are not.
 * @param {Piece[]} pieces
 * @param {object} [manner]
 * @param {Point[]} [manner.places]
 * @param {boolean} [manner.close] It also zooms in, until their bases can be told apart.
 */
export function reveal(pieces, { places = [], close = false } = {}) {
  const points = [...pieces.flatMap((piece) => extremesOf(piece, state.pack)), ...places];
  if (!points.length) return;
  const mm = mmPer(state.table);
  const widths = pieces.filter(isModel).map((model) => extentOf(baseOf(model, state.pack)).width);
  const narrowest = Math.min(...widths) * mm;
  const most = Math.max(camera.pxPerMm, close ? CLEAR_PX / narrowest : 0);
  const [left, bottom, right, top] = scaledBox(boxAround(points), mm);
  const room = MARGIN_PX / most;
  /** @type {Box} */
  const box = [left - 2 * room, bottom - room, right + 2 * room, top + room];
  const gains = Math.min(scaleToFit(box), most) > 1.15 * camera.pxPerMm;
  if (gains || !points.every(isOnScreen)) frame(box, most);
}

/** @param {Point} point */
function isOnScreen(point) {
  const [x, y] = toScreen(point);
  return x >= 0 && x <= camera.screen[0] && y >= BUTTONS_PX && y <= camera.screen[1];
}

/** @returns {Box} */
function wholeTable() {
  const [width, height] = sizeInMm(state.table);
  return [0, 0, width, height];
}

/** @type {(box: Box, most?: number) => void} It comes no closer than `most` pixels to a millimetre. */
function frame(box, most = Infinity) {
  const pxPerMm = Math.min(scaleToFit(box), most);
  // As little as may be of the view lies off the table.
  const room = minus(camera.screen, [0, BUTTONS_PX]);
  const centre = middleOf(box).map((middle, axis) => {
    const side = sizeInMm(state.table)[axis];
    const half = Math.min((room[axis] / 2 - MARGIN_PX) / pxPerMm, side / 2);
    const [least, greatest] = [Math.min(box[axis], 0), Math.max(box[axis + 2], side)];
    return Math.max(least + half, Math.min(middle, greatest - half));
  });
  Object.assign(camera, { centre, pxPerMm, framed: { box, most } });
  update();
}

/** @param {Box} box */
function scaleToFit([left, bottom, right, top]) {
  const room = minus(camera.screen, [0, BUTTONS_PX]);
  const [width, height] = room.map((side) => Math.max(side - 2 * MARGIN_PX, 1));
  return Math.min(width / (right - left), height / (top - bottom));
}
