// node in_pyodide.mjs RUNTIME TESTS SCRIPT: run a script in a built site's runtime, without NumPy.
import { readFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, tests, script] = process.argv.slice(2);
const inRuntime = (name) => pathToFileURL(`${runtime}/${name}`);
// Node 20 takes a .js file for a module only if a package.json beside it says so.
const asModule = (name) =>
  `data:text/javascript;base64,${readFileSync(inRuntime(name)).toString("base64")}`;

const { loadPyodide } = await import(inRuntime("pyodide.mjs"));
const { loadGeos } = await import(asModule("with-geos.js"));
const { install, untarred } = await import(asModule("archives.js"));
const python = await loadPyodide();
for (const name of ["core.bin", "files.bin", "pictures.bin"])
  install(
    python,
    await untarred(new globalThis.Response(readFileSync(inRuntime(name)))),
    python.FS.cwd(),
  );
python.registerJsModule("geos_wasm", await loadGeos(asModule("geos.js")));
python.mountNodeFS("/tests", tests);
python.runPython(python.FS.readFile(`/tests/${script}`, { encoding: "utf8" }));
