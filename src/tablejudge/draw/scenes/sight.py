"""One model's sight of another."""

import math
from dataclasses import replace

from tablejudge.draw import pieces, styles
from tablejudge.draw.scene import CloseUp, Marker, Meter, Scene, Tone, figure, line
from tablejudge.draw.scenes import marks
from tablejudge.draw.styles import Style
from tablejudge.explain.sight import say_position
from tablejudge.geometry.core.convex import span_through
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.lines import line_through, point_on
from tablejudge.geometry.core.shapes import Outline, Shape, disc, joined, upright
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import part_within
from tablejudge.questions.sight import SightAnswer
from tablejudge.rules.arcs import FireArc
from tablejudge.rules.sight import ClearLine, SightEvidence

_TONES: dict[str, Tone] = {"full": "yes", "partial": "partly", "blocked": "no"}
_MOST_LIMITS = 4
#: Of the target's width: a bend too slight to part two edges, and a gap too thin to part regions.
_SLIGHT_BEND, _SEAM = 1e-5, 1e-4
#: Of its length: how far a line that is traced back may miss the source.
_TRACING_ERROR = 1e-3


def scene_for(answer: SightAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    shooter, target = evidence.shooter, evidence.target
    position = evidence.position
    source = f"the {say_position(table, position)} of {shooter.id}" if position else shooter.id
    tone = "no" if answer.in_range is False else _TONES[answer.visibility]
    scene = Scene(table, f"Can {source} see {target.id}?", tone)
    crossed = [piece for piece, _ in evidence.crossed] if evidence.line else []
    scene.involve(shooter, target, *evidence.in_the_way, *crossed)

    seen, hidden = evidence.seen_and_hidden()
    parts = [figure(styles.SEEN, seen.outlines), figure(styles.HIDDEN, hidden.outlines)]
    meters = [Meter("seen", answer.seen_share, table.options.seen_needed)]
    if evidence.arc and answer.arc_share is not None:
        wedge = show_arc(scene, evidence.arc)
        if answer.arc_share < 1.0 - SHARE_TOLERANCE:
            outside = region_of(target.shape) - wedge
            parts.append(figure(styles.OUT_OF_ARC, outside.outlines))
        meters.append(Meter("in the arc", answer.arc_share, table.options.arc_needed))
        _show_eye(scene, evidence.arc.eye)
    scene.close_up = CloseUp(target, parts, meters)
    scene.over += [*parts, figure(styles.INVOLVED, [target.shape])]
    scene.over.append(pieces.bow_mark(target, styles.BOW_OUTLINE))
    scene.over.append(figure(styles.CROSSED, [piece.shape for piece in crossed]))
    scene.over.append(figure(styles.BLOCKER, [piece.shape for piece in evidence.in_the_way]))
    scene.over.append(figure(styles.SIGHT_LIMIT, _limits_of_sight(evidence, seen, hidden)))
    if evidence.line:
        show_shot(scene, styles.CLEAR_LINE, evidence.line, answer.in_range)
    if evidence.viewpoint:
        scene.over.append(Marker(styles.VIEWPOINT, evidence.viewpoint))
    marks.show_nudge(scene, answer.nudge)
    return scene


def _show_eye(scene: Scene, eye: Shape) -> None:
    """A firing edge or an apex. A whole base needs no mark."""
    if len(eye.corners) == 2:
        scene.over.append(figure(styles.SOURCE, [line(*eye.corners)]))
    elif not eye.area:
        scene.over.append(Marker(styles.VIEWPOINT.called("where lines start"), eye.corners[0]))


def _limits_of_sight(evidence: SightEvidence, seen: Region, hidden: Region) -> list[Outline]:
    """The lines that graze a blocker and part the seen from the hidden, traced to their source."""
    if not (seen and hidden):
        return []
    size = evidence.target.base.narrowest
    source = disc(evidence.viewpoint) if evidence.viewpoint else evidence.verdict.eyes.source
    beside_hidden = hidden.grown(size * _SEAM)
    border = [
        edge
        for outline in seen.simplified(size * _SLIGHT_BEND).outlines
        for edge in outline.edges
        if math.dist(*edge) > size / 10 and beside_hidden.covers(region_of(Shape(edge)))
    ]
    limits = []
    for edge in sorted(border, key=lambda edge: -math.dist(*edge))[:_MOST_LIMITS]:
        near, far = sorted(edge, key=lambda end: distance(source, disc(end)))
        ray = line_through(*far, *near)
        span = span_through(ray, source, distance(source, disc(far)) * _TRACING_ERROR)
        if span and span[1] > 0.0:
            limits.append(line(point_on(ray, max(span[0], 0.0)), far))
    return limits


def show_shot(scene: Scene, style: Style, shot: ClearLine, in_range: bool | None) -> None:
    style = styles.TOO_FAR_LINE if in_range is False else style
    marks.show_line(scene, style, shot)
    scene.over.append(Marker(replace(styles.LINE_END, fill=style.stroke), shot[1]))


def show_arc(scene: Scene, arc: FireArc) -> Region:
    """Draw the arc as far as the table's edge, or any model beyond it, and return that area."""
    world = joined([scene.table.top.bounds, *scene.focus])
    part = part_within(arc.wedge, upright(world))
    area = region_of(part) if part else union([])
    scene.under.append(figure(styles.ARC, area.outlines))
    return area
