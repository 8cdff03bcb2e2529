"""One model's sight of another."""

import math
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.draw import pieces, styles
from tablejudge.draw.areas import area_of, outlines_of
from tablejudge.draw.scene import CloseUp, Marker, Meter, Scene, Tone, figure, line
from tablejudge.draw.scenes import marks
from tablejudge.draw.styles import Style
from tablejudge.geometry.shapes import Outline, Shape, joined
from tablejudge.geometry.tolerance import SHARE_TOLERANCE
from tablejudge.visibility.arcs import Arc
from tablejudge.visibility.sight import SightAnswer
from tablejudge.visibility.sight_evidence import SightEvidence
from tablejudge.visibility.verdicts import ClearLine

_TONES: dict[str, Tone] = {"full": "yes", "partial": "partly", "blocked": "no"}
_MOST_LIMITS = 4


def scene_for(answer: SightAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    shooter, target = evidence.shooter, evidence.target
    source = f"the {evidence.position} position of {shooter.id}" if evidence.arc else shooter.id
    tone = "no" if answer.in_range is False else _TONES[answer.visibility]
    scene = Scene(table, f"Can {source} see {target.id}?", tone)
    scene.involve(shooter, target, *evidence.in_the_way)

    parts = [
        figure(styles.SEEN, outlines_of(evidence.seen)),
        figure(styles.HIDDEN, outlines_of(evidence.hidden)),
    ]
    meters = [Meter("seen", answer.seen_share, table.options.seen_needed)]
    if evidence.arc and answer.arc_share is not None:
        wedge = show_arc(scene, evidence.arc)
        if answer.arc_share < 1.0 - SHARE_TOLERANCE:
            outside = area_of(target.shape) - wedge
            parts.append(figure(styles.OUT_OF_ARC, outlines_of(outside)))
        meters.append(Meter("in the arc", answer.arc_share, table.options.arc_needed))
        scene.over.append(figure(styles.SOURCE, [line(*evidence.arc.ends)]))
    scene.close_up = CloseUp(target, parts, meters)
    scene.over += [*parts, figure(styles.INVOLVED, [target.shape])]
    scene.over.append(pieces.bow_mark(target, styles.BOW_OUTLINE))
    scene.over.append(figure(styles.BLOCKER, map(pieces.shape_of, evidence.in_the_way)))
    scene.over.append(figure(styles.SIGHT_LIMIT, _limits_of_sight(evidence)))
    if evidence.line:
        show_shot(scene, styles.CLEAR_LINE, evidence.line, answer.in_range)
    if evidence.viewpoint:
        scene.over.append(Marker(styles.VIEWPOINT, evidence.viewpoint))
    marks.show_nudge(scene, answer.nudge)
    return scene


def _limits_of_sight(evidence: SightEvidence) -> list[Outline]:
    """The lines that graze a blocker and part the seen from the hidden, traced to their source."""
    if evidence.seen.is_empty or evidence.hidden.is_empty:
        return []
    target = evidence.target
    source = area_of(Shape((evidence.viewpoint,)) if evidence.viewpoint else evidence.source)
    size = min(target.base.length, target.base.width)
    beside_hidden = evidence.hidden.buffer(size * 1e-4)
    border = [
        edge
        for outline in outlines_of(evidence.seen.simplify(size * 1e-5))
        for edge in outline.edges
        if math.dist(*edge) > size / 10 and beside_hidden.covers(shapely.LineString(edge))
    ]
    limits = []
    for edge in sorted(border, key=lambda edge: -math.dist(*edge))[:_MOST_LIMITS]:
        near, far = sorted(edge, key=lambda end: source.distance(shapely.Point(end)))
        reach = source.hausdorff_distance(shapely.Point(far))
        ray = shapely.LineString([far, marks.between(far, near, 2 * reach / math.dist(*edge))])
        if start := ray & source.buffer(reach * 1e-3):
            x, y = shapely.shortest_line(start, shapely.Point(far)).coords[0]
            limits.append(line((x, y), far))
    return limits


def show_shot(scene: Scene, style: Style, shot: ClearLine, in_range: bool | None) -> None:
    style = styles.TOO_FAR_LINE if in_range is False else style
    marks.show_line(scene, style, shot)
    scene.over.append(Marker(replace(styles.LINE_END, fill=style.stroke), shot[1]))


def show_arc(scene: Scene, arc: Arc) -> BaseGeometry:
    """Draw the arc as far as the table's edge, or any model beyond it, and return that area."""
    world = joined([(0.0, 0.0, *scene.table.size), *scene.focus])
    wedge = area_of(Shape(tuple(arc.outline(2 * math.dist(world[:2], world[2:])))))
    area = wedge & shapely.box(*world)
    scene.under.append(figure(styles.ARC, outlines_of(area)))
    return area
