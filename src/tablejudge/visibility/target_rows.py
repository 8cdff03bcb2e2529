"""One row of `targets`."""

from dataclasses import dataclass
from typing import Annotated

from tablejudge.rulings.marks import InCases
from tablejudge.visibility.grading import Visibility


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked, with the `weapons` that reach so far."""

    position: Annotated[str, InCases.NAMED]
    target: str
    visibility: Visibility
    to_hit: int
    range: float
    weapons: Annotated[tuple[str, ...], InCases.NAMED, InCases.IN_ORDER]
    #: Whether any does. None if neither the pack nor the model names a weapon.
    in_range: bool | None
    #: As for `sight`.
    confidence: float | None = None
    crosses: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        return "out of range" if self.in_range is False else self.visibility
