"""SVG elements, written so that a user's text stays text."""

import html
import re

# What XML forbids, and the marks that would reverse the text round a name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NAMESPACE = "http://www.w3.org/2000/svg"

Attributes = dict[str, str | float | None]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def escaped(text: str) -> str:
    return html.escape(printable(text), quote=False)


def number(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.12g}"


def element(tag: str, *content: str, **attributes: str | float | None) -> str:
    """`content` is markup. `stroke_width=2` writes `stroke-width="2"`; `None` writes nothing."""
    opening = [tag]
    for name, value in attributes.items():
        if value is not None:
            text = html.escape(value) if isinstance(value, str) else number(value)
            opening.append(f'{name.rstrip("_").replace("_", "-")}="{text}"')
    inside = "".join(content)
    return f"<{' '.join(opening)}>{inside}</{tag}>" if inside else f"<{' '.join(opening)}/>"
