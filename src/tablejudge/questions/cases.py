"""Run case files: questions whose answers are known."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

from pydantic import AfterValidator, Field, WithJsonSchema

from tablejudge.errors import quoted, suggest
from tablejudge.examples import open_named
from tablejudge.files.documents import Document, FileEntry, read_document
from tablejudge.files.saving import yaml_text
from tablejudge.files.tables import build_table
from tablejudge.model.annotations import InCases, parts_of
from tablejudge.model.table import Table, self_contained
from tablejudge.model.units import Units, plain_number
from tablejudge.model.validation import (
    FORMAT,
    Entry,
    Keys,
    Name,
    Number,
    Text,
    find_name,
    folded,
    read_text,
    spell_keys,
    under,
    yes_or_no,
)
from tablejudge.questions.answers import Answer, shown_fields
from tablejudge.questions.asking import Asked, ask, put_question

#: Of a table's keys, this one holds a named value.
_IN_TABLES = ("orders", InCases.NAMED)


@cache
def _annotations(kind: type) -> frozenset[tuple[str, InCases]]:
    """Collect the name and `InCases` note of each field that has one, at any depth of an answer."""
    notes = {_IN_TABLES}
    for name, hint in shown_fields(kind).items():
        for part in parts_of(hint):
            if isinstance(part, InCases):
                notes.add((name, part))
            elif get_origin(part) is Literal:
                notes.add((name, InCases.NAMED))
            elif isinstance(part, type) and is_dataclass(part) and part is not Table:
                notes |= _annotations(part)
    return frozenset(notes)


def worth_expecting(answer: Answer) -> dict[str, object]:
    """Keep the fields of an answer that every right ruling shares."""
    kind: type = type(answer)
    notes = _annotations(kind)

    def kept(value: object) -> object:
        if isinstance(value, list):
            return [kept(item) for item in value]
        return kept_keys(value) if isinstance(value, dict) else value

    def kept_keys(group: dict[str, object]) -> dict[str, object]:
        return {k: kept(v) for k, v in group.items() if (k, InCases.LEFT_OUT) not in notes}

    return {key: value for key, value in kept_keys(answer.to_dict()).items() if value is not None}


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:197] + "..."


@dataclass(frozen=True)
class Matcher:
    tolerance: float
    units: Units
    #: The notes of this class of answer say how its fields are compared.
    kind: type = Answer

    def _is(self, mark: InCases, keys: Keys) -> bool:
        return any((key, mark) in _annotations(self.kind) for key in keys)

    def differences(self, expected: object, got: object, keys: Keys = ()) -> Iterator[str]:
        """Give a line for each field that `expected` names and `got` does not match."""
        if isinstance(expected, Mapping) and isinstance(got, Mapping):
            for word, value in expected.items():
                if (key := find_name(str(word), got)) is not None:
                    yield from self.differences(value, got[key], (*keys, key))
                else:
                    place = spell_keys((*keys, str(word)), None)
                    yield f"{place}: the answer has no field {quoted(word)}. {suggest(word, got)}"
        elif (
            isinstance(expected, list)
            and isinstance(got, list)
            and self._in_order(expected, got, keys)
        ):
            for number, pair in enumerate(zip(expected, got, strict=True)):
                yield from self.differences(*pair, (*keys, number))
        elif not self._same(expected, got, keys):
            yield f"{spell_keys(keys, None)}: expected {_shown(expected)}, got {_shown(got)}"

    def _in_order(self, expected: list[object], got: list[object], keys: Keys) -> bool:
        """Say whether these are lists to compare entry by entry."""
        if len(expected) != len(got):
            return False
        ids = all(isinstance(item, str | None) for item in got) and any(got)
        return (
            self._is(InCases.IN_ORDER, keys) if ids else not self._is(InCases.ANY_ORDER, keys[-1:])
        )

    def _number(self, expected: object) -> float:
        if isinstance(expected, str) and not expected.strip().endswith("%"):
            return self.units.length(self.units.read(expected))
        return plain_number(expected)

    def _same(self, expected: object, got: object, keys: Keys) -> bool:
        if isinstance(expected, list) and isinstance(got, list):
            return len(expected) == len(got) and self._pair_up(expected, got, keys)
        try:
            if isinstance(got, bool):
                return yes_or_no(expected) == got
            if isinstance(got, int | float):
                return abs(self._number(expected) - got) <= self.tolerance
            if isinstance(got, str):
                spell = folded if self._is(InCases.NAMED, keys) else str
                return spell(read_text(expected)) == spell(got)
        except ValueError:
            return False
        return expected is None and got is None

    def _pair_up(self, expected: list[object], got: list[object], keys: Keys) -> bool:
        """Match each expected entry with a different one of `got`, by augmenting paths.

        An entry that names few fields may fit several, so an earlier choice may have to give way.
        """
        fits = [
            [n for n, item in enumerate(got) if not any(self.differences(wanted, item, keys))]
            for wanted in expected
        ]
        holder: dict[int, int] = {}

        def place(wanted: int, tried: set[int]) -> bool:
            for number in sorted(fits[wanted], key=holder.__contains__):
                if number not in tried:
                    tried.add(number)
                    if number not in holder or place(holder[number], tried):
                        holder[number] = wanted
                        return True
            return False

        return all(place(wanted, set()) for wanted in range(len(expected)))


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


def _has_a_case(cases: list[CaseEntry]) -> list[CaseEntry]:
    if not cases:
        raise ValueError("there are no cases. Add one.")
    return cases


class CaseFile(FileEntry):
    """Rulings that `tablejudge check` tests."""

    cases: Annotated[list[CaseEntry], AfterValidator(_has_a_case)] = Field(fail_fast=True)
    title: Text | None = None


@dataclass(frozen=True)
class Case:
    name: str
    why: str
    table: Table
    question: Asked
    expect: Mapping[str, object]
    tolerance: float
    #: These give its file, and its place in that file's list.
    document: Document
    number: int
    #: Its file's title heads the FAQ.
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
    """Read the cases in a document. A table or pack that it names is sought in `folder`."""
    cases = []
    with document.locating("bad-case"):
        file = CaseFile.read(document.data)
        for number, entry in enumerate(file.cases):
            with under("cases", number, "table"):
                named = isinstance(entry.table, str)
                table = (open_named if named else build_table)(entry.table, folder)
            asked = entry.question, entry.expect, entry.tolerance
            place = document, number, file.title or "Rulings"
            cases.append(Case(entry.name, entry.why, table, *asked, *place))
    return cases


def run_case(case: Case) -> Outcome:
    """Put a case's question and compare the answer. One that cannot be put is bad input."""
    with case.document.locating("bad-case"), under("cases", case.number, "question"):
        answer = put_question(case.table, case.question)
    matcher = Matcher(case.tolerance, case.table.units, type(answer))
    return Outcome(case, answer, tuple(matcher.differences(case.expect, answer.to_dict())))


def case_to_yaml(table: Table, question: Asked, name: str, why: str = "") -> str:
    """Write a case file that expects today's ruling on a question."""
    answer = ask(table, question)
    case = {
        "name": name,
        "why": why or " ".join(answer.reasons[:2]),
        "table": self_contained(table),
        "question": question,
        "expect": worth_expecting(answer),
    }
    return yaml_text({"format": FORMAT, "cases": [case]})
