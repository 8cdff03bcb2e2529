// Fetches the runtime's files for the worker, counting their bytes. Hosts differ in the types that
// they give to `.wasm` and `.mjs`, and browsers insist on the right ones, so those are set here.

const plainFetch = fetch;

let arrived = 0;
let report = () => {};
/** @type {Map<string, Promise<Response>>} */
const ahead = new Map();

/** @type {(total: number, tell: (share: number) => void) => void} */
export function countDownloads(total, tell) {
  report = () => tell(Math.min(1, arrived / total));
  report();
}

export function resetCount() {
  arrived = 0;
}

/** @param {string[]} files Pyodide would ask for each only when it had the one before. */
export function fetchAhead(files) {
  for (const { href } of files.map(addressOf)) ahead.set(href, plainFetch(href));
}

/** @param {string} file */
const addressOf = (file) => new URL(file, import.meta.url);

/** @param {string} file */
export async function download(file) {
  const url = addressOf(file);
  const fetching = ahead.get(url.href) ?? plainFetch(url);
  ahead.delete(url.href);
  const { ok, status, body } = await fetching;
  if (!ok || !body) throw new Error(`${url} gave ${status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      arrived += chunk.length;
      report();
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
