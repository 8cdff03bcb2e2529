"""Every file of the site, in its place.

All code lies in a folder that is named by a hash of the whole site, and refers only to that folder.
So no cache, of a browser or of a host, can mix two versions.
"""

import json
import re
from pathlib import Path

from tablejudge.site.building import Files
from tablejudge.site.building.archives import fingerprint, read_folder, sha256, under
from tablejudge.site.building.fetching import fetch_all
from tablejudge.site.building.installing import LINKS, install_files
from tablejudge.site.building.licences import licence_files
from tablejudge.site.building.replies import ready_replies
from tablejudge.site.building.runtime import runtime_files

#: The first line of `sw.js`, by which a later build knows the folder for a site.
MARK = "// Written by `tablejudge site`.\n"

_HERE = Path(__file__).parent
_PAGE = _HERE.parents[1] / "web" / "page"
_HEAD = ('<meta name="referee" content="worker" />', *LINKS)
#: Where a relative address starts.
_LINK = re.compile(r'\b(?:href|src)="(?![a-z]+:|[#/])')


def site_files() -> Files:
    downloads = fetch_all()
    page = read_folder(_PAGE)
    runtime = runtime_files(downloads) | {"replies.json": ready_replies()}
    beside = install_files(page["icon.svg"].decode()) | under("licences", licence_files(downloads))
    return laid_out(page | under("runtime", runtime), beside)


def laid_out(inside: Files, beside: Files) -> Files:
    """The site with `inside` in its version's folder, and `beside` at its top."""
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
    return MARK + (_HERE / "sw.js").read_text("utf-8").replace('{ version: "", hashes: {} }', site)
