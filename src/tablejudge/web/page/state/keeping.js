// Keeps the work in the browser's own storage, so that a reload loses nothing: not the undo
// steps, and not a photo, which is why this is IndexedDB.

import { presentWork } from "./history.js";
import { state, update } from "./store.js";

/** @import { Session, Work } from "./store.js" */
/** @typedef {Work & Pick<Session, "past" | "future" | "tool" | "selected" | "snap" | "invited">} Kept */

/** Raise it when `Kept` changes shape. */
const KEY = "work-1";
const STORE = "kept";

/** @type {IDBDatabase | null} */
let database = null;
/** @type {Record<string, unknown>} */
let lastKept = {};

/** @returns {Promise<{work: Kept, served: string} | undefined>} `served` is what `serve` opened then. */
export async function recall() {
  try {
    const opening = indexedDB.open("tablejudge");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    return await resultOf(database.transaction(STORE).objectStore(STORE).get(KEY));
  } catch {
    warn();
    return undefined;
  }
}

export function keep() {
  if (!database || state.dragging) return;
  const { past, future, tool, selected, snap, invited } = state;
  /** @type {Kept} */
  const work = { ...presentWork(), past, future, tool, selected, snap, invited };
  if (Object.entries(work).every(([name, value]) => lastKept[name] === value)) return;
  lastKept = work;
  const writing = database.transaction(STORE, "readwrite");
  writing.onabort = warn;
  writing.objectStore(STORE).put({ work, served: JSON.stringify(state.start.opened) }, KEY);
  writing.commit();
}

function warn() {
  const text = "This browser will not keep the table. Save it to a file before you leave.";
  update({ notice: { text, details: [], problem: true } });
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
