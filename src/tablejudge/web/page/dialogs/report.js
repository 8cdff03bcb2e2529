// The wait for a battle report, which is long on a phone.

import { download } from "../files/saving.js";
import { server } from "../referee/server.js";
import { closeDialog, openDialog, redraft, state } from "../state/store.js";
import { actions, button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { counted } from "../ui/words.js";

export async function saveReport() {
  const { game } = state;
  const job = {
    share: /** @type {number | undefined} */ (undefined),
    aborter: new AbortController(),
  };
  const { signal } = job.aborter;
  const stop = () => {
    job.aborter.abort();
    closeDialog();
  };
  openDialog("Battle report", () => [
    el("p", {}, `Drawing ${counted(game.actions.length, "action")}…`),
    el("progress", { value: job.share, "aria-label": "Progress" }),
    actions(button("Stop", stop)),
  ]);
  const { dialog } = state;
  const onProgress = (/** @type {number} */ share) => redraft(job, { share });
  try {
    download(await server.report(game, { signal, onProgress }), "-report.html");
  } catch (error) {
    if (state.dialog === dialog) closeDialog();
    if (!signal.aborted) throw error;
  }
}
