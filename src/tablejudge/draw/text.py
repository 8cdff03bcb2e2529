"""Setting text in the bundled font, whose widths decide every picture's layout."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tablejudge.draw.markup import element, escaped, printable
from tablejudge.draw.styles import INK, PAPER

FONT_FILES = {
    bold: Path(__file__).with_name("fonts") / name
    for bold, name in ((False, "DejaVuSans.ttf"), (True, "DejaVuSans-Bold.ttf"))
}
# DejaVu Sans is wide, so an SVG still fits together where a viewer has to use another font.
FONT_FAMILY = "DejaVu Sans, Verdana, Arial, sans-serif"
_ELLIPSIS = "\u2026"


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    """Each letter that the font has, and its width in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(FONT_FILES[bold], lazy=True) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def in_bundled_font(text: str) -> bool:
    return all(letter in _letter_widths(False) for letter in set(text) if not letter.isspace())


@dataclass(frozen=True)
class Lettering:
    """One size, weight and colour of text. Lengths are in pixels."""

    size: float
    bold: bool = False
    colour: str = INK
    #: A pale rim, for text that lies on the map.
    halo: bool = False

    @property
    def line_height(self) -> float:
        return round(self.size * 1.4)

    def width(self, text: str) -> float:
        widths = _letter_widths(self.bold)
        return self.size * sum(
            widths.get(letter, 0.0 if unicodedata.combining(letter) else 1.1)
            for letter in printable(text)
        )

    def shortened(self, text: str, width: float) -> str:
        """`text`, without its middle if it is too wide: names tend to differ at their ends."""
        if self.width(text) <= width:
            return text
        head, tail = text[: self._fitting(text, width * 0.6)], text[::-1]
        room = width - self.width(head + _ELLIPSIS)
        return head + _ELLIPSIS + tail[: self._fitting(tail, room)][::-1]

    def wrapped(self, text: str, width: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        rest = " ".join(printable(text).split())
        while rest and len(lines) < most_lines:
            end = max(1, self._fitting(rest, width))
            if end < len(rest) and " " in rest[: end + 1]:
                end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        if rest and lines:
            last = lines[-1]
            lines[-1] = last[: self._fitting(last, width - self.width(_ELLIPSIS))] + _ELLIPSIS
        return lines

    def _fitting(self, text: str, width: float) -> int:
        """How many of the first letters fit."""
        for count, letter in enumerate(text):
            width -= self.width(letter)
            if width < 0:
                return count
        return len(text)

    def write(self, text: str, x: float, y: float, anchor: str | None = None) -> str:
        """One line, with its middle at height `y`."""
        rim = {"stroke": PAPER, "stroke_width": "3", "stroke_linejoin": "round"}
        return element(
            "text",
            escaped(text),
            x=x,
            y=y + 0.35 * self.size,
            font_size=self.size,
            font_weight="bold" if self.bold else None,
            text_anchor=anchor,
            fill=self.colour,
            **(rim | {"stroke_opacity": "0.85", "paint_order": "stroke"} if self.halo else {}),
        )
