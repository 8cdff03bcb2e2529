"""Build the site, and put it in its folder in place of an earlier site and of nothing else.

All code lies in a folder that is named by a hash of the whole site, and refers only to that folder.
So no cache, of a browser or of a host, can mix two versions.
"""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import resvg_py

from tablejudge.errors import BadInput
from tablejudge.files.documents import parse_document
from tablejudge.model.units import UNITS
from tablejudge.site.archives import (
    Files,
    cached,
    chosen,
    fingerprint,
    read_folder,
    sha256,
    tarred,
    under,
    untarred,
    unzipped,
    write_folder,
    zipped,
)
from tablejudge.site.parts import (
    GEOS,
    PYODIDE,
    WHEELS,
    Downloads,
    fetch_all,
    from_node_js,
    licence_files,
    run,
)
from tablejudge.site.standard_library import needed
from tablejudge.web.routes import respond

_HERE = Path(__file__).parent
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")
_NOT_OF_WHEELS = ("*.dist-info/*", "*.pyi", "*/py.typed")
_FONTS = "draw/fonts/*.ttf"
_NOT_IN_A_BROWSER = (
    *("__main__.py", "cli/*", "study/*", "processes.py", "draw/fonts/*"),
    *("site/archives.py", "site/building.py", "site/parts.py", "site/*js"),
    *("site/standard_library.py", "site/notices/*", "questions/matrix.py"),
    *("geometry/regions/with_shapely.py", "geometry/regions/surface.py"),
    *(f"geometry/compiling/{name}.py" for name in ("with_numba", "vectors", "cache")),
    *("web/page/*", "web/api_docs/*", "web/server.py", "web/workers.py"),
)

#: These are the colours of the page's bar and of the icon's ground.
_BAR, _GROUND = "#17222d", "#f5f4ec"
#: The drawing takes this share of an icon's width. Android may cut it to a circle of 80%, and
#: Apple rounds its corners.
_MASKABLE, _APPLE = 0.68, 0.86


#: A later build knows a site's folder by this first line of `sw.js`.
_MARK = "// Written by `tablejudge site`.\n"

_PAGE = _HERE.parent / "web" / "page"
_HEAD = (
    '<meta name="referee" content="worker" />',
    '<link rel="manifest" href="manifest.webmanifest" />',
    '<link rel="apple-touch-icon" href="apple-touch-icon.png" />',
)
#: This matches the start of a relative address.
_LINK = re.compile(r'\b(?:href|src)="(?![a-z]+:|[#/])')

_OURS = re.compile(
    r"[0-9a-f]{16}|licences|index\.html|tablejudge\.js|sw\.js|manifest\.webmanifest"
    r"|icon-(192|512|maskable)\.png|apple-touch-icon\.png"
)
#: Hidden files, such as .git, and the file that gives GitHub Pages a domain, stay as they are.
_SPARED = re.compile(r"\..*|CNAME")
_DRAFT = ".tablejudge-draft-"


def build_site(folder: Path) -> Files:
    """Write the site, and return what it holds."""
    _earlier_site(folder)  # A wrong folder is refused before the long wait.
    files = _site_files()
    write_site(folder, files)
    return files


