"""Run case files: questions whose answers are known."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, WithJsonSchema

from tablejudge.questions.asking import Asked, ask, put_question
from tablejudge.questions.matching import Matcher, worth_expecting
from tablejudge.rulings.answer import Answer
from tablejudge.table.document import Document, read_document
from tablejudge.table.entries import FORMAT, Entry, FileEntry, Name, Number, Text
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.reading import build_table, load
from tablejudge.table.saving import yaml_text
from tablejudge.table.table import Table
from tablejudge.table.writing import self_contained


def _names_a_field(expect: dict[str, object]) -> dict[str, object]:
    if not expect:
        raise ValueError("name at least one field of the answer, or the case proves nothing.")
    return expect


def _not_negative(tolerance: float) -> float:
    if tolerance < 0:
        raise ValueError("a tolerance cannot be negative.")
    return tolerance


class CaseEntry(Entry):
    """A question with a known answer."""

    name: Name
    why: Text = ""
    table: Annotated[Any, WithJsonSchema({"type": ["object", "string"]})]
    question: dict[str, object]
    expect: Annotated[dict[str, object], AfterValidator(_names_a_field)]
    tolerance: Annotated[Number, AfterValidator(_not_negative)] = 1e-6


class CaseFile(FileEntry):
    """Rulings that `tablejudge check` tests."""

    cases: list[CaseEntry] = Field(fail_fast=True)
    title: Text | None = None


@dataclass(frozen=True)
class Case:
    name: str
    why: str
    table: Table
    question: Asked
    expect: Mapping[str, object]
    tolerance: float
    #: Its file, and its place in that file's list.
    document: Document
    number: int
    #: Its file's title, which heads the FAQ.
    book_title: str


@dataclass(frozen=True)
class Outcome:
    """A case, the answer that it got, and a line for each field that is not as expected."""

    case: Case
    answer: Answer
    differences: tuple[str, ...]

    @property
    def holds(self) -> bool:
        return not self.differences


def read_cases(path: Path) -> list[Case]:
    return open_cases(read_document(path, "bad-case"), path.parent)


def open_cases(document: Document, folder: Path) -> list[Case]:
    """The cases in `document`. A table or pack that it names is sought in `folder`."""
    cases = []
    with document.blamed("bad-case"):
        file = CaseFile.read(document.data)
        if not file.cases:
            raise Flaw("there are no cases. Add one.", ("cases",))
        for number, entry in enumerate(file.cases):
            with under("cases", number, "table"):
                named = isinstance(entry.table, str)
                table = load(folder / entry.table) if named else build_table(entry.table, folder)
            asked = entry.question, entry.expect, entry.tolerance
            place = document, number, file.title or "Rulings"
            cases.append(Case(entry.name, entry.why, table, *asked, *place))
    return cases


def run_case(case: Case) -> Outcome:
    """Raises `BadInput` if the case's question cannot be put."""
    with case.document.blamed("bad-case"), under("cases", case.number, "question"):
        answer = put_question(case.table, case.question)
    matcher = Matcher(case.tolerance, case.table.units, type(answer))
    return Outcome(case, answer, tuple(matcher.differences(case.expect, answer.to_dict())))


def case_to_yaml(table: Table, question: Asked, name: str, why: str = "") -> str:
    """A case file that expects today's ruling on `question`."""
    answer = ask(table, question)
    case = {
        "name": name,
        "why": why or answer.reasons[0],
        "table": self_contained(table),
        "question": question,
        "expect": worth_expecting(answer),
    }
    return yaml_text({"format": FORMAT, "cases": [case]})
