"""A self-contained, printable HTML page, and the parts that reports are made of.

Every function takes plain text, which it escapes, or `Html` from another of them.
"""

import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from tablejudge.draw import picture
from tablejudge.draw.markup import printable
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer

_STYLE = Path(__file__).with_name("report_page.css")
# The page needs nothing from anywhere, so it is allowed nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Html(str):
    """Markup, as opposed to text that still has to be escaped."""


def join(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else _escaped(part) for part in parts))


def tag(name: str, /, *content: str, **attributes: str) -> Html:
    """An element. Write `class_` for `class`."""
    pairs = "".join(f' {key.rstrip("_")}="{_escaped(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{pairs}>{join(content)}</{name}>")


def bullets(items: Iterable[str], **attributes: str) -> Html:
    return tag("ul", *(tag("li", item) for item in items), **attributes)


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    """A table of text."""
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", *body))


def illustration(subject: Table | Answer, salt: str, *, caption: bool = True) -> Html:
    """A picture. No two in a page may have the same `salt`."""
    return tag("figure", Html(picture(subject, caption=caption, salt=salt)))


def page(title: str, *content: str) -> str:
    """The whole file. The classes that it styles are in report_page.css."""
    head = tag(
        "head",
        Html('<meta charset="utf-8">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        Html(f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'),
        tag("title", title),
        tag("style", Html(_STYLE.read_text(encoding="utf-8"))),
    )
    footer = tag("footer", "Made with tablejudge, an unofficial referee for tabletop wargames.")
    body = tag("body", tag("main", tag("h1", title), *content), footer)
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _escaped(text: str) -> str:
    return html.escape("\n".join(map(printable, text.split("\n"))))
