"""Lengths and angles as people write them. Inside the referee every length is in millimetres."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model import limits

_SPELLINGS = {
    1.0: ("mm", "millimetre", "millimetres", "millimeter", "millimeters"),
    10.0: ("cm", "centimetre", "centimetres", "centimeter", "centimeters"),
    1000.0: ("m", "metre", "metres", "meter", "meters"),
    25.4: ("in", "inch", "inches", '"', "''"),
    304.8: ("ft", "foot", "feet", "'"),
}
MM_IN = {word: mm for mm, words in _SPELLINGS.items() for word in words}
_DEGREES = ("", "°", "o", "deg", "degree", "degrees")
# Word processors and phones put these in place of quotes and minus signs.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2033\u2018\u2019\u2032\u2212\u2013", "\"\"\"'''--")
_QUANTITY = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(\D*)")
_FRACTION = re.compile(r"(?:(\d{1,6})[ -])?(\d{1,4})/([1-9]\d{0,3})\s*(\D*)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
# These thousands cannot be taken for decimals: 1 200, 1'200, 1,200.5 and 1.200,5.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([ '])\d{3}(?![\d/])|(,)\d{3}\.\d|(\.)\d{3},\d)")


def _split(value: object, example: str) -> tuple[float, str]:
    """Split a value into a finite number and the word after it."""
    if isinstance(value, str) and len(value) < 100:
        number, word = _split_text(value, example)
    elif isinstance(value, bool | str) or not hasattr(value, "__float__"):
        raise ValueError(f"expected {example}, not {quoted(value)}.")
    else:
        try:
            number, word = float(value), ""
        except (OverflowError, TypeError):
            number, word = math.inf, ""
    if not math.isfinite(number):
        raise ValueError(f"{quoted(value)} is not a finite number. Write {example}.")
    return number, word


def _split_text(value: str, example: str) -> tuple[float, str]:
    text = re.sub("(?<=[0-9])(?=[¼½¾])", " ", value.translate(_TYPOGRAPHY))
    text = unicodedata.normalize("NFKC", text).replace("\u2044", "/").strip().lower()
    if grouped := _GROUPED.match(text):
        text = text.replace(grouped[grouped.lastindex or 0], "", 1)
    if match := _QUANTITY.fullmatch(text):
        digits, word = match.groups()
        if _THOUSANDS.fullmatch(digits):
            raise ValueError(
                f"the comma in {quoted(value)} could mark thousands or decimals. "
                f"Write {digits.replace(',', '')} or {digits.replace(',', '.')}."
            )
        return float(digits.replace(",", ".")), word.rstrip(".")
    if match := _FRACTION.fullmatch(text):
        return int(match[1] or 0) + int(match[2]) / int(match[3]), match[4].rstrip(".")
    if text.lstrip("+-.") in ("nan", "inf", "infinity"):
        return math.inf, ""
    raise ValueError(f"expected {example}, not {quoted(value)}.")


def millimetres(value: object, bare: float) -> float:
    """Read a length such as `12.5`, `'12,5 cm'` or `'48"'`. A bare number counts `bare` mm each."""
    number, word = _split(value, "a length such as 25 or '2.5 cm'")
    if word and word not in MM_IN:
        hint = suggest(word, ("mm", "cm", "in", "ft"))
        raise ValueError(f"{quoted(value)} has an unknown unit. {hint}")
    scale = MM_IN[word] if word else bare
    length = _scaled(number, scale, bare)
    if abs(length) > limits.LENGTH:
        most = f"{limits.LENGTH / 1000:,.0f} m"
        raise BadInput("too-large", f"{quoted(value)} is over the limit of {most}. Check its unit.")
    return length


def _scaled(number: float, scale: float, bare: float) -> float:
    """Round wherever units change, so that 48 in is 4 ft, and a file can hold it exactly."""
    return number if scale == bare == 1.0 else float(tidy(number * scale))


def degrees(value: object) -> float:
    """Read an angle such as `90` or `'90°'`."""
    number, word = _split(value, "an angle in degrees, such as 90")
    if word not in _DEGREES:
        raise ValueError(f"{quoted(value)} is not an angle. Write degrees, such as 90.")
    return number


def plain_number(value: object) -> float:
    """Read a number such as `0.5`, `'0,5'` or `'50%'`."""
    number, word = _split(value, "a number")
    if word not in ("", "%"):
        raise ValueError(f"expected a number without a unit, not {quoted(value)}.")
    return number / 100 if word else number


def tidy(number: float) -> float:
    """Drop the noise that a change of units leaves in the last digits of a number."""
    return written(float(f"{number:.15g}"))


def written(number: float) -> float:
    """Give the very same number for a file, as an integer if it is whole."""
    return int(number) if number % 1 == 0 and abs(number) < 1e15 else float(number)


def tidy_point(point: Point) -> Point:
    """Round a place that was worked out, so that a file in any units can hold it exactly."""
    return float(tidy(point[0])), float(tidy(point[1]))


@dataclass(frozen=True)
class Units:
    """The unit of a table's bare numbers, its questions' and its answers'."""

    name: str
    mm: float
    decimals: int

    def read(self, length: float | str) -> float:
        """Turn a question's length into millimetres."""
        return millimetres(length, self.mm)

    def read_point(self, point: Sequence[float | str]) -> Point:
        return self.read(point[0]), self.read(point[1])

    def length(self, mm: float) -> float:
        """Turn millimetres into these units, for an answer."""
        return mm / self.mm

    def write(self, mm: float) -> float:
        """Turn millimetres into these units, with the digits that a file needs to read back."""
        short = tidy(self.length(mm))
        is_enough = self.mm != 1.0 and tidy(short * self.mm) == tidy(mm)
        return short if is_enough else written(self.length(mm))

    def point(self, point: Point) -> Point:
        return point[0] / self.mm, point[1] / self.mm

    def area(self, square_mm: float) -> float:
        return square_mm / self.mm**2

    def figure(self, mm: float, unlike: float = 0.0) -> str:
        """Write a length with as many decimals as it takes to differ from `unlike` mm."""
        value, other = mm / self.mm, unlike / self.mm
        decimals = self.decimals
        while abs(mm - unlike) > TOLERANCE and round(value, decimals) == round(other, decimals):
            decimals += 1
        return f"{round(value, decimals) + 0.0:.{decimals}f}".rstrip("0").rstrip(".")

    def say(self, mm: float, unlike: float = 0.0) -> str:
        """Write a length for a sentence, such as `11.7 mm`."""
        return f"{self.figure(mm, unlike)} {self.name}"

    def say_point(self, point: Point) -> str:
        return f"({self.figure(point[0])}, {self.figure(point[1])})"


UNITS = {
    units.name: units for units in (Units("mm", 1.0, 1), Units("cm", 10.0, 2), Units("in", 25.4, 2))
}
