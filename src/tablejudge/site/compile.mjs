// Compiles sources.zip to compiled.zip with Pyodide's own Python, since bytecode suits one version.
// It runs in a folder that holds Pyodide.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# The rest of the header describes a source file, and the site has none.
HEADER = MAGIC_NUMBER + bytes(12)

with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
    for path in sources.namelist():
        code = compile(sources.read(path), path, "exec", dont_inherit=True)
        compiled.writestr(path + "c", HEADER + marshal.dumps(code))
`);
writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
