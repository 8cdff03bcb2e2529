"""Read text however it was saved, and write files whole or not at all."""

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path

from tablejudge.errors import BadInput, suggest
from tablejudge.table import limits

# UTF-32's mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or a document",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
}


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        message = f"{name}: the file is larger than the limit of {most // 1_000_000} MB."
        raise BadInput("too-large", f"{message} Split it, or leave out what is not needed.")


def read_bytes(path: Path, code: str, most: int = limits.FILE_BYTES) -> bytes:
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
    return content


def _nearest_file(path: Path) -> str:
    with suppress(OSError):
        mend = suggest(path.name, (other.name for other in path.parent.iterdir()))
        if mend.startswith("Did"):
            return mend
    return "Check its name and folder."


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode(content: bytes, name: str, code: str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadInput(code, f"{name}: this is {what}. Save it as plain text (UTF-8).")
    encoding = _encoding_of(content)
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        with suppress(UnicodeDecodeError):
            body = content.removeprefix(codecs.BOM_UTF8)
            text = body.decode(attempt).lstrip("\ufeff").rstrip("\x00\x1a")
            if "\x00" not in text:
                return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(code, f"{name}: this is not text that can be read. Save it as UTF-8.")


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
    draft = path.with_name(f".tablejudge-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
