// Help with putting bases down: into contact, and onto free ground.

import { modelsOf, terrainOf } from "./pieces.js";
import { distance, dot, minus, plus, times, turned } from "./points.js";
import { distanceToTerrain, modelShape, separation, spanOf } from "./shapes.js";
import { classOf, stopsClass } from "./traits.js";
import { NOISE, rounded } from "./units.js";

/** @import { Model, Pack, Point, Table, Terrain } from "../types.js" */

/**
 * The least shift that puts `model` in contact with one of `others` and overlaps none, if one is
 * within `reach`.
 * @param {Model} model
 * @param {Model[]} others
 * @param {Pack} pack
 * @param {number} reach
 * @returns {Point | null}
 */
export function shiftIntoContact(model, others, pack, reach) {
  const shape = modelShape(model, pack);
  const near = others
    .filter((other) => mayBeWithin(model, other, pack, 2 * reach))
    .map((other) => modelShape(other, pack));
  const shifts = near
    .map((other) => separation(shape, other))
    .filter(({ gap }) => Math.abs(gap) <= reach)
    .sort((one, other) => Math.abs(one.gap) - Math.abs(other.gap))
    .map(({ gap, direction }) => times(direction, gap));
  const clear = shifts.find((by) => {
    const moved = modelShape({ ...model, at: plus(model.at, by) }, pack);
    return near.every((other) => separation(moved, other).gap > -NOISE);
  });
  return clear ?? null;
}

/** @type {(a: Model, b: Model, pack: Pack, gap: number) => boolean} */
const mayBeWithin = (a, b, pack, gap) =>
  distance(a.at, b.at) <= gap + (spanOf(a, pack) + spanOf(b, pack)) / 2;

/** @type {(model: Model, other: Model, pack: Pack) => Point} Where it stops, heading straight for `other`. */
export function slideIntoContact(model, other, pack) {
  const heading = times(minus(other.at, model.at), 1 / distance(other.at, model.at));
  const obstacle = modelShape(other, pack);
  let at = model.at;
  // The gap shrinks ever more slowly along the run, so these steps never overshoot.
  for (let step = 0; step < 30; step += 1) {
    const { gap, direction } = separation(modelShape({ ...model, at }, pack), obstacle);
    if (gap < NOISE) break;
    at = plus(at, times(heading, gap / dot(heading, direction)));
  }
  return at;
}

/**
 * A shift of `models`, as small as a search outwards finds, that leaves them on the table and
 * clear of its bases and of terrain that stops them. Null if the table is too full.
 * @param {Model[]} models
 * @param {Table} table
 * @param {Pack} pack
 * @returns {Point | null}
 */
export function findFreeGround(models, table, pack) {
  const stride = Math.max(spanOf(models[0], pack) / 2, Math.max(...table.size) / 60);
  for (let ring = 0; ring * stride < Math.hypot(...table.size); ring += 1) {
    for (let angle = 90; angle < 450; angle += 360 / (8 * ring || 1)) {
      const [x, y] = turned([0, ring * stride], angle);
      /** @type {Point} */
      const by = [rounded(x, table), rounded(y, table)];
      if (models.every((m) => standsFree({ ...m, at: plus(m.at, by) }, table, pack))) return by;
    }
  }
  return null;
}

/** @type {(model: Model, table: Table, pack: Pack) => boolean} */
function standsFree(model, table, pack) {
  const margin = spanOf(model, pack) / 2;
  const bars = (/** @type {Terrain} */ piece) =>
    stopsClass(piece, classOf(model, pack), pack) && distanceToTerrain(model.at, piece) < margin;
  return (
    model.at.every((at, axis) => at >= margin && at <= table.size[axis] - margin) &&
    !modelsOf(table).some((other) => mayBeWithin(model, other, pack, 0)) &&
    !terrainOf(table).some(bars)
  );
}
