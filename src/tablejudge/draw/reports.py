"""Self-contained, printable HTML pages: their parts, and the battle report that is made of them.

Each part takes plain text, which it escapes, or `Html` from another of them.
"""

import html
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tablejudge.draw import picture
from tablejudge.draw.scene import Scene
from tablejudge.draw.scenes import changes_scene, scene_of
from tablejudge.draw.sheet import sheet
from tablejudge.draw.svg import printable
from tablejudge.explain.findings import counted
from tablejudge.explain.moves import say_now_illegal
from tablejudge.model.table import Table
from tablejudge.questions.actions import ActionAnswer, ChangeAnswer
from tablejudge.questions.answers import Answer
from tablejudge.questions.play import Actions, replayed

_STYLE = Path(__file__).with_name("report_page.css")
# The page needs nothing from anywhere, so it is allowed nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

#: A picture this many pixels wide can be read on a phone, and two fit across a printed page.
_WIDTH = 420


class Html(str):
    """Markup, as opposed to text that still has to be escaped."""


def join(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else _escaped_lines(part) for part in parts))


def tag(name: str, /, *content: str, **attributes: str) -> Html:
    """Write an element. `class_` stands for `class`."""
    pairs = "".join(
        f' {key.rstrip("_")}="{_escaped_lines(value)}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{pairs}>{join(content)}</{name}>")


def bullets(items: Iterable[str], **attributes: str) -> Html:
    return tag("ul", *(tag("li", item) for item in items), **attributes)


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    """Write a table of text."""
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", *body))


def illustration(subject: Table | Answer, salt: str, *, caption: bool = True) -> Html:
    """Draw a picture for a page. No two in one page may have the same `salt`."""
    return tag("figure", Html(picture(subject, caption=caption, salt=salt)))


def page(title: str, *content: str) -> str:
    """Write the whole file. The classes that it styles are in report_page.css."""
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


def _escaped_lines(text: str) -> str:
    return html.escape("\n".join(map(printable, text.split("\n"))))


@dataclass
class _Turn:
    """A chapter. Each move is drawn as it comes, so that no long game is held at once."""

    number: int
    #: The action with this number began the turn. It is 0 if none did.
    begun_by: int = 0
    moves: int = 0
    changes: int = 0
    articles: list[Html] = field(default_factory=list)
    #: These numbered changes, made since the last move, share a picture.
    run: list[tuple[int, ChangeAnswer]] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return f"after-{self.begun_by}"

    def add(self, number: int, answer: ActionAnswer, before: Table) -> None:
        if isinstance(answer, ChangeAnswer):
            self.changes += 1
            self.run.append((number, answer))
        else:
            self.moves += 1
            self._end_run(before)
            self.articles.append(_move(number, answer))

    def end(self, table: Table, heading: str) -> None:
        self._end_run(table)
        self.articles.append(_position(heading, table, self.anchor))

    def _end_run(self, table: Table) -> None:
        if self.run:
            self.articles.append(_changes(self.run, table))
        self.run = []

    def chapter(self) -> Html:
        begun = f"Action {self.begun_by} begins this turn."
        return tag(
            "section",
            tag("h2", f"Turn {self.number}", id=self.anchor),
            tag("p", begun, class_="aside") if self.begun_by else "",
            tag("div", *self.articles, class_="actions"),
        )


def battle_report(start: Table, actions: Actions, warnings: Sequence[str] = ()) -> str:
    """Write a game as one page, with each action's picture and ruling, turn by turn.

    A malformed action raises `ValidationError`.
    """
    turns, table, illegal = [_Turn(start.turn)], start, []
    turns[0].articles.append(_position("At the start", start, "start"))
    for number, (answer, after) in enumerate(replayed(start, actions), 1):
        if not answer.legal:
            illegal.append(say_now_illegal(number, answer.reasons))
        if after.turn == table.turn:
            turns[-1].add(number, answer, table)
        else:
            turns[-1].end(table, f"At the end of turn {table.turn}")
            turns.append(_Turn(after.turn, number))
        table = after
    turns[-1].end(table, "As the game stands")
    warnings = list(dict.fromkeys([*illegal, *warnings]))
    rows = (
        (tag("a", f"Turn {t.number}", href=f"#{t.anchor}"), str(t.moves), str(t.changes))
        for t in turns
    )
    return page(
        start.title or "Battle report",
        tag("p", " \u00b7 ".join(_setting(start, len(actions))), class_="aside"),
        tag("div", bullets(warnings), class_="failure") if warnings else "",
        tag("nav", grid(("Turn", "Moves", "Other changes"), rows)),
        *(turn.chapter() for turn in turns),
    )


def _setting(start: Table, actions: int) -> Iterator[str]:
    yield counted(actions, "action")
    yield start.pack.title
    for key, value in start.to_dict().get("options", {}).items():
        yield f"{key}: {str(value).lower()}"


def _position(heading: str, table: Table, salt: str) -> Html:
    return tag("article", tag("h3", heading), _figure(scene_of(table), heading, salt))


def _move(number: int, answer: ActionAnswer) -> Html:
    mover = answer.evidence.mover  # type: ignore[union-attr]
    words = [answer.fact, answer.doubt, *(f"Warning: {warning}" for warning in answer.warnings)]
    if not answer.legal:
        words.append("It stands as played.")
    return tag(
        "article",
        tag("h3", f"{number}. {mover.id} ({mover.side})"),
        _figure(scene_of(answer), answer.headline, str(number)),
        tag("p", answer.headline, class_="verdict"),
        bullets(filter(None, words)) if any(words) else "",
    )


def _changes(run: Sequence[tuple[int, ChangeAnswer]], table: Table) -> Html:
    first, last = run[0][0], run[-1][0]
    heading = f"{first}{f' to {last}' * (last > first)}. Decided by the players"
    # A piece that changed twice is shown as it last was.
    pieces = {piece.id: piece for _, answer in run for piece in answer.pieces}
    return tag(
        "article",
        tag("h3", heading),
        _figure(changes_scene(table, list(pieces.values())), heading, str(first)),
        tag("ol", *(tag("li", a.headline, f" {a.fact or ''}") for _, a in run), start=str(first)),
    )


def _figure(scene: Scene, title: str, salt: str) -> Html:
    scene.names_crowds = False
    return tag("figure", Html(sheet(scene, [title, ""], caption=False, salt=salt, width=_WIDTH)))
