"""A whole picture: the verdict on top, then the map, then its key."""

import hashlib
import math
from collections.abc import Sequence

from tablejudge.draw import close_up, styles
from tablejudge.draw.chart import Chart
from tablejudge.draw.frame import frame_round
from tablejudge.draw.legend import legend
from tablejudge.draw.markup import NAMESPACE, element, escaped
from tablejudge.draw.naming import CROWD
from tablejudge.draw.pen import Inks
from tablejudge.draw.scene import Scene, Tone
from tablejudge.draw.text import FONT_FAMILY, Lettering
from tablejudge.geometry.shapes import joined

#: Pixels.
_WIDTH, _CROWDED_WIDTH = 820, 1100
_MARGIN = 18
_AXIS_ROOM = 28
_BADGE_ROOM = 40

_SUBJECT = Lettering(12, colour=styles.MUTED)
_VERDICT = Lettering(19, bold=True)
_REASON = Lettering(13)
_MOST_REASON_LINES = 9
_LONGEST_HEADLINE = 50

_BADGES: dict[Tone, tuple[str, str]] = {
    "yes": (styles.GREEN, "M-7 0L-2 5L7 -5"),
    "partly": (styles.AMBER, "M0 -7V2M0 7.5v.01"),
    "no": (styles.RED, "M-5.5 -5.5L5.5 5.5M-5.5 5.5L5.5 -5.5"),
}
# Stands for the ids' prefix until the picture is complete. No user's text can hold it.
_PREFIX = "\0"


def sheet(scene: Scene, sentences: Sequence[str], *, caption: bool, salt: str) -> str:
    """The picture as SVG. The first of `sentences` is the verdict."""
    inks = Inks(_PREFIX)
    focus = joined(scene.focus)
    width = _CROWDED_WIDTH if len(scene.table.models_near(focus)) > CROWD else _WIDTH
    heading, top = _caption(scene, sentences, width) if caption else ("", float(_MARGIN))

    left = _MARGIN + _AXIS_ROOM
    room = width - left - _MARGIN - (close_up.WIDTH + _MARGIN if scene.close_up else 0)
    frame = frame_round(focus, (0.0, 0.0, *scene.table.size), room, 0.72 * width)
    chart = Chart(scene, frame, (left + round((room - frame.width) / 2), top), inks)
    used, panel, panel_height = chart.styles_shown, "", 0.0
    if scene.close_up:
        corner = width - _MARGIN - close_up.WIDTH, top
        panel, panel_height = close_up.close_up_panel(scene.close_up, corner, inks)
        used += [figure.style for figure in scene.close_up.figures if figure.shapes]
    top += max(frame.height + 24, panel_height)

    units = scene.table.units
    bar = chart.grid_step * frame.scale, f"{units.length(chart.grid_step):g} {units.name}"
    key, key_height = legend(used, bar, (_MARGIN, top), width - 2 * _MARGIN, inks)
    height = math.ceil(top + key_height + _MARGIN / 2)
    body = chart.draw() + heading + panel + key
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


def _caption(scene: Scene, sentences: Sequence[str], width: float) -> tuple[str, float]:
    """The markup, and the height at which it ends."""
    left = _MARGIN + (_BADGE_ROOM if scene.tone else 0)
    room = width - left - _MARGIN
    headline, reasons = _split_headline(sentences) if scene.tone else (sentences[0], sentences[1:])
    lines = [(_SUBJECT, _SUBJECT.shortened(scene.subject, room))]
    lines += [(_VERDICT, text) for text in _VERDICT.wrapped(headline, room, 2)]
    lines += [(_REASON, text) for text in _reason_lines(reasons, room)]
    parts, y = [], _MARGIN - 4.0
    for lettering, text in lines:
        parts.append(lettering.write(text, left, y + lettering.line_height / 2))
        y += lettering.line_height
    if scene.tone:
        parts.append(_badge(scene.tone, _MARGIN + 15, _MARGIN + 19))
    return "".join(parts), y + 12


def _split_headline(sentences: Sequence[str]) -> tuple[str, Sequence[str]]:
    """`Partial: 27% is seen.` becomes the headline `Partial` and a first reason `27% is seen.`"""
    verdict, *reasons = sentences
    ends = [end for stop in (": ", ". ") if 0 < (end := verdict.find(stop)) <= _LONGEST_HEADLINE]
    if not ends:
        return verdict, reasons
    return verdict[: min(ends)], [verdict[min(ends) + 2 :], *reasons]


def _reason_lines(reasons: Sequence[str], room: float) -> list[str]:
    lines: list[str] = []
    for reason in reasons:
        if len(lines) >= _MOST_REASON_LINES:
            return [*lines, "\u2026"]
        lines += _REASON.wrapped(reason, room, 4)
    return lines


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
