"""Where compiled code is kept: outside the install folder, whole or not at all."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

_SEAL = "checksum"
#: A build this many seconds old was killed, and left its folder behind.
_ABANDONED = 3600


def kept(name: str) -> Path | None:
    """Find the folder of a family's compiled code, if it is there and undamaged."""
    folder = _folder(name)
    with suppress(OSError):
        if (folder / _SEAL).read_bytes() == _checksum(folder):
            return folder
    return None


@contextmanager
def building(name: str) -> Iterator[Path | None]:
    """Yield a folder to compile into, if one is writable. It then replaces a damaged one."""
    final = _folder(name)
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        for old in final.parent.glob("building-*"):
            if time.time() - old.stat().st_mtime > _ABANDONED:
                shutil.rmtree(old, ignore_errors=True)
        build = tempfile.TemporaryDirectory(prefix="building-", dir=final.parent)
    except OSError:
        yield None
        return
    with build:
        folder = Path(build.name, name)
        yield folder
        with suppress(OSError):  # The disk is full, or another process was quicker.
            (folder / _SEAL).write_bytes(_checksum(folder))
            if not kept(name):
                shutil.rmtree(final, ignore_errors=True)
                folder.rename(final)


def _folder(name: str) -> Path:
    home = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("tablejudge")
    return Path(home, f"{name}-{_source_key()}")


def _checksum(folder: Path) -> bytes:
    """Hash the machine code, since damaged code can crash the process that loads it."""
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb?")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.digest()


@cache
def _source_key() -> str:
    """Hash all the source that an entry may call. Numba watches only the entry's own file."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
