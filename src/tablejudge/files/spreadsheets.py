"""Add the models in a spreadsheet's CSV file to a table."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, zip_longest
from typing import NamedTuple

from tablejudge.errors import BadInput, ErrorCode, quoted
from tablejudge.files.documents import check_size, decode
from tablejudge.files.table_file import ModelEntry
from tablejudge.files.tables import Imported, build_model
from tablejudge.model import limits
from tablejudge.model.pack import position_named
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.units import MM_IN, millimetres
from tablejudge.model.validation import Data, ValidationError, folded, keys_of

_SEPARATORS = ",;\t|"
#: This many rows of titles and notes may stand above the header.
_MOST_ABOVE_HEADER = 50
_SIZES = ("length", "width", "diameter")
#: Each heading maps to what its key measures. No sheet holds a tracing or the user's data.
_MEASURES = {
    folded(key.name): key.written and key.written.measures
    for key in keys_of(Model)
    if key.name not in ("error", "marks", "nominal", "data")
} | dict.fromkeys(("x", "y", *_SIZES), "length")
_NUMBERS = {key for key, measures in _MEASURES.items() if measures}
_ANGLES = {key for key, measures in _MEASURES.items() if measures == "angle"}
#: A heading that is only close to one of these, such as "weight", is not taken for a slip.
_SIGHT_KEYS = ("height", "blocks-sight", "weapons")
_ALSO_CALLED = {
    "name": "id",
    **{f"base-{size}": size for size in _SIZES},
    **dict.fromkeys(("blocks-los", "blocks-line-of-sight", "block-sight"), "blocks-sight"),
    **dict.fromkeys(("weapon", "guns", "armament"), "weapons"),
}
_BATTERY = re.compile(r"(.+)-(?:weapons?|guns?)|(?:weapons?|guns?)-(.+)")
_WITH_UNIT = re.compile(r"(.+?)\s*(?:[(\[]\s*(.+?)\s*[)\]]|[ _/](mm|cm|in|deg))")
_EXAMPLE = "front: light; left/right: heavy, mortar 30 cm"
#: A comma between digits marks decimals.
_BETWEEN_WEAPONS = re.compile(r"[;+|\n]|(?<!\d),|,(?!\d)")
_BETWEEN_POSITIONS = re.compile(r"/|&|\band\b")
_COUNTED = re.compile(r"(\d{1,2}) ?[x\u00d7]? (.+)")
_WITH_RANGE = re.compile(
    r"""(.+?) ?[ (](\d[\d.,]* ?(?:mm|cm|in|inch|inches|["\u201d])?)\)?""", re.I
)
SHEET_ENDINGS = (".csv", ".tsv", ".txt")
_NEEDED = "It needs id, side, x, y, and base (or length and width, or diameter)."
_NOTE = re.compile(r"#|(grand |sub)?total\b|sum\b", re.IGNORECASE)
_NOTHING = ("", "-", "\u2013", "\u2014", "n/a", "#n/a", "na", "null")


def import_models(content: bytes, name: str, table: Table) -> Imported:
    """Add a model to `table` for each row. Bare numbers are in the table's units."""
    check_size(len(content), name, limits.FILE_BYTES)
    text = decode(content, name, "bad-file")
    above, header, below = _header_and_rows(
        text, name, lambda cell: _column_headed(cell) is not None
    )
    if header is None:
        raise BadInput("bad-file", f"{name}, line 1: no row names the columns. Add one. {_NEEDED}")
    rows = list(islice(below, limits.MODELS + 1))
    if len(rows) + len(table.models) > limits.MODELS:
        message = f"{name}: the table would have more models than the limit of {limits.MODELS:,}."
        raise BadInput("too-large", message)
    if rows and (with_units := _with_units(header, rows[0])):
        header, rows = with_units, rows[1:]
    sheet = _Sheet(name, header, rows, table)
    taken = set(table)
    models, skipped = [], list(above)
    for row in rows:
        if not sheet.is_model(row):
            skipped.append(row)
            continue
        models.append(model := sheet.model(row))
        if model.id in taken:
            problem = f"the id {quoted(model.id)} is used twice. Give each thing its own id."
            raise sheet.error(row, problem, "id")
        taken.add(model.id)
    if not models:
        raise sheet.error(header, "there are no models below the header. Add a row for each.")
    notes = [f"Models added: {len(models)}.", *sheet.notes]
    for row in skipped:
        notes.append(
            f"Skipped line {row.line}, which is no model: {quoted(' '.join(row.cells).strip())}."
        )
    return Imported(replace(table, models=(*table.models, *models)), tuple(notes))


class _Row(NamedTuple):
    line: int
    cells: list[str]


def _plain(cell: str) -> str:
    """Strip from a cell the marks that make a spreadsheet keep it as text."""
    cell = cell.strip().strip("\u200b\ufeff")
    formula = re.fullmatch(r'="(.*)"', cell)
    return formula[1].strip() if formula else re.sub(r"^'(?=[-+=@\d])", "", cell)


def _rows(text: str, separator: str, name: str) -> Iterator[_Row]:
    """Read the rows that are not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A note may run over several lines, but one that holds whole rows has swallowed them.
            if any("\n" in cell and cell.count(separator) > len(cells) + 2 for cell in cells):
                raise csv.Error("a quote is left open")
            if any(plain := [_plain(cell) for cell in cells]):
                yield _Row(line, plain)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"{name}, line {line}: this row cannot be read ({error}). Check its quotes."
        raise BadInput("bad-file", message) from None


def _header_and_rows(
    text: str, name: str, is_heading: Callable[[str], bool]
) -> tuple[list[_Row], _Row | None, Iterator[_Row]]:
    """Split a sheet into the rows above the header, the header, and the rows below.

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


class _Column(NamedTuple):
    key: str
    unit: str
    #: A heading such as `Port guns` names this weapon position.
    position: str = ""


def _column_headed(heading: str) -> _Column | None:
    """Find what a heading such as `Move (cm)` stands for."""
    heading = unicodedata.normalize("NFKC", heading[:100]).lstrip("# ").rstrip(":*? ").lower()
    found = _WITH_UNIT.fullmatch(heading)
    word, unit = (found[1], found[2] or found[3]) if found else (heading, "")
    key = _ALSO_CALLED.get(folded(word), folded(word))
    if battery := _BATTERY.fullmatch(key):
        return _Column("weapons", unit, battery[1] or battery[2])
    if key == "weapons" and unit not in MM_IN:
        return _Column(key, "", unit)
    return _Column(key, unit) if key in _MEASURES else None


def _is_unarmed(cell: str) -> bool:
    return cell.lower() in ("none", "unarmed")


def _read_weapons(cell: str, position: str, unit: str) -> Data:
    """Read the weapons at each position. A column may say the `position`, and a range's `unit`."""
    weapons: Data = {}
    positions = [position] if position else []
    for part in _BETWEEN_WEAPONS.split(cell):
        where, colon, what = " ".join(part.split()).rpartition(":")
        if colon:
            positions = [word.strip() for word in _BETWEEN_POSITIONS.split(where)]
        if not (what := what.strip()) or _is_unarmed(what):
            continue
        if not positions:
            raise ValueError(f"say where {quoted(what)} is, as in {_EXAMPLE!r}.")
        for name in positions:
            weapons.setdefault(name, []).extend(_weapons(what, unit))
    return weapons


def _weapons(text: str, unit: str) -> list[object]:
    if len(text) > limits.NAME_LETTERS:
        return [text]  # It is too long to search, and the model's reader refuses it.
    counted = _COUNTED.fullmatch(text)
    count, text = (int(counted[1]), counted[2]) if counted else (1, text)
    if found := _WITH_RANGE.fullmatch(text):
        name, range = found.groups()
        return [{"name": name, "range": range + unit if range[-1].isdigit() else range}] * count
    return [text] * count


class _Sheet:
    def __init__(self, name: str, header: _Row, rows: list[_Row], table: Table) -> None:
        self.notes: list[str] = []
        self._name, self._header, self._table = name, header, table
        self._columns = self._read_header(rows)
        self._spellings = {
            (key, folded(name)): name
            for model in table.models
            for key, name in (("side", model.side), ("unit", model.unit))
            if name
        }
        numbers = [
            row.cells[place]
            for row in rows
            for place, column in self._columns.items()
            if column.key in _NUMBERS and place < len(row.cells)
        ]
        # 1,250 and 1.250 can be read only where other cells show which mark means decimals.
        self._decimal_marks = {
            found[1] for cell in numbers if (found := re.search(r"\d([.,])(?!\d{3}(?!\d))\d", cell))
        }

    def error(
        self, row: _Row, problem: str, column: str = "", code: ErrorCode | None = None
    ) -> BadInput:
        place = f"{self._name}, line {row.line}" + (f", column {column}" if column else "")
        return BadInput(code or "bad-file", f"{place}: {problem}")

    def _why_skipped(self, column: _Column, cells: list[str]) -> str:
        """Say why a column is skipped: army lists use some of our headings for other things."""
        cells = [cell for cell in cells if cell.lower() not in _NOTHING]
        if column.key == "height" and (
            column.unit or (cells and not any(c[-1].isdigit() for c in cells))
        ):
            return "a height is a plain number, with no unit"
        if column.key != "weapons":
            return ""
        if not self._table.pack.positions:
            return "these rules have no weapon positions"
        if column.position:
            try:
                position_named(column.position, self._table.pack.positions)
            except ValueError as error:
                return str(error).rstrip(".?")
        elif cells and not any(":" in cell or _is_unarmed(cell) for cell in cells):
            return f"it names no positions, as in {_EXAMPLE!r}"
        return ""

    def _read_header(self, rows: list[_Row]) -> dict[int, _Column]:
        columns: dict[int, _Column] = {}
        header = self._header
        has_id = "id" in map(folded, header.cells)
        present = {column.key for heading in header.cells if (column := _column_headed(heading))}
        absent = [key for key in _MEASURES if key not in (*present, *_SIGHT_KEYS)]
        for place, heading in enumerate(header.cells):
            column = None if has_id and folded(heading) == "name" else _column_headed(heading)
            cells = [self._cell(row, place) for row in rows]
            if column and (why := self._why_skipped(column, cells)):
                self.notes.append(f"Skipped the column {quoted(heading)}: {why}.")
                continue
            if column and (column.key, column.position) in (
                (c.key, c.position) for c in columns.values()
            ):
                raise self.error(header, f"the column {quoted(heading)} is given twice. Keep one.")
            if column and column.unit and column.key not in _ANGLES and column.unit not in MM_IN:
                raise self.error(
                    header, f"{quoted(heading)} has an unknown unit. Use mm, cm or in."
                )
            if column:
                columns[place] = column
            elif close := get_close_matches(heading[:100].lower(), absent, n=1, cutoff=0.8):
                problem = f"unknown column {quoted(heading)}. Did you mean {close[0]!r}?"
                raise self.error(header, problem)
            elif heading:
                self.notes.append(f"Skipped the column {quoted(heading)}.")
            elif any(cells):
                self.notes.append(f"Skipped column {place + 1}, which has no heading.")
        for keys in (["id"], ["side"], ["x", "at"], ["y", "at"], ["base", "length", "diameter"]):
            if present.isdisjoint(keys):
                raise self.error(header, f"there is no column {keys[0]!r}. {_NEEDED}")
        return columns

    def is_model(self, row: _Row) -> bool:
        """Say whether a row is a model, and not a repeated header, a subtitle or a total."""
        filled = [cell for cell in row.cells if cell]
        side = next(
            self._cell(row, n) for n, column in self._columns.items() if column.key == "side"
        )
        is_note = len(filled) == 1 or (not side and _NOTE.match(filled[0]))
        return not is_note and row.cells != self._header.cells

    @staticmethod
    def _cell(row: _Row, place: int) -> str:
        return row.cells[place] if place < len(row.cells) else ""

    def _same_as_before(self, key: str, name: str) -> str:
        """Spell a name as it first came, so that a stray capital does not start a new side."""
        first = self._spellings.setdefault((key, folded(name)), name)
        note = f"Read the {key} {quoted(name)} as {quoted(first)}."
        if first != name and note not in self.notes:
            self.notes.append(note)
        return first

    def model(self, row: _Row) -> Model:
        if any(row.cells[len(self._header.cells) :]):
            problem = "this row has more cells than the header. If a comma marks decimals, write"
            raise self.error(row, f'{problem} 12.5, or "12,5" in quotes.')
        values: Data = {}
        for place, (key, unit, position) in self._columns.items():
            cell = self._cell(row, place)
            if cell and (key in ("id", "side") or cell.lower() not in _NOTHING):
                try:
                    if key == "weapons":
                        mounted = values.setdefault(key, {})
                        for at, battery in _read_weapons(cell, position, unit).items():
                            mounted.setdefault(at, []).extend(battery)
                    else:
                        values[key] = self._value(cell, key, unit)
                except ValueError as error:
                    raise self.error(row, str(error), key, getattr(error, "code", None)) from None
        try:
            entry = ModelEntry.read(_as_model(values), self._table.units)
            return build_model(entry, self._table.pack)
        except ValidationError as error:
            column = next((key for key in reversed(error.keys) if isinstance(key, str)), "")
            column = "weapons" if "weapons" in error.keys else column
            raise self.error(row, error.problem, column, error.own_code) from None

    def _value(self, cell: str, key: str, unit: str) -> object:
        if key in ("side", "unit"):
            return self._same_as_before(key, cell)
        if key == "at":
            parts = re.split(";" if ";" in cell else r",|\s+(?=[-\d])", cell.strip("[]() "))
            return [self._value(part.strip(), "x", unit) for part in parts if part.strip()]
        if key in _NUMBERS:
            cell = self._with_decimal_point(cell)
        if key not in _ANGLES and key in (*_NUMBERS, "base") and cell[-1].isdigit():
            cell += unit
        if key in ("x", "y"):
            millimetres(cell, self._table.units.mm)  # An error then names this column.
        return cell

    def _with_decimal_point(self, cell: str) -> str:
        found = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}\D*", cell)
        if not found or len(self._decimal_marks) != 1:
            return cell
        if found[1] in self._decimal_marks:
            return cell.replace(",", ".")
        raise ValueError(
            f"{quoted(cell)} could be thousands or decimals, since other cells mark decimals "
            "differently. Write it as they do, with no mark for thousands."
        )


def _as_model(values: Data) -> Data:
    """Gather a row's columns into a model's keys."""
    for whole, parts in (("at", ("x", "y")), ("base", _SIZES)):
        given = {part: values.pop(part) for part in parts if part in values}
        if given and whole in values:
            raise ValidationError(f"give {whole} or {' and '.join(given)}, not both.", (whole,))
        if whole == "base" and given:
            values[whole] = given
        elif whole == "at" and whole not in values:
            for part in parts:
                if part not in given:
                    raise ValidationError("this cell is empty. Fill it in.", (part,))
            values[whole] = list(given.values())
    return values


def _with_units(header: _Row, row: _Row) -> _Row | None:
    """Add to the header the units in the row below it, if that is what the row holds."""
    units = [cell.strip("()[]").lower() for cell in row.cells]
    if not all(unit in MM_IN or unit in ("", "-", "°", "deg", "degrees") for unit in units):
        return None
    pairs = zip_longest(header.cells, units, fillvalue="")
    cells = [
        f"{name} ({unit})" if unit in MM_IN and not name.lower().endswith(f"({unit})") else name
        for name, unit in pairs
    ]
    return _Row(header.line, cells)
