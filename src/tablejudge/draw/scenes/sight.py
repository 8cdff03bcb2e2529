"""The scenes of sight, shooting and measuring."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from tablejudge.draw import styles
from tablejudge.draw.scene import (
    CloseUp,
    Marker,
    Meter,
    Note,
    Scene,
    Tone,
    bow_mark,
    figure,
    line,
    show_line,
    show_measure,
    show_nudge,
)
from tablejudge.draw.styles import Style
from tablejudge.explain.findings import listed, named, percent, the
from tablejudge.explain.sight import say_from
from tablejudge.explain.targets import say_shooters
from tablejudge.geometry.core.convex import span_through
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.lines import line_through, point_on
from tablejudge.geometry.core.shapes import Outline, Shape, disc, joined, rectangle, upright
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import part_within
from tablejudge.geometry.sight.looks import Blockers
from tablejudge.geometry.sight.viewpoint import seen_and_hidden
from tablejudge.model.pieces import Model, Piece
from tablejudge.rules.arcs import FireArc, arc_of, positions_of
from tablejudge.rules.rolls import cover_of
from tablejudge.rules.shots import ClearLine, Shot
from tablejudge.uncertainty.confidence import is_unsure

if TYPE_CHECKING:
    from tablejudge.questions.barrage import BarrageAnswer
    from tablejudge.questions.cover import CoverAnswer
    from tablejudge.questions.measure import MeasureAnswer
    from tablejudge.questions.sight import SightAnswer
    from tablejudge.questions.targets import TargetsAnswer
    from tablejudge.questions.view import ViewAnswer

_TONES: dict[str, Tone] = {"full": "yes", "partial": "partly", "blocked": "no"}
_MOST_LIMITS = 4
#: A formation with more shooters than this is drawn without lines.
_MOST_LINES = 8
#: Below these shares of the target's width, a bend parts no edges and a gap parts no regions.
_SLIGHT_BEND, _SEAM = 1e-5, 1e-4
#: A line that is traced back may miss the source by this share of its length.
_TRACING_ERROR = 1e-3

_SHOT_LINES = {"full": styles.CLEAR_LINE.called("full"), "partial": styles.PARTIAL_LINE}

_TONES_OF_NEARNESS: dict[str, Tone] = {
    "not-within": "no",
    "within": "partly",
    "wholly-within": "yes",
}


def sight_scene(answer: SightAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    shooter, target = evidence.shooter, evidence.target
    position = evidence.position
    source = f" {say_from(table, position, 'its')}" if position else ""
    tone = "no" if answer.in_range is False else _TONES[answer.visibility]
    scene = Scene(table, f"Can {the(shooter.id)} see {the(target.id)}{source}?", tone)
    crossed = [piece for piece, _ in evidence.crossed] if evidence.line else []
    scene.involve(shooter, target, *evidence.in_the_way, *crossed)

    seen, hidden = seen_and_hidden(Blockers(p.shape for p in evidence.nearby), *evidence.sites)
    parts = [figure(styles.SEEN, seen.outlines), figure(styles.HIDDEN, hidden.outlines)]
    meters = [Meter("seen", answer.seen_share, table.options.seen_needed)]
    if evidence.eyes.arc and answer.arc_share is not None:
        wedge = _show_arc(scene, evidence.eyes.arc)
        if answer.arc_share < 1.0 - SHARE_TOLERANCE:
            outside = region_of(target.shape) - wedge
            parts.append(figure(styles.OUT_OF_ARC, outside.outlines))
        meters.append(Meter("in the arc", answer.arc_share, table.options.arc_needed))
        _show_eye(scene, evidence.eyes.arc.eye)
    scene.close_up = CloseUp(target, parts, meters)
    scene.over += [*parts, figure(styles.INVOLVED, [target.shape])]
    scene.over.append(bow_mark(target, styles.BOW_OUTLINE))
    bare = [piece.shape for piece in crossed if piece not in cover_of(evidence).pieces]
    scene.over.append(figure(styles.CROSSED, bare))
    scene.over.append(figure(styles.BLOCKER, [piece.shape for piece in evidence.in_the_way]))
    scene.over.append(figure(styles.SIGHT_LIMIT, _limits_of_sight(evidence, seen, hidden)))
    if evidence.line:
        _show_cover(scene, evidence)
        show_shot(scene, styles.CLEAR_LINE, evidence.line, answer.in_range)
    if evidence.viewpoint and evidence.blockers:
        scene.over.append(Marker(styles.VIEWPOINT, evidence.viewpoint.at))
    show_nudge(scene, answer.nudge)
    return scene


def _show_cover(scene: Scene, shot: Shot) -> None:
    """Outline what gives the target cover, and say beside it why it has any."""
    if not (cover := cover_of(shot)):
        return
    causes = [piece.id for piece in cover.pieces]
    causes += [f"{shot.target.orders} orders"] * cover.by_orders
    causes += ["partly hidden"] * cover.by_hiding
    scene.involve(*cover.pieces)
    _outline_cover(scene, cover.pieces)
    scene.notes.append(Note(shot.target.at, f"in cover: {listed(causes, most=3)}", styles.TEAL))


def _outline_cover(scene: Scene, pieces: Iterable[Piece]) -> None:
    for piece in {piece.id: piece for piece in pieces}.values():
        marks = scene.over if isinstance(piece, Model) else scene.under
        marks.append(figure(styles.GIVES_COVER, [piece.shape]))


def _show_eye(scene: Scene, eye: Shape) -> None:
    """Mark a firing edge or an apex. A whole base needs no mark."""
    if len(eye.corners) == 2:
        scene.over.append(figure(styles.SOURCE, [line(*eye.corners)]))
    elif not eye.area:
        scene.over.append(Marker(styles.VIEWPOINT.called("where lines start"), eye.corners[0]))


def _limits_of_sight(evidence: Shot, seen: Region, hidden: Region) -> list[Outline]:
    """Trace to their source the lines that graze a blocker and part the seen from the hidden."""
    if not (seen and hidden):
        return []
    size = evidence.target.base.narrowest
    source = disc(evidence.viewpoint.at) if evidence.viewpoint else evidence.eyes.source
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
    show_line(scene, style, shot)
    scene.over.append(Marker(replace(styles.LINE_END, fill=style.stroke), shot[1]))


def _show_arc(scene: Scene, arc: FireArc) -> Region:
    """Draw the arc as far as the table's edge, or any model beyond it, and return that area."""
    world = joined([scene.table.top.bounds, *scene.focus])
    part = part_within(arc.wedge, upright(world))
    area = region_of(part) if part else union([])
    scene.under.append(figure(styles.ARC, area.outlines))
    return area


