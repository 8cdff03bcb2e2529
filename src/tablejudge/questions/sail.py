"""Is this course legal, and which gives the best shot?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.sailing import explain_course
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import choose
from tablejudge.planning.courses import best_course
from tablejudge.questions.answers import Answer, Waypoints, answer_class
from tablejudge.questions.declaring import (
    ModelId,
    Name,
    OptionValues,
    Position,
    Turns,
    at_sea,
    check_target,
    question,
)
from tablejudge.rules.arcs import checked_position
from tablejudge.rules.moves import Code, Fault
from tablejudge.rules.paths import Waypoint, written_path
from tablejudge.rules.sailing import Course, best_shot, judge_course, speeds_allowed
from tablejudge.rules.shots import Shot
from tablejudge.rules.sight import Visibility


@dataclass(frozen=True)
class CourseViolation:
    """A rule that a course breaks."""

    code: Literal[Code, "speed", "turn"]
    #: This model or terrain is concerned, if any is.
    by: str | None
    #: The ship has gone this far when it first happens.
    after: float


@dataclass(frozen=True)
class CourseStop:
    """Where a ship first meets a ship, solid terrain or the table's edge."""

    at: Point
    facing: float


@answer_class
class SailAnswer(Answer):
    """A course, whether it is legal, and the shot at its end."""

    legal: bool
    speed: Annotated[str, InCases.NAMED]
    #: There is one for each step, or one without a step.
    turns: Annotated[tuple[float, ...], InCases.LEFT_OUT]
    #: It ends here, even if that is illegal.
    at: Point
    facing: float
    #: This gives the ship's place and facing after each turn.
    path: Waypoints
    violations: Annotated[tuple[CourseViolation, ...], InCases.ANY_ORDER]
    #: It is None unless the course meets something.
    stop: CourseStop | None
    #: This has the best shot at the target. It is None without a legal course and a shot in range.
    position: Annotated[str | None, InCases.NAMED]
    visibility: Visibility | None
    #: These weapons reach the target.
    weapons: Annotated[tuple[str, ...] | None, InCases.NAMED, InCases.IN_ORDER]
    evidence: Course = hidden()
    target: Model | None = hidden()
    shot: Shot | None = hidden()
    asked_position: str | None = hidden()
    searched: bool = hidden()

    @cached_property
    def verdict(self) -> Literal["legal", "illegal"]:
        return "legal" if self.legal else "illegal"

    def explain(self) -> Iterable[Finding]:
        return explain_course(
            self.evidence, self.target, self.asked_position, self.shot, searched=self.searched
        )


@question(
    "Is this course legal? Give --target for the best shot.",
    at_sea(model="frigate", speed="battle", turns=[0, 30]),
)
def sail(
    table: Table,
    model: ModelId,
    *,
    speed: Annotated[Name, Usage("Such as steady or battle.", "SPEED")] | None = None,
    turns: Turns | None = None,
    target: Annotated[Name, Usage("The model to shoot at.", "ID")] | None = None,
    position: Position | None = None,
    options: OptionValues | None = None,
) -> SailAnswer:
    """Judge a ship's course; or, given a target and no speed, find the one with the best shot.

    >>> import tablejudge
    >>> battle = tablejudge.example("armada-battle")
    >>> answer = tablejudge.sail(battle, "hulk", speed="steady", turns=[45])
    >>> answer.legal, answer.violations[0].code
    (False, 'turn')
    """
    table = table.with_options(options)
    ship, aim = table.model(model), None if target is None else table.model(target)
    if not table.pack.speeds:
        message = f"The {table.pack.name} rules have no speeds, so nothing sails. Ask move instead."
        raise BadInput("bad-question", message)
    check_target(ship, aim)
    if (position := checked_position(table, ship, position)) and aim is None:
        raise BadInput(
            "bad-question", "Give a target for this position, or leave the position out."
        )
    if speed is not None:
        course = judge_course(table, ship, _known(table, speed), [*map(float, turns or ())])
    elif aim is not None and not turns:
        course = best_course(table, ship, aim, position)
    else:
        hint = "Give the speed for these turns" if turns else "Give a target, or else a speed"
        raise BadInput("bad-question", f"{hint}: {', '.join(speeds_allowed(table, ship))}.")
    return sail_answer(course, aim, position, searched=speed is None)


def sail_answer(
    course: Course, aim: Model | None, position: str | None, *, searched: bool
) -> SailAnswer:
    table, stop = course.move.table, course.collision.pose if course.collision else None
    shot = best_shot(table, course.arrived, aim, position) if aim and course.legal else None
    length = table.units.length
    return SailAnswer(
        legal=course.legal,
        speed=course.speed,
        turns=course.turns,
        at=table.units.point(course.arrived.at),
        facing=course.ends[-1].facing,
        path=written_path((Waypoint(*pose) for pose in course.ends), table.units),
        violations=tuple(
            CourseViolation(f.code, f.by if isinstance(f, Fault) else None, length(f.after))
            for f in course.faults
        ),
        stop=CourseStop(table.units.point(stop.at), stop.facing) if stop else None,
        position=shot.position if shot else None,
        visibility=shot.visibility if shot else None,
        weapons=shot.weapons if shot else None,
        judged=table,
        evidence=course,
        target=aim,
        shot=shot,
        asked_position=position,
        searched=searched,
    )


def _known(table: Table, speed: str) -> str:
    try:
        return choose(speed, table.pack.speeds, "speed")
    except ValueError as error:
        raise BadInput("bad-question", f"speed: {error}") from None