def write_site(folder: Path, files: Files) -> None:
    earlier = _earlier_site(folder)
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for abandoned in folder.glob(f"{_DRAFT}*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
            write_folder(Path(draft, "new"), files)
            # In the order of `files`, so that on a live host nothing is named before it is there.
            names = list(dict.fromkeys(path.partition("/")[0] for path in files))
            for name in names:
                if (folder / name).is_dir():
                    (folder / name).rename(Path(draft, name))
                Path(draft, "new", name).replace(folder / name)
            for name in earlier.difference(names):
                (folder / name).rename(Path(draft, name))
    except OSError as error:
        raise _unwritable(folder, error) from None
    finally:
        for place in made:
            with suppress(OSError):  # It is empty only after a failure.
                place.rmdir()


def _earlier_site(folder: Path) -> set[str]:
    """List the names in the folder that a build may replace. Any other name is an error."""
    try:
        names = {path.name for path in folder.iterdir() if not _SPARED.fullmatch(path.name)}
        is_site = "sw.js" in names and (folder / "sw.js").read_bytes().startswith(_MARK.encode())
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise _unwritable(folder, error) from None
    others = sorted(name for name in names if not (is_site and _OURS.fullmatch(name)))
    if others:
        hint = "Move that away, or name a new or empty folder."
        message = f"{folder}: this holds {others[0]!r}, which is not part of a site. {hint}"
        raise BadInput("bad-file", message)
    return names


def _unwritable(folder: Path, error: OSError) -> BadInput:
    why = str(error.strerror or error).lower()
    return BadInput("bad-file", f"{folder}: cannot be written ({why}). Choose another folder.")


def _site_files() -> Files:
    downloads = fetch_all()
    page = read_folder(_PAGE)
    runtime = _runtime_files(downloads) | {"replies.json": _ready_replies()}
    beside = _install_files(page["icon.svg"].decode()) | under("licences", licence_files(downloads))
    return laid_out(page | under("runtime", runtime), beside)


def laid_out(inside: Files, beside: Files) -> Files:
    """Lay the site out, with `inside` in its version's folder and `beside` at its top."""
    version = fingerprint(inside | under("..", beside) | under("../..", read_folder(_HERE)))
    files = {
        **under(version, inside),
        **beside,
        "tablejudge.js": f'export {{ ask }} from "./{version}/runtime/ask.js";\n'.encode(),
        "index.html": _front_page(inside["index.html"].decode(), version).encode(),
    }
    return files | {".nojekyll": b"", "sw.js": _service_worker(files, version).encode()}


def _front_page(page: str, version: str) -> str:
    start = f'<script type="module" async src="{version}/runtime/start.js"></script>'
    added = "".join(f"{line}\n    " for line in (*_HEAD, start))
    return _LINK.sub(rf"\g<0>{version}/", page).replace("<title>", f"{added}<title>", 1)


def _service_worker(files: Files, version: str) -> str:
    # The front page's unchanged copy is never asked for, and some hosts redirect its address.
    hashes = {
        path: sha256(files[path]) for path in sorted(files) if path != f"{version}/index.html"
    }
    site = json.dumps({"version": version, "hashes": hashes})
    return _MARK + (_HERE / "sw.js").read_text("utf-8").replace('{ version: "", hashes: {} }', site)


def _runtime_files(downloads: Downloads) -> Files:
    """Gather what the worker loads: Pyodide, GEOS, and archives of compiled Python."""
    pyodide = chosen(untarred(downloads[PYODIDE]), _OF_PYODIDE)
    recipe = read_folder(_HERE)
    package = read_folder(_HERE.parent)
    ours = under("tablejudge", chosen(package, leave=_NOT_IN_A_BROWSER))
    # JSON is YAML too, and is read much faster where the parser has no C core.
    for path, text in chosen(ours, ["*/packs/*.yaml"]).items():
        ours[path] = json.dumps(parse_document(text, path, "bad-pack").data).encode()

    def compiled(kind: str, sources: Files) -> Files:
        # Each has a run of its own, so the bytes are the same whichever was in the cache.
        key = fingerprint(recipe | sources)
        return unzipped(cached(kind, key, lambda: zipped(_compiled(sources, pyodide))))

    sources = {"core.bin": ours, "pictures.bin": under("tablejudge", chosen(package, [_FONTS]))}
    wheels = {
        wheel: chosen(unzipped(downloads[wheel]), wheel.take, wheel.leave + _NOT_OF_WHEELS)
        for wheel in WHEELS
    }
    for wheel, wanted in wheels.items():
        sources[wheel.bundle] = sources.get(wheel.bundle, {}) | wanted
    theirs = {path: wanted[path] for wanted in wheels.values() for path in wanted}
    made = compiled("code", ours) | compiled("wheels", theirs)
    library = compiled("library", unzipped(pyodide["python_stdlib.zip"]))
    lock = json.loads(pyodide["pyodide-lock.json"])

    files = {
        **pyodide,
        **{
            name: tarred(dict(_ready(path, held, made) for path in held))
            for name, held in sources.items()
        },
        "pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "python_stdlib.zip": zipped(needed(library, made)),
        "geos.js": untarred(downloads[GEOS])["build/package/geos.esm.js"],
    }
    modules = {
        path.partition("/")[0].partition(".")[0]: wheel.bundle
        for wheel, wanted in wheels.items()
        for path in wanted
        if wheel.bundle != "core.bin"
    }
    parts = {
        "bytes": {name: len(content) for name, content in files.items()},
        "modules": modules | {"geos_wasm": "geos.js"},
    }
    return files | {"parts.json": json.dumps(parts, sort_keys=True).encode()}


def _ready(path: str, sources: Files, made: Files) -> tuple[str, bytes]:
    """Give a file as the site holds it, which for Python is compiled."""
    return (f"{path}c", made[f"{path}c"]) if path.endswith(".py") else (path, sources[path])


def _compiled(files: Files, pyodide: Files) -> Files:
    """Put a `.pyc` in place of each `.py`, and an `.imports` that lists what it can import."""
    script = {"compile.mjs": (_HERE / "compile.mjs").read_bytes()}
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder, pyodide | script | {"sources.zip": zipped(chosen(files, ["*.py"]))})
        hint = "Check that Node.js is version 20 or later."
        run([from_node_js("node"), *script], folder, "Node could not compile the referee", hint)
        return chosen(files, leave=["*.py"]) | unzipped((folder / "compiled.zip").read_bytes())


