// Names and heights on the board, at one size on the screen and never on top of each other.

import { state } from "../state/store.js";
import { boxOfPieces, modelsOf, terrainOf } from "../table/pieces.js";
import { plus, times } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { heightOf, traitsOf } from "../table/traits.js";
import { svg } from "../ui/dom.js";
import { pixels, toScreen } from "./camera.js";

/** @import { Box, Model, Point, Table, Terrain } from "../types.js" */

/** In a bigger crowd, only the models in question are named. */
const MOST_NAMED = 30;
/** Names would smother bases that are smaller than this on the screen. */
const SMALL_PX = 9;
const MOST_LETTERS = 22;
const LETTER_PX = 7;
const LINE_PX = 15;

/**
 * @param {Table} table
 * @param {(string | null)[]} leading The ids that are named whatever the crowd.
 * @param {string[]} pinned
 */
export function drawLabels(table, leading, pinned) {
  const models = modelsOf(table);
  const first = models.filter(({ id }) => leading.includes(id)).slice(0, MOST_NAMED);
  const rest =
    models.length > MOST_NAMED
      ? []
      : models.filter((model) => !first.includes(model) && isLarge(model));
  const taken = (models.length > MOST_NAMED ? first : models).map(screenBox);
  const names = [...first, ...rest].map((model) => {
    const text = labelOf(model, pinned);
    const places = placesBeside(screenBox(model), [...text].length * LETTER_PX);
    const leads = first.includes(model);
    const box = places.find((place) => !taken.some((other) => meet(place, other)));
    if (!box && !(leads && first.length <= 2)) return null;
    const [left, top, right, bottom] = box ?? places[0];
    taken.push([left, top, right, bottom]);
    const attributes = { x: (left + right) / 2, y: bottom - 3, class: leads && "leading" };
    return svg("text", attributes, text);
  });
  return [...names, ...terrainOf(table).map((piece) => drawHeight(piece, taken))];
}

/** @param {Model} model */
const isLarge = (model) => extentOf(baseOf(model, state.pack)).width >= pixels(SMALL_PX);

/** @type {(model: Model, pinned: string[]) => string} */
function labelOf(model, pinned) {
  const { id, moved } = model;
  const letters = [...id];
  const name = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS).join("")}…` : id;
  const height = heightOf(model, state.pack);
  const held = pinned.includes(id) ? "pinned" : moved && "moved";
  const notes = [height !== 1 && `${height} high`, held].filter(Boolean);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}

/** @type {(piece: Terrain, taken: Box[]) => SVGElement | null} By its upper edge, if there is room. */
function drawHeight(piece, taken) {
  const { height } = traitsOf(piece, state.pack);
  if (height === undefined) return null;
  const text = `${height} high`;
  const [x, y] = toScreen(topOf(piece));
  const box = placesBeside([x, y, x, y], text.length * LETTER_PX).find(
    (place) => !taken.some((other) => meet(place, other)),
  );
  if (!box) return null;
  taken.push(box);
  return svg("text", { x: (box[0] + box[2]) / 2, y: box[3] - 3 }, text);
}

/** @type {(piece: Terrain) => Point} The top of a circle, or the middle of the uppermost side. */
function topOf({ circle, polygon, line = [] }) {
  if (circle) return plus(circle.at, [0, circle.diameter / 2]);
  const chain = polygon ? [...polygon, polygon[0]] : line;
  const middles = chain.slice(1).map((end, place) => times(plus(chain[place], end), 0.5));
  return middles.reduce((top, middle) => (middle[1] > top[1] ? middle : top));
}

/** @type {(model: Model) => Box} In pixels, y down. */
function screenBox(model) {
  const [left, bottom, right, top] = boxOfPieces([model], state.pack);
  return [...toScreen([left, top]), ...toScreen([right, bottom])];
}

/** @type {(box: Box, width: number) => Box[]} Below, right, left and above. */
function placesBeside([left, top, right, bottom], width) {
  const [x, y] = [(left + right - width) / 2, (top + bottom - LINE_PX) / 2];
  return [
    [x, bottom + 4],
    [right + 6, y],
    [left - 6 - width, y],
    [x, top - 4 - LINE_PX],
  ].map(([startX, startY]) => [startX, startY, startX + width, startY + LINE_PX]);
}

/** @type {(a: Box, b: Box) => boolean} */
const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
