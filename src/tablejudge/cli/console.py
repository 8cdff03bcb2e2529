"""What commands share: their flags, checks on the files that they write, and printing.

A command checks every file that it is to write before it writes any. A user's text stays text.
"""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from tablejudge.errors import BadInput, quoted
from tablejudge.files.documents import files_read, write_file

if TYPE_CHECKING:
    from tablejudge.model.table import Table
    from tablejudge.questions.answers import Answer

TableName = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table file, or the name of a bundled example.")
]
OptionFlags = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Override a rule option. May be repeated."),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
WhyFlag = Annotated[bool, typer.Option("--why", help="Give the rule and all the reasons too.")]
PictureFile = Annotated[
    Path | None, typer.Option("--picture", metavar="FILE", help="Draw it, as .svg or .png.")
]
ForceFlag = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

_PICTURES = (".svg", ".png")
_PAGES = (".html", ".htm")
_NOT_DATA = (
    *(*_PICTURES, *_PAGES, ".jpg", ".jpeg", ".pdf", ".doc", ".docx"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".dd2vtt", ".uvtt", ".df2vtt"),
)


# These could move the cursor, recolour a terminal or turn a line's direction.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_STARTS_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def open_named_table(name: str) -> "Table":
    from tablejudge.examples import open_named

    return open_named(name)


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise BadInput("bad-question", "Standard input is closed. Pipe the text into this command.")
    return sys.stdin.buffer


def read_option_flags(flags: list[str] | None) -> dict[str, str] | None:
    options = {}
    for flag in flags or ():
        key, equals, value = flag.partition("=")
        if not equals:
            message = f"--option {quoted(flag)} has no value. Write it as zone_from=centre."
            raise BadInput("bad-question", message)
        options[key.strip()] = value.strip()
    return options or None


def read_point(text: str) -> list[str]:
    """Split `470,500`, `[47cm, 50cm]`, `47,5;50` or `4 feet 3 feet` into its parts."""
    bare = text.strip("[]() ")
    separator = next((mark for mark in ";," if mark in bare), r"\s+(?=[-+.\d])")
    return [part.strip() for part in re.split(separator, bare)]


def read_path(words: list[str]) -> object:
    """Read waypoints from one word each, or from a single JSON list of them."""
    if len(words) == 1 and words[0].replace(" ", "").startswith(("[[", "[]")):
        with suppress(ValueError, RecursionError):
            return json.loads(words[0])
    return [read_point(word) for word in words]


def check_picture(path: Path | None) -> None:
    if path and path.suffix.lower() not in _PICTURES:
        raise BadInput("bad-file", f"{path}: a picture's name must end in .svg or .png.")
    _check_place(path)


def check_page(path: Path | None) -> None:
    if path and path.suffix.lower() not in (*_PAGES, ""):
        hint = "Name it .html; a browser can print it as a PDF."
        raise BadInput("bad-file", f"{path}: this is written as a web page. {hint}")
    _check_place(path)


def check_data(path: Path | None) -> None:
    """Check where a table or a list of moves is to be written."""
    if path and path.suffix.lower() in _NOT_DATA:
        hint = "Name it .yaml, or .json for JSON."
        raise BadInput("bad-file", f"{path}: this is written as YAML. {hint}")
    _check_place(path)


def _check_place(path: Path | None) -> None:
    # Unlike Path's, these functions never raise.
    if path and not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput("bad-file", f"{path}: cannot be written. Make its folder first.")
    if path and os.path.isdir(path):  # noqa: PTH112
        raise BadInput("bad-file", f"{path}: this is a folder. Name a file in it.")


def refuse_to_replace(outputs: Iterable[Path | None], table: str | None = None) -> None:
    """Stop if two outputs are one file, or one is a file read so far, other than `table`."""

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


def _printable(text: str) -> str:
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(line: str = "") -> None:
    print(_printable(line), flush=True)


def complain(line: str) -> None:
    """Say something that is not part of the answer."""
    with suppress(OSError):
        print(_printable(line), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def say_rows(rows: Iterable[Sequence[object]]) -> None:
    """Print rows in aligned columns."""
    from rich.cells import cell_len

    cells = [[_printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())


def say_csv(rows: Iterable[Sequence[object]]) -> None:
    """Print rows as CSV in which no text can become a spreadsheet's formula."""
    if not sys.stdout.isatty():
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        sys.stdout.write("\ufeff")  # Without this mark Excel takes UTF-8 for the local code page.
    # Quoted, since a spreadsheet that splits at semicolons would start a new cell inside a name.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(c) if isinstance(c, str) else c for c in row] for row in rows)


def _inert(text: str) -> str:
    text = _printable(text)
    return f"'{text}" if _STARTS_FORMULA.match(text) else text


def write_picture(subject: "Table | Answer", path: Path) -> None:
    from tablejudge.draw import picture, png

    write_file(path, png(subject) if path.suffix.lower() == ".png" else picture(subject))


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """On a terminal, show how far the work inside has got."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress

    from tablejudge.progress import watching

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        with watching(lambda done, total: bar.update(task, completed=done, total=total)):
            yield
