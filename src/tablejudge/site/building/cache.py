"""Downloads and compiled code, kept in the user's cache folder. What is damaged is made again."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from tablejudge.errors import BadInput
from tablejudge.files.documents import write_file
from tablejudge.site.building.archives import sha256

#: Each edit of our code leaves an entry behind.
_MOST_OF_A_KIND = 8


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave for this key before, or else gives now."""
    home = os.environ.get("TABLEJUDGE_SITE_CACHE")
    folder = Path(home or platformdirs.user_cache_path("tablejudge") / "site", kind)
    with suppress(OSError):
        seal, _, content = (folder / key).read_bytes().partition(b"\n")
        if seal == _seal(key, content):
            with suppress(OSError):
                (folder / key).touch()
            return content
    content = make()
    with suppress(OSError, BadInput):  # Without a cache, the next build is only slower.
        folder.mkdir(parents=True, exist_ok=True)
        write_file(folder / key, _seal(key, content) + b"\n" + content)
        for unused in sorted(folder.glob("[!.]*"), key=os.path.getmtime)[:-_MOST_OF_A_KIND]:
            unused.unlink()
    return content


def _seal(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).encode()
