// The last few photos, each with its drafts, in the browser's storage.

import { transact } from "../state/storage.js";

/** @import { Table } from "../types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} PhotoRecord
 * @property {number} id When the photo was chosen.
 * @property {Draft[]} drafts The present one last. None, once they have been made into a table.
 * @property {string[]} tables The signature of each table that was made from it.
 */

const MOST_PHOTOS = 3;

/** @type {PhotoRecord[]} The newest last. */
let records = [];

/** @type {(table: Table) => string} No two photos have their corners at the same pixels. */
export const signatureOf = (table) => JSON.stringify(table.tracing?.marks);

/** @type {(id: unknown) => PhotoRecord | undefined} */
export const photoRecordCalled = (id) => records.find((record) => record.id === id);
/** @type {(table: Table) => PhotoRecord | undefined} */
export const photoRecordOf = (table) =>
  records.findLast(({ tables }) => tables.includes(signatureOf(table)));
export const unfinishedPhotoRecord = () => records.slice(-1).find((record) => record.drafts.length);

export async function readAlbum() {
  [records] = await transact((store) => [store.getAll(IDBKeyRange.bound(["leaf"], ["leaf", []]))]);
}

/** @param {PhotoRecord} record */
export async function keepPhotoRecord(record) {
  records = [...records.filter(({ id }) => id !== record.id), record].sort((a, b) => a.id - b.id);
  const old = records.splice(0, records.length - MOST_PHOTOS);
  await transact((store) => [
    store.put(record, ["leaf", record.id]),
    ...old.flatMap(({ id }) => [store.delete(["leaf", id]), store.delete(["photo", id])]),
  ]);
}

/** @type {(id: number, file: Blob) => Promise<unknown>} As bytes: Safari may refuse a Blob. */
export async function keepPhoto(id, file) {
  const stored = { bytes: await file.arrayBuffer(), type: file.type };
  return transact((store) => [store.put(stored, ["photo", id])]);
}

/** @type {(id: number) => Promise<Blob>} */
export async function recallPhoto(id) {
  const [stored] = await transact((store) => [store.get(["photo", id])]);
  if (!stored) throw new Error("The browser did not keep that photo. Choose it again.");
  return new Blob([stored.bytes], stored);
}
