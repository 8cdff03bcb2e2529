// The referee for other programs. The site's `tablejudge.js` exports this.

import { isUnable, refusal, request, UNABLE } from "./client.js";

/**
 * @param {object} question What `POST /api/ask` takes.
 * @param {{signal?: AbortSignal}} [manner] Aborting stops the work, and rejects the promise.
 * @returns {Promise<object>} The same answer, or the same `{error}`.
 */
export async function ask(question, { signal } = {}) {
  signal?.throwIfAborted();
  const response = await request("/api/ask", question ?? null, { signal });
  signal?.throwIfAborted();
  const unloaded = "The referee could not be loaded. Check the connection, and ask again.";
  return (response ?? refusal("stopped", isUnable ? UNABLE : unloaded)).json();
}