def _volley_scene(answer: TargetsAnswer) -> Scene:
    """Mark each model by its part in a formation's shooting. A shooter gets one line at most."""
    found, volley = answer.evidence, answer.evidence.volley
    scene = Scene(answer.judged, f"What can {say_shooters(found)} shoot at?")
    taken = [shot for shot in found.shots if shot.can_be_taken]
    idle = [model for model in found.shooters if model not in volley.shooters]
    in_the_open = [model for model in volley.exposed if model not in volley.in_cover]
    scene.involve(*volley.shooters, *volley.exposed)
    scene.focus += [model.bounds for model in (*idle, *(found.targets if found.is_aimed else ()))]
    if not (taken or found.is_aimed):
        scene.show_whole_table()
    covered = (shot for shot in taken if shot.target.id in answer.in_cover)
    _outline_cover(scene, (piece for shot in covered for piece in cover_of(shot).pieces))
    for shooter in volley.shooters if len(volley.shooters) <= _MOST_LINES else ():
        own = (shot for shot in taken if shot.shooter.id == shooter.id)
        show_line(scene, styles.NEAREST_SHOT, min(own, key=lambda s: s.range or 0.0).line or ())
    for style, models in (
        (styles.CAN_SHOOT, volley.shooters),
        (styles.NO_SHOT, idle),
        (styles.EXPOSED, in_the_open),
        (styles.IN_COVER, volley.in_cover),
    ):
        scene.over += [Marker(style, model.at) for model in models]
    return scene


def targets_scene(answer: TargetsAnswer) -> Scene:
    if answer.evidence.formation:
        return _volley_scene(answer)
    table, shooter = answer.judged, answer.evidence.shooters[0]
    scene = Scene(table, f"What can {the(shooter.id)} shoot at?")
    scene.involve(shooter, *(table.model(shot.target) for shot in answer.targets))
    if not answer.targets:
        scene.show_whole_table()
    for position in positions_of(table, shooter):
        _show_arc(scene, arc_of(table, shooter, position))
    crossed = dict.fromkeys(id for shot in answer.targets for id in shot.crosses)
    scene.over.append(figure(styles.CROSSED, [table.piece(id).shape for id in crossed]))
    for shot in answer.targets:
        assert shot.shot.line
        show_shot(scene, _SHOT_LINES[shot.visibility], shot.shot.line, shot.in_range)
    scene.over += [Marker(styles.IN_COVER, model.at) for model in answer.evidence.volley.in_cover]
    for shot in reversed(answer.targets):  # The nearest shot at a model has the last word.
        range = table.units.say(shot.range * table.units.mm)
        scene.involved[shot.target] = f", {'unsure' if is_unsure(shot.confidence) else range}"
    return scene


