// Opens the photo dialog, and puts what was traced there on the table.

import { showTable } from "../board/camera.js";
import { edit } from "../state/history.js";
import { closeDialog, state } from "../state/store.js";
import { carried, changed, withAdded } from "../table/pieces.js";
import { times } from "../table/points.js";
import { mmPer, tidy } from "../table/units.js";

/** @import { Base, Point } from "../types.js" */

export async function traceTable() {
  // Most visits never need it.
  const { traceFromPhoto } = await import("../photo/photo.js");
  closeDialog();
  const { table, pack } = state;
  const traced = await traceFromPhoto({ table, pack });
  if (!traced) return;
  const fromMm = (/** @type {Point} */ point) => times(point, 1 / mmPer(table));
  const models = traced.models.map((model) => ({
    ...model,
    base: baseFromMm(model.base, mmPer(table)),
  }));
  const pieces = [...models, ...traced.terrain].map((piece) => carried(piece, fromMm));
  const cleared = traced.replace ? { models: undefined, terrain: undefined } : {};
  const size = /** @type {Point} */ (fromMm(traced.size).map(tidy));
  edit({
    table: withAdded(changed(table, { ...cleared, size }), pieces).table,
    underlay: traced.underlay,
    slack: { mm: traced.slack, fromPhoto: true },
    tool: "",
    selected: [],
    invited: false,
  });
  showTable();
}

/** Whether this browser has the photo that the table was traced from. */
export const hasPhoto = () => false;

/** @type {(remedy: {piece: string | null, mark: number}) => Promise<void>} Only if `hasPhoto`. */
export const retakeMark = () => traceTable();

/** @type {(base: Base | string, mm: number) => Base | string} */
function baseFromMm(base, mm) {
  if (typeof base === "string") return base;
  if ("diameter" in base) return { diameter: tidy(base.diameter / mm) };
  return { length: tidy(base.length / mm), width: tidy(base.width / mm) };
}
