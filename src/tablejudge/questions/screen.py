"""Does a line of defenders shut the way?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tablejudge.explain.findings import listed
from tablejudge.explain.movement import (
    SPENDING_DOUBT,
    assumed_of_base,
    assumed_of_coherency,
    why_it_stays,
)
from tablejudge.explain.routes import assumptions
from tablejudge.explain.screens import (
    about_moved_goal,
    about_opening,
    about_seal,
    opening_in_short,
    seal_in_short,
    undecided,
    undecided_in_short,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import body_of
from tablejudge.planning.screens import (
    Opening,
    ScreenSearch,
    Seal,
    gaps_passed,
    joints_of,
    nearest_standing_room,
)
from tablejudge.planning.slides import might_fall_short
from tablejudge.questions.answers import Standing, Waypoints
from tablejudge.questions.declaring import Goal, ModelId, OptionValues, in_the_pass, question
from tablejudge.questions.old import OldAnswer
from tablejudge.rules.orders import can_move
from tablejudge.rules.paths import Pose, Waypoint, poses_of, steps_of, terrain_crossed, written_path
from tablejudge.rules.units import incoherent_among, members_of
from tablejudge.rules.zones import gives_free_shots

_STANDINGS = {
    True: Standing(0, "sealed"),
    None: Standing(1, "undecided"),
    False: Standing(2, "open"),
}


@dataclass(frozen=True)
class Joint:
    """Two neighbours in a screen."""

    #: Two ids; None stands for a table edge.
    between: tuple[str | None, str | None]
    #: From zone to zone, or to whatever else bounds it.
    width: float


@dataclass(frozen=True)
class Gap(Joint):
    """An opening in a screen that is wide enough for the mover."""

    #: How much wider it is than the mover. It is shut once it narrows by more than this.
    close_by: float
    ends: tuple[Point, Point] = hidden()


@dataclass(frozen=True)
class ScreenEvidence:
    mover: Model
    goal: Point
    #: The way through, from the start; empty if there is none.
    poses: tuple[Pose, ...] = ()
    #: Where neighbours in a sealed chain come closest: a point on each, or one twice.
    links: tuple[tuple[Point, Point], ...] = ()


@dataclass(frozen=True, kw_only=True)
class ScreenAnswer(OldAnswer):
    """Whether the way to a point is shut at every facing, with the proof."""

    #: None if undecided.
    sealed: bool | None
    #: The place that was judged: the goal, or the nearest to it where the model can stand.
    to: Point
    #: Whether it is sealed only by zones that the model may cross, by giving a free shot.
    at_a_price: bool
    #: Models and terrain that seal the way, none of which can be spared. Empty unless sealed.
    chain: Annotated[tuple[str, ...], InCases.LEFT_OUT] = ()
    #: Along a sealed chain, each too narrow for the mover.
    joints: tuple[Joint, ...] = ()
    #: The openings that the defender would have to shut. Empty unless there is a way.
    gaps: Annotated[tuple[Gap, ...], InCases.LEFT_OUT] = ()
    #: A way through that `move` accepts, allowance aside.
    path: Waypoints | None = None
    evidence: ScreenEvidence = hidden()

    def standing(self) -> Standing:
        return _STANDINGS[self.sealed]


@question(
    "Is the way to a point sealed against this model?", in_the_pass(model="runner", to=[50, 250])
)
def screen(
    table: Table, model: ModelId, to: Goal, *, options: OptionValues | None = None
) -> ScreenAnswer:
    """Whether zones, terrain and the table's edges seal a model's way to a point, at every facing.

    >>> import tablejudge
    >>> answer = tablejudge.screen(tablejudge.example("valley"), "second", (530, 600))
    >>> answer.sealed, sorted(answer.chain)
    (True, ['east', 'marine', 'west'])
    """
    table = table.with_options(options)
    mover, asked = table.model(model), table.units.read_point(to)
    ordered = _in_order_of_id(table)
    charging = table.orders_of(mover).charge
    goal, facing = nearest_standing_room(body_of(ordered, mover), asked, charging)
    outcome = ScreenSearch(ordered, mover, goal, facing).decide()
    at_a_price = isinstance(outcome, Seal) and _opens_for_a_free_shot(ordered, mover, goal, facing)
    answer = ScreenAnswer(
        sealed=None,
        to=table.units.point(goal),
        at_a_price=at_a_price,
        **undecided_in_short(table, mover, goal),
        reasons=tuple(undecided(table, mover, goal)),
        warnings=table.warnings + _warnings(table, mover),
        judged=table,
        evidence=ScreenEvidence(mover, goal),
    )
    if isinstance(outcome, Seal):
        answer = _sealed(answer, outcome)
        if might_fall_short(body_of(table, mover).inscribed, goal, table.orders_of(mover), None):
            answer = replace(
                answer,
                doubt=f"{SPENDING_DOUBT} {answer.doubt or ''}".rstrip(),
                reasons=(*answer.reasons, SPENDING_DOUBT),
            )
    elif outcome is not None:
        answer = _open(answer, outcome)
    if goal == asked:
        return answer
    verdict, *rest = answer.reasons
    moved = f"It cannot stand at {table.units.say_point(asked)}, so this is for the nearest place."
    return replace(
        answer,
        doubt=f"{moved} {answer.doubt or ''}".rstrip(),
        reasons=(verdict, about_moved_goal(table, mover, asked, goal), *rest),
    )


def screen_standing(table: Table, mover: Model, asked: Point) -> Standing:
    """That of `screen`, without its chain, its gaps or its words."""
    ordered, charging = _in_order_of_id(table), table.orders_of(mover).charge
    goal, facing = nearest_standing_room(body_of(ordered, mover), asked, charging)
    return _STANDINGS[ScreenSearch(ordered, mover, goal, facing).is_sealed()]


def _opens_for_a_free_shot(table: Table, mover: Model, goal: Point, facing: float) -> bool:
    if not gives_free_shots(table):
        return False
    zoneless = table.with_options({"zone_binds": "none"})
    return not isinstance(ScreenSearch(zoneless, mover, goal, facing).decide(), Seal)


def _open(answer: ScreenAnswer, path: Sequence[Waypoint]) -> ScreenAnswer:
    table, mover, goal = answer.judged, answer.evidence.mover, answer.evidence.goal
    length, order = table.units.length, _file_order(table)
    steps = steps_of(mover, path)
    poses = poses_of(mover, steps)
    passed = gaps_passed(table, mover, [pose.at for pose in poses])
    openings = [Opening(*sorted(opening, key=lambda post: order[post.id])) for opening in passed]
    openings.sort(key=lambda opening: (order[opening.one.id], order[opening.other.id]))
    gaps = (
        Gap(
            between=(opening.one.id, opening.other.id),
            width=length(opening.width),
            close_by=length(max(0.0, opening.width - mover.base.narrowest)),
            ends=opening.ends,
        )
        for opening in openings
    )
    crossed = (piece for piece, _ in terrain_crossed(table, mover, steps))
    posts = [post.zone or table.piece(post.id) for gap in openings for post in gap if post.id]
    turns, base = any(step.turn for step in steps), assumed_of_base(table, mover) if posts else ()
    assumed = [*base, *assumptions(table, mover, turns, met=[*posts, *crossed])]
    return replace(
        answer,
        sealed=False,
        gaps=tuple(gaps),
        path=written_path(path, table.units),
        **opening_in_short(table, mover, goal, steps, openings),
        reasons=(*about_opening(table, mover, goal, steps, openings), *assumed),
        evidence=replace(answer.evidence, poses=poses),
    )


def _sealed(answer: ScreenAnswer, seal: Seal) -> ScreenAnswer:
    table, mover, goal = answer.judged, answer.evidence.mover, answer.evidence.goal
    obstruction = seal.obstruction
    ring = obstruction.obstacles if obstruction and obstruction.cause == "barrier" else ()
    order = _file_order(table)
    openings = joints_of(table, mover, ring)
    if openings and order[openings[0].other.id] > order[openings[-1].one.id]:
        openings = [Opening(other, one) for one, other in reversed(openings)]
    along_ring = [opening.one.id for opening in openings if opening.one.id in seal.chain]
    chain = tuple(
        dict.fromkeys([*filter(None, along_ring), *sorted(seal.chain, key=order.__getitem__)])
    )
    reasons = about_seal(table, mover, goal, chain, obstruction, openings, answer.at_a_price)
    spare = (
        () if seal.least else ("Among so many pieces, not all of these were shown to be needed.",)
    )
    apart = incoherent_among(table, chain)
    broken = [f"But the line is out of coherency: {listed(apart, most=3)}."] if apart else []
    values = (
        each for unit in apart for each in assumed_of_coherency(table, members_of(table, unit))
    )
    met = () if obstruction else map(table.piece, chain)
    assumed = [*values, *assumptions(table, mover, obstruction is None, obstruction, met=met)]
    return replace(
        answer,
        sealed=True,
        chain=chain,
        joints=tuple(Joint((s.one.id, s.other.id), table.units.length(s.width)) for s in openings),
        **seal_in_short(
            table, mover, goal, chain, obstruction, openings, answer.at_a_price, broken
        ),
        reasons=(*reasons, *broken, *spare, *assumed),
        evidence=replace(answer.evidence, links=tuple(opening.ends for opening in openings)),
    )


def _in_order_of_id(table: Table) -> Table:
    """Several chains may seal a way, and the order of the file should not choose between them."""
    models = sorted(table.models, key=lambda model: model.id)
    terrain = sorted(table.terrain, key=lambda piece: piece.id)
    return replace(table, models=tuple(models), terrain=tuple(terrain))


def _file_order(table: Table) -> dict[str | None, int]:
    """Models, then terrain, then the table's edges."""
    names = [*(model.id for model in table.models), *(piece.id for piece in table.terrain), None]
    return {name: number for number, name in enumerate(names)}


def _warnings(table: Table, mover: Model) -> tuple[str, ...]:
    if can_move(table, mover):
        return ()
    return (f"This is judged as if it could move, but {why_it_stays(table, mover)}.",)
