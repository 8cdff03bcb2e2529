"""Who is under a barrage template, and where it catches most."""

from dataclasses import dataclass

from tablejudge.geometry.shapes import Point
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class BarrageEvidence:
    at: Point
    radius: float
    caught: tuple[Model, ...]
    #: Models of other sides that are under the template too.
    bystanders: tuple[Model, ...]


@dataclass(frozen=True, kw_only=True)
class BarrageAnswer(Answer):
    """The template's centre, and the side's models that it catches, in file order."""

    at: Point
    count: int
    models: tuple[str, ...]
    evidence: BarrageEvidence = hidden()
