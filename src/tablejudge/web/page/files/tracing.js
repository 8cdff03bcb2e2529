// The ways into the photo dialog, which is loaded only when it is wanted.

import {
  photoRecordCalled,
  photoRecordOf,
  readAlbum,
  unfinishedPhotoRecord,
} from "../photo/album.js";
import { attempt, state, update } from "../state/store.js";
import { el } from "../ui/dom.js";

/** @import { PhotoRecord } from "../photo/album.js" */

const opening = () => import("../photo/opening.js");
const chooser = el("input", { type: "file", accept: "image/*", hidden: true });

/** A browser opens the chooser only straight from a tap, so nothing is awaited first. */
export async function traceTable() {
  chooser.value = "";
  chooser.onchange = () => chooser.files?.[0] && tracePhoto(chooser.files[0]);
  document.body.append(chooser);
  chooser.click();
  await opening();
}

/** @param {File} file */
export const tracePhoto = (file) => attempt(async () => (await opening()).openNew(file));

/** Whether this browser has the photo that the table was traced from. */
export const hasPhoto = () => photoRecordOf(state.table) !== undefined;

/** Whether the last photo's marks have yet to be made into a table. */
export const isUnfinished = () => unfinishedPhotoRecord() !== undefined;

export const goOnTracing = () => reopen(unfinishedPhotoRecord());

/** It starts from the table as it now stands, whatever drafts were left. */
export function mendTracing() {
  const record = photoRecordOf(state.table);
  return reopen(record && { ...record, drafts: [] });
}

/** @param {{piece: string | null, mark: number}} remedy Only if `hasPhoto`. */
export const retakeMark = (remedy) => reopen(photoRecordOf(state.table), remedy);

/** @type {(record: PhotoRecord | undefined, remedy?: {piece: string | null, mark: number}) => Promise<void>} */
async function reopen(record, remedy) {
  if (record) await (await opening()).openKept(record, remedy);
}

/** A reload, or Forward after Back, shows the dialog as it was left. */
export async function resumeTracing() {
  function resume() {
    const record = photoRecordCalled(history.state?.photo);
    if (record?.drafts.length || record === photoRecordOf(state.table))
      attempt(() => reopen(record));
  }
  // The page has already said so, if the browser keeps nothing.
  await readAlbum().catch(() => {});
  window.addEventListener("popstate", resume);
  resume();
  update();
}
