// What the verdict card says of a mover, a route and a move.

/** @import { Model } from "../types.js" */
/** @import { Verdict } from "../board/scene.js" */
/** @import { Move, Route } from "./move.js" */

/** @type {(model: Model, standing: {pinned: string[], waiting?: string[]}) => Verdict} */
export function describeMover({ id, moved, orders }, { pinned, waiting }) {
  if (pinned.includes(id)) return { word: "Pinned", tone: "bad", detail: id };
  if (moved) return { word: "Has moved", tone: "plain", detail: id };
  if (orders && waiting?.includes(id) === false) {
    return { word: "May not move", tone: "plain", detail: `${id} has ${orders} orders.` };
  }
  return { word: "Where to?", tone: "plain", detail: `Drag ${id}, or tap its waypoints.` };
}

/** @type {(answer: Route) => Verdict} */
export function describeRoute({ found, within_allowance }) {
  if (!found) return { word: "No route", tone: "bad" };
  return within_allowance ? { word: "In reach", tone: "good" } : { word: "Too far", tone: "bad" };
}

/** @type {(answer: Move) => Verdict} */
export const describeMove = ({ legal }) =>
  legal ? { word: "Legal", tone: "good" } : { word: "Illegal", tone: "bad" };
