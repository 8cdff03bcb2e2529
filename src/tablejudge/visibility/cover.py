"""Where a ship would be hidden from the enemy's guns."""

from dataclasses import dataclass

from tablejudge.rulings.answer import Answer, hidden
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class CoverEvidence:
    model: Model
    step: float
    xs: tuple[float, ...]
    ys: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class CoverAnswer(Answer):
    """The best visibility that any enemy has of the model, at each point of a grid."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    #: A row for each of `ys`; None where the model cannot stand.
    grid: tuple[tuple[str | None, ...], ...]
    #: For each visibility, its share of the points where the model can stand.
    shares: dict[str, float]
    evidence: CoverEvidence = hidden()
