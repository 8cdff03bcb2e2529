"""Pictures of tables and answers: one drawing for files, notebooks and the browser page.

`scenes` turns an answer into a `Scene`, which holds marks in millimetres. `sheet` lays a scene out
as a picture round a `chart`, and `overlay` hands the same marks to the page, which draws the pieces
itself. `styles` says how everything looks, and `svg` writes it.
"""

from functools import lru_cache

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Note
from tablejudge.draw.scenes import scene_of, sentences_of
from tablejudge.draw.sheet import KEY_ROW, SWATCH_WIDTH, legend_entries, sheet, swatch
from tablejudge.draw.styles import Style
from tablejudge.draw.svg import (
    FONT_FILES,
    NAMESPACE,
    Inks,
    Lettering,
    PagePen,
    element,
    in_bundled_font,
)
from tablejudge.geometry.core.shapes import joined
from tablejudge.model.table import Table
from tablejudge.model.validation import Data
from tablejudge.questions.answers import Answer

__all__ = ["overlay", "picture", "png", "question_of", "theme"]

_PNG_ZOOM = 1.5

_PREFIX = "tj-"


def picture(subject: Table | Answer, *, caption: bool = True, salt: str = "") -> str:
    """Draw a table or an answer as SVG.

    Different pictures share no ids. To put the same one in a page twice, give each its own `salt`.
    """
    return sheet(scene_of(subject), sentences_of(subject), caption=caption, salt=salt)


def question_of(answer: Answer) -> str:
    """Say what was asked, in the words of a picture's caption."""
    return scene_of(answer).subject


def png(subject: Table | Answer) -> bytes:
    """Draw a table or an answer as the bytes of a PNG file."""
    import resvg_py

    svg = picture(subject)
    image = resvg_py.svg_to_bytes(
        svg,
        zoom=_PNG_ZOOM,
        font_files=[str(file) for file in FONT_FILES.values()],
        # The machine's fonts serve only for scripts that the bundled one lacks.
        skip_system_fonts=in_bundled_font(svg),
    )
    return bytes(image)


def overlay(answer: Answer) -> Data:
    """Draw an answer's evidence alone, as SVG fragments in millimetres with y up.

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
        "legend": [{"label": s.label, "svg": _page_swatch(s)} for s in legend_entries(used)],
        "focus": list(joined(scene.focus)),
    }


def theme() -> Data:
    """List every pattern, and the SVG attributes of the mat, the terrain and the bases."""
    named = {"table": styles.TABLE, "grid": styles.GRID, "zone": styles.ZONE, "link": styles.LINK}
    terrain = styles.TERRAIN_LOOKS
    named |= terrain
    for colour, livery in styles.LIVERIES.items():
        named |= {f"side-{colour}": livery.base, f"bow-{colour}": livery.bow}
    pen = PagePen(Inks(_PREFIX, styles.patterns()))
    return {
        "defs": pen.inks.definitions(),
        "styles": {
            name: {"label": style.label, "attributes": pen.attributes(style)}
            for name, style in named.items()
        },
        "swatches": {name: _page_swatch(style) for name, style in terrain.items()},
    }


def _note(note: Note, pen: PagePen) -> str:
    lettering = Lettering(12, bold=True, colour=note.colour, halo=True)
    return pen.fixed(note.at, lettering.write(note.text, 12, -14))


@lru_cache
def _page_swatch(style: Style) -> str:
    # A swatch is not zoomed with the table, so it needs patterns of its own.
    inks = Inks(f"{_PREFIX}key-")
    width, height = SWATCH_WIDTH, KEY_ROW
    sample = swatch(style, (width / 2, height / 2), inks)
    return element("svg", inks.definitions(), sample, xmlns=NAMESPACE, width=width, height=height)
