// The service worker, which keeps one whole version of the site for use without a network.

/** @type {{version: string, hashes: Record<string, string>}} The build fills this in. */
const SITE = { version: "", hashes: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;
const ROOT = new URL("./", worker.location.href).href;
/** Caches belong to the whole origin, where there may be other sites. */
const OURS = `tablejudge ${ROOT} `;
const CACHE = OURS + SITE.version;
const FRONT_PAGE = "index.html";
/** Few enough that a file which the player is waiting for does not queue. */
const AT_ONCE = 3;

// If a file is missing, this version is not installed. What did arrive is there for the next try.
worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(ROOT)) return;
  const path = address.slice(ROOT.length) || FRONT_PAGE;
  // A tab that was open before an update goes on asking for its own version.
  const version = Object.hasOwn(SITE.hashes, path) ? SITE.version : versionIn(path);
  if (!version) return;
  const kept = caches.match(ROOT + path, { cacheName: OURS + version }).catch(() => undefined);
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

worker.addEventListener("message", (event) => {
  if (event.data.take) event.waitUntil(worker.skipWaiting());
  else event.waitUntil(report(event.data.version, event.ports[0]));
});

/** @param {string} path */
const versionIn = (path) => path.match(/^([0-9a-f]{16})\//)?.[1];

/**
 * Tell a page how things stand, after fetching anything that the browser has thrown away.
 * @param {string} version The page's.
 * @param {MessagePort} port
 */
async function report(version, port) {
  const current = version === SITE.version;
  const whole = await keepAll().then(
    () => true,
    () => false,
  );
  if (current && whole) await dropOlderVersions();
  port.postMessage({ current, whole });
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(SITE.hashes).filter((path) => !kept.has(ROOT + path));
  const others = (await ourCaches()).filter((name) => name !== CACHE);
  const keepRest = async () => {
    for (let path; (path = missing.pop());)
      await cache.put(ROOT + path, await obtain(path, others));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepRest));
}

/**
 * A file from the nearest place that has it right: another version, the browser's own cache of what
 * the page has just loaded, or the host.
 * @param {string} path
 * @param {string[]} others The caches of other versions.
 */
async function obtain(path, others) {
  const sources = [
    ...others.map((cacheName) => () => {
      const there = path.replace(SITE.version, cacheName.slice(OURS.length));
      return caches.match(ROOT + there, { cacheName });
    }),
    () => fetch(ROOT + path, { cache: "force-cache" }),
    () => fetch(ROOT + path, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (!response?.ok) continue;
    const bytes = await response.arrayBuffer();
    // A new response, since a browser will not show a page from one that was redirected.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    if (await isRight(path, bytes)) return new Response(bytes, { headers });
  }
  throw new Error(`The host does not have ${path} as version ${SITE.version} needs it.`);
}

/** @type {(path: string, bytes: ArrayBuffer) => Promise<boolean>} */
async function isRight(path, bytes) {
  // Some hosts add to every HTML page, so it is enough that this one names the version.
  if (path === FRONT_PAGE) return new TextDecoder().decode(bytes).includes(SITE.version);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hash === SITE.hashes[path];
}

/** Any other window of the origin may be running one, as an old tab or through tablejudge.js. */
async function dropOlderVersions() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const names = await ourCaches();
  if (windows.length > 1 || registration.installing || registration.waiting) return;
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** The oldest first. */
async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(OURS));
}
