// Opens the dialog on a photo. It has an entry in the browser's history, so that Back closes it.

import { closeDialog } from "../state/store.js";
import { keepPhotoRecord, keepPhoto, recallPhoto } from "./album.js";
import { PhotoDialog, styled } from "./photo.js";
import { readPhoto } from "./picture.js";
import { mendingDraft, newDraft, retakingDraft } from "./starting.js";

/** @import { PhotoRecord } from "./album.js" */

/** @type {PhotoDialog | null} */
let shown = null;

/** @param {File} file */
export async function openNew(file) {
  const photo = await readPhoto(file);
  if (!photo) {
    const problem = `This browser cannot show ${file.name}. Choose a JPEG, PNG or WebP picture.`;
    if (!shown) throw new Error(problem);
    shown.report(problem);
    return;
  }
  const record = { id: Date.now(), drafts: [newDraft([photo.width, photo.height])], tables: [] };
  // The dialog says so at the first mark, if the browser will keep nothing.
  await Promise.allSettled([keepPhoto(record.id, file), keepPhotoRecord(record)]);
  await show(record, photo);
}

/**
 * Go on with a photo's drafts, or else with the table that was traced from it.
 * @param {PhotoRecord} record
 * @param {{piece: string | null, mark: number}} [remedy] The one mark to make again.
 */
export async function openKept(record, remedy) {
  const photo = await readPhoto(await recallPhoto(record.id));
  const drafts = remedy ? [retakingDraft(remedy)] : record.drafts;
  if (photo) await show({ ...record, drafts: drafts.length ? drafts : [mendingDraft()] }, photo);
}

/** @type {(record: PhotoRecord, photo: HTMLCanvasElement) => Promise<void>} */
async function show(record, photo) {
  await styled;
  closeDialog();
  shown?.element.close();
  const dialog = (shown = new PhotoDialog(record, photo));
  history[history.state?.photo ? "replaceState" : "pushState"]({ photo: record.id }, "");
  dialog.element.addEventListener("close", () => {
    if (shown !== dialog) return;
    shown = null;
    if (history.state?.photo) history.back();
  });
}

window.addEventListener("popstate", ({ state }) => state?.photo || shown?.element.close());
