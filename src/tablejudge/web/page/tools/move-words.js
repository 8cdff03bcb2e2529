// What the verdict card says of a mover, a route and a move.

import { state } from "../state/store.js";
import { lengthText } from "../table/units.js";

/** @import { Model } from "../types.js" */
/** @import { Verdict } from "../board/scene.js" */
/** @import { Move, Route } from "./move.js" */

/** @type {Record<string, (by: string | null) => string>} */
const FAULTS = {
  zone: (by) => `breaks the zone of ${by}`,
  collision: (by) => `runs into ${by}`,
  "off-table": () => "leaves the table",
  "too-far": () => "goes too far",
  pinned: () => "it is pinned",
  "already-moved": () => "it has moved already",
  "contact-without-charge": (by) => `touches ${by} without charging`,
};

/** @type {(model: Model, pinned: string[]) => Verdict} */
export function describeMover({ id, moved, orders = "" }, pinned) {
  if (pinned.includes(id)) return { word: "Pinned", tone: "bad", detail: id };
  if (moved) return { word: "Has moved", tone: "plain", detail: id };
  if (state.pack.orders[orders]?.allowance === 0) {
    return { word: "May not move", tone: "plain", detail: `${id} has ${orders} orders.` };
  }
  return { word: "Where to?", tone: "plain", detail: `Drag ${id}, or tap its waypoints.` };
}

/** @type {(answer: Route) => Verdict} */
export function describeRoute({ found, length, within_allowance }) {
  if (!found) return { word: "No route", tone: "bad" };
  const detail = lengthText(length, state.table);
  return within_allowance
    ? { word: "In reach", tone: "good", detail }
    : { word: "Too far", tone: "bad", detail };
}

/** @type {(answer: Move, orders: string | null) => Verdict} */
export function describeMove({ legal, length, allowance, violations, pins, free_shots }, orders) {
  if (!legal) {
    const [{ code, by }] = violations;
    return { word: "Illegal", tone: "bad", detail: FAULTS[code](by) };
  }
  const facts = [
    lengthText(length, state.table) +
      (allowance === null ? "" : ` of ${lengthText(allowance, state.table)}`) +
      (orders ? ` on ${orders}` : ""),
    pins.length > 0 && `pins ${pins.join(", ")}`,
    free_shots.length > 0 && `free shot for ${free_shots.join(", ")}`,
  ];
  return { word: "Legal", tone: "good", detail: facts.filter(Boolean).join(" · ") };
}
