// Puts what was traced on the page's table, with the straightened photo under it.

import { showModels } from "../board/camera.js";
import { server } from "../referee/server.js";
import { adopt, playOrThrow } from "../state/playing.js";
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
  const { shooter, target } = draft;
  const question = shooter && target ? { ask: "sight", model: shooter, target } : { ask: "status" };
  if (draft.isNew) {
    const opened = await server.link({ start: table, actions: [] });
    await adopt({ ...opened, name: "photo", question }, { underlay });
  } else {
    const asked = draft.retake === undefined && { question };
    await playOrThrow(() => ({ fitted: table }), { underlay, ...asked });
  }
  tracing.retire(table);
  showModels();
}
