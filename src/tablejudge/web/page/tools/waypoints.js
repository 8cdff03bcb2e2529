// A way that the player lays out, point by point.

import { NO_PLAN } from "../state/choice.js";
import { choose, state } from "../state/store.js";
import { slideIntoContact } from "../table/placing.js";
import { plus, turned, withinTurn } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { button, columns, field, numberInput, row, section } from "../ui/controls.js";
import { lengthField, nudged, roundedPoint, pointHandle } from "./fields.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Waypoint } from "../referee/answers.js" */

/** @type {(model: Model, path: Waypoint[]) => Model} The model at the end of `path`. */
export function arrived(model, path) {
  const [x, y] = path.at(-1) ?? model.at;
  const facing = path.findLast((waypoint) => waypoint.length > 2)?.[2] ?? model.facing;
  return { ...model, at: [x, y], facing };
}

/** The undo steps as they were when the last waypoint was laid. @type {unknown} */
let laidAfter = null;

/** Whether a waypoint, not an edit, is the latest thing to undo. */
export const waypointIsLatest = () => state.choice.waypoints.length > 0 && laidAfter === state.past;

/** @param {Waypoint} at */
export function addWaypoint(at) {
  laidAfter = state.past;
  choose({ ...NO_PLAN, waypoints: [...state.choice.waypoints, at] });
}

/** @type {(model: Model, enemy: Model) => void} */
export function endInContact(model, enemy) {
  addWaypoint(slideIntoContact(arrived(model, state.choice.waypoints), enemy, state.pack));
}

export function dropWaypoint() {
  choose({ ...NO_PLAN, waypoints: state.choice.waypoints.slice(0, -1) });
}

/** @param {Point} by */
export function nudgeWaypoint(by) {
  const last = state.choice.waypoints.length - 1;
  const [x, y] = state.choice.waypoints[last];
  moveWaypoint(last, nudged([x, y], by));
}

/** @type {(model: Model, degrees: number) => void} With no waypoint, it turns on the spot. */
export function turnWaypoint(model, degrees) {
  const { at, facing = 0 } = arrived(model, state.choice.waypoints);
  if (!state.choice.waypoints.length) addWaypoint(at);
  setWaypoint(state.choice.waypoints.length - 1, at, withinTurn(facing + degrees));
}

/** @type {(place: number, at: Point) => void} */
function moveWaypoint(place, at) {
  setWaypoint(place, at, state.choice.waypoints[place][2]);
}

/** @type {(place: number, at: Point, facing?: number) => void} */
function setWaypoint(place, at, facing) {
  const waypoints = state.choice.waypoints.with(place, facing === undefined ? at : [...at, facing]);
  choose({ waypoints });
}

export const waypointHandles = () =>
  state.choice.waypoints.map(([x, y], place) =>
    pointHandle(`Waypoint ${place + 1}`, [x, y], (at) => moveWaypoint(place, at)),
  );

/** @param {Model} model */
export function waypointSection(model) {
  const { waypoints } = state.choice;
  const rows = waypoints.map(([x, y, facing], place) => {
    const keepFacing = { onclear: () => setWaypoint(place, [x, y]), placeholder: "same" };
    const turnTo = (/** @type {number} */ degrees) => setWaypoint(place, [x, y], degrees);
    return columns(
      lengthField(`${place + 1}: x`, x, (value) => moveWaypoint(place, [value, y])),
      lengthField(`${place + 1}: y`, y, (value) => moveWaypoint(place, [x, value])),
      field(`${place + 1}: turn to (°)`, numberInput(facing, turnTo, keepFacing)),
    );
  });
  const addAhead = () => {
    const { at, facing = 0 } = arrived(model, waypoints);
    const { length } = extentOf(baseOf(model, state.pack));
    addWaypoint(roundedPoint(plus(at, turned([0, length], facing))));
  };
  return section(
    "Waypoints",
    ...rows,
    row(
      button("Add a waypoint", addAhead),
      waypoints.length > 0 && button("Remove the last", dropWaypoint),
    ),
  );
}
