"""The scenes of moves, and of plans to move.

The rules of moving are imported on use, so that a picture of a shot does not wait for them.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from tablejudge.draw import styles
from tablejudge.draw.scene import (
    Marker,
    Note,
    Scene,
    Tone,
    figure,
    pieces_with_ids,
    show_arrow,
    show_barrier,
    show_goal,
    show_line,
    show_measure,
    show_nudge,
    show_travel,
    show_zones,
)
from tablejudge.draw.scenes.sight import show_shot
from tablejudge.draw.styles import Style
from tablejudge.explain.findings import listed, the
from tablejudge.explain.movement import say_side
from tablejudge.explain.plans import say_target
from tablejudge.geometry.core.distance import shortest_line, signed_distance
from tablejudge.geometry.core.shapes import Point, bearing, between, bounds_of, disc, split_at
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import part_within
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import arc_of, positions_of, ranges_at
from tablejudge.rules.moves import Fault, Judgement, judge_move
from tablejudge.rules.shots import judge_shot
from tablejudge.rules.zones import zone_of, zones_binding
from tablejudge.uncertainty.moves import MoveDispute

if TYPE_CHECKING:
    from tablejudge.questions.breakthrough import BreakthroughAnswer
    from tablejudge.questions.coherency import CoherencyAnswer
    from tablejudge.questions.move import MoveAnswer
    from tablejudge.questions.passage import PassageAnswer
    from tablejudge.questions.phase import PhaseAnswer
    from tablejudge.questions.reach import ReachAnswer
    from tablejudge.questions.route import RouteAnswer
    from tablejudge.questions.sail import SailAnswer
    from tablejudge.questions.screen import ScreenAnswer
    from tablejudge.questions.unit_move import UnitMoveAnswer
    from tablejudge.rules.moves import Fault
    from tablejudge.rules.units import Link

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
#: A move's number is tried at these shares of its path, and the first wins a tie.
_NUMBER_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
#: A number needs no more than this many millimetres of room.
_NUMBER_ROOM = 15.0
#: This share of a base's width makes a touch an overlap, though curves are drawn with corners.
_OVERLAP = 0.002

#: The tone is the mover's, for whom a sealed screen is a no.
_SCREEN_TONES: dict[bool | None, Tone] = {False: "yes", None: "partly", True: "no"}


def move_scene(answer: MoveAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    end = table.units.say_point(evidence.poses[-1].at)
    subject = f"May {the(evidence.mover.id)} take this path to {end}?"
    scene = Scene(table, subject, "yes" if answer.legal else "no")
    show_zones(scene, zones_binding(table, evidence.mover))
    _show_move(scene, answer)
    show_nudge(scene, answer.nudge)
    return scene


def _show_move(scene: Scene, answer: MoveAnswer, *, with_stop: bool = True) -> None:
    move, poses = answer.evidence, answer.evidence.poses
    scene.involve(move.mover, *move.contacts)
    scene.involve(*pieces_with_ids(answer.judged, (f.by for f in (*move.faults, *move.free_shots))))
    show_travel(scene, move.mover, poses)
    points = [pose.at for pose in poses]
    if move.faults:
        first = move.faults[0]
        before, after = split_at(points, first.after)
        show_line(scene, styles.PATH, before)
        show_arrow(scene, styles.PATH_PAST_FAULT, after)
        scene.over.append(figure(styles.AT_FAULT, [move.mover.base.placed(*first.pose)]))
        if with_stop and answer.stopped and answer.stopped.steps:
            scene.over.append(figure(styles.STOP, [answer.stopped.arrived.shape]))
    else:
        show_arrow(scene, styles.PATH, points)
    _show_crossings(scene, answer)
    _show_faults(scene, answer, move.faults, styles.FAULT)
    _show_faults(scene, answer, move.free_shots, styles.FREE_SHOT)


def _show_crossings(scene: Scene, answer: MoveAnswer) -> None:
    move = answer.evidence
    for piece, entry in move.crosses[:_MOST_FAULTS]:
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
    """Find where the base meets what it may not, or its centre for any other kind of fault."""
    if fault.zone:
        met = region_of(fault.zone.shape)
    elif fault.code == "off-table":
        met = region_of(table.top).boundary
    elif fault.by:
        met = region_of(pieces_with_ids(table, [fault.by])[0].shape)
    else:
        return fault.pose.at
    base = region_of(mover.base.placed(*fault.pose))
    touched = base.grown(base.distance(met) * 1.1 + _OVERLAP * mover.base.width) & met
    # Two separate touches have their middle in thin air, so take one of them.
    return max(touched.parts, key=lambda part: part.length, default=base).centroid


def phase_scene(answer: PhaseAnswer) -> Scene:
    tone: Tone = "yes" if answer.legal else "no"
    movers = listed((the(move.evidence.mover.id) for move in answer.moves), "and then", most=4)
    subject = f"May {movers} move like this?" if movers else "May nothing move?"
    scene = Scene(answer.judged, subject, tone)
    if not answer.moves:
        scene.show_whole_table()
    _show_phase(scene, answer.moves, answer.table)
    _number_moves(scene, [move.evidence for move in answer.moves])
    return scene


def _show_phase(scene: Scene, moves: Sequence[MoveAnswer], after: Table) -> None:
    """Draw the table before the phase, with each move."""
    binding = (zones_binding(move.judged, move.evidence.mover) for move in moves)
    zones = {zone.owner.id: zone for zone in chain.from_iterable(binding)}
    lost = {id for id in zones if zone_of(after, after.model(id)) is None}
    lost -= {violation.by for move in moves for violation in move.violations}
    show_zones(scene, (zones[id] for id in zones if id not in lost))
    show_zones(scene, (zones[id] for id in zones if id in lost), styles.LOST_ZONE)
    for move in moves:
        _show_move(scene, move)
    scene.afterwards = after


def _number_moves(scene: Scene, moves: Sequence[Judgement]) -> None:
    """Number each move, at the place on its path that is clearest of bases and other numbers."""
    taken = [move.arrived.shape for move in moves]

    def room_at(place: Point) -> float:
        near = scene.table.models_near(bounds_of([place], _NUMBER_ROOM))
        shapes = chain(taken, (model.shape for model in near))
        return min(_NUMBER_ROOM, *(signed_distance(disc(place), shape) for shape in shapes))

    for number, move in enumerate(moves, 1):
        points = [pose.at for pose in move.poses]
        at = max((split_at(points, move.length * s)[0][-1] for s in _NUMBER_PLACES), key=room_at)
        taken.append(disc(at, _NUMBER_ROOM / 2))
        scene.over.append(Marker(styles.STEP, at, text=str(number)))


def _order_matters(moves: Sequence[Judgement], before: Table, after: Table) -> bool:
    """Say whether any move of a plan would go otherwise if it were made first, or last."""
    for move in moves:
        for table in (before, after.with_piece(move.mover)):
            again = judge_move(table, move.mover, move.path, move.orders)
            if again.faults or again.free_shots or again.target != move.target:
                return True
    return False


def _show_plan(scene: Scene, moves: Sequence[Judgement], after: Table) -> None:
    from tablejudge.questions.move import move_answer

    _show_phase(scene, [move_answer(MoveDispute(table=m.table, move=m)) for m in moves], after)
    if _order_matters(moves, scene.table, after):
        _number_moves(scene, moves)


def unit_move_scene(answer: UnitMoveAnswer) -> Scene:
    move, members = answer.evidence, answer.evidence.start.members
    tone: Tone = "partly" if not answer.proven else "yes" if answer.found else "no"
    deed = "move to that point" if move.goal else f"charge {say_target(move)}"
    scene = Scene(answer.judged, f"How can the unit {members[0].unit} {deed}?", tone)
    scene.involve(*members, *move.targets)
    if move.plan:
        _show_plan(scene, move.plan.moves, move.plan.table)
    if move.goal:
        show_goal(scene, move.goal)
    return scene


def breakthrough_scene(answer: BreakthroughAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    subject = f"Can {the(evidence.runner.id)} break through to that point?"
    tone: Tone = "yes" if answer.found else "no" if answer.proven else "partly"
    scene = Scene(table, subject, tone)
    scene.involve(evidence.runner)
    if evidence.moves:
        _show_plan(scene, evidence.moves, evidence.after)
    else:
        show_zones(scene, zones_binding(table, evidence.runner))
    show_goal(scene, evidence.goal)
    return scene


def route_scene(answer: RouteAnswer) -> Scene:
    table, plan = answer.judged, answer.evidence
    mover, goal, poses = plan.body.mover, plan.goal, plan.way.poses if plan.way else ()
    aim = f"charge {the(goal.id)}" if isinstance(goal, Model) else "get there"
    is_refused = answer.verdict == "no-route" and answer.proven
    tone: Tone = "yes" if answer.verdict == "found" else "no" if is_refused else "partly"
    scene = Scene(table, f"How can {the(mover.id)} {aim}?", tone)
    scene.involve(mover)
    show_zones(scene, zones_binding(table, mover))
    show_barrier(scene, answer.shut_by, mover)
    show_travel(scene, mover, poses)
    points = [pose.at for pose in poses]
    if answer.verdict == "too-far" and plan.allowance is not None:
        within, beyond = split_at(points, plan.allowance)
        show_line(scene, styles.PATH, within)
        show_arrow(scene, styles.PATH_PAST_FAULT.called("beyond its allowance"), beyond)
        scene.over.append(Marker(styles.LIMIT, within[-1]))
        scene.notes.append(Note(within[-1], table.units.say(plan.allowance), styles.RED))
    else:
        show_arrow(scene, styles.PATH, points)
    if isinstance(goal, Model):
        scene.involve(goal)
        scene.over.append(Marker(styles.TARGET.called("target"), goal.at))
    else:
        show_goal(scene, goal)
    return scene


def reach_scene(answer: ReachAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    scene = Scene(table, f"Where can {the(evidence.mover.id)} go?")
    charged = evidence.charges
    scene.involve(evidence.mover, *charged)
    if evidence.region:
        scene.focus.append(evidence.region.bounds)
    show_zones(scene, zones_binding(table, evidence.mover))
    scene.under.append(figure(styles.REACH, evidence.region.outlines))
    scene.over += [Marker(styles.TARGET, enemy.at) for enemy in charged]
    return scene


def screen_scene(answer: ScreenAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    subject = f"Can {the(evidence.mover.id)} get through?"
    scene = Scene(table, subject, _SCREEN_TONES[answer.sealed])
    scene.involve(evidence.mover)
    show_zones(scene, zones_binding(table, evidence.mover))
    show_barrier(scene, answer.chain, evidence.mover)
    for _, start, end in (joint.line for joint in evidence.joints):
        show_line(scene, styles.SEAL.called(""), (start, end))
        scene.over.append(Marker(styles.SHUT, between(start, end)))
        scene.keep_in_frame(start, end)
    show_travel(scene, evidence.mover, evidence.poses)
    show_arrow(scene, styles.PATH, [pose.at for pose in evidence.poses])
    for gap in evidence.gaps:
        scene.involve(*pieces_with_ids(table, (gap.one.id, gap.other.id)))
        width, start, end = gap.line
        show_measure(scene, styles.GAP, start, end, f"gap of {table.units.say(width)}")
    show_goal(scene, evidence.goal)
    return scene


def passage_scene(answer: PassageAnswer) -> Scene:

    table, mover, gap = answer.judged, answer.mover, answer.gap.line
    one, other = answer.gap.one, answer.gap.other
    subject = f"Does {the(mover.id)} fit between {say_side(one)} and {say_side(other)}?"
    scene = Scene(table, subject, "yes" if answer.fits else "no")
    scene.involve(mover, *(table.piece(side.id) for side in (one, other) if side.id))
    show_zones(scene, [side.zone for side in (one, other) if side.zone])
    base = mover.base
    facing = bearing(gap.start, gap.end) + (90.0 if base.width <= base.length else 0.0)
    tried = base.placed(between(gap.start, gap.end), facing)
    style = styles.END if answer.fits else styles.AT_FAULT
    scene.over.append(figure(style.called("its base in the gap"), [tried]))
    scene.focus.append(tried.bounds)
    words = f"gap of {table.units.say(gap.width, base.narrowest)}"
    show_measure(scene, styles.GAP, gap.start, gap.end, words)
    return scene


def coherency_scene(answer: CoherencyAnswer) -> Scene:
    from tablejudge.rules.units import shortest_chain

    table, chain = answer.judged, shortest_chain(answer.judged, answer.models)
    tone: Tone = "yes" if answer.coherent else "no"
    scene = Scene(table, f"Is the unit {answer.models[0].unit} coherent?", tone)
    scene.involve(*answer.models)
    from_centres = table.options.coherency_from == "centre"
    links = [link for link in chain if link.holds]
    longest = max(links, key=lambda link: link.excess, default=None)
    for link in links:
        ends = _link_ends(link, from_centres)
        if link is longest and answer.coherent:
            show_measure(scene, styles.LINK, *ends, table.units.say(link.length, link.limit))
        else:
            show_line(scene, styles.LINK, ends)
    for link in (link for link in chain if not link.holds):
        words = table.units.say(link.length, link.limit)
        show_measure(scene, styles.BROKEN_LINK, *_link_ends(link, from_centres), words)
    return scene


def _link_ends(link: Link, from_centres: bool) -> tuple[Point, Point]:
    if from_centres:
        return link.one.at, link.other.at
    return shortest_line(link.one.shape, link.other.shape)[1:]


def sail_scene(answer: SailAnswer) -> Scene:
    from tablejudge.questions.move import move_answer
    from tablejudge.uncertainty.moves import MoveDispute

    table, course, target = answer.judged, answer.evidence, answer.target
    ship, there = course.mover, course.arrived
    subject = f"May {the(ship.id)} sail this course at {course.speed} speed?"
    scene = Scene(table, subject, "yes" if answer.legal else "no")
    if target:
        scene.involve(target)
        for position in positions_of(table, target):
            area = _within_range(table, target, position)
            scene.under.append(figure(styles.THREAT.called(f"arcs of {target.id}"), area.outlines))
    _show_move(scene, move_answer(MoveDispute(table=table, move=course.move)), with_stop=False)
    if collision := course.stopped_by:
        scene.tone = "partly" if answer.legal else "no"
        scene.involve(*pieces_with_ids(table, [collision.by]))
        met = Fault("collision" if collision.by else "off-table", collision.by, 0.0, collision.pose)
        at = _point_of(met, ship, table)
        scene.over.append(Marker(styles.FAULT.called("collision"), at))
    elif collision := course.collision:
        scene.over.append(figure(styles.STOP, [ship.base.placed(*collision.pose)]))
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
        if line := judge_shot(table, there, target, answer.position, exactly=True).line:
            show_shot(scene, styles.CLEAR_LINE, line, True)
    return scene


def _within_range(table: Table, ship: Model, position: str) -> Region:
    """Find an arc's area as far as its longest weapon reaches, whatever is in the way."""
    arc, ranges = arc_of(table, ship, position), ranges_at(table, ship, position)
    part = part_within(arc.wedge, table.top)
    area = region_of(part) if part else union([])
    return area & region_of(arc.origin).grown(max(ranges.values())) if ranges else area
