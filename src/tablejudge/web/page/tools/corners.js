// Reshaping a piece of terrain: its corners, or a circle's size.

import { pixels } from "../board/camera.js";
import { edit } from "../state/history.js";
import { redraft, state } from "../state/store.js";
import { boxOfPieces, withFields } from "../table/pieces.js";
import { between, distance, plus } from "../table/points.js";
import { edgesOf, ringsOf } from "../table/shapes.js";
import { rounded } from "../table/units.js";
import { button, columns, field, select } from "../ui/controls.js";
import { lengthField, roundedPoint, pointFields, pointHandle } from "./fields.js";

/** @import { Point, Terrain } from "../types.js" */
/** @import { Handle } from "../board/scene.js" */

/** A piece or an edge that is smaller than this on the screen has no room for handles. */
const ROOMY_PX = 48;

/** The corner that the fields show, counted through the outline and then its holes. */
const chosen = { corner: 0 };

/** @type {(piece: Terrain, changes: Partial<Terrain>) => void} */
export const setTerrain = ({ id }, changes) =>
  edit({ table: withFields(state.table, [id], changes) });

/**
 * Every corner of a piece, with what can be done to it.
 * @param {Terrain} piece
 */
function cornersOf(piece) {
  const rings = ringsOf(piece);
  return rings.flatMap((ring, number) => {
    const edges = edgesOf(ring, !piece.line);
    const reshape = (/** @type {Point[]} */ points) => {
      const [outline, ...holes] = rings.with(number, points);
      setTerrain(
        piece,
        piece.line ? { line: outline } : { polygon: outline, holes: piece.holes && holes },
      );
    };
    return ring.map((at, place) => ({
      at,
      next: edges.at(place)?.[1],
      needed: ring.length <= (piece.line ? 2 : 3),
      move: (/** @type {Point} */ to) => reshape(ring.with(place, to)),
      addAfter: (/** @type {Point} */ added) => reshape(ring.toSpliced(place + 1, 0, added)),
      remove: () => reshape(ring.toSpliced(place, 1)),
    }));
  });
}

/** @type {(piece: Terrain) => Handle[]} */
export function shapeHandles(piece) {
  const [left, bottom, right, top] = boxOfPieces([piece], state.pack);
  if (Math.max(right - left, top - bottom) < pixels(ROOMY_PX)) return [];
  const { circle } = piece;
  if (circle) {
    const resize = (/** @type {Point} */ rim) => {
      const diameter = rounded(2 * distance(circle.at, rim), state.table);
      if (diameter > 0) setTerrain(piece, { circle: { ...circle, diameter } });
    };
    return [
      { ...pointHandle("Rim", plus(circle.at, [circle.diameter / 2, 0]), resize), roomy: true },
    ];
  }
  return cornersOf(piece).flatMap(({ at, next, move, addAfter }, corner) => {
    /** @type {Handle} */
    const mover = {
      ...pointHandle(`Corner ${corner + 1}`, at, (to) => {
        redraft(chosen, { corner });
        move(to);
      }),
      kind: corner === chosen.corner ? "chosen" : "point",
      tap: () => redraft(chosen, { corner }),
      roomy: true,
    };
    if (!next || distance(at, next) < pixels(ROOMY_PX)) return [mover];
    const middle = roundedPoint(between(at, next, 0.5));
    const insert = (/** @type {Point} */ added) => {
      redraft(chosen, { corner: corner + 1 });
      addAfter(added);
    };
    const label = `New corner after ${corner + 1}`;
    return [
      mover,
      {
        ...pointHandle(label, middle, insert),
        kind: "add",
        tap: () => insert(middle),
        roomy: true,
      },
    ];
  });
}

/** @param {Terrain} piece */
export function shapeFields(piece) {
  const { circle } = piece;
  if (circle) {
    const set = (/** @type {object} */ changes) =>
      setTerrain(piece, { circle: { ...circle, ...changes } });
    return [
      pointFields("Centre", circle.at, (at) => set({ at })),
      lengthField("Diameter", circle.diameter, (diameter) => set({ diameter }), { positive: true }),
    ];
  }
  const corners = cornersOf(piece);
  const place = Math.min(chosen.corner, corners.length - 1);
  const { at, next, needed, move, addAfter, remove } = corners[place];
  const numbers = corners.map((_, corner) => String(corner + 1));
  const pickCorner = (/** @type {string} */ number) =>
    redraft(chosen, { corner: Number(number) - 1 });
  const added = roundedPoint(next ? between(at, next, 0.5) : plus(at, [pixels(ROOMY_PX), 0]));
  return [
    field("Corner number", select(numbers, numbers[place], pickCorner)),
    pointFields("Corner", at, move),
    columns(
      button("Add a corner", () => addAfter(added)),
      button("Remove it", remove, { disabled: needed }),
    ),
  ];
}
