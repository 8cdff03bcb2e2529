// Fetches the runtime's files for the worker, counting their bytes. Hosts differ in the types that
// they give to `.wasm` and `.mjs`, and browsers insist on the right ones, so those are set here.

const plainFetch = fetch;
let count = (/** @type {number} */ _bytes) => {};

/** @type {(total: number, report: (share: number) => void) => void} */
export function countDownloads(total, report) {
  let sum = 0;
  count = (bytes) => report(Math.min(1, (sum += bytes) / total));
  count(0);
}

/** @param {string | URL} file */
export async function download(file) {
  const url = new URL(file, import.meta.url);
  const { ok, status, body } = await plainFetch(url);
  if (!ok || !body) throw new Error(`${url} gave ${status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  const type = url.pathname.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  return new Response(body.pipeThrough(counter), { headers: { "Content-Type": type } });
}

/**
 * @template Module
 * @param {string} file
 * @param {(url: string) => Promise<Module>} load
 */
export async function downloadModule(file, load) {
  const url = URL.createObjectURL(await (await download(file)).blob());
  return load(url).finally(() => URL.revokeObjectURL(url));
}

// Pyodide fetches the largest files itself. If one fails it only logs that, and waits for ever.
globalThis.fetch = (/** @type {unknown} */ file) => {
  const downloading = download(String(file));
  // So a failure is left unhandled here, which ends the worker.
  downloading.then((response) => response.clone().arrayBuffer());
  return downloading;
};
