// The move that is left to make when the one that was asked for cannot be.

import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { distance } from "../table/points.js";
import { mmPer } from "../table/units.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Waypoint } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Move, Route } from "./move.js" */

/** @typedef {{label: string, path: Waypoint[], ruling?: Ruling}} Offer */

const AS_FAR = "Go as far as it may";
const AT_THE_EDGE_MM = 0.1;

/** @type {(model: Model, route: Ruling<Route> | null, judged: Ruling<Move> | null) => Offer | null} */
export function offerFor(model, route, judged) {
  if (state.dragging) return null;
  if (route) return route.fresh && route.answer?.within_allowance !== true ? nearest(route) : null;
  const answer = judged?.fresh && judged.answer;
  if (!answer || !answer.stop?.length) return null;
  const gone = lengthOf([model.at, ...answer.stop]);
  const atZone = answer.violations.some(
    ({ code, after }) =>
      code === "zone" && Math.abs(after - gone) * mmPer(state.table) < AT_THE_EDGE_MM,
  );
  return { label: atZone ? "Stop at the zone's edge" : AS_FAR, path: answer.stop };
}

/** @type {(route: Ruling<Route>) => Offer | null} */
function nearest({ question, answer }) {
  if (!answer) return null;
  /** @type {Ruling<Route>} */
  const ruling = ask("nearest", { ...question, nearest: true });
  const path = ruling.fresh && ruling.answer?.path;
  if (!path || !path.length) return null;
  // A route that is too long is on show already, and this one runs along it.
  return answer.found ? { label: AS_FAR, path } : { label: "Go as near as it can", path, ruling };
}

/** @param {Waypoint[]} path */
function lengthOf(path) {
  const points = path.map(([x, y]) => /** @type {Point} */ ([x, y]));
  return points.slice(1).reduce((sum, point, place) => sum + distance(points[place], point), 0);
}
