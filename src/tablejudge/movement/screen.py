"""Does a line of defenders shut the way?"""

from dataclasses import dataclass

from tablejudge.geometry.shapes import Point
from tablejudge.movement.path import Pose
from tablejudge.movement.zones import Zone
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class Gap:
    """An opening in the screen that is wide enough for the mover."""

    #: Two ids; None stands for a table edge.
    between: tuple[str | None, str | None]
    #: From zone to zone, or to whatever else bounds it.
    width: float
    #: How much wider it is than the mover. It is shut once it narrows by more than this.
    close_by: float
    ends: tuple[Point, Point] = hidden()


@dataclass(frozen=True)
class ScreenEvidence:
    mover: Model
    goal: Point
    zones: tuple[Zone, ...]
    #: The way through, from the start; empty if there is none.
    poses: tuple[Pose, ...]
    #: Where neighbours in a sealed chain come closest: a point on each, or one twice.
    links: tuple[tuple[Point, Point], ...]


@dataclass(frozen=True, kw_only=True)
class ScreenAnswer(Answer):
    """Whether the way to a point is shut at every facing, with the proof."""

    #: None if undecided.
    sealed: bool | None
    #: Models and terrain that seal the way, none of which can be spared. Empty unless sealed.
    chain: tuple[str, ...]
    #: The openings that the defender would have to shut. Empty unless there is a way.
    gaps: tuple[Gap, ...]
    #: A way through that `move` accepts, allowance aside.
    path: tuple[tuple[float, ...], ...] | None
    evidence: ScreenEvidence = hidden()
