// Opens the dialog on a photo. It has an entry in the browser's history, so that Back closes it.

import { server } from "../referee/server.js";
import { alike } from "../state/record.js";
import { closeDialog, state, tell, update } from "../state/store.js";
import { keepPhoto, keepPhotoRecord, recallPhoto, unfinishedPhotoRecords } from "./album.js";
import { recallBases, withMeasuring } from "./bases.js";
import { caughtUp, newDraft, pieceOf } from "./draft.js";
import { underlayOf } from "./handing.js";
import { PhotoDialog, styled } from "./photo.js";
import { lensOf, readPhoto } from "./picture.js";

/** @import { Point, Remedy, Table, Tracing } from "../types.js" */
/** @import { PhotoRecord } from "./album.js" */
/** @import { Draft } from "./draft.js" */

/** @type {PhotoDialog | null} */
let shown = null;

/** @type {(file: File, table: Table, dispute: string) => Promise<void>} The table has no pieces. */
export async function openNew(file, table, dispute) {
  const photo = await readPhoto(file);
  if (!photo)
    throw new Error(`This browser cannot show ${file.name}. Choose a JPEG, PNG or WebP picture.`);
  /** @type {Point} */
  const size = [photo.width, photo.height];
  const tracing = { photo: size, lens: await lensOf(file, size) };
  const drafts = [newDraft(table, await server.pack(table), tracing, dispute)];
  const record = { id: Date.now(), drafts, tables: [] };
  // The dialog says so at the first mark, if the browser will keep nothing.
  await Promise.allSettled([keepPhoto(record.id, file), keepPhotoRecord(record)]);
  await show(record, photo);
}

/**
 * Go on with a photo's drafts, or else with the table that was traced from it.
 * @type {(record: PhotoRecord, remedy?: Partial<Remedy>) => Promise<void>}
 */
export async function openKept(record, remedy) {
  const photo = await readPhoto(await recallPhoto(record.id));
  const [first] = record.drafts;
  const pack = first?.dispute ? await server.pack(first.table) : state.pack;
  const kept = record.drafts
    .filter(({ dispute, table }) => dispute ?? table.units === state.table.units)
    .map((draft) => ({ ...(draft.dispute ? draft : caughtUp(draft, state.table)), pack }));
  // Undo leads back from a remedy to whatever was left unfinished.
  const earlier = kept.length > 1 ? kept : [];
  const goesOn = remedy ? earlier.length && alike(remedy, {}) : kept.length;
  const opened = { ...record, drafts: goesOn ? kept : [...earlier, mendingDraft(remedy)] };
  await keepPhotoRecord(opened).catch(() => {});
  if (photo) await show(opened, photo);
}

/** @param {PhotoRecord} record A tape has fitted its photo afresh, so the picture must follow. */
export async function layAgain({ id }) {
  const { table } = state.now;
  const photo = await readPhoto(await recallPhoto(id));
  const fit = await server.trace({ table, is_mat: !table.tracing?.at, mesh: true });
  const underlay = photo && (await underlayOf(photo, fit));
  if (underlay && state.now.table === table) update({ underlay });
}

/** @type {(remedy?: Partial<Remedy>) => Draft} It is of the traced table that is on the page. */
function mendingDraft({ marks, base, mat } = {}) {
  const { table, pack } = state;
  const draft = newDraft(table, pack, /** @type {Tracing} */ (table.tracing), null);
  const model = pieceOf(draft, base ?? null);
  if (!model) return { ...draft, step: mat ? "ruler" : "pieces", retake: marks?.[0] && marks };
  return { ...withMeasuring(draft, model), retake: [] };
}

/** @type {(record: PhotoRecord, photo: HTMLCanvasElement) => Promise<void>} */
async function show(record, photo) {
  await Promise.all([styled, recallBases(record.drafts[0].pack)]);
  closeDialog();
  shown?.element.close();
  const dialog = (shown = new PhotoDialog(record, photo));
  history[history.state?.photo ? "replaceState" : "pushState"]({ photo: record.id }, "");
  dialog.element.addEventListener("close", () => {
    if (shown !== dialog) return;
    shown = null;
    if (history.state?.photo) history.back();
    if (unfinishedPhotoRecords(state.table).some(({ id }) => id === record.id))
      tell("Your marks are kept. Press the camera to go on with them.");
  });
}

window.addEventListener("popstate", (event) => event.state?.photo || shown?.element.close());
