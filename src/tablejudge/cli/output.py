"""Print and write what commands produce. Users' text stays text."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablejudge.model.table import Table
    from tablejudge.questions.answers import Answer

# What could move the cursor, recolour a terminal or turn a line's direction.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_STARTS_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(line: str = "") -> None:
    print(printable(line), flush=True)


def complain(line: str) -> None:
    """Say something that is not part of the answer."""
    with suppress(OSError):
        print(printable(line), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def say_rows(rows: Iterable[Sequence[object]]) -> None:
    """Rows in aligned columns."""
    from rich.cells import cell_len

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())


def say_csv(rows: Iterable[Sequence[object]]) -> None:
    """Rows as CSV in which no text can become a spreadsheet's formula."""
    if not sys.stdout.isatty():
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        sys.stdout.write("\ufeff")  # Without this mark Excel takes UTF-8 for the local code page.
    # Quoted, since a spreadsheet that splits at semicolons would start a new cell inside a name.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(c) if isinstance(c, str) else c for c in row] for row in rows)


def _inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _STARTS_FORMULA.match(text) else text


def write_picture(subject: "Table | Answer", path: Path) -> None:
    from tablejudge.draw import picture, png
    from tablejudge.files.documents import write_file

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
