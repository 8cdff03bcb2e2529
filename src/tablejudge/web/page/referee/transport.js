// How a request reaches the referee. No other module knows.

/**
 * @param {string} route Such as `ask?overlay=true`.
 * @param {object} [body]
 * @param {AbortSignal} [signal] Aborting rejects the promise.
 * @returns {Promise<Response | null>} Null if no referee is there.
 */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const posted = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`app/${route}`, { ...posted, signal }).catch(() => null);
  signal?.throwIfAborted();
  // 503 is from a server that is on its way down.
  return response?.status === 503 ? null : response;
}
