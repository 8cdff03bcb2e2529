// The browser's own storage. It is IndexedDB, since a photo is too large for any other.

const STORE = "kept";

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/**
 * Do some work in one transaction. A browser may close the database at any time, so work that
 * fails is tried once more on a new connection.
 * @param {(store: IDBObjectStore) => IDBRequest[]} work
 * @returns {Promise<any[]>} The results of its requests.
 */
export function transact(work) {
  return once(work).catch(() => {
    connection = null;
    return once(work);
  });
}

/** @type {typeof transact} */
async function once(work) {
  const transaction = (await (connection ??= connect())).transaction(STORE, "readwrite");
  const requests = work(transaction.objectStore(STORE));
  // At once, in case the page is about to be left.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests.map(({ result }) => result));
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("tablejudge");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
