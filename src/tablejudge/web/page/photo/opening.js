// Opens the dialog on a photo. It has an entry in the browser's history, so that Back closes it.

import { closeDialog } from "../state/store.js";
import { keepLeaf, keepPhoto, recallPhoto } from "./album.js";
import { PhotoDialog, styled } from "./photo.js";
import { readPhoto } from "./picture.js";
import { mendingDraft, newDraft, retakingDraft } from "./starting.js";

/** @import { Leaf } from "./album.js" */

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
  const leaf = { id: Date.now(), drafts: [newDraft([photo.width, photo.height])], tables: [] };
  // The dialog says so at the first mark, if the browser will keep nothing.
  await Promise.allSettled([keepPhoto(leaf.id, file), keepLeaf(leaf)]);
  await show(leaf, photo);
}

/**
 * Go on with a photo's drafts, or else with the table that was traced from it.
 * @param {Leaf} leaf
 * @param {{piece: string | null, mark: number}} [remedy] The one mark to make again.
 */
export async function openKept(leaf, remedy) {
  const photo = await readPhoto(await recallPhoto(leaf.id));
  const drafts = remedy ? [retakingDraft(remedy)] : leaf.drafts;
  if (photo) await show({ ...leaf, drafts: drafts.length ? drafts : [mendingDraft()] }, photo);
}

/** @type {(leaf: Leaf, photo: HTMLCanvasElement) => Promise<void>} */
async function show(leaf, photo) {
  await styled;
  closeDialog();
  shown?.element.close();
  const dialog = (shown = new PhotoDialog(leaf, photo));
  history[history.state?.photo ? "replaceState" : "pushState"]({ photo: leaf.id }, "");
  dialog.element.addEventListener("close", () => {
    if (shown !== dialog) return;
    shown = null;
    if (history.state?.photo) history.back();
  });
}

window.addEventListener("popstate", ({ state }) => state?.photo || shown?.element.close());
