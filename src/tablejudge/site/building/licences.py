"""The licence of everything in the site, and an index of where each part's source is."""

import json
from importlib.metadata import distribution
from pathlib import PurePosixPath

from tablejudge import __version__
from tablejudge.draw.text import FONT_FILES
from tablejudge.site.building import Files
from tablejudge.site.building.archives import chosen, untarred, unzipped
from tablejudge.site.building.fetching import Downloads
from tablejudge.site.building.parts import GEOS, GEOS_ITSELF, LICENCE_TEXTS, PYODIDE, PYTHON, WHEELS

_HEADING = """\
What this site is made of

Each part is named with its version, the file here that holds its licence, and where its source is.
Python code is compiled, and files that the site does not use are left out. Nothing else is changed.
GEOS is one separate file, runtime/geos.js, which can be replaced by another build of it.
"""


def licence_files(downloads: Downloads) -> Files:
    texts = untarred(downloads[LICENCE_TEXTS])

    def standard(name: str) -> bytes:
        return str(json.loads(texts[f"licenses/{name}.json"])["licenseText"]).encode()

    ours = distribution("tablejudge").read_text("licenses/LICENSE") or ""
    font = FONT_FILES[False].with_name("LICENSE").read_bytes()
    lgpl = untarred(downloads[GEOS])["LICENSE.md"]
    pyodide = f"the repository pyodide/pyodide on GitHub, at release {PYODIDE.version}"
    geos = f"its npm package, which builds GEOS {GEOS_ITSELF} from libgeos/geos on GitHub"
    entries = [
        ("tablejudge", __version__, ours.encode(), "the repository that this site was built from"),
        ("Pyodide", PYODIDE.version, standard("MPL-2.0"), pyodide),
        ("Python", PYTHON, standard("Python-2.0.1"), "the CPython release, with Pyodide's patches"),
        ("geos-wasm", GEOS.version, lgpl, geos),
        ("DejaVu-Sans", "2.37", font, "the DejaVu fonts project"),
        *(
            (wheel.name, wheel.version, _of_wheel(downloads[wheel]), "its source release on PyPI")
            for wheel in WHEELS
        ),
    ]
    index = [
        f"{name} {version}\n  Licence: {name}.txt\n  Source: {source}\n"
        for name, version, _, source in entries
    ]
    files = {f"{name}.txt": text for name, _, text, _ in entries}
    return files | {"index.txt": "\n".join([_HEADING, *index]).encode()}


def _of_wheel(wheel: bytes) -> bytes:
    """Its own licence, and those of what it includes."""
    files = chosen(unzipped(wheel), ["*.dist-info/licenses/*"])
    return b"\n\n".join(
        f"==== {'/'.join(PurePosixPath(path).parts[2:])} ====\n\n".encode() + files[path]
        for path in sorted(files)
    )
