"""A ship's course, the shot at its end, and the arcs that its target can answer from."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Note, Scene, figure
from tablejudge.draw.scenes.move import show_move
from tablejudge.draw.scenes.sight import show_shot
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import part_within
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.move import move_answer
from tablejudge.questions.sail import SailAnswer
from tablejudge.rules.arcs import arc_of, positions_of, ranges_at
from tablejudge.rules.blockers import blockers_between
from tablejudge.rules.sight import judge


def scene_for(answer: SailAnswer) -> Scene:
    table, course, target = answer.judged, answer.evidence, answer.target
    ship, there = course.mover, course.arrived
    scene = Scene(table, f"{ship.id} at {course.speed} speed", "yes" if answer.legal else "no")
    if target:
        scene.involve(target)
        for position in positions_of(table, target):
            area = _within_range(table, target, position)
            scene.under.append(figure(styles.THREAT.called(f"arcs of {target.id}"), area.outlines))
    show_move(scene, move_answer(table, course.move))
    for breach in course.breaches:
        number = min(breach.number, len(course.ends) - 1)
        at = ship.at if breach.code == "speed" else course.ends[number].at
        scene.over.append(Marker(styles.FAULT, at))
        scene.notes.append(Note(at, breach.code, styles.RED))
    if target and answer.legal and answer.visibility != "full":
        scene.tone = "partly"
    if target and answer.position:
        scene.under.append(
            figure(styles.ARC, _within_range(table, there, answer.position).outlines)
        )
        blockers = blockers_between(table, there, target)
        if line := judge(table, there, target, answer.position, blockers, in_full=True).line:
            show_shot(scene, styles.CLEAR_LINE, line, True)
    return scene


def _within_range(table: Table, ship: Model, position: str) -> Region:
    """An arc on the table, as far as its longest weapon reaches, whatever is in the way."""
    arc, ranges = arc_of(table, ship, position), ranges_at(table, ship, position)
    part = part_within(arc.wedge, table.top)
    area = region_of(part) if part else union([])
    return area & region_of(arc.origin).grown(max(ranges.values())) if ranges else area
