// Compiles sources.zip to compiled.zip with Pyodide's own Python, since bytecode suits one version.
// Beside each `.pyc` goes an `.imports`, which lists every name that the file can import.
// It runs in a folder that holds Pyodide.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
pyodide.runPython(`
import marshal
from dis import opmap
from importlib.util import MAGIC_NUMBER, resolve_name
from inspect import iscode
from modulefinder import ModuleFinder
from zipfile import ZipFile

# The rest of the header describes a source file, and the site has none.
HEADER = MAGIC_NUMBER + bytes(12)

def imports(code, package):
    if opmap["IMPORT_NAME"] in code.co_code[::2]:
        for kind, found in ModuleFinder().scan_opcodes(code):
            if kind != "store":
                *level, members, name = found
                module = resolve_name("." * sum(level) + name, package)
                yield from (module, *(f"{module}.{member}" for member in members or ()))
    for inner in filter(iscode, code.co_consts):
        yield from imports(inner, package)

with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
    for path in sources.namelist():
        # Only our own docstrings and assertions are wanted.
        level = 0 if path.startswith("tablejudge/") else 2
        code = compile(sources.read(path), path, "exec", dont_inherit=True, optimize=level)
        compiled.writestr(path + "c", HEADER + marshal.dumps(code))
        package = path.rpartition("/")[0].replace("/", ".")
        compiled.writestr(path.removesuffix("py") + "imports", " ".join(imports(code, package)))
`);
writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
