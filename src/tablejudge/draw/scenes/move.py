"""A declared move, and where it goes wrong."""

from collections.abc import Sequence

from tablejudge.draw import pieces, styles
from tablejudge.draw.scene import Marker, Note, Scene, figure
from tablejudge.draw.scenes import marks
from tablejudge.draw.styles import Style
from tablejudge.geometry.core.shapes import Point, split_at
from tablejudge.geometry.regions import region_of
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.move import MoveAnswer
from tablejudge.rules.moves import Fault
from tablejudge.rules.paths import terrain_crossed
from tablejudge.rules.zones import zones_binding

_FAULT_WORDS = {
    "zone": "zone",
    "collision": "collision",
    "off-table": "off the table",
    "too-far": "too far",
    "pinned": "pinned",
    "already-moved": "moved already",
    "contact-without-charge": "contact",
    "too-many-attackers": "too many attackers",
}
_MOST_FAULTS = 8
#: Of a base's width: enough to make a touch an overlap, though curves are drawn with corners.
_OVERLAP = 0.002


def scene_for(answer: MoveAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    end = table.units.say_point(evidence.poses[-1].at)
    subject = f"May {evidence.mover.id} take this path to {end}?"
    scene = Scene(table, subject, "yes" if answer.legal else "no")
    marks.show_zones(scene, zones_binding(table, evidence.mover))
    show_move(scene, answer)
    marks.show_nudge(scene, answer.nudge)
    return scene


def show_move(scene: Scene, answer: MoveAnswer) -> None:
    move, poses = answer.evidence, answer.evidence.poses
    scene.involve(move.mover, *move.contacts)
    scene.involve(*pieces.named(answer.judged, (f.by for f in (*move.faults, *move.free_shots))))
    marks.show_travel(scene, move.mover, poses)
    points = [pose.at for pose in poses]
    if move.faults:
        first = move.faults[0]
        before, after = split_at(points, first.after)
        marks.show_line(scene, styles.PATH, before)
        marks.show_arrow(scene, styles.PATH_PAST_FAULT, after)
        scene.over.append(figure(styles.AT_FAULT, [move.mover.base.placed(*first.pose)]))
        if answer.stopped and answer.stopped.steps:
            scene.over.append(figure(styles.STOP, [answer.stopped.arrived.shape]))
    else:
        marks.show_arrow(scene, styles.PATH, points)
    _show_crossings(scene, answer)
    _show_faults(scene, answer, move.faults, styles.FAULT)
    _show_faults(scene, answer, move.free_shots, styles.FREE_SHOT)


def _show_crossings(scene: Scene, answer: MoveAnswer) -> None:
    move = answer.evidence
    for piece, entry in terrain_crossed(answer.judged, move.mover, move.steps)[:_MOST_FAULTS]:
        scene.notes.append(Note(entry.pose.at, f"crosses {piece.id}", styles.INK))


def _show_faults(scene: Scene, answer: MoveAnswer, faults: Sequence[Fault], style: Style) -> None:
    told = set()
    for fault in faults[:_MOST_FAULTS]:
        at = _point_of(fault, answer.evidence.mover, answer.judged)
        scene.over.append(Marker(style, at))
        words = _FAULT_WORDS[fault.code]
        if fault.after:
            words += f" after {scene.table.units.say(fault.after)}"
        if words not in told:
            told.add(words)
            scene.notes.append(Note(at, words, styles.RED))


def _point_of(fault: Fault, mover: Model, table: Table) -> Point:
    """Where the base meets what it may not; its centre, if the fault is not of that kind."""
    if fault.zone:
        met = region_of(fault.zone.shape)
    elif fault.code == "off-table":
        met = region_of(table.top).boundary
    elif fault.by:
        met = region_of(pieces.named(table, [fault.by])[0].shape)
    else:
        return fault.pose.at
    base = region_of(mover.base.placed(*fault.pose))
    touched = base.grown(base.distance(met) * 1.1 + _OVERLAP * mover.base.width) & met
    # Two separate touches have their middle in thin air, so take one of them.
    return max(touched.parts, key=lambda part: part.length, default=base).centroid
