// Puts what was traced on the page's table, with the straightened photo under it.

import { showModels } from "../board/camera.js";
import { server } from "../referee/server.js";
import { adopt, playOrThrow } from "../state/playing.js";
import { DISPUTES } from "./disputes.js";
import { straighten, toBlob } from "./picture.js";

/** @import { Fit, Tracing } from "./tracing.js" */

/** @type {(photo: HTMLCanvasElement, fit: Fit) => Promise<{picture: Blob, box: Fit["box"]}>} */
export async function underlayOf(photo, { mesh, box }) {
  return {
    picture: await toBlob(straighten(photo, mesh, [box[2] - box[0], box[3] - box[1]])),
    box,
  };
}

/** @type {(tracing: Tracing, photo: HTMLCanvasElement) => Promise<void>} */
export async function handOver(tracing, photo) {
  const { dispute, roles } = tracing.draft;
  const fit = await tracing.finalFit();
  const [{ table, path }, underlay] = [fit, await underlayOf(photo, fit)];
  if (dispute) {
    const asked = DISPUTES[dispute].question(roles.map(String), path);
    const question = asked.path ? { ...asked, tapped: tracing.draft.path } : asked;
    const opened = await server.link({ start: table, actions: [] });
    await adopt({ ...opened, name: "photo", question }, { underlay });
  } else await playOrThrow(() => ({ fitted: table }), { underlay });
  tracing.retire(table);
  showModels();
}
