"""A whole picture: the verdict on top, then the map and any close-up, the legend and any doubt.

Lengths are in pixels. Each function that lays out a part returns its markup and its height.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence

from tablejudge.draw import styles
from tablejudge.draw.chart import Chart, fitting_scale, frame_round
from tablejudge.draw.labels import CROWD
from tablejudge.draw.scene import CloseUp, Marker, Meter, Scene, Tone, bow_mark, figure, line
from tablejudge.draw.styles import Style
from tablejudge.draw.svg import FONT_FAMILY, NAMESPACE, Inks, Lettering, Pen, element, escaped
from tablejudge.explain.findings import percent
from tablejudge.geometry.core.shapes import Point, joined, rectangle

_SUBJECT = Lettering(13, colour=styles.MUTED)
_VERDICT = Lettering(19, bold=True)
_LONG_VERDICT = Lettering(16, bold=True)
_BECAUSE = Lettering(14)
_REASON = Lettering(14)
_MOST_REASONS = 10
_BADGE_ROOM = 42

_BADGES: dict[Tone, tuple[str, str]] = {
    "yes": (styles.GREEN, "M-7 0L-2 5L7 -5"),
    "partly": (styles.AMBER, "M0 -7V2M0 7.5v.01"),
    "unsure": (styles.MUTED, "M-4.5 -4a4.5 4.5 0 1 1 6.5 4q-2 1 -2 3M0 8.5v.01"),
    "no": (styles.RED, "M-5.5 -5.5L5.5 5.5M-5.5 5.5L5.5 -5.5"),
}

SWATCH_WIDTH, KEY_ROW = 26, 22
_WIDEST_ENTRY = 260
_MOST_ENTRIES = 24
_ENTRY = Lettering(12)

_PANEL_WIDTH = 170
_BASE_HEIGHT = 130
_METER_HEIGHT = 58
_NAME = Lettering(12, bold=True)
_WORDS = Lettering(12)
_SMALL = Lettering(10, colour=styles.MUTED)

_WIDTH, _CROWDED_WIDTH = 820, 1100
_MARGIN = 18
_SPACE = 12
_AXIS_ROOM = 28
# This stands for the ids' prefix until the picture is complete. No user's text can hold it.
_PREFIX = "\0"


def sheet(
    scene: Scene, sentences: Sequence[str], *, caption: bool, salt: str, width: int | None = None
) -> str:
    """Lay a scene out as SVG. `sentences` are the verdict, its fact, and the notes below."""
    inks = Inks(_PREFIX)
    focus = joined(scene.focus)
    width = width or (_CROWDED_WIDTH if len(scene.table.models_near(focus)) > CROWD else _WIDTH)
    inner = width - 2 * _MARGIN
    above, top = (
        _heading(scene, sentences[0], sentences[1], (_MARGIN, _SPACE), inner)
        if caption
        else ("", -_SPACE)
    )
    top += 2 * _SPACE

    left = _MARGIN + _AXIS_ROOM
    room = width - left - _MARGIN - (_PANEL_WIDTH + _MARGIN if scene.close_up else 0)
    frame = frame_round(focus, (0.0, 0.0, *scene.table.size), room, 0.72 * width)
    chart = Chart(scene, frame, (left + round((room - frame.width) / 2), top), inks)
    used, panel, panel_height = chart.styles_shown, "", 0.0
    if scene.close_up:
        corner = width - _MARGIN - _PANEL_WIDTH, top
        panel, panel_height = _close_up_panel(scene.close_up, corner, inks)
        used += [figure.style for figure in scene.close_up.figures if figure.shapes]
    top += max(frame.height + 24, panel_height)

    units = scene.table.units
    bar = chart.grid_step * frame.scale, f"{units.length(chart.grid_step):g} {units.name}"
    key, key_height = _legend(used, bar, (_MARGIN, top), inner, inks)
    top += key_height + _SPACE / 2
    below, below_height = _notes(sentences[2:] if caption else (), (_MARGIN, top), inner)
    height = math.ceil(top + below_height + _SPACE)
    body = chart.draw() + above + panel + key + below
    svg = element(
        "svg",
        element("title", escaped(sentences[0])),
        element("desc", escaped(" ".join([f"{scene.subject}.", *sentences[1:]]))),
        element("defs", inks.definitions()),
        element("rect", width=width, height=height, fill=styles.PAPER),
        body,
        xmlns=NAMESPACE,
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=FONT_FAMILY,
    )
    digest = hashlib.sha256((salt + svg).encode(errors="replace")).hexdigest()
    return svg.replace(_PREFIX, f"tj{digest[:10]}-") + "\n"


def _heading(
    scene: Scene, headline: str, fact: str, corner: Point, width: float
) -> tuple[str, float]:
    left, top = corner
    indent = _BADGE_ROOM if scene.tone else 0
    room = width - indent
    lines = [(_SUBJECT, _SUBJECT.shortened(scene.subject, room))]
    bold = _VERDICT if _VERDICT.width(headline) <= room else _LONG_VERDICT
    lines += [(bold, text) for text in bold.wrapped(headline, room, 3)]
    lines += [(_BECAUSE, text) for text in _BECAUSE.wrapped(fact, room, 4)]
    markup, height = _set(lines, left + indent, top)
    return markup + (_badge(scene.tone, left + 15, top + 24) if scene.tone else ""), height


def _notes(reasons: Sequence[str], corner: Point, width: float) -> tuple[str, float]:
    if len(reasons) > _MOST_REASONS:
        reasons = [*reasons[: _MOST_REASONS - 1], "\u2026"]
    lines = [(_REASON, text) for reason in reasons for text in _REASON.wrapped(reason, width, 4)]
    return _set(lines, *corner)


def _set(lines: Iterable[tuple[Lettering, str]], left: float, top: float) -> tuple[str, float]:
    parts, y = [], top
    for lettering, text in lines:
        parts.append(lettering.write(text, left, y + lettering.line_height / 2))
        y += lettering.line_height
    return "".join(parts), y - top


def _badge(tone: Tone, x: float, y: float) -> str:
    colour, sign = _BADGES[tone]
    return element(
        "g",
        element("circle", r=15, fill=colour),
        element(
            "path",
            d=sign,
            fill="none",
            stroke=styles.PAPER,
            stroke_width=3.4,
            stroke_linecap="round",
        ),
        transform=f"translate({x} {y})",
    )


def legend_entries(used: Iterable[Style]) -> list[Style]:
    """Choose one style for each label, in order of first use."""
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


def _legend(
    used: Iterable[Style], scale_bar: tuple[float, str], corner: Point, width: float, inks: Inks
) -> tuple[str, float]:
    """Draw the scale bar and a sample of each style. `scale_bar` is a length and its label."""
    left, top = corner
    length, says = scale_bar
    y = top + KEY_ROW / 2
    parts = [
        element("rect", x=left, y=y - 3, width=length, height=6, fill="none", stroke=styles.INK),
        element("rect", x=left, y=y - 3, width=length / 2, height=6, fill=styles.INK),
        _ENTRY.write(says, left + length + 6, y),
    ]
    x = left + length + _ENTRY.width(says) + 28
    for style in legend_entries(used):
        text = _ENTRY.shortened(style.label, _WIDEST_ENTRY)
        room = SWATCH_WIDTH + 5 + _ENTRY.width(text)
        if x + room > left + width:
            x, y = left, y + KEY_ROW
        parts.append(swatch(style, (x + SWATCH_WIDTH / 2, y), inks))
        parts.append(_ENTRY.write(text, x + SWATCH_WIDTH + 5, y))
        x += room + 16
    return "".join(parts), y + KEY_ROW / 2 - top


def _close_up_panel(close_up: CloseUp, corner: Point, inks: Inks) -> tuple[str, float]:
    """Enlarge the target of a shot, and show its shares against the marks that they must pass."""
    left, top = corner
    model = close_up.model
    scale = fitting_scale(model.bounds, _PANEL_WIDTH - 20, _BASE_HEIGHT)
    x, y = left + _PANEL_WIDTH / 2, top + 26 + _BASE_HEIGHT / 2
    pen = Pen(inks, scale, (x - model.at[0] * scale, y + model.at[1] * scale))
    parts = [
        _NAME.write(_NAME.shortened(model.id, _PANEL_WIDTH), x, top + 8, "middle"),
        pen.draw([*close_up.figures, figure(styles.INVOLVED, [model.shape])]),
        pen.draw([bow_mark(model, styles.BOW_OUTLINE)]),
    ]
    y = top + _BASE_HEIGHT + 44
    for meter in close_up.meters:
        parts.append(_meter(meter, left, y))
        y += _METER_HEIGHT
    return "".join(parts), y - top


def _meter(meter: Meter, left: float, top: float) -> str:
    bar, mark = top + 20, left + _PANEL_WIDTH * meter.needed
    return "".join(
        [
            _WORDS.write(meter.label, left, top + 8),
            _NAME.write(percent(meter.share, meter.needed), left + _PANEL_WIDTH, top + 8, "end"),
            element("rect", x=left, y=bar, width=_PANEL_WIDTH, height=10, fill="#e6e8ec"),
            element(
                "rect", x=left, y=bar, width=_PANEL_WIDTH * meter.share, height=10, fill="#6f93c2"
            ),
            element("rect", x=mark - 1, y=bar - 3, width=2, height=16, fill=styles.INK),
            _SMALL.write(percent(meter.needed), mark, bar + 21, "middle"),
        ]
    )
