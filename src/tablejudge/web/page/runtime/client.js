// Hands requests to the worker one at a time, and replaces the worker if it dies.
//
// A job that has outrun its trial gives way to any newer one, and starts again afterwards.

/** @typedef {{method: string, address: string, body: string, ticket: string}} Job */
/**
 * @typedef {{kind: "loading" | "working", share?: number}
 *   | {kind: "reply", content: BlobPart, type: string, status: number, heap: number}
 *   | {kind: "stopped" | "lacking" | "died" | "unable"}} Word What the worker says.
 */
/**
 * @typedef {object} Task
 * @property {Omit<Job, "ticket">} job
 * @property {(response: Response | null) => void} finish
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onProgress]
 * @property {boolean} [gaveWay]
 * @property {boolean} [killedOne] Whether a worker has died on it.
 */
/** @typedef {{loading: number | null} | {restarted: true}} News */

/** Seconds of silence from a working worker after which it is taken for dead. */
const SILENCE = 10;
/** The same for one that has been told to stop, but is deep inside GEOS. */
const DEAFNESS = 3;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_BYTES = 300e6;

/** The site's own page draws every answer, which takes GEOS. Another program's may never. */
export const isOfflineSite = Boolean(globalThis.document?.querySelector("meta[name=referee]"));

export const UNABLE =
  "This browser cannot run the referee. Its WebAssembly is off, too old or short of memory. " +
  "Turn off Lockdown Mode or close other tabs, and reload, or try another browser.";
/** Once a worker has found that, no other is started. */
export let isUnable = false;

/** @type {Task[]} New ones first in, first out; then those that gave way, the latest first. */
const waiting = [];
/** @type {Task | null} */
let running = null;
/** @type {Worker | null} */
let worker = null;
let ticket = "";
let hasStarted = false;
let isLoading = true;
let silentFor = 0;
let watchdog = 0;
/** @type {(news: News) => void} */
let tell = () => {};

/** @param {typeof tell} listener */
export function listen(listener) {
  tell = listener;
  if (worker && isLoading) tell({ loading: 0 });
}

/**
 * @param {string} address Such as `/api/ask`.
 * @param {unknown} [body]
 * @param {Pick<Task, "signal" | "onProgress">} [manner]
 * @returns {Promise<Response | null>} Null if the referee could not be loaded, or on an abort.
 */
export function request(address, body, manner = {}) {
  if (isUnable) return Promise.resolve(null);
  const job = {
    method: body === undefined ? "GET" : "POST",
    address,
    body: JSON.stringify(body) ?? "",
  };
  return new Promise((finish) => {
    const place = waiting.findIndex(({ gaveWay }) => gaveWay);
    waiting.splice(place < 0 ? waiting.length : place, 0, { job, finish, ...manner });
    manner.signal?.addEventListener("abort", () => finish(null));
    runNext();
  });
}

export function startWorker() {
  if (worker || isUnable) return worker;
  const url = new URL("worker.js", import.meta.url);
  // A worker must come from its page's own origin, but may import from another.
  const importer = () => new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  const script = url.origin === location.origin ? url : URL.createObjectURL(importer());
  const name = JSON.stringify({ touchPoints: navigator.maxTouchPoints, willDraw: isOfflineSite });
  worker = new Worker(script, { type: "module", name });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "died" });
  };
  hasStarted = false;
  hear({ kind: "loading", share: 0 });
  return worker;
}

function runNext() {
  while (!running && waiting.length) {
    const [next] = waiting.splice(0, 1);
    if (next.signal?.aborted) continue;
    running = next;
    ticket ||= URL.createObjectURL(new Blob(["ticket"]));
    startWorker()?.postMessage({ ...next.job, ticket });
    silentFor = SILENCE - DEAFNESS; // A living worker says at once that it has begun.
    watchdog = setInterval(watch, 1000);
  }
}

/** Ticks are counted, not the clock, since a phone may put the whole page to sleep. */
function watch() {
  if (isLoading) return;
  silentFor += 1;
  giveWayIfDue();
  if (!ticket && silentFor > DEAFNESS) {
    dismissWorker();
    hear({ kind: "stopped" });
  } else if (silentFor > SILENCE) hear({ kind: "died" });
}

function giveWayIfDue() {
  const isWanted = (/** @type {Task} */ { signal, gaveWay }) => !signal?.aborted && !gaveWay;
  if (!running?.signal?.aborted && !waiting.some(isWanted)) return;
  URL.revokeObjectURL(ticket);
  ticket = "";
}

function dismissWorker() {
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  worker = null;
}

/** @param {Word} word */
function hear(word) {
  silentFor = 0;
  if (word.kind === "loading") {
    isLoading = true;
    return tell({ loading: word.share ?? 0 });
  }
  if (word.kind === "working") {
    hasStarted = true;
    isLoading = false;
    if (word.share !== undefined) running?.onProgress?.(word.share);
    return giveWayIfDue();
  }
  const task = running;
  running = null;
  clearInterval(watchdog);
  isUnable = word.kind === "unable";
  if (word.kind === "died" || isUnable) bury(task);
  else if (task) conclude(task, word);
  tell({ loading: null });
  return runNext();
}

/** @type {(task: Task, word: Word) => void} */
function conclude(task, word) {
  if (word.kind === "reply") {
    const headers = { "Content-Type": word.type };
    task.finish(new Response(word.content, { status: word.status, headers }));
    if (word.heap > MOST_BYTES) dismissWorker();
  } else if (word.kind === "lacking") {
    const message =
      "This needs a part of the referee that is not here yet. Connect, and ask again.";
    task.finish(refusal("stopped", message));
  } else {
    const place = waiting.findLastIndex(({ gaveWay }) => !gaveWay) + 1;
    waiting.splice(place, 0, { ...task, gaveWay: true });
  }
}

/** @param {Task | null} task It gets a second try, in a new worker. */
function bury(task) {
  dismissWorker();
  if (!hasStarted) {
    for (const each of [task, ...waiting.splice(0)]) each?.finish(null);
    return;
  }
  tell({ restarted: true });
  if (task?.killedOne) {
    const message = "The referee gave out on this, perhaps for lack of memory. Try fewer pieces.";
    task.finish(refusal("internal", message));
  } else if (task) waiting.push({ ...task, killedOne: true });
}

/** @type {(code: string, message: string) => Response} */
export const refusal = (code, message) =>
  new Response(JSON.stringify({ error: { code, message } }), { status: 500 });
