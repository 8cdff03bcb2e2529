// Puts a case on the page: its table, and its question in the tool that asks it.

import { readChoice } from "../state/choice.js";
import { adopt } from "./adopting.js";

/** @import { Opened } from "../types.js" */

/** @type {Record<string, string>} Every other question has a tool of its own name. */
const TOOLS = { route: "move", reach: "move", phase: "move", coherency: "units" };

/** @type {(opened: Opened, question: Record<string, unknown>) => Promise<void>} */
export function adoptCase(opened, question) {
  const { ask, unit, target, to, path, side, at } = question;
  const member = opened.table.models?.find((model) => unit && model.unit === unit);
  const choice = readChoice({
    model: member?.id,
    ...question,
    goal: to,
    charge: ask === "route" ? target : null,
    waypoints: path,
    shelled: side,
    template: at,
  });
  return adopt(opened, { choice, tool: TOOLS[String(ask)] ?? String(ask) });
}
