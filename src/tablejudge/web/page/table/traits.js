// What a piece is and does: what it says itself, or else what its kind or class says.

/** @import { Model, Pack, Terrain } from "../types.js" */

/**
 * @param {Pick<Terrain, "kind"> & Partial<Terrain>} piece
 * @param {Pack} pack
 */
export function traitsOf(piece, pack) {
  const kind = pack.terrain[piece.kind ?? ""];
  return {
    sight: piece.blocks_sight ?? kind?.blocks_sight ?? true,
    movement: piece.blocks_movement ?? kind?.blocks_movement ?? !piece.hill,
    depth: piece.see_into ?? kind?.see_into ?? undefined,
    height: piece.height ?? kind?.height ?? undefined,
    hill: piece.hill ?? kind?.hill ?? false,
    cover: piece.cover ?? kind?.cover ?? false,
  };
}

/** @type {(terrain: Terrain[], pack: Pack) => Terrain[]} So that a hill hides nothing on it. */
export const hillsFirst = (terrain, pack) =>
  terrain.toSorted((a, b) => Number(traitsOf(b, pack).hill) - Number(traitsOf(a, pack).hill));

/**
 * The names of classes or orders, less those that are only other names and not `inUse`.
 * @type {(named: Record<string, {name?: string}>, inUse?: (string | undefined)[]) => string[]}
 */
export const listed = (named, inUse = []) =>
  Object.keys(named).filter((key) => (named[key].name ?? key) === key || inUse.includes(key));

/** @type {(model: Pick<Model, "class">, pack: Pack) => string} */
export const classOf = (model, pack) => model.class ?? Object.keys(pack.classes)[0];

/** @type {(model: Pick<Model, "class" | "height">, pack: Pack) => number} */
export const heightOf = (model, pack) =>
  model.height ?? pack.classes[classOf(model, pack)]?.height ?? 1;

/** @type {(piece: Terrain, className: string, pack: Pack) => boolean} */
export function stopsClass(piece, className, pack) {
  const { movement } = traitsOf(piece, pack);
  const own = (/** @type {string} */ name) => pack.classes[name]?.name ?? name;
  const countsAs = [className, pack.classes[className]?.terrain_as ?? className].map(own);
  return Array.isArray(movement) ? movement.some((name) => countsAs.includes(own(name))) : movement;
}
