"""Files in memory: read from folders and archives, zipped alike at every build, and cached."""

import gzip
import hashlib
import os
import tarfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import platformdirs

from tablejudge.errors import BadInput
from tablejudge.files.documents import write_file

#: The keys are paths with forward slashes.
Files = dict[str, bytes]

_LITTER = ("*__pycache__/*", ".*", "*/.*", "*~")

#: Each edit of our code leaves an entry behind.
_MOST_OF_A_KIND = 8


def chosen(files: Files, take: Iterable[str] = ("*",), leave: Iterable[str] = ()) -> Files:
    def matches(path: str, patterns: Iterable[str]) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in patterns)

    return {path: files[path] for path in files if matches(path, take) and not matches(path, leave)}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def read_folder(folder: Path) -> Files:
    paths = filter(Path.is_file, folder.rglob("*"))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return chosen(files, leave=_LITTER)


def write_folder(folder: Path, files: Files) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def untarred(package: bytes) -> Files:
    """Unpack an npm package, or what `tarred` has packed."""
    with tarfile.open(fileobj=BytesIO(package)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def unzipped(content: bytes) -> Files:
    with ZipFile(BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def zipped(files: Files) -> bytes:
    """Zip these files. No date and no machine is noted."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = ZipInfo(path)
            entry.create_system = 0
            archive.writestr(entry, files[path], ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(files: Files) -> bytes:
    """Pack these files as one gzip stream, which a browser can unpack without Python."""
    buffer = BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files):
            entry = tarfile.TarInfo(path)
            entry.size = len(files[path])
            archive.addfile(entry, BytesIO(files[path]))
    return gzip.compress(buffer.getvalue(), 6, mtime=0)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint(files: Files) -> str:
    """Make a short name that changes with any path or content."""
    return sha256(repr(sorted((path, sha256(files[path])) for path in files)).encode())[:16]


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Give what `make` gave for this key before, or call it if that is missing or damaged."""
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
