"""Find the header and the rows in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from tablejudge.errors import BadInput

_SEPARATORS = ",;\t|"
#: Rows of titles and notes that may stand above the header.
_MOST_ABOVE_HEADER = 50


class Row(NamedTuple):
    line: int
    cells: list[str]


def _plain(cell: str) -> str:
    """A cell without the marks that make a spreadsheet keep it as text."""
    cell = cell.strip().strip("\u200b\ufeff")
    formula = re.fullmatch(r'="(.*)"', cell)
    return formula[1].strip() if formula else re.sub(r"^'(?=[-+=@\d])", "", cell)


def _rows(text: str, separator: str, name: str) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A note may run over several lines, but one that holds whole rows has swallowed them.
            if any("\n" in cell and cell.count(separator) > len(cells) + 2 for cell in cells):
                raise csv.Error("a quote is left open")
            if any(plain := [_plain(cell) for cell in cells]):
                yield Row(line, plain)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"{name}, line {line}: this row cannot be read ({error}). Check its quotes."
        raise BadInput("bad-file", message) from None


def header_and_rows(
    text: str, name: str, is_heading: Callable[[str], bool]
) -> tuple[list[Row], Row | None, Iterator[Row]]:
    """The rows above the header, the header, and the rows below.

    The header is the early row with the most headings, under whichever separator gives the most.
    """
    best, separator, above = 1, ",", None
    for candidate in _SEPARATORS:
        early = islice(_rows(text[:100_000], candidate, name), _MOST_ABOVE_HEADER)
        for number, row in enumerate(early):
            if (headings := sum(map(is_heading, row.cells[:200]))) > best:
                best, separator, above = headings, candidate, number
    if above is None:
        return [], None, iter(())
    rows = _rows(text, separator, name)
    return list(islice(rows, above)), next(rows), rows
