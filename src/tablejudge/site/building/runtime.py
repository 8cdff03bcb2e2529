"""What the worker loads: Pyodide, GEOS, and zips of compiled Python."""

import json
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tablejudge.site.building import Files
from tablejudge.site.building.archives import (
    chosen,
    fingerprint,
    read_folder,
    under,
    untarred,
    unzipped,
    write_folder,
    zipped,
)
from tablejudge.site.building.cache import cached
from tablejudge.site.building.fetching import Downloads
from tablejudge.site.building.parts import GEOS, PYODIDE, WHEELS
from tablejudge.site.building.programs import from_node_js, run

_HERE = Path(__file__).parent
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")
_NOT_OF_WHEELS = ("*.dist-info/*", "*.pyi", "*/py.typed")
_FONTS = "draw/fonts/*.ttf"
_NOT_IN_A_BROWSER = (
    *("__main__.py", "cli/*", "study/*", "processes.py", "site/building/*", "draw/fonts/*"),
    *("web/page/*", "web/api_docs/*", "web/addresses.py", "web/app.py", "web/guards.py"),
    *("web/referee.py", "web/server.py", "web/worker.py"),
)


def runtime_files(downloads: Downloads) -> Files:
    pyodide = chosen(untarred(downloads[PYODIDE]), _OF_PYODIDE)
    recipe = read_folder(_HERE)
    package = read_folder(_HERE.parents[1])
    ours = under("tablejudge", chosen(package, leave=_NOT_IN_A_BROWSER))

    # Each is compiled in a run of its own, so the bytes are the same whichever was in the cache.
    bundles = unzipped(cached("bundles", fingerprint(recipe), lambda: _bundles(downloads, pyodide)))
    code = cached("code", fingerprint(recipe | ours), lambda: zipped(_compiled(ours, pyodide)))

    modules = {
        module: name for name in bundles if name != "core.zip" for module in _modules(bundles[name])
    }
    fonts = under("tablejudge", chosen(package, [_FONTS]))
    files = {
        **pyodide,
        **bundles,
        "core.zip": zipped(unzipped(code), onto=bundles["core.zip"]),
        "pictures.zip": zipped(fonts, onto=bundles["pictures.zip"]),
        "geos.js": untarred(downloads[GEOS])["build/package/geos.esm.js"],
    }
    parts = {
        "bytes": {name: len(content) for name, content in files.items()},
        "modules": modules | {"geos_wasm": "geos.js"},
    }
    return files | {"parts.json": json.dumps(parts, sort_keys=True).encode()}


def _bundles(downloads: Downloads, pyodide: Files) -> bytes:
    """A zip of the zips of other people's Python."""
    sources: dict[str, Files] = {}
    for wheel in WHEELS:
        wanted = chosen(unzipped(downloads[wheel]), wheel.take, wheel.leave + _NOT_OF_WHEELS)
        sources.setdefault(wheel.bundle, {}).update(wanted)
    made = _compiled({path: files[path] for files in sources.values() for path in files}, pyodide)
    return zipped(
        {
            name: zipped({path: made[path] for path in made if path in files or path[:-1] in files})
            for name, files in sources.items()
        }
    )


def _compiled(files: Files, pyodide: Files) -> Files:
    """The same files, with a `.pyc` in place of each `.py`."""
    script = {"compile.mjs": (_HERE / "compile.mjs").read_bytes()}
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder, pyodide | script | {"sources.zip": zipped(chosen(files, ["*.py"]))})
        mend = "Check that Node.js is version 20 or later."
        run([from_node_js("node"), *script], folder, "Node could not compile the referee", mend)
        return chosen(files, leave=["*.py"]) | unzipped((folder / "compiled.zip").read_bytes())


def _modules(bundle: bytes) -> set[str]:
    with ZipFile(BytesIO(bundle)) as archive:
        return {path.partition("/")[0].partition(".")[0] for path in archive.namelist()}
