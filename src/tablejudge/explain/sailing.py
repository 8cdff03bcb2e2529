"""What a judge says about a course."""

from collections.abc import Iterator

from tablejudge.explain.findings import (
    Assumption,
    Detail,
    Fact,
    Finding,
    Headline,
    Rule,
    assumed,
    cited,
    counted,
    listed,
    the,
)
from tablejudge.explain.moves import assumed_of_move, broken_rule, say_fault
from tablejudge.explain.sight import say_position
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.sailing import Breach, Course, most_turn, speeds_allowed
from tablejudge.rules.shots import Shot

_STEPS = "Each step is a ship's whole move, straight ahead, and it may turn after each"
_MOST_FAULTS_TOLD = 8


def explain_course(
    course: Course, target: Model | None, shot: Shot | None, *, searched: bool
) -> Iterator[Finding]:
    move, table, ship = course.move, course.move.table, the(course.mover.id)
    steps_rule = cited(table, _STEPS, ("speeds", course.speed), "turning")
    if not course.legal:
        none = f"No legal course was found for {ship}."
        yield Headline(none if searched else f"Illegal: {ship} may not sail this course.")
        for number, fault in enumerate(course.faults[:_MOST_FAULTS_TOLD]):
            if isinstance(fault, Breach):
                words, rule = _say_breach(table, course, fault)
            else:
                words, rule = say_fault(move, fault), broken_rule(move, fault)
            yield from [Detail(f"It also {words}.")] if number else [Fact(f"It {words}."), rule]
        yield Detail(f"It {_say_course(table, course)}.")
    elif searched and target:
        if shot:
            yield Headline(f"Best found: {ship} gets a {shot.visibility} shot at {the(target.id)}.")
            yield from (Fact(f"It {_say_course(table, course)}."), _shot_at(target, shot))
        else:
            yield Headline(f"No course was found that gives {ship} a shot at {the(target.id)}.")
            yield Fact(f"To close in, it {_say_course(table, course)}.")
        yield steps_rule
        yield Rule("The better shot is full, then has more weapons that reach, then sees more.")
        yield Detail("This is the best course found; a search can miss a narrow chance.")
    else:
        yield from (Headline(f"Legal: {ship} may sail this course."), steps_rule)
        yield from [_shot_at(target, shot)] if target else []
        yield Fact(f"It {_say_course(table, course)}.")
    yield from assumed_of_move(move)
    if any(course.turns):
        if course.mover.turn is None and table.pack.is_assumed("turning", "usual_turn"):
            usual = table.pack.usual_turn
            yield Assumption(f"a ship with no turn of its own turns up to {usual:g}°")
        yield from assumed(table, "turning")


def _say_turn(degrees: float) -> str:
    return f"{abs(degrees):g}° {'right' if degrees > 0 else 'left'}" if degrees else "0°"


def _say_course(table: Table, course: Course) -> str:
    turns = ", then ".join(map(_say_turn, course.turns[: len(course.ends)]))
    steps = "no step"
    if course.steps:
        length = table.units.say(course.move.length / course.steps)
        steps = f"{counted(course.steps, 'step')} of {length}"
    return f"goes at {course.speed} speed: {steps}" + (
        f", turning {turns}" if any(course.turns) else ""
    )


def _shot_at(target: Model, shot: Shot | None) -> Fact:
    if not (shot and shot.position):
        return Fact(f"It ends with no shot in range at {the(target.id)}.")
    arms = f", for {listed(shot.weapons)} weapons" if shot.weapons else ""
    return Fact(
        f"Its {say_position(shot.table, shot.position)} ends with a {shot.visibility} shot at "
        f"{the(target.id)}, at {shot.table.units.say(shot.range or 0.0)}{arms}."
    )


def _say_breach(table: Table, course: Course, breach: Breach) -> tuple[str, Rule]:
    """Say what the ship does wrong, to follow its name, and give the rule."""
    ship, source = course.mover, ("speeds", course.speed)
    if breach.code == "speed":
        others = listed(speeds_allowed(table, ship), "or")
        words = f"cannot go from {ship.speed} to {course.speed} speed, only to {others}"
        return words, cited(table, "Speed changes by at most one level a turn", source)
    if breach.number >= len(course.ends):
        words = f"has only {counted(len(course.ends), 'turn')} at {course.speed} speed"
        return words, cited(table, "A ship turns once after each step, or once with none", source)
    turn, most = _say_turn(course.turns[breach.number]), most_turn(table, ship)
    when = f" after step {breach.number + 1}" if course.steps else ""
    usual = [("turning", "usual_turn")] if ship.turn is None else []
    rule = cited(table, "A ship turns by no more than its turn at a time", source, *usual)
    return f"turns {turn}{when}, but may turn only {most:g}°", rule
