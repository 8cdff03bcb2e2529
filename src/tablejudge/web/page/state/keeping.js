// Keeps the work in the browser's own storage, so that a reload loses nothing: not the undo
// steps, and not a photo, which is why this is IndexedDB.

import { presentWork } from "./history.js";
import { state, update } from "./store.js";

/** @import { Session, Work } from "./store.js" */
/** @typedef {Work & Pick<Session, "past" | "future" | "tool" | "selected" | "snap" | "invited">} Kept */

/** Raise it when `Kept` changes shape. */
const KEY = "work-1";
/** Pictures are large and seldom change, so they lie apart and the work holds their numbers. */
const PICTURES = "pictures-1";
const STORE = "kept";

/** @type {IDBDatabase | null} */
let database = null;
/** @type {Record<string, unknown>} */
let lastKept = {};
/** @type {Blob[]} */
let keptPictures = [];

/** @returns {Promise<{work: Kept, served: string} | undefined>} `served` is what `serve` opened then. */
export async function recall() {
  try {
    const opening = indexedDB.open("tablejudge");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    const [kept, pictures] = await Promise.all(
      [KEY, PICTURES].map((key) => resultOf(store.get(key))),
    );
    keptPictures = pictures ?? [];
    return kept && { ...kept, work: withPictures(kept.work, (number) => keptPictures[number]) };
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
  const store = writing.objectStore(STORE);
  const pictures = [
    ...new Set([...past, work, ...future].flatMap((step) => step.underlay?.picture ?? [])),
  ];
  if (pictures.some((picture) => !keptPictures.includes(picture))) {
    keptPictures = pictures;
    store.put(pictures, PICTURES);
  }
  const numbered = withPictures(work, (picture) => keptPictures.indexOf(picture));
  store.put({ work: numbered, served: JSON.stringify(state.start.opened) }, KEY);
  writing.commit();
}

/** @type {(work: Kept, swap: (picture: any) => any) => Kept} */
function withPictures(work, swap) {
  const swapped = (/** @type {Work} */ step) => ({
    ...step,
    underlay: step.underlay && { ...step.underlay, picture: swap(step.underlay.picture) },
  });
  return {
    ...work,
    ...swapped(work),
    past: work.past.map(swapped),
    future: work.future.map(swapped),
  };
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
