// Names, heights and the referee's notes on the board, at one size on the screen.

import { state } from "../state/store.js";
import { boxOfPieces, modelsOf, terrainOf } from "../table/pieces.js";
import { distance, plus, times } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { mmPer } from "../table/units.js";
import { pixels, toScreen } from "./camera.js";
import { letterer } from "./lettering.js";

/** @import { Box, Model, Point, Table, Terrain } from "../types.js" */
/** @import { Handle } from "../tools/scene.js" */

/** @typedef {{mm: Point, note?: {text: string, fill?: string}}} Spot A ruling's marker, or its note. */

/** In a bigger crowd, only the models in question are named. */
const MOST_NAMED = 30;
/** Names would smother bases that are smaller than this on the screen. */
const SMALL_PX = 7;
const MOST_LETTERS = 22;
/** Half the width of a marker or a handle, and of the ruler's number. */
const SIGN_PX = 10;
const NUMBER_PX = 40;
/** One note serves for the same words this close by. */
const ECHO_PX = 120;

/**
 * Earlier words choose their places first.
 * @param {Table} table
 * @param {(string | undefined)[]} leading The ids that are named whatever the crowd.
 * @param {string[]} pinned
 * @param {Spot[]} spots
 * @param {Handle[]} handles
 */
export function drawLabels(table, leading, pinned, spots, handles) {
  const models = modelsOf(table);
  const first = models.filter(({ id }) => leading.includes(id)).slice(0, MOST_NAMED);
  const crowded = models.length > MOST_NAMED;
  const rest = crowded ? [] : models.filter((model) => !first.includes(model) && isLarge(model));
  const placed = spots.map(({ mm, note }) => ({ at: times(mm, 1 / mmPer(table)), note }));
  const markers = placed.filter(({ note }) => !note).map(({ at }) => around(at, SIGN_PX));
  const write = letterer(
    [...(crowded ? first : models).map(screenBox), ...markers],
    handles.map(({ at, text }) => around(at, text ? NUMBER_PX : SIGN_PX, SIGN_PX)),
  );
  /** @type {(model: Model, bold: boolean) => SVGElement | null} */
  const name = (model, bold) => write(labelOf(model, pinned), screenBox(model), { bold });
  const notes = placed.filter(
    (spot) =>
      spot ===
      placed.find(
        ({ at, note }) => note?.text === spot.note?.text && distance(at, spot.at) < pixels(ECHO_PX),
      ),
  );
  return [
    ...first.map((model) => name(model, true)),
    ...notes.map(
      ({ at, note }) =>
        note && write(note.text, around(at, SIGN_PX), { bold: true, fill: note.fill }),
    ),
    ...rest.map((model) => name(model, false)),
    ...terrainOf(table).map((piece) => {
      const { height } = state.known.terrain[piece.id];
      return height === null ? null : write(`${height} high`, around(topOf(piece), SIGN_PX));
    }),
  ];
}

/** @type {(at: Point, across: number, down?: number) => Box} So many pixels each way. */
function around(at, across, down = across) {
  const [x, y] = toScreen(at);
  return [x - across, y - down, x + across, y + down];
}

/** @param {Model} model */
const isLarge = (model) => extentOf(baseOf(model, state.pack)).width >= pixels(SMALL_PX);

/** @type {(model: Model, pinned: string[]) => string} */
function labelOf(model, pinned) {
  const { id, moved } = model;
  const letters = [...id];
  const name = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS).join("")}…` : id;
  const height = state.known.heights[id];
  const held = pinned.includes(id) ? "pinned" : moved && "moved";
  const notes = [typeof height === "number" && `${height} high`, held].filter(Boolean);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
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
