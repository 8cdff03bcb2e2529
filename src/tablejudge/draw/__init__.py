"""Pictures of tables and answers: one drawing for files, notebooks and the browser page.

`scenes` says what each answer shows, `sheet` lays that out as a picture, and `page` hands the same
marks to the browser.
"""

from tablejudge.draw.page import overlay, theme
from tablejudge.draw.scenes import scene_of, sentences_of
from tablejudge.draw.sheet import sheet
from tablejudge.draw.text import FONT_FILES, in_bundled_font
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer

__all__ = ["overlay", "picture", "png", "question_of", "theme"]

_PNG_ZOOM = 1.5


def picture(subject: Table | Answer, *, caption: bool = True, salt: str = "") -> str:
    """A table or an answer, drawn as SVG.

    Different pictures share no ids. To put the same one in a page twice, give each its own `salt`.
    """
    return sheet(scene_of(subject), sentences_of(subject), caption=caption, salt=salt)


def question_of(answer: Answer) -> str:
    """What was asked, as a picture's caption puts it."""
    return scene_of(answer).subject


def png(subject: Table | Answer) -> bytes:
    """The same picture as a PNG file's bytes."""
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
