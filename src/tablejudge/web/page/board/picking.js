// What lies under a pointer. A finger is wider than most stands, so the nearest one counts.

import { state } from "../state/store.js";
import { modelsOf } from "../table/pieces.js";
import { distance } from "../table/points.js";
import { distanceToTerrain, modelShape, pointShape, separation, spanOf } from "../table/shapes.js";
import { pixels, toTable } from "./camera.js";
import { hillsFirst } from "./pieces.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Shape } from "../table/shapes.js" */
/** @import { Press, Scene } from "../tools/scene.js" */

const REACH_PX = { touch: 16, mouse: 4 };
const HANDLE_PX = 10;
const DOT_PX = 6;

/**
 * @param {PointerEvent} event
 * @param {Point} pixel
 * @param {Scene} scene
 * @returns {Press}
 */
export function pressAt(event, pixel, scene) {
  const at = toTable(pixel);
  const table = scene.table ?? state.table;
  const reach = pixels(event.pointerType === "touch" ? REACH_PX.touch : REACH_PX.mouse);
  const around = modelsOf(table).filter((m) => distance(at, m.at) <= spanOf(m, state.pack) + reach);
  const model = nearest(around, reach, (candidate) => {
    return separation(pointShape(at), modelShape(candidate, state.pack)).gap;
  });
  const terrain = nearest(hillsFirst(table), reach, (piece) => distanceToTerrain(at, piece));
  const handle = nearest(scene.handles ?? [], reach, (candidate) => {
    return distance(at, candidate.at) - pixels(HANDLE_PX);
  });
  const handleWins = handle && (!model || handle.thing.onTop || handle.away < model.away);
  return {
    at,
    model: model?.thing,
    terrain: terrain?.thing,
    handle: handleWins ? handle.thing : undefined,
    shift: event.shiftKey,
    alt: event.altKey,
  };
}

/** @param {Press} press A tap beside a point means a new point, however wide the finger. */
export function tappedHandle({ at, handle }) {
  return handle && (handle.roomy || distance(at, handle.at) <= pixels(DOT_PX)) ? handle : undefined;
}

/**
 * The model that is right under the pointer, or else that the mover's base would touch. Near is
 * not enough: on a phone a finger is wider than a zone.
 * @type {(mover: Model, pointer: Point) => Model | undefined}
 */
export function modelMet(mover, pointer) {
  const others = modelsOf(state.table).filter(({ id }) => id !== mover.id);
  const touching = (/** @type {Shape} */ shape) =>
    others.find((other) => separation(shape, modelShape(other, state.pack)).gap <= 0);
  return touching(pointShape(pointer)) ?? touching(modelShape(mover, state.pack));
}

/**
 * @template Thing
 * @param {Thing[]} things Of two that are as near, the later is drawn on top and wins.
 * @param {number} reach
 * @param {(thing: Thing) => number} distanceTo
 */
function nearest(things, reach, distanceTo) {
  let best;
  for (const thing of things) {
    const away = distanceTo(thing);
    if (away <= (best?.away ?? reach)) best = { thing, away };
  }
  return best;
}
