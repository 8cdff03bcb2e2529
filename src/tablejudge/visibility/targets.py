"""Every enemy that a ship's weapon positions can shoot at."""

from dataclasses import dataclass

from tablejudge.geometry.shapes import Point
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked, with the `weapons` that reach so far."""

    position: str
    target: str
    visibility: str
    to_hit: int
    range: float
    weapons: tuple[str, ...]


@dataclass(frozen=True)
class TargetsEvidence:
    model: Model
    #: One clear line for each of the answer's targets.
    lines: tuple[tuple[Point, Point], ...]


@dataclass(frozen=True, kw_only=True)
class TargetsAnswer(Answer):
    """The shots, nearest first."""

    targets: tuple[Target, ...]
    evidence: TargetsEvidence = hidden()
