"""The shortest route, or what shuts the way."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Note, Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.geometry.core.shapes import split_at
from tablejudge.model.pieces import Model
from tablejudge.questions.route import RouteAnswer
from tablejudge.rules.zones import zones_binding


def scene_for(answer: RouteAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    mover, goal = evidence.mover, evidence.goal
    aim = f"charge {goal.id}" if isinstance(goal, Model) else f"reach {table.units.say_point(goal)}"
    scene = Scene(table, f"How can {mover.id} {aim}?", _tone(answer))
    scene.involve(mover)
    marks.show_zones(scene, zones_binding(table, evidence.mover))
    marks.show_barrier(scene, answer.shut_by, evidence.mover)
    marks.show_travel(scene, mover, evidence.poses)
    points = [pose.at for pose in evidence.poses]
    if answer.within_allowance is False and evidence.allowance is not None:
        within, beyond = split_at(points, evidence.allowance)
        marks.show_line(scene, styles.PATH, within)
        marks.show_arrow(scene, styles.PATH_PAST_FAULT.called("beyond its allowance"), beyond)
        scene.over.append(Marker(styles.LIMIT, within[-1]))
        scene.notes.append(Note(within[-1], table.units.say(evidence.allowance), styles.RED))
    else:
        marks.show_arrow(scene, styles.PATH, points)
    if isinstance(goal, Model):
        scene.involve(goal)
        scene.over.append(Marker(styles.TARGET.called("target"), goal.at))
    else:
        marks.show_goal(scene, goal)
    return scene


def _tone(answer: RouteAnswer) -> Tone:
    if answer.found:
        return "yes" if answer.within_allowance and answer.arrives else "partly"
    return "no" if answer.proven else "partly"
