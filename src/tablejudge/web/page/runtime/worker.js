// The referee's own thread: Pyodide, running the Python that `tablejudge serve` runs.
//
// A busy worker hears no message, and a static host allows no shared memory. So each job comes
// with a ticket, the address of a blob, and a long job checks now and then that it can still be
// read. The page tears the ticket up to stop the job.

import { download, downloadModule, countDownloads } from "./downloads.js";

/** @import { Job, Word } from "./client.js" */

const SITE_PACKAGES = { extractDir: "/referee" };
const FIRST_PARTS = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "core.zip",
];
/** A job runs so long before it first looks at its ticket, and then so long between looks. */
const TRIAL_MS = 100;
const LOOK_EVERY_MS = 50;
/** The first job also wakes the referee up, which no other would do any sooner. */
const FIRST_TRIAL_MS = 2500;
const SIGINT = 2;

/** @type {(word: Word) => void} */
const say = (word) => postMessage(word);

// Pyodide knows an iPad, where it must avoid WebAssembly's garbage collection, by this property. A
// worker lacks it, so the page gives its own as the worker's name.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });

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
  const parts = await (await download("parts.json")).json();
  const fetching = (/** @type {string[]} */ files) =>
    countDownloads(
      files.reduce((sum, file) => sum + parts.bytes[file], 0),
      (share) => say({ kind: "loading", share }),
    );
  fetching(FIRST_PARTS);
  const [pyodide, core] = await Promise.all([startPyodide(), bytesOf("core.zip")]);
  /** @param {ArrayBuffer} zip */
  function install(zip) {
    pyodide.unpackArchive(zip, "zip", SITE_PACKAGES);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  install(core);
  const referee = pyodide
    .pyimport("tablejudge.site.inside")
    .Referee(JSON.stringify(parts.modules), isUnwanted);
  pyodide.setInterruptBuffer(alarm);
  WebAssembly.instantiateStreaming = instantiateStreaming;

  /** @param {string} part */
  async function load(part) {
    fetching([part]);
    if (part === "geos.js") {
      const { loadGeos } = await import("./with-geos.js");
      pyodide.registerJsModule("geos_wasm", await downloadModule(part, loadGeos));
    } else install(await bytesOf(part));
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
    trial = TRIAL_MS;
    return { kind: "reply", content, type, status, heap: pyodide._module.HEAP8.length };
  };
}

/** @param {string} file */
const bytesOf = async (file) => (await download(file)).arrayBuffer();

/** @returns {Promise<any>} */
async function startPyodide() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((file) => downloadModule(file, (url) => import(url))),
  );
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule,
    env: { PYTHONPATH: SITE_PACKAGES.extractDir },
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
