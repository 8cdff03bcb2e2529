"""Compare an answer with what a case expects of it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Literal, get_origin, get_type_hints

from tablejudge.errors import quoted, suggest
from tablejudge.rulings.answer import Answer, shown_fields
from tablejudge.rulings.marks import InCases, parts_of
from tablejudge.table.entries import read_text
from tablejudge.table.flaws import Keys, spell_keys
from tablejudge.table.spelling import find_name, folded, yes_or_no
from tablejudge.table.table import Table
from tablejudge.table.units import Units, plain_number

#: Of a table's keys, this one holds a named value.
_IN_TABLES = ("orders", InCases.NAMED)


@cache
def _marks(kind: type) -> frozenset[tuple[str, InCases]]:
    """The name and the mark of each marked field, in an answer and in all that it holds."""
    marks, hints = {_IN_TABLES}, get_type_hints(kind, include_extras=True)
    for name in shown_fields(kind):
        for part in parts_of(hints[name]):
            if isinstance(part, InCases):
                marks.add((name, part))
            elif get_origin(part) is Literal:
                marks.add((name, InCases.NAMED))
            elif isinstance(part, type) and is_dataclass(part) and part is not Table:
                marks |= _marks(part)
    return frozenset(marks)


def worth_expecting(answer: Answer) -> dict[str, object]:
    """The fields of an answer that every right ruling shares."""
    kind: type = type(answer)
    marks = _marks(kind)

    def kept(value: object) -> object:
        if isinstance(value, list):
            return [kept(item) for item in value]
        return kept_keys(value) if isinstance(value, dict) else value

    def kept_keys(group: dict[str, object]) -> dict[str, object]:
        return {k: kept(v) for k, v in group.items() if (k, InCases.LEFT_OUT) not in marks}

    return {key: value for key, value in kept_keys(answer.to_dict()).items() if value is not None}


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:197] + "..."


@dataclass(frozen=True)
class Matcher:
    tolerance: float
    units: Units
    #: The answer's class, whose marks say how its fields are compared.
    kind: type = Answer

    def _is(self, mark: InCases, keys: Keys) -> bool:
        return any((key, mark) in _marks(self.kind) for key in keys)

    def differences(self, expected: object, got: object, keys: Keys = ()) -> Iterator[str]:
        """A line for each field that `expected` names and `got` does not match."""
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
        """Whether these are lists to compare entry by entry."""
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
