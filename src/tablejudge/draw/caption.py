"""A picture's words: the question and the verdict above the map, and any doubt below it."""

from collections.abc import Iterable, Sequence

from tablejudge.draw import styles
from tablejudge.draw.markup import element
from tablejudge.draw.scene import Scene, Tone
from tablejudge.draw.text import Lettering
from tablejudge.geometry.core.shapes import Point

_SUBJECT = Lettering(13, colour=styles.MUTED)
_VERDICT = Lettering(19, bold=True)
_LONG_VERDICT = Lettering(16, bold=True)
_BECAUSE = Lettering(14)
_REASON = Lettering(14)
_MOST_REASONS = 10
#: Pixels.
_BADGE_ROOM = 42

_BADGES: dict[Tone, tuple[str, str]] = {
    "yes": (styles.GREEN, "M-7 0L-2 5L7 -5"),
    "partly": (styles.AMBER, "M0 -7V2M0 7.5v.01"),
    "unsure": (styles.MUTED, "M-4.5 -4a4.5 4.5 0 1 1 6.5 4q-2 1 -2 3M0 8.5v.01"),
    "no": (styles.RED, "M-5.5 -5.5L5.5 5.5M-5.5 5.5L5.5 -5.5"),
}


def heading(
    scene: Scene, headline: str, fact: str, corner: Point, width: float
) -> tuple[str, float]:
    """The markup and its height."""
    left, top = corner
    indent = _BADGE_ROOM if scene.tone else 0
    room = width - indent
    lines = [(_SUBJECT, _SUBJECT.shortened(scene.subject, room))]
    bold = _VERDICT if _VERDICT.width(headline) <= room else _LONG_VERDICT
    lines += [(bold, text) for text in bold.wrapped(headline, room, 3)]
    lines += [(_BECAUSE, text) for text in _BECAUSE.wrapped(fact, room, 4)]
    markup, height = _set(lines, left + indent, top)
    return markup + (_badge(scene.tone, left + 15, top + 24) if scene.tone else ""), height


def notes(reasons: Sequence[str], corner: Point, width: float) -> tuple[str, float]:
    """The markup and its height."""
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
