// Help with putting bases down: into contact, onto free ground, and in ranks.

import { changed, extremesOf, modelsOf, pivotOf, shifted, terrainOf } from "./pieces.js";
import { between, distance, dot, minus, plus, times, turned } from "./points.js";
import { baseOf, distanceToTerrain, extentOf, modelShape, separation, spanOf } from "./shapes.js";
import { NOISE, rounded, tidy } from "./units.js";

/** @import { Model, Pack, Point, Position, Terrain, Weapon } from "../types.js" */

const PER_RANK = 6;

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
 * @param {Position} position
 * @returns {Point | null}
 */
export function findFreeGround(models, position) {
  const { table, pack } = position;
  const stride = Math.max(spanOf(models[0], pack) / 2, Math.max(...table.size) / 60);
  for (let ring = 0; ring * stride < Math.hypot(...table.size); ring += 1) {
    for (let angle = 90; angle < 450; angle += 360 / (8 * ring || 1)) {
      const [x, y] = turned([0, ring * stride], angle);
      /** @type {Point} */
      const by = [rounded(x, table), rounded(y, table)];
      if (models.every((m) => standsFree({ ...m, at: plus(m.at, by) }, position))) return by;
    }
  }
  return null;
}

/** @type {(model: Model, position: Position) => boolean} */
function standsFree(model, { table, known, pack }) {
  const shape = modelShape(model, pack);
  const rim = extremesOf(model, pack);
  const { width } = extentOf(baseOf(model, pack));
  const bars = (/** @type {Terrain} */ piece) => {
    const stops = known.terrain[piece.id].blocks_movement;
    const ownClass = model.class ?? Object.keys(pack.classes)[0];
    if (!(Array.isArray(stops) ? stops.includes(ownClass) : stops)) return false;
    const probes = [model.at, ...rim, ...rim.map((point) => between(point, model.at, 0.5))];
    return probes.some((point) => distanceToTerrain(point, piece) < width / 4);
  };
  const overlaps = (/** @type {Model} */ other) =>
    mayBeWithin(model, other, pack, 0) && separation(shape, modelShape(other, pack)).gap < NOISE;
  return (
    rim.every((point) => point.every((at, axis) => at >= 0 && at <= table.size[axis])) &&
    !modelsOf(table).some(overlaps) &&
    !terrainOf(table).some(bars)
  );
}

/**
 * Draw models up in ranks about the origin, facing up, with each unit in ranks of its own.
 * @param {Model[]} models
 * @param {Pack} pack
 * @param {number} link Models of a unit stand closer than this.
 */
export function inRanks(models, pack, link) {
  const units = [...new Set(models.map(({ unit }) => unit))];
  let front = 0;
  const placed = units.flatMap((unit) => {
    const members = models.filter((model) => model.unit === unit);
    const sizes = members.map((model) => extentOf(baseOf(model, pack)));
    const width = Math.max(...sizes.map((size) => size.width));
    const length = Math.max(...sizes.map((size) => size.length));
    const gap = unit === undefined ? 2 * width : Math.min(width, link) / 2;
    const middle = (Math.min(members.length, PER_RANK) - 1) / 2;
    const top = front - length / 2;
    front -= Math.ceil(members.length / PER_RANK) * (length + gap) + gap;
    return members.map((model, place) => {
      const [file, rank] = [place % PER_RANK, Math.floor(place / PER_RANK)];
      /** @type {Point} */
      const at = [(file - middle) * (width + gap), top - rank * (length + gap)];
      return { ...model, at, facing: 0 };
    });
  });
  const middle = pivotOf(placed);
  return placed.map((model) => shifted(model, times(middle, -1)));
}

/** @type {(model: Model, factor?: number) => Model} It is as its card has it, in other units if need be. */
export function unplayed(model, factor = 1) {
  const { id, side, base, unit, turn, size, height, blocks_sight, weapons } = model;
  const scaled = (/** @type {number | undefined} */ length) => length && tidy(length * factor);
  /** @type {(thing: object, change: (value: any) => unknown) => any} */
  const each = (thing, change) =>
    Object.fromEntries(Object.entries(thing).map(([key, value]) => [key, change(value)]));
  const ranged = (/** @type {Weapon} */ weapon) =>
    typeof weapon === "string" ? weapon : { ...weapon, range: scaled(weapon.range) };
  return changed(/** @type {Model} */ ({ id, side, at: [0, 0] }), {
    ...{ unit, turn, size, height, blocks_sight, class: model.class },
    base: typeof base === "string" ? base : each(base, scaled),
    move: scaled(model.move),
    zone: scaled(model.zone),
    coherency: scaled(model.coherency),
    weapons: weapons && each(weapons, (battery) => battery.map(ranged)),
  });
}
