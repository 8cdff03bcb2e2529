"""Get each part through npm or pip, from whichever registry the user has set them to."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from tablejudge.errors import BadInput
from tablejudge.site.building.archives import sha256
from tablejudge.site.building.cache import cached
from tablejudge.site.building.parts import PARTS, PYTHON, Part, Wheel
from tablejudge.site.building.programs import from_node_js, run

Downloads = dict[Part, bytes]


def fetch_all() -> Downloads:
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(PARTS, pool.map(fetch, PARTS), strict=True))


def fetch(part: Part) -> bytes:
    return cached(part.name, part.sha256, lambda: _download(part))


def _download(part: Part) -> bytes:
    client, command = ("pip", _pip(part)) if isinstance(part, Wheel) else ("npm", _npm(part))
    named = f"{part.name} {part.version}"
    with TemporaryDirectory() as folder:
        mend = f"Check the network and {client}'s settings, and try again."
        run(command, Path(folder), f"{client} could not fetch {named}", mend)
        content = b"".join(file.read_bytes() for file in Path(folder).glob("*.*"))
    if sha256(content) != part.sha256:
        mend = f"Clear {client}'s cache, check which registry it uses, and try again."
        message = f"{named} came with the wrong SHA-256, so it was not used. {mend}"
        raise BadInput("bad-file", message)
    return content


def _npm(package: Part) -> list[str]:
    # By default npm takes over a minute to find that there is no network.
    retries = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
    wanted = f"{package.name}@{package.version}"
    return [from_node_js("npm"), "pack", wanted, "--ignore-scripts", "--loglevel=error", *retries]


def _pip(wheel: Wheel) -> list[str]:
    if not find_spec("pip"):
        mend = f"Add it with: {sys.executable} -m ensurepip"
        raise BadInput("bad-file", f"Building the site needs pip, which was not found. {mend}")
    return [
        *(sys.executable, "-m", "pip", "download", f"{wheel.name}=={wheel.version}"),
        *("--no-deps", "--only-binary=:all:", "--retries=1", "--disable-pip-version-check"),
        *("--implementation=cp", f"--python-version={PYTHON}", f"--platform={wheel.platform}"),
    ]
