"""Check the files that a command is to write, before it writes any of them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tablejudge.errors import BadInput

_PICTURES = (".svg", ".png")
_PAGES = (".html", ".htm")
_NOT_DATA = (
    *(*_PICTURES, *_PAGES, ".jpg", ".jpeg", ".pdf", ".doc", ".docx"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".dd2vtt", ".uvtt", ".df2vtt"),
)


def check_picture(path: Path | None) -> None:
    if path and path.suffix.lower() not in _PICTURES:
        raise BadInput("bad-file", f"{path}: a picture's name must end in .svg or .png.")
    _check_place(path)


def check_page(path: Path | None) -> None:
    if path and path.suffix.lower() not in (*_PAGES, ""):
        mend = "Name it .html; a browser can print it as a PDF."
        raise BadInput("bad-file", f"{path}: this is written as a web page. {mend}")
    _check_place(path)


def check_data(path: Path | None) -> None:
    """For a table or a list of moves."""
    if path and path.suffix.lower() in _NOT_DATA:
        mend = "Name it .yaml, or .json for JSON."
        raise BadInput("bad-file", f"{path}: this is written as YAML. {mend}")
    _check_place(path)


def _check_place(path: Path | None) -> None:
    # Unlike Path's, these functions never raise.
    if path and not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput("bad-file", f"{path}: cannot be written. Make its folder first.")
    if path and os.path.isdir(path):  # noqa: PTH112
        raise BadInput("bad-file", f"{path}: this is a folder. Name a file in it.")


def refuse_to_replace(outputs: Iterable[Path | None], table: str | None = None) -> None:
    """Stop if two outputs are one file, or one is a file read so far, other than `table`."""
    from tablejudge.files.documents import files_read

    read = [path for path in (*files_read(), Path("/dev/stdin")) if not _same(path, table)]
    taken = set()
    for output in filter(None, outputs):
        if any(_same(output, path) for path in read):
            message = f"{output}: this command reads that file. Choose another name to write."
            raise BadInput("bad-file", message)
        place = os.path.normcase(os.path.realpath(output))
        if place in taken:
            raise BadInput("bad-file", f"{output}: this is named for two outputs. Change one.")
        taken.add(place)


def _same(path: Path, other: Path | str | None) -> bool:
    with suppress(OSError, ValueError):
        return other is not None and path.is_file() and path.samefile(other)
    return False
