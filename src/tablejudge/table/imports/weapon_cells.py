"""A model's weapons as people type them into a cell."""

import re

from tablejudge.errors import quoted
from tablejudge.table import limits
from tablejudge.table.plain import Data

EXAMPLE = "front: light; left/right: heavy, mortar 30 cm"

#: A comma between digits marks decimals.
_BETWEEN_WEAPONS = re.compile(r"[;+|\n]|(?<!\d),|,(?!\d)")
_BETWEEN_POSITIONS = re.compile(r"/|&|\band\b")
_COUNTED = re.compile(r"(\d{1,2}) ?[x\u00d7]? (.+)")
_WITH_RANGE = re.compile(
    r"""(.+?) ?[ (](\d[\d.,]* ?(?:mm|cm|in|inch|inches|["\u201d])?)\)?""", re.I
)


def is_unarmed(cell: str) -> bool:
    return cell.lower() in ("none", "unarmed")


def read_cell(cell: str, position: str, unit: str) -> Data:
    """The weapons at each position. A column may say the `position`, and the `unit` of ranges."""
    weapons: Data = {}
    positions = [position] if position else []
    for part in _BETWEEN_WEAPONS.split(cell):
        where, colon, what = " ".join(part.split()).rpartition(":")
        if colon:
            positions = [word.strip() for word in _BETWEEN_POSITIONS.split(where)]
        if not (what := what.strip()) or is_unarmed(what):
            continue
        if not positions:
            raise ValueError(f"say where {quoted(what)} is, as in {EXAMPLE!r}.")
        for name in positions:
            weapons.setdefault(name, []).extend(_weapons(what, unit))
    return weapons


def _weapons(text: str, unit: str) -> list[object]:
    if len(text) > limits.NAME_LETTERS:
        return [text]  # Too long to search; the model's reader refuses it.
    counted = _COUNTED.fullmatch(text)
    count, text = (int(counted[1]), counted[2]) if counted else (1, text)
    if found := _WITH_RANGE.fullmatch(text):
        name, range = found.groups()
        return [{"name": name, "range": range + unit if range[-1].isdigit() else range}] * count
    return [text] * count
