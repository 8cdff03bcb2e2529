"""Read text however it was saved, and write files whole or not at all."""

import math
import os
import stat
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from tablejudge.errors import BadInput, ErrorCode, suggest
from tablejudge.table import limits

#: For what is not UTF-8. Lowest first, since the guesser takes some short texts for UTF-16.
_ENCODINGS = {"cp1252": 1, "utf_16": 2, "utf_32": 2, "utf_16_le": 2, "utf_16_be": 2}
_READ: ContextVar[list[Path]] = ContextVar("files read")
#: Seconds, after which no save is still at work on its draft.
_STALE = 600
_AS_CSV = "Save a sheet of models as CSV, and anything else as plain text (UTF-8)."
_AS_SHEET = "List the models in a sheet, and save that as CSV."
_AS_TEXT = "Save it as plain text (UTF-8)."
_NOT_TEXT = {
    b"PK\x03\x04": f"a spreadsheet, a document or a zip file. {_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"a spreadsheet or a document. {_AS_CSV}",
    b"{\\rtf": f"rich text. {_AS_TEXT}",
    b"<?xml": f"XML, such as an army roster, which cannot be read. {_AS_SHEET}",
    b"%PDF": f"a PDF. {_AS_TEXT}",
    b"\x89PNG": "a picture. Trace it on the browser page.",
    b"\xff\xd8\xff": "a picture. Trace it on the browser page.",
    b"\x1f\x8b": "compressed. Unpack it first.",
}


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        message = f"{name}: the file is larger than the limit of {most // 1_000_000} MB."
        raise BadInput("too-large", f"{message} Split it, or leave out what is not needed.")


@contextmanager
def noting_reads() -> Iterator[None]:
    """Inside, `files_read` lists every file that has been read, however it came to be named."""
    token = _READ.set([])
    try:
        yield
    finally:
        _READ.reset(token)


def files_read() -> list[Path]:
    return _READ.get([])


def read_bytes(path: Path, code: ErrorCode, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(code, f"{path}: there is no such file. {_nearest_file(path)}") from None
    except IsADirectoryError:
        raise BadInput(code, f"{path}: this is a folder. Name a file in it.") from None
    except (OSError, ValueError) as error:
        raise BadInput(code, f"{str(path)[:200]}: cannot be read ({_why(error)}).") from None
    check_size(len(content), str(path), most)
    files_read().append(path)
    return content


def _nearest_file(path: Path) -> str:
    with suppress(OSError):
        mend = suggest(path.name, (other.name for other in path.parent.iterdir()))
        if mend.startswith("Did"):
            return mend
    return "Check its name and folder."


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def decode(content: bytes, name: str, code: ErrorCode) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadInput(code, f"{name}: this is {what}")
    for reading in _readings(content):
        text = reading.lstrip("\ufeff").rstrip("\x00\x1a")
        if "\x00" not in text:
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(code, f"{name}: this is not text that can be read. Save it as UTF-8.")


def _readings(content: bytes) -> Iterator[str]:
    with suppress(UnicodeDecodeError):
        yield content.decode()  # Guessing would take most of the time of a ruling.
    from charset_normalizer import from_bytes

    guesses = from_bytes(
        content, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    yield from map(str, sorted(guesses, key=lambda guess: _ENCODINGS[guess.encoding]))


def write_file(path: Path, content: str | bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves the old file as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be renamed over.
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        missing = isinstance(error, FileNotFoundError)
        mend = "Make its folder first." if missing else "Choose another place."
        raise BadInput("bad-file", f"{path}: cannot be written ({_why(error)}). {mend}") from None


def _replace(path: Path, data: bytes) -> None:
    prefix = f".tablejudge-{zlib.crc32(os.fsencode(path.name)):08x}-"
    while True:
        draft = path.with_name(f"{prefix}{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            # Another save of the same file may have swept this draft away.
            with suppress(FileNotFoundError):
                if path.exists():
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
                draft.replace(path)
                break
        finally:
            draft.unlink(missing_ok=True)
    _sweep_drafts(path.parent, prefix)


def _sweep_drafts(folder: Path, prefix: str) -> None:
    """Remove what killed saves left: the drafts of the file just saved, and any that is old."""
    for draft in folder.glob(".tablejudge-*.tmp"):
        with suppress(OSError):
            if draft.name.startswith(prefix) or draft.stat().st_mtime < time.time() - _STALE:
                draft.unlink()
