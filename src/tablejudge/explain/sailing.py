"""What a judge says about a course."""

from collections.abc import Iterator

from tablejudge.explain.findings import (
    Assumption,
    Caveat,
    Detail,
    Doubt,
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
from tablejudge.rules.arcs import is_armed, is_edge
from tablejudge.rules.sailing import (
    COLLISIONS,
    Breach,
    Collision,
    Course,
    is_broadside,
    most_turn,
    speeds_allowed,
    turns_allowed,
)
from tablejudge.rules.shots import Shot

_STEPS = "Each step is a ship's whole move, straight ahead, and it may turn after each"
_MOST_FAULTS_TOLD = 8


def explain_course(
    course: Course, target: Model | None, position: str | None, shot: Shot | None, *, searched: bool
) -> Iterator[Finding]:
    """Explain a course. A shot at the `target` may have been asked of one `position` alone."""
    move, table, ship = course.move, course.move.table, the(course.mover.id)
    steps_rule = cited(table, _STEPS, ("speeds", course.speed), "turning")
    guns = _with_guns(table, shot.position if shot else position)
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
        if (collision := course.collision) and all(f.code in COLLISIONS for f in course.faults):
            stops = _say_stop(table, collision)
            yield Detail(f"It may be sailed as far as it goes, and then stops {stops}.")
    elif course.stopped_by:
        yield Headline(f"Collision: {ship} stops {_say_stop(table, course.stopped_by)}.")
        yield Fact(
            f"It has moved, and is at {course.speed} speed. Evading and damage are yours to settle."
        )
        yield Caveat("That a collision stops a ship there is assumed.")
        yield Rule("A ship stops where it first meets a ship, solid terrain or the edge (assumed).")
        yield from [_shot_at(target, shot, guns)] if target else []
        yield Detail(f"As declared, it {_say_course(table, course)}.")
    elif searched and target:
        if shot:
            gets = f"gets a {shot.visibility} shot at {the(target.id)}{guns}"
            yield Headline(f"Best found: {ship} {gets}.")
            yield from (Fact(f"It {_say_course(table, course)}."), _shot_at(target, shot, guns))
        else:
            yield Headline(
                f"No course was found that gives {ship} a shot at {the(target.id)}{guns}."
            )
            yield Fact(f"To close in, it {_say_course(table, course)}.")
        if position and not is_armed(course.mover, position):
            yield Doubt(f"Its {say_position(table, position)} has no weapons.")
        if not course.has_way_out:
            yield Doubt("As things stand, no legal course was found for its next turn.")
        yield steps_rule
        yield Rule(
            "The better shot is full, then has more weapons that reach, then sees more. "
            "Of equal shots a broadside is taken, then one that leaves a legal course next turn."
        )
        yield Detail("This is the best course found; a search can miss a narrow chance.")
    else:
        yield from (Headline(f"Legal: {ship} may sail this course."), steps_rule)
        yield from [_shot_at(target, shot, guns)] if target else []
        yield Fact(f"It {_say_course(table, course)}.")
    yield from assumed(table, "collision") if course.collision else []
    yield from assumed_of_move(move)
    if any(course.turns):
        if course.mover.turn is None and table.pack.is_assumed("turning", "usual_turn"):
            usual = table.pack.usual_turn
            yield Assumption(f"a ship with no turn of its own turns up to {usual:g}°")
        yield from assumed(table, "turning")


def _say_turn(degrees: float) -> str:
    return f"{abs(degrees):g}° {'right' if degrees > 0 else 'left'}" if degrees else "0°"


def _say_course(table: Table, course: Course) -> str:
    turns = ", then ".join(map(_say_turn, course.turns[: turns_allowed(course.steps)]))
    steps = "no step"
    if course.steps:
        length = table.units.say(course.mover.move or 0.0)
        steps = f"{counted(course.steps, 'step')} of {length}"
    return f"goes at {course.speed} speed: {steps}" + (
        f", turning {turns}" if any(course.turns) else ""
    )


def _say_stop(table: Table, collision: Collision) -> str:
    last, met = collision.steps[-1], the(collision.by) if collision.by else "the table's edge"
    far, turn = table.units.say(last.after + last.length), round(last.turn, 1)
    if far == table.units.say(0.0):
        return f"against {met}, " + (
            f"after turning {_say_turn(turn)}" if turn else "where it lies"
        )
    return f"against {met} after {far}" + (f", turning {_say_turn(turn)}" if turn else "")


def _with_guns(table: Table, position: str | None) -> str:
    if position is None:
        return ""
    if not is_edge(table, position):
        return f" in its {position} arc"
    return f" with its {position} {'broadside' if is_broadside(table, position) else 'guns'}"


def _shot_at(target: Model, shot: Shot | None, guns: str) -> Fact:
    if not (shot and shot.position):
        return Fact(f"It ends with no shot in range at {the(target.id)}{guns}.")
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
    if breach.number >= (allowed := turns_allowed(course.steps)):
        words = f"has only {counted(allowed, 'turn')} at {course.speed} speed"
        return words, cited(table, "A ship turns once after each step, or once with none", source)
    turn, most = _say_turn(course.turns[breach.number]), most_turn(table, ship)
    when = f" after step {breach.number + 1}" if course.steps else ""
    usual = [("turning", "usual_turn")] if ship.turn is None else []
    rule = cited(table, "A ship turns by no more than its turn at a time", source, *usual)
    return f"turns {turn}{when}, but may turn only {most:g}°", rule
