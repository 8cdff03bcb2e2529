"""Rates with 95% confidence intervals in which the table, not the ruling, is the unit of chance.

Rulings on one table share its ships and islands, so they tend to change together. Every sum here is
of whole numbers, which makes the result the same however the tables are split among workers.
"""

import math
from dataclasses import astuple, dataclass
from typing import NamedTuple

_NORMAL = 1.959964
_STUDENT_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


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
        """These sums, kept only for tables where the part occurs, against all of `base`'s."""
        return Sums(
            base.tables, self.part, base.whole, self.part_squared, base.whole_squared, self.product
        )

    def _variance(self) -> float:
        """Of part / whole, from how far each table's part lies from its share of the whole."""
        scatter = (
            self.part_squared * self.whole**2
            - 2 * self.product * self.part * self.whole
            + self.whole_squared * self.part**2
        )
        return scatter / self.whole**4 * self.tables / (self.tables - 1)

    def ratio(self) -> Estimate:
        """Part over whole, where the part may be negative or the larger."""
        value = self.part / self.whole if self.whole else 0.0
        if self.tables < 2 or not self.whole:
            return Estimate(value, None, None)
        margin = _student(self.tables - 1) * math.sqrt(self._variance())
        return Estimate(value, value - margin, value + margin)

    def balance(self) -> Estimate:
        """The share that gain less the share that lose, which lies between -1 and 1."""
        value, low, high = self.ratio()
        if low is None or high is None:
            return Estimate(value, None, None)
        return Estimate(value, max(low, -1.0), min(high, 1.0))

    def share(self) -> Estimate:
        """Wilson's interval, for the number of independent rulings that would vary as much."""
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
    """Student's t at 97.5%, by Fisher's series: within 0.1% from five degrees of freedom up."""
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    series = z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return _STUDENT_FOR_FEW.get(freedom, series)
