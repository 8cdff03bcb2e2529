"""Writing SVG: its elements, text in the bundled font, and a scene's marks.

A user's text always stays text. The widths of the font's letters decide every picture's layout.
"""

import html
import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from tablejudge.draw.scene import Figure, Mark, Marker
from tablejudge.draw.styles import INK, PAPER, SHIELD, TEAL, Pattern, Style
from tablejudge.geometry.core.shapes import Outline, Point, Shape

# XML forbids some of these, and the others would reverse the text round a name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NAMESPACE = "http://www.w3.org/2000/svg"

Attributes = dict[str, str | float | None]

FONT_FILES = {
    bold: Path(__file__).with_name("fonts") / name
    for bold, name in ((False, "DejaVuSans.ttf"), (True, "DejaVuSans-Bold.ttf"))
}
# DejaVu Sans is wide, so an SVG still fits together where a viewer has to use another font.
FONT_FAMILY = "DejaVu Sans, Verdana, Arial, sans-serif"
_ELLIPSIS = "\u2026"
_RIM_WIDTH = 2.4
#: Shields lie about this many pixels apart.
_SHIELDS_APART = 40


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def escaped(text: str) -> str:
    return html.escape(printable(text), quote=False)


def number(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.12g}"


def element(tag: str, *content: str, **attributes: str | float | None) -> str:
    """Write an element round `content`, which is markup.

    `stroke_width=2` writes `stroke-width="2"`, and an attribute that is None is left out.
    """
    opening = [tag]
    for name, value in attributes.items():
        if value is not None:
            text = html.escape(value) if isinstance(value, str) else number(value)
            opening.append(f'{name.rstrip("_").replace("_", "-")}="{text}"')
    inside = "".join(content)
    return f"<{' '.join(opening)}>{inside}</{tag}>" if inside else f"<{' '.join(opening)}/>"


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    """Read the width in ems of each letter that the font has."""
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
    #: A halo is a pale rim, for text that lies on the map.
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
        """Cut out the middle of `text` if it is too wide, since names differ at their ends."""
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
        """Count how many of the first letters fit."""
        for count, letter in enumerate(text):
            width -= self.width(letter)
            if width < 0:
                return count
        return len(text)

    def write(self, text: str, x: float, y: float, anchor: str | None = None) -> str:
        """Write one line, with its middle at height `y`."""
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


_ON_MARKER = Lettering(9.5, bold=True, colour=PAPER)


@dataclass
class Inks:
    """The patterns that one SVG uses, under ids that no other SVG in a page has."""

    prefix: str
    patterns: dict[str, Pattern] = field(default_factory=dict)

    def attributes(self, style: Style) -> Attributes:
        fill = style.fill or "none"
        if isinstance(fill, Pattern):
            self.patterns[fill.name] = fill
            fill = f"url(#{self.prefix}{fill.name})"
        paint: Attributes = {"fill": fill, "fill-opacity": style.opacity}
        if style.stroke:
            paint |= {
                "stroke": style.stroke,
                "stroke-width": style.width,
                "stroke-dasharray": style.dashes,
                "stroke-linejoin": "round",
                "stroke-linecap": "round",
            }
        return {name: value for name, value in paint.items() if value is not None}

    def definitions(self) -> str:
        return "".join(self._tile(pattern) for pattern in self.patterns.values())

    def _tile(self, pattern: Pattern) -> str:
        # A tile with a shield is several of the plain ones wide.
        size = pattern.size * (round(_SHIELDS_APART / pattern.size) if pattern.shields else 1)
        square: Attributes = {"width": size, "height": size}
        copies = (
            element("path", d=pattern.path, transform=f"translate({x} {y})" if x or y else None)
            for x, y in product(range(0, size, pattern.size), repeat=2)
        )
        ink: Attributes = {"stroke": pattern.ink, "stroke_width": pattern.width}
        place = "translate(15 6) scale(.62)"
        shield = element("path", d=SHIELD, transform=place, fill=PAPER, stroke=TEAL, stroke_width=2)
        return element(
            "pattern",
            element("rect", fill=pattern.ground, fill_opacity=pattern.opacity, **square),
            element("g", *copies, fill="none", stroke_linecap="round", **ink),
            shield if pattern.shields else "",
            id=self.prefix + pattern.name,
            patternUnits="userSpaceOnUse",
            **square,
        )


