// How a request reaches the referee: over HTTP, or in the offline site through a worker.

import { isOfflineSite, listen, request, startWorker } from "../runtime/client.js";
import { state, update } from "../state/store.js";

/** @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void}} Manner */
/** @typedef {(route: string, body: object | undefined, manner: Manner) => Promise<Response | null>} Transport */

const RESTARTED = "The referee stopped, and has been started again. Nothing is lost.";

export { isOfflineSite };

/**
 * @param {string} route Such as `ask?overlay=true`.
 * @param {object} [body]
 * @param {Manner} [manner] Aborting rejects the promise.
 * @returns {Promise<Response | null>} Null if no referee is there.
 */
export async function send(route, body, manner = {}) {
  const response = await transport(route, body, manner);
  manner.signal?.throwIfAborted();
  return response;
}

/** @type {Transport} */
async function overHttp(route, body, { signal }) {
  const headers = { "Content-Type": "application/json" };
  const posted = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`app/${route}`, { ...posted, signal }).catch(() => null);
  // 503 is from a server that is on its way down.
  return response?.status === 503 ? null : response;
}

/** @returns {Transport} */
function throughWorker() {
  listen((news) => {
    if ("restarted" in news) {
      return update({ notice: { text: RESTARTED, details: [], problem: true, lasting: true } });
    }
    const loading = news.loading && Math.floor(news.loading * 100);
    return loading !== state.loading && update({ loading });
  });
  startWorker();
  /** @type {Promise<[string, object | null, object][]>} What the page needs before the referee is ready. */
  const prepared = fetch(new URL("../runtime/replies.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => []);
  return async (route, body, manner) => {
    const isAsked = (/** @type {unknown[]} */ [to, sent]) =>
      to === route && JSON.stringify(sent) === JSON.stringify(body ?? null);
    const found = !state.stopped && (await prepared).find(isAsked);
    return found ? new Response(JSON.stringify(found[2])) : request(`/app/${route}`, body, manner);
  };
}

const transport = isOfflineSite ? throughWorker() : overHttp;
