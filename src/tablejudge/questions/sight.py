"""How well one model sees another."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, NamedTuple

from tablejudge.explain.doubts import reasons_with_confidence, short_if_unsure
from tablejudge.explain.findings import NEAR_MISS
from tablejudge.explain.sight import (
    say_edge_of_range,
    sight_assumptions,
    sight_in_short,
    sight_reasons,
)
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.looks import KERNELS
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import (
    Length,
    ModelId,
    Name,
    OptionValues,
    Position,
    at_sea,
    question,
)
from tablejudge.rules.arcs import (
    check_target,
    checked_position,
    is_armed,
    is_in_range,
    positions_of,
    range_in_arc,
    ranges_at,
    reach_from,
    weapons_reaching,
)
from tablejudge.rules.blockers import Why, pieces_between, sort_out
from tablejudge.rules.bulk import Scene, only_scene
from tablejudge.rules.sight import (
    VISIBILITIES,
    SightEvidence,
    Verdict,
    Visibility,
    crossed,
    grade,
    judge,
    to_hit,
)
from tablejudge.uncertainty.close_calls import Nudge
from tablejudge.uncertainty.confidence import Remedy
from tablejudge.uncertainty.disputes import Reading
from tablejudge.uncertainty.shots import OtherSpread, SightDoubts, doubt_sight, sight_confidence

#: Among no more pieces than this, compiled code picks out the near ones sooner than Python does.
_QUICKER_WHOLE = 50


@dataclass(frozen=True, kw_only=True)
class SightAnswer(Answer):
    """A ruling on how well one model sees another."""

    visibility: Visibility
    #: The share of the target's base that has a clear line to the source, in the arc or not.
    seen_share: float
    #: The share of the target's base inside the arc, blockers aside. None without a position.
    arc_share: float | None
    #: The share of the position's edge with a clear line. Only for an edge, with `unmasked_needed`.
    unmasked_share: float | None
    #: The modifier for visibility alone. None if blocked or without a position.
    to_hit: int | None
    #: From base to base.
    distance: float
    #: From the position's edge, or a wedge's base, to the nearest part of the target in the arc.
    range: float | None
    #: Those that reach that far.
    weapons: Annotated[tuple[str, ...] | None, InCases.NAMED, InCases.IN_ORDER]
    #: Whether any does. None without a range, or if neither pack nor model names a weapon.
    in_range: bool | None
    #: If this position has no shot that can be taken: the best other one that has.
    better_position: Annotated[str | None, InCases.NAMED]
    #: What lies across some line from the source to the target.
    blockers: tuple[str, ...]
    #: What lies across one too, but does not block sight for these two.
    crosses: tuple[str, ...]
    #: One clear line that the ruling allows, from the source to the target. None if blocked.
    line: Annotated[tuple[Point, Point] | None, InCases.LEFT_OUT]
    #: With `readings`: the changes of one option, or of the arc's spread, that change the verdict.
    other_readings: tuple[Reading, ...] | None
    other_spreads: tuple[OtherSpread, ...] | None
    #: With `slack`: whether so small a move of one piece changes the verdict, and one that does.
    close_call: bool | None
    nudge: Annotated[Nudge | None, InCases.LEFT_OUT]
    #: The share of the tables that this one's errors could hide on which the verdict is the same.
    #: None if it states no error.
    confidence: float | None
    #: If that is under 0.95, what to measure.
    remedy: Annotated[Remedy | None, InCases.LEFT_OUT]
    evidence: SightEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(VISIBILITIES.index(self.visibility), self.visibility)


@question(
    "Can this model see that one? Give --position for a shot.",
    at_sea(model="frigate", target="sloop", position="right"),
)
def sight(
    table: Table,
    model: ModelId,
    target: Annotated[Name, Usage("The model that is looked at.")],
    *,
    position: Position | None = None,
    readings: bool = False,
    slack: Length | None = None,
    options: OptionValues | None = None,
) -> SightAnswer:
    """How well a model sees a target: for a shot from a weapon position, or from its whole base.

    >>> import tablejudge
    >>> table = tablejudge.example("example-a")
    >>> answer = tablejudge.sight(table, "monolith", "boomboat", position="right")
    >>> answer.visibility, round(answer.seen_share, 3), answer.blockers
    ('partial', 0.272, ('isle',))
    """
    table = table.with_options(options)
    shooter, aim = table.model(model), table.model(target)
    check_target(shooter, aim)
    position = checked_position(table, shooter, position)
    whole = partial(_in_full, table, shooter, aim, position, readings, slack)
    if readings or slack is not None:
        return whole()
    # Words take most of a ruling's time, and a bot seldom reads them.
    if scene := _quick_scene(table):
        shares = scene.shares(shooter, aim, position)
    else:
        look = _look(table, shooter, aim, position)
        shares, whole = look.verdict.shares, partial(whole, look)
    return SightAnswer.put_off(
        whole,
        visibility=VISIBILITIES[grade(shares, table.options, position is not None)],
        seen_share=shares.counted,
        arc_share=None if position is None else shares.in_arc,
    )


def _quick_scene(table: Table) -> Scene | None:
    is_small = len(table.models) + len(table.terrain) <= _QUICKER_WHOLE
    pays = is_small and KERNELS.is_compiled and table.options.viewpoint != "single"
    return only_scene(table) if pays else None


class _Look(NamedTuple):
    verdict: Verdict
    nearby: list[Piece]
    ignored: list[tuple[Piece, Why]]


def _look(table: Table, shooter: Model, aim: Model, position: str | None) -> _Look:
    nearby, ignored = sort_out(table, shooter, aim, pieces_between(table, shooter, aim))
    return _Look(judge(table, shooter, aim, position, nearby, in_full=True), nearby, ignored)


def _in_full(
    table: Table,
    shooter: Model,
    aim: Model,
    position: str | None,
    readings: bool,
    slack: float | str | None,
    look: _Look | None = None,
) -> SightAnswer:
    verdict, nearby, ignored = look or _look(table, shooter, aim, position)
    units, ranges = table.units, ranges_at(table, shooter, position)
    crosses = crossed(ignored, verdict.eyes, aim)
    evidence = SightEvidence(shooter, aim, position, verdict, tuple(nearby), ranges, crosses)
    arc, line, shares = verdict.eyes.arc, verdict.line, verdict.shares
    range = range_in_arc(arc, aim) if arc and shares.in_arc > SHARE_TOLERANCE else None
    in_range, better = is_in_range(ranges, range), None
    if position and (line is None or in_range is False or not is_armed(shooter, position)):
        better = _better_position(table, evidence)
    sure = sight_confidence(table, shooter, aim, position)
    slack_mm = None if slack is None else units.read(slack)
    edge = None
    if verdict.visibility != "blocked":
        edge = say_edge_of_range(table, ranges, range, NEAR_MISS if slack_mm is None else slack_mm)
    doubts = SightDoubts()
    if readings or slack is not None:
        shaky = bool(edge or (sure and not sure.is_firm))
        shot = table, shooter, aim, position, verdict.visibility
        doubts = doubt_sight(*shot, readings=readings, slack=slack_mm, in_doubt=shaky)
    named = "out of range" if in_range is False else verdict.visibility
    reasons = (
        *sight_reasons(table, evidence, range, better),
        *filter(None, [edge]),
        *doubts.reasons,
        *sight_assumptions(table, evidence),
    )
    return SightAnswer(
        visibility=verdict.visibility,
        seen_share=shares.counted,
        arc_share=shares.in_arc if arc else None,
        unmasked_share=shares.unmasked if verdict.eyes.masked else None,
        to_hit=to_hit(verdict.visibility, table.options) if arc else None,
        distance=units.length(distance(shooter.shape, aim.shape)),
        range=None if range is None else units.length(range),
        weapons=None if range is None else weapons_reaching(ranges, range),
        in_range=in_range,
        better_position=better,
        blockers=tuple(piece.id for piece in verdict.blockers),
        crosses=tuple(piece.id for piece, _ in crosses),
        line=None if line is None else (units.point(line[0]), units.point(line[1])),
        other_readings=doubts.other_readings,
        other_spreads=doubts.other_spreads,
        close_call=doubts.close_call,
        nudge=doubts.nudge,
        confidence=sure.share if sure else None,
        remedy=sure.remedy if sure else None,
        **short_if_unsure(sight_in_short(table, evidence, range, doubts, edge), named, sure),
        reasons=reasons_with_confidence(reasons, named, sure),
        warnings=table.warnings,
        judged=table,
        evidence=evidence,
    )


def _better_position(table: Table, shot: SightEvidence) -> str | None:
    shooter, target = shot.shooter, shot.target
    best, found = 0, None
    for position in positions_of(table, shooter):
        if position != shot.position and reach_from(table, shooter, position, target):
            verdict = judge(table, shooter, target, position, shot.nearby)
            if (level := VISIBILITIES.index(verdict.visibility)) > best:
                best, found = level, position
    return found
