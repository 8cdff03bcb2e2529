"""Run case files: questions whose answers are known."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, WithJsonSchema

from tablejudge.errors import quoted, suggest
from tablejudge.questions.asking import put_question
from tablejudge.rulings.answer import Answer
from tablejudge.table.document import Document, read_document
from tablejudge.table.entries import Entry, FileEntry, Name, Number, Text, read_text
from tablejudge.table.flaws import Flaw, Keys, spell_keys, under
from tablejudge.table.reading import build_table, load
from tablejudge.table.spelling import find_name, folded, yes_or_no
from tablejudge.table.table import Table
from tablejudge.table.units import millimetres, plain_number

#: Fields whose order means nothing, though their entries are not ids.
_IN_ANY_ORDER = ("violations",)
#: Fields that hold a named value, which may be written in any letter case.
_NAMED_VALUES = (
    "visibility",
    "verdict",
    "position",
    "code",
    "option",
    "value",
    "orders",
    "weapons",
)


def _names_a_field(expect: dict[str, Any]) -> dict[str, Any]:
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
    question: dict[str, Any]
    expect: Annotated[dict[str, Any], AfterValidator(_names_a_field)]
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
    question: Mapping[str, Any]
    expect: Mapping[str, Any]
    tolerance: float
    #: Its file, and its place in that file's list.
    document: Document
    number: int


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
        entries = CaseFile.read(document.data).cases
        if not entries:
            raise Flaw("there are no cases. Add one.", ("cases",))
        for number, entry in enumerate(entries):
            with under("cases", number, "table"):
                named = isinstance(entry.table, str)
                table = load(folder / entry.table) if named else build_table(entry.table, folder)
            asked = entry.question, entry.expect, entry.tolerance
            cases.append(Case(entry.name, entry.why, table, *asked, document, number))
    return cases


def run_case(case: Case) -> Outcome:
    """Raises `BadInput` if the case's question cannot be put."""
    with case.document.blamed("bad-case"), under("cases", case.number, "question"):
        answer = put_question(case.table, case.question)
    matcher = _Matcher(case.tolerance, lambda text: _number_in(text, case.table))
    return Outcome(case, answer, tuple(matcher.differences(case.expect, answer.to_dict(), ())))


def _number_in(text: object, table: Table) -> float:
    if isinstance(text, str) and not text.strip().endswith("%"):
        return table.units.length(millimetres(text, table.units.mm))
    return plain_number(text)


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:197] + "..."


@dataclass(frozen=True)
class _Matcher:
    tolerance: float
    read_number: Callable[[object], float]

    def differences(self, expected: Any, got: Any, keys: Keys) -> Iterator[str]:
        if isinstance(expected, Mapping) and isinstance(got, Mapping):
            for word, value in expected.items():
                if (key := find_name(word, got)) is not None:
                    yield from self.differences(value, got[key], (*keys, key))
                else:
                    place = spell_keys((*keys, word), None)
                    yield f"{place}: the answer has no field {quoted(word)}. {suggest(word, got)}"
        elif self._in_order(expected, got, keys):
            for number, pair in enumerate(zip(expected, got, strict=True)):
                yield from self.differences(*pair, (*keys, number))
        elif not self._same(expected, got, keys):
            yield f"{spell_keys(keys, None)}: expected {_shown(expected)}, got {_shown(got)}"

    def _in_order(self, expected: object, got: object, keys: Keys) -> bool:
        """Whether these are lists to compare entry by entry."""
        if not (isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got)):
            return False
        ids = all(isinstance(item, str | None) for item in got) and any(got)
        return keys[-1] not in _IN_ANY_ORDER and (not ids or "grid" in keys or "reasons" in keys)

    def _same(self, expected: Any, got: Any, keys: Keys) -> bool:
        if isinstance(expected, list) and isinstance(got, list):
            return len(expected) == len(got) and self._pair_up(expected, got, keys)
        try:
            if isinstance(got, bool):
                return yes_or_no(expected) == got
            if isinstance(got, int | float):
                return abs(self.read_number(expected) - got) <= self.tolerance
            if isinstance(got, str):
                spell = folded if keys[-1] in _NAMED_VALUES else str
                return spell(read_text(expected)) == spell(got)
        except ValueError:
            return False
        return expected is None and got is None

    def _pair_up(self, expected: list[Any], got: list[Any], keys: Keys) -> bool:
        """Whether each expected entry can have a different one of `got`.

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
