"""Case files as an illustrated FAQ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath

from tablejudge.draw import question_of
from tablejudge.draw.reports import Html, bullets, grid, illustration, join, page, tag
from tablejudge.explain.findings import counted
from tablejudge.questions.cases import Outcome

#: A question's heading and picture leave these fields unsaid.
_DETAILS = ("orders", "path", "turning", "step", "slack")


def book_page(outcomes: Sequence[Outcome], title: str) -> str:
    """Write one HTML file with each case's question, picture, verdict and reasons."""
    entries = [_Entry(number, outcome) for number, outcome in enumerate(outcomes, 1)]
    asked = Counter(entry.question for entry in entries)
    for entry in entries:
        if asked[entry.question] > 1:  # Only the table differs, and the case's name says how.
            entry.question = f"{entry.situation()}: {entry.question[0].lower()}{entry.question[1:]}"
    chapters = [list(group) for _, group in groupby(entries, lambda e: e.outcome.case.document)]
    parts = [_summary(entries), _contents(entries)]
    for chapter in chapters:
        case = chapter[0].outcome.case
        from_file = f"{case.book_title} ({PurePath(case.document.name).name})"
        parts.append(tag("h2", from_file if len(chapters) > 1 else "The rulings"))
        parts += [entry.article() for entry in chapter]
    return page(title, *parts)


class _Entry:
    def __init__(self, number: int, outcome: Outcome) -> None:
        self.number, self.outcome = number, outcome
        self.anchor = f"case-{number}"
        self.question = question_of(outcome.answer)
        if outcome.case.name.endswith("?"):
            self.question = outcome.case.name

    def situation(self) -> str:
        """Turn the case's name into words: `Friendly ship blocks` for `friendly-ship-blocks`."""
        name = self.outcome.case.name
        words = name if " " in name else name.replace("-", " ").replace("_", " ")
        return words[0].upper() + words[1:]

    def link(self) -> Html:
        return tag("a", self.outcome.case.name, href=f"#{self.anchor}")

    def article(self) -> Html:
        case, answer = self.outcome.case, self.outcome.answer
        verdict, *reasons = answer.in_full()
        return tag(
            "article",
            tag("h3", f"{self.number}. {self.question}"),
            tag("p", " \u00b7 ".join([case.name, *self._setting()]), class_="aside"),
            self._failure(),
            illustration(answer, self.anchor, caption=False),
            tag("p", verdict, class_="verdict"),
            tag("p", tag("strong", "Why: "), case.why) if case.why else "",
            bullets(reasons) if reasons else "",
            id=self.anchor,
        )

    def _setting(self) -> Iterator[str]:
        """Name the rules in force, and the rest of what was asked."""
        table = self.outcome.answer.judged
        yield f"{table.pack.name} rules"
        asked = {str(key).lower(): value for key, value in self.outcome.case.question.items()}
        details = {key: asked[key] for key in _DETAILS if asked.get(key) is not None}
        for key, value in {**table.to_dict().get("options", {}), **details}.items():
            yield f"{key}: {_plainly(value)}"

    def _failure(self) -> str:
        if self.outcome.holds:
            return ""
        alarm = tag("strong", "\u2717 FAILED: ", class_="failed")
        return tag(
            "div",
            tag("p", alarm, "the ruling below is not the one that this case expects."),
            bullets(self.outcome.differences),
            class_="failure",
        )


def _plainly(value: object) -> str:
    if isinstance(value, list):
        steps = any(isinstance(item, list) for item in value)
        items = [_plainly(item) for item in value]
        return " then ".join(items) if steps else f"({', '.join(items)})"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _summary(entries: Sequence[_Entry]) -> Html:
    cases = counted(len(entries), "case")
    failed = [entry for entry in entries if not entry.outcome.holds]
    if not failed:
        return tag("p", f"{cases}, checked against the referee with no difference.")
    alarm = tag("strong", f"\u2717 {len(failed)} of {cases} FAILED:", class_="failed")
    return tag("div", tag("p", alarm), bullets(e.link() for e in failed), class_="failure")


def _contents(entries: Sequence[_Entry]) -> Html:
    failed = tag("strong", " \u2717 FAILED", class_="failed")
    rows = (
        (str(e.number), join([e.link(), "" if e.outcome.holds else failed]), e.question)
        for e in entries
    )
    return tag("nav", grid(("No.", "Case", "Question"), rows))
