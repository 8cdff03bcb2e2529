// What the referee says of a table as it stands: who is pinned, who may move, what looks wrong.

import { state } from "../state/store.js";
import { pinningHolds } from "../table/options.js";
import { ask } from "./asking.js";

/** @import { Table } from "../types.js" */
/** @import { Status } from "./answers.js" */
/** @import { Ruling } from "./asking.js" */

/** @param {Table} table */
export function standing(table) {
  /** @type {Ruling<Status>} */
  const ruling = ask("standing", { ask: "status", table }, { slow: true, drawn: false });
  const { answer, refusal } = ruling;
  const apart = (answer?.incoherent_units ?? []).map(
    (unit) => `The unit ${unit} is out of coherency.`,
  );
  const mixed = (answer?.mixed_orders ?? []).map((unit) => `The unit ${unit} has mixed orders.`);
  return {
    pinned: answer && pinningHolds(table, state.pack) ? answer.pinned : [],
    /** Undefined until the referee has said. */
    waiting: answer?.yet_to_move,
    warnings: [...apart, ...mixed, ...(answer?.warnings ?? [])],
    refusal,
  };
}
