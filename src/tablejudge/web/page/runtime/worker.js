// The referee's own thread: Pyodide, running the Python that `tablejudge serve` runs.
//
// A busy worker hears no message, and a static host allows no shared memory. So each job comes
// with a ticket, the address of a blob, and a long job checks now and then that it can still be
// read. The page tears the ticket up to stop the job.

import { install, untarred } from "./archives.js";
import { countDownloads, download, downloadModule, fetchAhead, resetCount } from "./downloads.js";

/** @import { Job, Word } from "./client.js" */

const PYTHONPATH = "/referee";
const GEOS = "geos.js";
const FIRST_PARTS = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
  "core.bin",
];
/** A job runs so long before it first looks at its ticket, and then so long between looks. */
const TRIAL_MS = 100;
const LOOK_EVERY_MS = 50;
/** The first question also wakes the referee up, which no other would do any sooner. */
const FIRST_TRIAL_MS = 2500;
const SIGINT = 2;

/** @type {(word: Word) => void} */
const say = (word) => postMessage(word);

/** @type {{touchPoints: number, willDraw: boolean}} The page tells this through the worker's name. */
const { touchPoints, willDraw } = JSON.parse(self.name);

// Pyodide knows an iPad, where it must avoid WebAssembly's garbage collection, by this property.
// A worker lacks it.
Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });

let ticket = "";
let trial = FIRST_TRIAL_MS;
let nextLook = Infinity;

/** Python reads this often, as it would a buffer in shared memory. */
const alarm = {
  get 0() {
    if (performance.now() < nextLook) return 0;
    nextLook = performance.now() + LOOK_EVERY_MS;
    return SIGINT;
  },
  set 0(_) {},
};

/** @param {number} [share] */
function isUnwanted(share) {
  say({ kind: "working", share });
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

async function start() {
  // If WebAssembly cannot start, Pyodide only logs that, and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const starting = instantiateStreaming(...given);
    starting.catch(failToStart);
    return starting;
  };
  const first = [...FIRST_PARTS, ...(willDraw ? [GEOS] : [])];
  const listed = download("parts.json").then((response) => response.json());
  fetchAhead(first);
  /** @param {string[]} files */
  async function count(files) {
    const { bytes } = await listed;
    const total = files.reduce((sum, file) => sum + bytes[file], 0);
    countDownloads(total, (share) => say({ kind: "loading", share }));
  }
  const [pyodide, core, geos, { modules }] = await Promise.all([
    startPyodide(),
    download("core.bin").then(untarred),
    willDraw && startGeos(),
    listed,
    count(first),
  ]);
  install(pyodide, core, PYTHONPATH);
  // Nearly all that importing makes is there to stay, so looking for garbage is a waste.
  pyodide.pyimport("gc").set_threshold(50_000);
  const referee = pyodide
    .pyimport("tablejudge.site.inside")
    .Referee(JSON.stringify(modules), isUnwanted);
  pyodide.setInterruptBuffer(alarm);
  WebAssembly.instantiateStreaming = instantiateStreaming;

  /** @param {object} calls */
  function addGeos(calls) {
    pyodide.registerJsModule("geos_wasm", calls);
    referee.has_loaded(GEOS);
  }
  if (geos) addGeos(geos);

  /** @param {string} part */
  async function load(part) {
    resetCount();
    await count([part]);
    if (part === GEOS) return addGeos(await startGeos());
    install(pyodide, await download(part).then(untarred), PYTHONPATH);
    referee.has_loaded(part);
  }

  /** @type {(job: Job) => Promise<Word>} */
  return async function work(job) {
    ticket = job.ticket;
    nextLook = performance.now() + trial;
    say({ kind: "working" });
    const result = referee.do(job.method, job.address, job.body);
    nextLook = Infinity;
    if (!result) return { kind: "stopped" };
    if (typeof result === "string") {
      const loaded = await load(result).then(() => true, console.warn);
      return loaded ? work(job) : { kind: "lacking" };
    }
    const [content, type, status] = result.toJs();
    result.destroy();
    if (job.address.includes("/ask")) trial = TRIAL_MS;
    return { kind: "reply", content, type, status, heap: pyodide._module.HEAP8.length };
  };
}

const startGeos = async () => downloadModule(GEOS, (await import("./with-geos.js")).loadGeos);

/** @returns {Promise<any>} */
async function startPyodide() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((file) => downloadModule(file, (url) => import(url))),
  );
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule,
    env: { PYTHONPATH },
  });
}

/** @param {unknown} error */
function die(error) {
  console.warn(error);
  say({ kind: "died" });
}

/** @param {unknown} error A failed download is worth another try, and these are not. */
function failToStart(error) {
  const isUnable = !self.WebAssembly || /^(Compile|Link|Range)Error|memory/i.test(String(error));
  if (isUnable) say({ kind: "unable" });
  die(error);
}

const started = start();
started.catch(failToStart);
addEventListener("unhandledrejection", ({ reason }) => die(reason));
addEventListener("message", async ({ data }) => say(await (await started)(data)));