def view_scene(answer: ViewAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    source = f" {say_from(table, evidence.position, 'its')}" if evidence.position else ""
    scene = Scene(table, f"What does {the(evidence.model.id)} see{source}?")
    scene.involve(evidence.model)
    if not evidence.region:
        scene.show_whole_table()
    else:
        scene.focus.append(evidence.region.bounds)
    unseen = region_of(table.top) - evidence.region
    scene.under.append(figure(styles.OUT_OF_VIEW, unseen.outlines))
    scene.under.append(figure(styles.IN_VIEW, evidence.region.outlines))
    return scene


def cover_scene(answer: CoverAnswer) -> Scene:
    from tablejudge.explain.sight import MEANINGS

    mm = answer.judged.units.mm
    scene = Scene(answer.judged, f"Where could {the(answer.model.id)} hide?")
    scene.involve(answer.model)
    scene.show_whole_table()
    strips: dict[str | None, list[Shape]] = {visibility: [] for visibility in styles.COVER}
    strips[None] = []
    for y, row in zip(answer.ys, answer.grid, strict=True):
        for visibility, cells in groupby(zip(answer.xs, row, strict=True), lambda cell: cell[1]):
            xs = [x for x, _ in cells]
            middle, width = ((xs[0] + xs[-1]) / 2 * mm, y * mm), answer.step * len(xs)
            strips[visibility].append(rectangle(middle, answer.step, width, 0.0))
    for visibility, style in styles.COVER.items():
        label = f"{MEANINGS[answer.hidden_from][visibility]} ({percent(answer.shares[visibility])})"
        scene.under.append(figure(style.called(label), strips[visibility]))
    scene.under.append(figure(styles.NO_ROOM, strips[None]))
    return scene


def barrage_scene(answer: BarrageAnswer) -> Scene:
    table, radius = answer.judged, answer.judged.options.template / 2
    caught, others = (list(map(table.model, ids)) for ids in (answer.models, answer.others))
    scene = Scene(answer.judged, f"What does the barrage catch of the {answer.side} side?")
    template = disc(answer.centre, radius)
    scene.involve(*caught, *others)
    scene.focus.append(template.grown(radius).bounds)
    scene.over += [figure(styles.TEMPLATE, [template]), Marker(styles.CENTRE, answer.centre)]
    scene.over += [Marker(styles.CAUGHT, model.at) for model in caught]
    scene.over += [Marker(styles.ALSO_CAUGHT, model.at) for model in others]
    return scene


def measure_scene(answer: MeasureAnswer) -> Scene:
    table, found, say = answer.judged, answer.evidence, answer.judged.units.say
    ends, gap, limit = (found.origin, found.target), found.line, found.limit
    origin, name = (
        f"the unit {end.unit}" if end.unit else named(end.pieces) or "that point" for end in ends
    )
    scene = Scene(table, f"How far is {name} from {origin}?")
    scene.involve(*found.nearest)
    for end in (end for end in ends if end.unit):
        scene.over.append(figure(styles.INVOLVED, end.shapes))
        scene.focus += [piece.bounds for piece in end.pieces]
    if not found.origin.model:
        scene.focus += [piece.bounds for piece in found.nearest]
    if limit is not None:
        scene.subject = f"Is {name} within {say(limit)} of {origin}?"
        scene.tone = _TONES_OF_NEARNESS[answer.verdict]
        style = styles.REACH.called(f"within {say(limit)}")
        grown = [part.grown(limit) for part in found.origin.parts]
        near = union(map(region_of, grown)).outlines if grown[1:] else grown
        scene.under.append(figure(style, near))
        scene.focus += [piece.bounds for piece in found.target.pieces]
    words = say(gap.width, limit or 0.0)
    show_measure(scene, styles.GAP.called("distance"), gap.start, gap.end, words)
    return scene
