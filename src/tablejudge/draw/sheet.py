"""A whole picture: the verdict on top, then the map, its key and any doubt."""

import hashlib
import math
from collections.abc import Sequence

from tablejudge.draw import close_up, styles
from tablejudge.draw.caption import heading, notes
from tablejudge.draw.chart import Chart
from tablejudge.draw.frame import frame_round
from tablejudge.draw.legend import legend
from tablejudge.draw.markup import NAMESPACE, element, escaped
from tablejudge.draw.naming import CROWD
from tablejudge.draw.pen import Inks
from tablejudge.draw.scene import Scene
from tablejudge.draw.text import FONT_FAMILY
from tablejudge.geometry.core.shapes import joined

#: Pixels.
_WIDTH, _CROWDED_WIDTH = 820, 1100
_MARGIN = 18
_SPACE = 12
_AXIS_ROOM = 28
# Stands for the ids' prefix until the picture is complete. No user's text can hold it.
_PREFIX = "\0"


def sheet(
    scene: Scene, sentences: Sequence[str], *, caption: bool, salt: str, width: int | None = None
) -> str:
    """The picture as SVG. `sentences` are the verdict, its fact, and what goes below the map."""
    inks = Inks(_PREFIX)
    focus = joined(scene.focus)
    width = width or (_CROWDED_WIDTH if len(scene.table.models_near(focus)) > CROWD else _WIDTH)
    inner = width - 2 * _MARGIN
    above, top = (
        heading(scene, sentences[0], sentences[1], (_MARGIN, _SPACE), inner)
        if caption
        else ("", -_SPACE)
    )
    top += 2 * _SPACE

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
    key, key_height = legend(used, bar, (_MARGIN, top), inner, inks)
    top += key_height + _SPACE / 2
    below, below_height = notes(sentences[2:] if caption else (), (_MARGIN, top), inner)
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