def _ready_replies() -> bytes:
    """List `[route, body, reply]` ahead, so the table is drawn before the referee has started."""
    replies: dict[str, list[Any]] = {}

    def ask(route: str, body: object = None) -> Any:
        method = "GET" if body is None else "POST"
        reply = respond(method, f"/app/{route}", {}, json.dumps(body).encode())
        assert reply.status == 200, reply.content
        content = json.loads(reply.content)
        replies[json.dumps([route, body])] = [route, body, content]
        return content

    start = ask("start")
    for example in start["examples"]:
        table = ask(f"examples/{example['name']}")["position"]["table"]
        ask("pack", {"rules": table["rules"], "units": table.get("units", "mm")})
    for pack in start["packs"]:
        for units in UNITS:
            ask("pack", {"rules": pack["name"], "units": units})
    return json.dumps(list(replies.values()), separators=(",", ":")).encode()


def _install_files(icon: str) -> Files:
    """Make the manifest and icons that a phone needs to put the site on its home screen."""
    listed = {
        "icon-192.png": (icon, 192, "any"),
        "icon-512.png": (icon, 512, "any"),
        "icon-maskable.png": (_on_ground(icon, _MASKABLE), 512, "maskable"),
    }
    # With no `id`, the start address names the app, so two sites on one host stay two apps.
    manifest = {
        "name": "tablejudge",
        "short_name": "tablejudge",
        "description": "An exact referee for tabletop miniature wargames.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _BAR,
        "background_color": _GROUND,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for name, (_, side, purpose) in listed.items()
        ],
    }
    return {
        "manifest.webmanifest": json.dumps(manifest, indent=2).encode(),
        "apple-touch-icon.png": _png(_on_ground(icon, _APPLE), 180),
        **{name: _png(svg, side) for name, (svg, side, _) in listed.items()},
    }


def _on_ground(icon: str, share: float) -> str:
    margin = (1 - share) / 2
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<rect width="1" height="1" fill="{_GROUND}"/>'
        f'<g transform="translate({margin} {margin}) scale({share})">{icon}</g></svg>'
    )


def _png(svg: str, side: int) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True))
