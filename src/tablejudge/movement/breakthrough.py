"""Whom must my friends charge, for this model to get through?"""

from dataclasses import dataclass

from tablejudge.geometry.shapes import Point
from tablejudge.movement.phase import PhaseAnswer
from tablejudge.movement.zones import Zone
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.rulings.fields import DeclaredMove
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class BreakthroughEvidence:
    mover: Model
    goal: Point
    #: The zones that bind the mover before any charge.
    zones: tuple[Zone, ...]
    #: The plan as played, if there is one.
    phase: PhaseAnswer | None


@dataclass(frozen=True, kw_only=True)
class BreakthroughAnswer(Answer):
    """The fewest friendly charges that let a model reach a point this phase."""

    found: bool
    #: For `phase`: the charges in order, then the model's own move. Empty if none is found.
    moves: tuple[DeclaredMove, ...]
    #: No plan has fewer charges; or, if none is found, there is none at all.
    proven: bool
    #: The units that the plan leaves out of coherency.
    incoherent_units: tuple[str, ...]
    evidence: BreakthroughEvidence = hidden()
