// The page's side of the service worker: has the site kept for use offline, and offers updates.

import { isOfflineSite } from "../referee/transport.js";
import { isKept } from "../state/keeping.js";
import { state, watch } from "../state/store.js";
import { announceReady, offerUpdate, refuseUpdate } from "./banner.js";

/** The folder that this page's code came from. */
const VERSION = new URL("..", import.meta.url).pathname.split("/").at(-2);
const RETRY_MS = 30_000;

/** A browser has none outside a secure context, and the site then works online only. */
const workers = navigator.serviceWorker;
let hasBegun = false;
let isAnnounced = Boolean(workers?.controller);
let retry = 0;

export function keepForOffline() {
  // A moment later, when the verdict is drawn, or it is known that the referee did not load.
  if (isOfflineSite && workers) watch(() => hasBegun || setTimeout(beginIfDue));
}

/** Nothing is fetched until the referee has first answered, so as not to hold that up. */
function beginIfDue() {
  if (hasBegun || state.loading !== null || state.stopped) return;
  hasBegun = true;
  check();
  window.addEventListener("online", check);
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

async function check() {
  clearTimeout(retry);
  try {
    // Without a network, registering what is registered already still succeeds.
    const registration = await workers.register("sw.js", { updateViaCache: "none" });
    registration.onupdatefound = () => follow(registration);
    workers.oncontrollerchange = () => review(registration);
    follow(registration);
    review(registration);
    if (registration.active) await registration.update().catch(() => {});
  } catch {
    checkLater();
  }
}

function checkLater() {
  clearTimeout(retry);
  retry = setTimeout(check, RETRY_MS);
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  if (!newest) return;
  newest.onstatechange = () => {
    if (newest.state === "redundant") checkLater();
    else review(registration);
  };
}

/** @param {ServiceWorkerRegistration} registration */
async function review(registration) {
  const { active, waiting } = registration;
  if (active?.state !== "activated") return;
  if (waiting) return offerUpdate(() => takeUpdate(registration));
  const { current, whole } = await reportOf(active);
  if (!whole) return checkLater();
  navigator.storage?.persist(); // WebKit on Linux has none.
  if (current && !isAnnounced) announceReady();
  isAnnounced = true;
  // Another tab has taken the update. After a forced reload, it is the worker that is behind.
  if (!current && workers.controller === active) offerUpdate(() => takeUpdate(registration));
}

/** @type {(worker: ServiceWorker) => Promise<{current: boolean, whole: boolean}>} */
function reportOf(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ version: VERSION }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/**
 * Only this tab reloads. Any other goes on with its own version, and gets the same offer.
 * @param {ServiceWorkerRegistration} registration
 */
async function takeUpdate({ waiting }) {
  if (waiting) {
    waiting.postMessage({ take: true });
    while (waiting.state === "installed")
      await new Promise((resolve) => waiting.addEventListener("statechange", resolve));
  }
  if (await isKept()) location.reload();
  else refuseUpdate();
}
