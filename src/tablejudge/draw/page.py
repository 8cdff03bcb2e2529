"""The same drawing, in parts, for the browser page, which draws the pieces itself as they move."""

from functools import lru_cache

from tablejudge.draw import legend, styles
from tablejudge.draw.markup import NAMESPACE, element
from tablejudge.draw.pen import Inks, PagePen
from tablejudge.draw.scene import Marker, Note
from tablejudge.draw.scenes import scene_of
from tablejudge.draw.styles import Style
from tablejudge.draw.text import Lettering
from tablejudge.geometry.core.shapes import joined
from tablejudge.model.validation import Data
from tablejudge.questions.answers import Answer

_PREFIX = "tj-"


def overlay(answer: Answer) -> Data:
    """An answer's evidence alone: SVG fragments in millimetres, with y up.

    `under` belongs below the bases and `over` above them; both use the patterns of `theme`. Strokes
    do not scale, and the page keeps each group of class `tj-fixed` at its size on the screen.
    """
    scene = scene_of(answer)
    pen = PagePen(Inks(_PREFIX))
    marks = [*scene.under, *scene.over]
    used = (mark.style for mark in marks if isinstance(mark, Marker) or mark.shapes)
    return {
        "under": pen.draw(scene.under),
        "over": pen.draw(scene.over) + "".join(_note(note, pen) for note in scene.notes),
        "legend": [{"label": s.label, "svg": _swatch(s)} for s in legend.entries(used)],
        "focus": list(joined(scene.focus)),
    }


def theme() -> Data:
    """Every pattern, and the SVG attributes of the mat, the terrain and each side's bases."""
    named = {"table": styles.TABLE, "grid": styles.GRID, "zone": styles.ZONE, "link": styles.LINK}
    terrain = {f"terrain-{name}": style for name, style in styles.TERRAIN.items()}
    terrain |= {f"wall-{name}": style for name, style in styles.WALLS.items()}
    named |= terrain
    for number, livery in enumerate(styles.LIVERIES):
        named |= {f"side-{number}": livery.base, f"bow-{number}": livery.bow}
    pen = PagePen(Inks(_PREFIX, styles.patterns()))
    return {
        "defs": pen.inks.definitions(),
        "styles": {
            name: {"label": style.label, "attributes": pen.attributes(style)}
            for name, style in named.items()
        },
        "swatches": {name: _swatch(style) for name, style in terrain.items()},
        "sides": [f"side-{number}" for number in range(len(styles.LIVERIES))],
    }


def _note(note: Note, pen: PagePen) -> str:
    lettering = Lettering(12, bold=True, colour=note.colour, halo=True)
    return pen.fixed(note.at, lettering.write(note.text, 12, -14))


@lru_cache
def _swatch(style: Style) -> str:
    # A swatch is not zoomed with the table, so it needs patterns of its own.
    inks = Inks(f"{_PREFIX}key-")
    width, height = legend.SWATCH_WIDTH, legend.ROW
    sample = legend.swatch(style, (width / 2, height / 2), inks)
    return element("svg", inks.definitions(), sample, xmlns=NAMESPACE, width=width, height=height)
