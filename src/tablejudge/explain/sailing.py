"""What a judge says about a course."""

from tablejudge.explain.findings import cited, counted, listed
from tablejudge.explain.moves import assumed_of_move, broken_rule, say_fault
from tablejudge.explain.sight import say_position
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.courses import Aim
from tablejudge.questions.old import Short, old_assumed, short
from tablejudge.rules.sailing import Breach, Course, most_turn, speeds_allowed

_STEPS = "Each step is a ship's whole move, straight ahead, and it may turn after each"
_ORDER = "The better shot is full, then has more weapons that reach, then sees more."
_SEARCHED = "This is the best course found; a search can miss a narrow chance."
_MOST_FAULTS_TOLD = 8


def course_words(
    table: Table, course: Course, target: Model | None, shot: Aim | None, searched: bool
) -> tuple[Short, tuple[str, ...]]:
    """The short form, and the reasons."""
    ship, faults = course.mover.id, _faults(table, course)
    sails = f"It {_say_course(table, course)}."
    shooting = [_say_shot(table, target, shot)] if target else []
    rule: str = cited(table, _STEPS, ("speeds", course.speed), "turning")
    if faults:
        headline = f"Illegal: {ship} may not sail this course."
        if searched:
            headline = f"No legal course was found for {ship}."
        rule, told = faults[0][1], [f"It {words}." for words, _ in faults[:_MOST_FAULTS_TOLD]]
        facts = [*told, sails]
    elif searched and target:
        headline = f"No course was found that gives {ship} a shot at {target.id}."
        facts = [f"To close in, it {_say_course(table, course)}."]
        if shot:
            headline = f"Best found: {ship} gets a {shot.visibility} shot at {target.id}."
            facts = [sails, *shooting]
        rule = f"{rule} {_ORDER}"
    else:
        headline, facts = f"Legal: {ship} may sail this course.", [*shooting, sails]
    caveat = [_SEARCHED] if searched and not faults else []
    reasons = (headline, *facts, *caveat, *_assumptions(table, course))
    return short(headline, facts[0], rule=rule), reasons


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


def _say_shot(table: Table, target: Model, shot: Aim | None) -> str:
    if shot is None:
        return f"It ends with no shot in range at {target.id}."
    position, range, weapons = shot.reach
    arms = f", for {listed(weapons)} weapons" if weapons else ""
    return (
        f"Its {say_position(table, position)} ends with a {shot.visibility} shot at {target.id}, "
        f"at {table.units.say(range)}{arms}."
    )


def _faults(table: Table, course: Course) -> list[tuple[str, str]]:
    """What the ship does wrong, each with its rule, in the order in which it happens."""
    move = course.move
    faults = [(breach.after, *_say_breach(table, course, breach)) for breach in course.breaches]
    for fault in move.faults:
        faults.append((fault.after, say_fault(move, fault), broken_rule(move, fault)))
    return [(words, rule) for _, words, rule in sorted(faults, key=lambda fault: fault[0])]


def _say_breach(table: Table, course: Course, breach: Breach) -> tuple[str, str]:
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


def _assumptions(table: Table, course: Course) -> tuple[str, ...]:
    values = [*assumed_of_move(course.move)]
    if not any(course.turns):
        return old_assumed(table, also=values)
    guessed = course.mover.turn is None and table.pack.is_assumed("turning", "usual_turn")
    usual = f"a ship with no turn of its own turns up to {table.pack.usual_turn:g}°"
    return old_assumed(table, "turning", also=[*values, usual] if guessed else values)
