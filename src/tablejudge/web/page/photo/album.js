// The last few photos, each with its drafts, in the browser's storage.

import { migrateDraft } from "../state/migrations.js";
import { transact } from "../state/storage.js";
import { piecesOf } from "../table/pieces.js";

/** @import { Table } from "../types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} PhotoRecord
 * @property {number} id When the photo was chosen.
 * @property {Draft[]} drafts The present one last. None, once they have been made into a table.
 * @property {string[]} tables The signatures of the tables that were made from it.
 */

const MOST_PHOTOS = 3;

/** @type {PhotoRecord[]} The newest last. */
let records = [];

/** @type {(table: Table) => string[]} No two photos have their marks at the same pixels. */
export const signaturesOf = (table) =>
  [table.tracing, ...piecesOf(table)].flatMap((each) =>
    each?.marks ? JSON.stringify(each.marks) : [],
  );

/** @type {(id: unknown) => PhotoRecord | undefined} */
export const photoRecordCalled = (id) => records.find((record) => record.id === id);

/** @type {(table: Table) => PhotoRecord | undefined} */
export function photoRecordOf(table) {
  const own = table.tracing ? signaturesOf(table) : [];
  return records.findLast(({ tables }) => own.some((each) => tables.includes(each)));
}

/** @param {PhotoRecord} record */
const isUnfinished = ({ drafts }) => drafts.length > 1;

/** @param {Table} table Drafts that mend another table must wait for that one. */
export const unfinishedPhotoRecords = (table) =>
  records.filter(
    (one) => isUnfinished(one) && (!one.tables.length || one === photoRecordOf(table)),
  );

export async function readAlbum() {
  [records] = await transact((store) => [store.getAll(IDBKeyRange.bound(["leaf"], ["leaf", []]))]);
  for (const record of records) record.drafts = record.drafts.map(migrateDraft);
}

/** @param {PhotoRecord} record An unfinished one is kept until the player deletes it. */
export async function keepPhotoRecord(record) {
  records = [...records.filter(({ id }) => id !== record.id), record].sort((a, b) => a.id - b.id);
  const old = records.filter((one) => one !== record && !isUnfinished(one)).slice(0, -MOST_PHOTOS);
  await transact((store) => [store.put(record, ["leaf", record.id])]);
  await Promise.all(old.map(({ id }) => forgetPhoto(id)));
}

/** @param {number} id */
export function forgetPhoto(id) {
  records = records.filter((record) => record.id !== id);
  return transact((store) => [store.delete(["leaf", id]), store.delete(["photo", id])]);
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
