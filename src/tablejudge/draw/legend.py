"""The key to a picture: its scale, and a sample of each style that it uses."""

from collections.abc import Iterable

from tablejudge.draw import styles
from tablejudge.draw.markup import element
from tablejudge.draw.pen import Inks, Pen
from tablejudge.draw.scene import Marker, figure, line
from tablejudge.draw.styles import Style
from tablejudge.draw.text import Lettering
from tablejudge.geometry.core.shapes import Point, rectangle

#: Pixels.
SWATCH_WIDTH, ROW = 26, 22
_WIDEST_ENTRY = 260
_MOST_ENTRIES = 24
_ENTRY = Lettering(12)


def entries(used: Iterable[Style]) -> list[Style]:
    """One style for each label, in order of first use."""
    first: dict[str, Style] = {}
    for style in used:
        if style.label:
            first.setdefault(style.label, style)
    return list(first.values())[-_MOST_ENTRIES:]


def swatch(style: Style, middle: Point, inks: Inks) -> str:
    pen = Pen(inks, origin=middle)
    if style.symbol:
        return pen.draw([Marker(style, (0.0, 0.0))])
    if style.fill:
        sample = [rectangle((0.0, 0.0), 14, SWATCH_WIDTH - 2, 0.0)]
        ground = Style(fill=styles.TABLE.fill, stroke=None if style.stroke else styles.MUTED)
        return pen.draw([figure(ground, sample), figure(style, sample)])
    reach = SWATCH_WIDTH / 2 - 2
    return pen.draw([figure(style, [line((-reach, 0.0), (reach, 0.0))])])


def legend(
    used: Iterable[Style], scale_bar: tuple[float, str], corner: Point, width: float, inks: Inks
) -> tuple[str, float]:
    """The markup and its height. `scale_bar` is a length in pixels and what that stands for."""
    left, top = corner
    length, says = scale_bar
    y = top + ROW / 2
    parts = [
        element("rect", x=left, y=y - 3, width=length, height=6, fill="none", stroke=styles.INK),
        element("rect", x=left, y=y - 3, width=length / 2, height=6, fill=styles.INK),
        _ENTRY.write(says, left + length + 6, y),
    ]
    x = left + length + _ENTRY.width(says) + 28
    for style in entries(used):
        text = _ENTRY.shortened(style.label, _WIDEST_ENTRY)
        room = SWATCH_WIDTH + 5 + _ENTRY.width(text)
        if x + room > left + width:
            x, y = left, y + ROW
        parts.append(swatch(style, (x + SWATCH_WIDTH / 2, y), inks))
        parts.append(_ENTRY.write(text, x + SWATCH_WIDTH + 5, y))
        x += room + 16
    return "".join(parts), y + ROW / 2 - top
