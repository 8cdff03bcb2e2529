"""Compare an answer with what a case expects of it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tablejudge.errors import quoted, suggest
from tablejudge.table.entries import read_text
from tablejudge.table.flaws import Keys, spell_keys
from tablejudge.table.spelling import find_name, folded, yes_or_no
from tablejudge.table.units import Units, plain_number

#: Lists of text that are not ids, so their order counts.
_TEXT_IN_ORDER = {"grid", "reasons", "warnings", "weapons"}
#: Fields that hold a named value, which may be written in any letter case.
_NAMED_VALUES = {
    "code",
    "grid",
    "option",
    "orders",
    "position",
    "value",
    "verdict",
    "visibility",
    "weapons",
}


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:197] + "..."


@dataclass(frozen=True)
class Matcher:
    tolerance: float
    units: Units

    def differences(self, expected: Any, got: Any, keys: Keys = ()) -> Iterator[str]:
        """A line for each field that `expected` names and `got` does not match."""
        if isinstance(expected, Mapping) and isinstance(got, Mapping):
            for word, value in expected.items():
                if (key := find_name(str(word), got)) is not None:
                    yield from self.differences(value, got[key], (*keys, key))
                else:
                    place = spell_keys((*keys, str(word)), None)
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
        return keys[-1] != "violations" and not (ids and _TEXT_IN_ORDER.isdisjoint(keys))

    def _number(self, expected: object) -> float:
        if isinstance(expected, str) and not expected.strip().endswith("%"):
            return self.units.length(self.units.read(expected))
        return plain_number(expected)

    def _same(self, expected: Any, got: Any, keys: Keys) -> bool:
        if isinstance(expected, list) and isinstance(got, list):
            return len(expected) == len(got) and self._pair_up(expected, got, keys)
        try:
            if isinstance(got, bool):
                return yes_or_no(expected) == got
            if isinstance(got, int | float):
                return abs(self._number(expected) - got) <= self.tolerance
            if isinstance(got, str):
                spell = str if _NAMED_VALUES.isdisjoint(keys) else folded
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
