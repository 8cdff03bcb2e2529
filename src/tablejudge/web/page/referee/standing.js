// What the referee says of a table as it stands: who is pinned, and what looks wrong with it.

import { ask } from "./asking.js";

/** @import { Table } from "../types.js" */

/** @param {Table} table */
export function standing(table) {
  const ruling = ask("standing", { ask: "phase", table, moves: [] }, { slow: true, drawn: false });
  const { answer, refusal } = ruling;
  return { pinned: answer?.pinned ?? [], warnings: answer?.warnings ?? [], refusal };
}