@dataclass(frozen=True)
class Pen:
    """A pen draws in pixels, `scale` to the millimetre, with the table's (0, 0) at `origin`."""

    inks: Inks
    scale: float = 1.0
    origin: Point = (0.0, 0.0)

    # SVG's y runs down, so an anticlockwise arc on the table has a sweep flag of 0.
    _sweep = 0
    _decimals = 2

    def place(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] - point[1] * self.scale

    def attributes(self, style: Style) -> Attributes:
        return self.inks.attributes(style)

    def fixed(self, at: Point, markup: str) -> str:
        """Set `markup`, which is in pixels round the origin, at a point of the table."""
        return element("g", markup, transform=f"translate({self._pair(at)})")

    def draw(self, marks: Iterable[Mark]) -> str:
        return "".join(
            self._figure(mark) if isinstance(mark, Figure) else self._marker(mark) for mark in marks
        )

    def _figure(self, figure: Figure) -> str:
        path = "".join(map(self._path, figure.shapes))
        if not path:
            return ""
        return "".join(element("path", d=path, **self.attributes(s)) for s in _coats(figure.style))

    def _path(self, shape: Shape | Outline) -> str:
        return self._shape(shape) if isinstance(shape, Shape) else self._outline(shape)

    def _marker(self, marker: Marker) -> str:
        turn = f"rotate({number(marker.facing)})" if marker.facing else None
        symbol = "".join(
            element("path", d=marker.style.symbol, transform=turn, **self.inks.attributes(coat))
            for coat in _coats(marker.style)
        )
        text = _ON_MARKER.write(marker.text, 0, 0, "middle") if marker.text else ""
        return self.fixed(marker.at, symbol + text)

    def _pair(self, point: Point) -> str:
        x, y = self.place(point)
        return f"{x:.{self._decimals}f} {y:.{self._decimals}f}"

    def _chain(self, points: Iterable[Point]) -> str:
        return "M" + "L".join(map(self._pair, points))

    def _arc(self, radius: float, to: Point) -> str:
        size = number(radius * self.scale, self._decimals)
        return f"A{size} {size} 0 0 {self._sweep} {self._pair(to)}"

    def _outline(self, outline: Outline) -> str:
        if outline.radius:
            return self._shape(Shape(outline.chains[0], outline.radius))
        return "".join(self._chain(c) + ("Z" if outline.filled else "") for c in outline.chains)

    def _shape(self, shape: Shape) -> str:
        radius = shape.radius
        if not radius:
            return self._chain(shape.corners) + "Z"
        if len(shape.corners) == 1:
            x, y = shape.corners[0]
            rim = (x, y + radius), (x - radius, y), (x, y - radius), (x + radius, y)
            return self._chain(rim[-1:]) + "".join(self._arc(radius, to) for to in rim) + "Z"
        sides = [_pushed_out(start, end, radius) for start, end in shape.edges]
        steps = (f"{self._arc(radius, start)}L{self._pair(end)}" for start, end in sides)
        return self._chain([sides[-1][1]]) + "".join(steps) + "Z"


class PagePen(Pen):
    """This pen draws in millimetres with y up. The page zooms all but strokes and markers."""

    _sweep = 1
    _decimals = 3

    def place(self, point: Point) -> Point:
        return point

    def _path(self, shape: Shape | Outline) -> str:
        return _page_path(shape) if isinstance(shape, Shape) else self._outline(shape)

    def attributes(self, style: Style) -> Attributes:
        return super().attributes(style) | {"vector-effect": "non-scaling-stroke"}

    def fixed(self, at: Point, markup: str) -> str:
        upright = element(
            "g", markup, class_="tj-fixed", transform="scale(1 -1)", font_family=FONT_FAMILY
        )
        return super().fixed(at, upright)


@lru_cache(maxsize=1024)
def _page_path(shape: Shape) -> str:
    """Cache a shape's path, since a drag draws the same zones again and again."""
    return PagePen(Inks(""))._shape(shape)


def _coats(style: Style) -> list[Style]:
    if not style.rim:
        return [style]
    return [Style(stroke=PAPER, width=style.width + _RIM_WIDTH, dashes=style.dashes), style]


def _pushed_out(start: Point, end: Point, by: float) -> tuple[Point, Point]:
    stretch = by / math.dist(start, end)
    dx, dy = (end[1] - start[1]) * stretch, (start[0] - end[0]) * stretch
    return (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)
