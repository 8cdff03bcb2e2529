// Puts what was traced on the page's table, with the straightened photo under it.

import { showModels } from "../board/camera.js";
import { adopt, revise } from "../files/adopting.js";
import { NO_CHOICE, positionTowards } from "../state/choice.js";
import { state } from "../state/store.js";
import { findModel } from "../table/pieces.js";
import { sizeInMm } from "../table/units.js";
import { straighten, toBlob } from "./picture.js";

/** @import { Box } from "../types.js" */
/** @import { Tracing } from "./tracing.js" */

/** @type {(tracing: Tracing, photo: HTMLCanvasElement) => Promise<void>} */
export async function handOver(tracing, photo) {
  const { draft } = tracing;
  const { table, mesh } = await tracing.finalFit();
  const [width, depth] = sizeInMm(table);
  /** @type {Box} */
  const box = [0, 0, width, depth];
  const underlay = { picture: await toBlob(straighten(photo, mesh, [width, depth])), box };
  const [shooter, target] = [findModel(table, draft.shooter), findModel(table, draft.target)];
  const position = shooter && target ? positionTowards(shooter, target, draft.pack) : null;
  const choice = { ...NO_CHOICE, model: draft.shooter, target: draft.target, position };
  const dispute = { underlay, choice, tool: "sight", selected: [] };
  tracing.retire(table);
  if (draft.isNew) await adopt({ name: "photo.yaml", table }, dispute);
  else await revise(table, draft.retake === undefined ? dispute : { underlay });
  showModels(state.table.models);
}
