"""Counts of how rulings differ between two packs, with 95% confidence intervals.

Rulings on one table share its ships and islands, so they tend to change together. The intervals
therefore treat the table as the unit of chance, as in cluster sampling. Every sum is of whole
numbers, so the result is the same however the tables are split among workers, and memory does not
grow with their number.
"""

import math
from collections import Counter, defaultdict
from dataclasses import astuple, dataclass, field
from typing import Any, NamedTuple

from tablejudge.questions.asking import Asked

_NORMAL = 1.959964
_STUDENT_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}

#: This many positions are kept for each way of changing, and the simplest are chosen from them.
_KEPT = 4

#: A key says what is counted, and then gives the names or the `Change` that single it out.
Key = tuple[Any, ...]


class Change(NamedTuple):
    """A kind of ruling, such as `shot`, and its verdict under the first and the second pack."""

    kind: str
    before: str
    after: str


class Ruling(NamedTuple):
    """A `Change`, and whom it concerns: each by base size or class."""

    change: Change
    actor: str
    opponent: str | None
    #: The gain is 1 if the second pack is better for the actor, and -1 if it is worse.
    gain: int


class Lead(NamedTuple):
    """Where a change was seen. A lead that spans less of its table is likely to be simpler."""

    span: float
    table_number: int
    question: Asked


@dataclass
class TableTally:
    """The rulings of one table."""

    number: int
    rulings: Counter[Ruling] = field(default_factory=Counter)
    leads: dict[Change, Lead] = field(default_factory=dict)
    #: The change in reach, and the reach before it, are in whole square millimetres by class.
    reach_gained: Counter[str] = field(default_factory=Counter)
    reach_before: Counter[str] = field(default_factory=Counter)

    def count(self, ruling: Ruling, span: float, question: Asked) -> None:
        self.rulings[ruling] += 1
        self.note(ruling.change, span, question)

    def note(self, change: Change, span: float, question: Asked) -> None:
        """Keep the question as the lead for its change, if it spans the least so far."""
        known = self.leads.get(change)
        if change.before != change.after and (known is None or span < known.span):
            self.leads[change] = Lead(span, self.number, question)


class Tally:
    """Sums over many tables, by what they count.

    The keys are `("all",)`, `("kind", kind)`, `("change", Change)`, `("gain", kind, role, group)`
    and `("reach", class)`.
    """

    def __init__(self) -> None:
        self.tables = 0
        self.sums: defaultdict[Key, Sums] = defaultdict(Sums)
        self.leads: dict[Change, list[Lead]] = {}

    def add_table(self, counts: TableTally) -> None:
        parts: Counter[Key] = Counter()
        wholes: Counter[Key] = Counter()
        for (change, actor, opponent, gain), count in counts.rulings.items():
            differs = change.before != change.after
            counted: dict[Key, int] = {
                ("all",): differs,
                ("kind", change.kind): differs,
                ("gain", change.kind, "actor", actor): gain,
            }
            if opponent is not None:
                counted["gain", change.kind, "opponent", opponent] = -gain
            for key, part in counted.items():
                parts[key] += part * count
                wholes[key] += count
            if differs:
                parts["change", change] += count
        for group, area in counts.reach_before.items():
            parts["reach", group], wholes["reach", group] = counts.reach_gained[group], area
        self.tables += 1
        for key, part in parts.items():
            whole = wholes["kind", key[1].kind] if key[0] == "change" else wholes[key]
            self.sums[key] += Sums.of_table(part, whole)
        for change, lead in counts.leads.items():
            self._keep(change, [lead])

    def add(self, other: "Tally") -> None:
        self.tables += other.tables
        for key, sums in other.sums.items():
            self.sums[key] += sums
        for change, leads in other.leads.items():
            self._keep(change, leads)

    def _keep(self, change: Change, leads: list[Lead]) -> None:
        known = self.leads.get(change, []) + leads
        self.leads[change] = sorted(known, key=lambda lead: (lead.span, lead.table_number))[:_KEPT]


class Estimate(NamedTuple):
    """`low` and `high` are None with fewer than two tables, whose spread cannot be known."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Sums:
    """Sums over tables of a `part` and the `whole` that it is counted against."""

    tables: int = 0
    part: int = 0
    whole: int = 0
    part_squared: int = 0
    whole_squared: int = 0
    product: int = 0

    @classmethod
    def of_table(cls, part: int, whole: int) -> "Sums":
        return cls(1, part, whole, part * part, whole * whole, part * whole)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def against(self, base: "Sums") -> "Sums":
        """Count these sums, kept only for tables where the part occurs, against all of `base`."""
        return Sums(
            base.tables, self.part, base.whole, self.part_squared, base.whole_squared, self.product
        )

    def _variance(self) -> float:
        """Estimate the variance of part over whole, as a ratio estimator over tables."""
        scatter = (
            self.part_squared * self.whole**2
            - 2 * self.product * self.part * self.whole
            + self.whole_squared * self.part**2
        )
        return scatter / self.whole**4 * self.tables / (self.tables - 1)

    def ratio(self) -> Estimate:
        """Estimate part over whole, where the part may be negative or the larger."""
        value = self.part / self.whole if self.whole else 0.0
        if self.tables < 2 or not self.whole:
            return Estimate(value, None, None)
        margin = _student(self.tables - 1) * math.sqrt(self._variance())
        return Estimate(value, value - margin, value + margin)

    def balance(self) -> Estimate:
        """Estimate the share that gain less the share that lose, which lies between -1 and 1."""
        value, low, high = self.ratio()
        if low is None or high is None:
            return Estimate(value, None, None)
        return Estimate(value, max(low, -1.0), min(high, 1.0))

    def share(self) -> Estimate:
        """Estimate a share by Wilson's interval, at the effective sample size."""
        value, low, _ = self.ratio()
        if low is None:
            return Estimate(value, None, None)
        variance = self._variance()
        # With no spread to go by, take the worst: each table as one ruling.
        size = min(value * (1 - value) / variance, self.whole) if variance else self.tables
        spread = _student(self.tables - 1) ** 2 / size
        middle = (value + spread / 2) / (1 + spread)
        margin = math.sqrt(value * (1 - value) * spread + spread**2 / 4) / (1 + spread)
        return Estimate(
            value, max(0.0, min(value, middle - margin)), min(1.0, max(value, middle + margin))
        )


def _student(freedom: int) -> float:
    """Find Student's t at 97.5% by Fisher's series, within 0.1% from five degrees of freedom."""
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    series = z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return _STUDENT_FOR_FEW.get(freedom, series)
