"""Whether a way is sealed at every facing: a path through it, or a proof that there is none."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from tablejudge.budget import Budget, OutOfBudget
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rims import (
    Curve,
    Segment,
    crossings,
    distance_to,
    rim_of,
    tight_bounds,
)
from tablejudge.geometry.core.shapes import (
    EDGES,
    Point,
    Shape,
    along,
    bearing,
    bounds_of,
    boxes_meet,
    turn_between,
    walls_round,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.barriers import (
    Cell,
    cells_reached,
    common_to,
    free_areas,
    openings_to_shut,
    swept_in,
)
from tablejudge.geometry.paths.graph import Start, TangentGraph
from tablejudge.geometry.paths.runs import is_covered, patch_on
from tablejudge.geometry.regions import Region, convex_parts
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, ConfigurationSpace, Obstacle, body_of, widening
from tablejudge.planning.endings import ending_at
from tablejudge.planning.routes import Obstruction, obstruction_at, route_to
from tablejudge.planning.slides import bodies_ending_at, might_fall_short, slide_to
from tablejudge.planning.turning import FACING_STEP, is_in_a_crowd, lying_along
from tablejudge.rules.charges import zones_perhaps_excused_at
from tablejudge.rules.gaps import Gap, Side
from tablejudge.rules.moves import Fault, judge_move
from tablejudge.rules.paths import Pose, Step, Waypoint, poses_of, steps_of
from tablejudge.rules.solids import is_solid, room_for_base, solids_near
from tablejudge.rules.zones import Zone, gives_free_shots, without_zones, zones_binding

#: A slice of facings is so many degrees wide, from the first try to the last.
SLICE_WIDTHS = (10.0, 2.5, 0.5)


#: A try is not made if its slices would hold more obstacles than this between them.
_MOST_OBSTACLES = 8_000


#: A point within so many millimetres of a drawn area is in it.
_ON_RIM = 1e-5


#: A search with turns is slow among more obstacles than this. It then heeds only those that its
#: paths run into, for so many rounds.
_MOST_TO_TURN_AMONG, _MOST_ROUNDS = 300, 3


#: In a crowd, all slices may hold so many obstacles: to decide, and then to cut a chain down.
_TO_DECIDE, _TO_CUT_DOWN = 8_000, 2_000


#: So few pieces are checked for a barrier at no charge.
_FREE_TO_CHECK = 60


#: Of two places equally near, so many millimetres favour the one further from the mover.
_ONWARD = 1e-4


_MOST_SIDES = 4


#: In a crowd, so many obstacles and rims are looked at, over all facings but the mover's own.
_RIMS_IN_A_CROWD = 4_000


class Seal(NamedTuple):
    """Pieces that shut the way, with the table's edges and nothing else."""

    chain: frozenset[str]
    #: This is how they stop the circle inside the base. It is None if they stop only all of it.
    obstruction: Obstruction | None
    #: It is False if the budget ran out before every piece was shown to be needed.
    least: bool = True


@dataclass(frozen=True)
class Screen:
    """The facts of a screen, which is undecided if it has neither a path nor a seal."""

    table: Table
    mover: Model
    asked: Point
    #: This is the nearest place to the one `asked` where the mover can stand.
    goal: Point
    path: Sequence[Waypoint] | None
    seal: Seal | None
    #: The seal needs zones that the mover may cross by giving a free shot.
    at_a_price: bool

    @property
    def verdict(self) -> Literal["sealed", "at-a-price", "open", "undecided"]:
        if self.seal:
            return "at-a-price" if self.at_a_price else "sealed"
        return "undecided" if self.path is None else "open"

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return steps_of(self.mover, self.path or ())

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        return () if self.path is None else poses_of(self.mover, self.steps)

    @cached_property
    def gaps(self) -> list[Gap]:
        """List, in file order, the gaps that the defender would have to shut."""
        points = [pose.at for pose in self.poses]
        passed = _gaps_passed(self.table, self.mover, points) if points else []
        gaps = (Gap(*sorted((gap.one, gap.other), key=self._number)) for gap in passed)
        return sorted(gaps, key=lambda gap: (self._number(gap.one), self._number(gap.other)))

    @cached_property
    def joints(self) -> list[Gap]:
        """List the gaps along a ring that seals the way, from the end that the file has first."""
        ring = self.seal and self.seal.obstruction
        if not ring or ring.cause != "barrier":
            return []
        joints = _joints_of(self.table, self.mover, ring.obstacles)
        if joints and self._number(joints[0].other) > self._number(joints[-1].one):
            return [Gap(joint.other, joint.one) for joint in reversed(joints)]
        return joints

    @cached_property
    def chain(self) -> tuple[str, ...]:
        """Name the pieces of a seal: those along its ring first, and then any others."""
        ids = (*(joint.one.id for joint in self.joints), *self._numbers)
        return tuple(dict.fromkeys(id for id in ids if id and self.seal and id in self.seal.chain))

    @property
    def might_fall_short(self) -> bool:
        """Say whether a charge that wastes its move on a detour might end at the goal."""
        core = body_of(self.table, self.mover).inscribed
        return might_fall_short(core, self.goal, self.table.orders_of(self.mover), None)

    @cached_property
    def _numbers(self) -> dict[str | None, int]:
        pieces: Sequence[Piece] = (*self.table.models, *self.table.terrain)
        return {piece.id: number for number, piece in enumerate(pieces)}

    def _number(self, side: Side) -> int:
        return self._numbers.get(side.id, len(self._numbers))


def judge_screen(table: Table, mover: Model, asked: Point) -> Screen:
    """Decide whether a mover can get to a point, or to the nearest place where it can stand."""
    ordered, place = _prepared(table, mover, asked)
    outcome = ScreenSearch(ordered, mover, *place).decide()
    if not isinstance(outcome, Seal):
        return Screen(table, mover, asked, place.at, outcome, None, at_a_price=False)
    if at_a_price := gives_free_shots(table):
        zoneless = ordered.with_options({"zone_binds": "none"})
        at_a_price = not isinstance(ScreenSearch(zoneless, mover, *place).decide(), Seal)
    return Screen(table, mover, asked, place.at, None, outcome, at_a_price)


def is_sealed(table: Table, mover: Model, asked: Point) -> bool | None:
    """Decide the same without cutting a seal down to its chain. None means undecided."""
    ordered, place = _prepared(table, mover, asked)
    return ScreenSearch(ordered, mover, *place).is_sealed()


def _prepared(table: Table, mover: Model, asked: Point) -> tuple[Table, Pose]:
    """Sort the pieces by id, lest the file's order choose the chain, and find where to stand."""
    models = sorted(table.models, key=lambda model: model.id)
    terrain = sorted(table.terrain, key=lambda piece: piece.id)
    table = replace(table, models=tuple(models), terrain=tuple(terrain))
    charging = table.orders_of(mover).charge
    return table, _nearest_standing_room(body_of(table, mover), asked, charging)


class ScreenSearch:
    """One mover's attempt to get to one point, with no limit on its distance."""

    def __init__(self, table: Table, mover: Model, goal: Point, *facings: float) -> None:
        """Prepare the search. The base is known to fit at the goal at any `facings`."""
        self._table, self._mover, self._goal, self._facings = table, mover, goal, facings
        self._orders, self._wants_least = table.orders_of(mover), True
        self._names = frozenset(piece.id for piece in solids_near(table, mover, None))
        self._body = body_of(table, mover)
        # A proof must allow for a last run that is a charge, and so may cross some zones.
        excused = zones_perhaps_excused_at(table, mover, self._body.circumscribed.footprint, goal)
        self._lenient = self._body._replace(table=without_zones(table, excused))
        self._budget = Budget(math.inf)

    def decide(self) -> Sequence[Waypoint] | Seal | None:
        """Find a path or a seal, with the cheaper tries first. Give None if every one fails."""
        if route := route_to(self._body, self._goal, self._orders):
            return route.path
        if obstruction := self._stops_circle(self._names):
            return self._least_seal(obstruction.ids, SLICE_WIDTHS[0])
        if self._mover.base.round:
            return None
        crowded = self._are_too_many(self._names)
        if not crowded and (path := self._turning_path(self._names)):
            return path
        suspects = self._suspects(90 if crowded else 15)
        path = None
        for _ in range(_MOST_ROUNDS if crowded else 0):
            if self._are_too_many(suspects) or not (path := self._turning_path(suspects)):
                break
            if not (faults := self._faults_of(path)):
                return path
            suspects |= self._round(fault.pose.at for fault in faults)
        few = 3 * len(suspects) < 2 * len(self._names)
        self._budget = self._budget_of(_TO_DECIDE)
        with suppress(OutOfBudget):
            # Where the suspects leave a way, the budget is better spent on a path than a proof.
            if path and (path := self._path_by_slices([self._names], SLICE_WIDTHS[0])):
                return path
            return self._by_slices([suspects, self._names] if few else [self._names])
        return None

    def _budget_of(self, obstacles: int) -> Budget:
        return Budget(obstacles if is_in_a_crowd(self._body) else math.inf)

    def is_sealed(self) -> bool | None:
        """Give the verdict alone, with no search for the pieces that a seal could spare."""
        self._wants_least = False
        outcome = self.decide()
        return None if outcome is None else isinstance(outcome, Seal)

    def _by_slices(self, selections: list[frozenset[str]]) -> Sequence[Waypoint] | Seal | None:
        for degrees in SLICE_WIDTHS:
            for names in selections:
                if self._stops_rectangle(names, degrees):
                    return self._least_seal(sorted(names), degrees)
            if path := self._path_by_slices(selections, degrees):
                return path
        return None

    def _path_by_slices(
        self, selections: list[frozenset[str]], degrees: float
    ) -> Sequence[Waypoint] | None:
        tries = (
            _Slices(self._among(self._body, names), degrees, self._budget) for names in selections
        )
        affordable = [slices for slices in tries if slices.affordable]
        path = affordable[-1].path(self._goal, self._orders.charge) if affordable else None
        return path if path and not self._faults_of(path) else None

    def _among(self, body: Body, names: frozenset[str]) -> Body:
        return body._replace(ignoring=self._names - names)

    def _are_too_many(self, names: frozenset[str]) -> bool:
        return len(self._among(self._body, names).cspace().obstacles) > _MOST_TO_TURN_AMONG

    def _turning_path(self, names: frozenset[str]) -> Sequence[Waypoint] | None:
        body, goal, facings = self._among(self._body, names), self._goal, self._facings
        route = route_to(body, goal, self._orders, turning=True, any_one=True, facings=facings)
        return route.path if route else None

    def _suspects(self, degrees: int) -> frozenset[str]:
        """Name the pieces that stop the base at several facings, since few are quicker to try."""
        mover = self._mover
        # A base is most often stuck where it starts or ends.
        names = self._round([mover.at, self._goal])
        for turn in range(0, 180, degrees):
            body = self._lenient.turned_to(mover.facing + turn)
            if obstruction := obstruction_at(body, self._goal, self._orders.charge):
                names = names.union(obstruction.ids)
        return names

    def _round(self, places: Iterable[Point]) -> frozenset[str]:
        """Name the pieces that the base could meet while it is worked about near some places."""
        table, mover, names = self._table, self._mover, set[str]()
        for place in places:
            box = bounds_of([place], 2 * mover.base.swing)
            names.update(piece.id for piece in solids_near(table, mover, box))
            names.update(zone.owner.id for zone in zones_binding(table, mover, box))
        return frozenset(names)

    def _stops_circle(self, names: frozenset[str]) -> Obstruction | None:
        core = self._among(self._lenient, names).inscribed
        return obstruction_at(core, self._goal, self._orders.charge)

    def _stops_rectangle(self, names: frozenset[str], degrees: float) -> bool:
        slices = _Slices(self._among(self._lenient, names), degrees, self._budget)
        return slices.affordable and slices.are_sealed(self._goal, self._orders.charge)

    def is_sealed_without(self, names: frozenset[str]) -> bool:
        """Try to prove a seal without some pieces. False proves nothing."""
        return self._seals(self._names - names, SLICE_WIDTHS[0])

    def _seals(self, names: frozenset[str], degrees: float) -> bool:
        if self._stops_circle(names):
            return True
        whole = self._among(self._lenient, names)
        # Open at the present facing settles it at once, as it does for most.
        if self._mover.base.round or not obstruction_at(whole, self._goal, self._orders.charge):
            return False
        return self._stops_rectangle(names, degrees)

    def _least_seal(self, names: Sequence[str], degrees: float) -> Seal:
        if not self._wants_least:
            return Seal(frozenset(names), None)
        budget = self._budget = self._budget_of(_TO_CUT_DOWN)

        def suffice(some: frozenset[str]) -> bool:
            with suppress(OutOfBudget):
                budget.spend(len(some) if len(some) > _FREE_TO_CHECK else 0)
                return self._seals(some, min(degrees, SLICE_WIDTHS[1]))
            return False

        chain = needed_of(names, suffice)
        return Seal(chain, self._stops_circle(chain), least=budget.left >= 0.0)

    def _faults_of(self, path: Sequence[Waypoint]) -> list[Fault]:
        """List the faults that lie in the path itself, with a free shot counted as one."""
        move = judge_move(self._table, self._mover, path, self._orders)
        aside = ("too-far", "pinned", "already-moved")
        return [fault for fault in move.faults + move.free_shots if fault.code not in aside]


def needed_of(names: Sequence[str], suffice: Callable[[frozenset[str]], bool]) -> frozenset[str]:
    """Choose some of `names` that `suffice`, with none to spare. Earlier names are preferred.

    All of them together must suffice, and adding a name must never stop a set from sufficing.
    Halving (Junker's QuickXplain) asks far less often than trying each name in turn.
    """

    def cut(kept: frozenset[str], names: Sequence[str], changed: bool) -> frozenset[str]:
        if changed and suffice(kept):
            return frozenset()
        if len(names) <= 1:
            return frozenset(names)
        early, late = names[: len(names) // 2], names[len(names) // 2 :]
        of_late = cut(kept.union(early), late, True)
        return of_late | cut(kept | of_late, early, bool(of_late))

    return cut(frozenset(), names, True)


class _Slices:
    """A mover's facings, cut into slices so many `degrees` wide, counted from its present one."""

    def __init__(self, body: Body, degrees: float, budget: Budget) -> None:
        self._body, self._degrees, self._budget = body, degrees, budget
        self._count = round(body.mover.base.period / degrees)
        self.affordable = self._count * len(body.cspace().obstacles) <= _MOST_OBSTACLES

    def are_sealed(self, goal: Point, charging: bool) -> bool:
        """Flood the cells of a shape inside the base. True proves a seal, and False nothing."""
        cspaces = cache(lambda number: self._cspace(common_to, number))
        may_end = cache(lambda number: ending_at(cspaces(number), goal, charging).legal)
        if not any(map(may_end, range(self._count))):
            return True
        areas_of = cache(lambda number: _areas(cspaces(number), generous=True))
        starts = [Cell(0, area) for area in _near(areas_of(0), self._body.mover.at, _ON_RIM)]
        cells = cells_reached(starts, areas_of, self._count, goal)
        return bool(starts) and not any(
            _near([cell.area], goal, _ON_RIM) and may_end(cell.slice % self._count)
            for cell in cells
        )

    def path(self, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Find some way to the goal, not the shortest. None proves nothing."""
        areas_of = cache(lambda number: _areas(self._cspace(swept_in, number), generous=False))
        start, base = self._body.mover.at, self._body.mover.base
        step = max(base.length, base.width)
        starts = [
            Cell(number, area)
            for number in (0, -1)
            for area in _near(areas_of(number % self._count), start, step)
            if self._leg(0, start, area.nearest(start), charging=False)
        ]
        for cell in cells_reached(starts, areas_of, self._count, goal):
            for last in (cell.slice, cell.slice + 1) if _near([cell.area], goal, step) else ():
                if self._leg(last, cell.area.nearest(goal), goal, charging):
                    return self._path(cell, last, goal, charging)
        return None

    def _path(self, end: Cell, last: int, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Slide at the facing between two slices, and turn across a slice within its cell."""
        cells = [end]
        while before := cells[0].before:
            cells.insert(0, before)
        exits = [max(cell.slice, onward.slice) for cell, onward in pairwise(cells)] + [last]
        path: list[Waypoint] = []
        here, bound = self._body.mover.at, 0
        for number, (cell, leaves_by) in enumerate(zip(cells, exits, strict=True)):
            if not _near([cell.area], here, _ON_RIM):
                place = _shared_for_longest(cells[number:]).nearest(here)
                if (leg := self._leg(bound, here, place, charging=False)) is None:
                    return None
                path, here = path + leg, place
            bound = leaves_by
            _add_turn(path, here, self._facing(bound), self._body.mover.facing)
        leg = self._leg(bound, here, goal, charging)
        return leg and path + leg

    def _facing(self, bound: int) -> float:
        return self._body.mover.facing % 360.0 + bound * self._degrees

    def _cspace(self, shape_of: Callable[..., Shape], number: int) -> ConfigurationSpace:
        table, mover, _, ignoring, exemption = self._body
        facings = self._facing(number), self._facing(number + 1)
        footprint = shape_of(mover.base.length, mover.base.width, *facings)
        cspace = ConfigurationSpace(table, mover, footprint, ignoring, math.inf, exemption)
        self._budget.spend(len(cspace.obstacles))
        return cspace

    def _leg(self, bound: int, start: Point, end: Point, charging: bool) -> list[Waypoint] | None:
        # Slices may leave pieces out, but a leg must go round them all.
        body = self._body.turned_to(self._facing(bound))._replace(ignoring=frozenset())
        self._budget.spend(len(body.cspace(math.dist(body.mover.at, end)).obstacles))
        slide = slide_to(body, [Start(start)], end, charging, math.inf)
        return slide and [Waypoint(point) for point in slide.points()[1:] or [end]]


def _areas(cspace: ConfigurationSpace, generous: bool) -> list[Region]:
    shapes = [obstacle.shape for obstacle in cspace.obstacles if obstacle.id is not None]
    return free_areas(cspace.room, shapes, generous=generous)


def _near(areas: list[Region], point: Point, distance: float) -> list[Region]:
    return [area for area in areas if area.distance(point) <= distance]


def _shared_for_longest(cells: list[Cell]) -> Region:
    """Find one place where the base can turn through as many of these cells, in order, as any."""
    shared = cells[0].area
    for cell in cells[1:]:
        narrower = (shared & cell.area).filled
        if not narrower:
            break
        shared = narrower
    return shared


def _add_turn(path: list[Waypoint], at: Point, facing: float, first_facing: float) -> None:
    """Add a turn, joined to the last if the shorter way round still makes them both."""
    earlier = next((w.facing for w in reversed(path[:-1]) if w.facing is not None), first_facing)
    joins = path and path[-1].at == at and abs(turn_between(earlier, facing)) <= 170.0
    path[len(path) - bool(joins) :] = [Waypoint(at, facing % 360.0)]


def _gaps_passed(table: Table, mover: Model, points: Sequence[Point]) -> list[Gap]:
    """Find the gaps that the defender could shut with the least closing up, to cut this way.

    The mover's friends are left out: the defender cannot count on them to stay.
    """
    sides = sorted(_sides(table, mover), key=lambda side: side.id or "")
    count, sides = len(sides), sides + _edges(table, mover)
    shapes = [side.zone.kept_clear if side.zone else cast(Shape, side.shape) for side in sides]
    pairs = openings_to_shut(shapes[:count], shapes[count:], points, mover.base.narrowest)
    return [Gap(sides[one], sides[other]) for one, other in pairs]


def _closed_zones(table: Table, mover: Model) -> dict[str, Zone]:
    return {zone.owner.id: zone for zone in zones_binding(table, mover) if not zone.must_leave}


def _sides(table: Table, mover: Model) -> Iterator[Side]:
    zones = _closed_zones(table, mover)
    for enemy in table.models:
        if zone := zones.get(enemy.id):
            yield Side(zone.shape, enemy.id, zone)
        if enemy.side != mover.side and not (zone and table.options.zone_from == "edge"):
            yield Side(enemy.shape, enemy.id)
    for piece in table.terrain:
        if is_solid(table, piece, mover):
            yield from (Side(part, piece.id) for part in convex_parts(piece.outline))


def _edges(table: Table, mover: Model) -> list[Side]:
    walls = walls_round(room_for_base(table, mover), 1.0)
    return [Side(wall, None, edge=edge) for wall, edge in zip(walls, EDGES, strict=True)]


def _joints_of(table: Table, mover: Model, ring: Sequence[Obstacle]) -> list[Gap]:
    """Find where each piece of a ring of obstacles, grown by the mover's circle, meets the next."""
    radius, edges = mover.base.narrowest / 2, _edges(table, mover)

    # A ring may go through a base where the zone round it would do better.
    around = _closed_zones(table, mover) if table.options.zone_from == "edge" else {}

    def side_of(obstacle: Obstacle) -> Side:
        if zone := obstacle.zone or around.get(obstacle.id or ""):
            return Side(zone.shape, obstacle.id, zone)
        if obstacle.id is not None:
            return Side(obstacle.shape.grown(-radius), obstacle.id)
        left, bottom, right, top = obstacle.shape.bounds
        x, y = mover.at
        beyond = x - right, left - x, y - top, bottom - y
        return edges[beyond.index(max(beyond))]

    sides = [side_of(obstacle) for obstacle in ring]
    # Read from an edge of the table, if the ring has one.
    first = next((n for n, side in enumerate(sides) if side.edge), 0)
    sides = sides[first:] + sides[:first]
    gaps = map(Gap, sides, [*sides[1:], *sides[:1]])
    return [gap for gap in gaps if gap.one.id != gap.other.id]


def _nearest_standing_room(body: Body, goal: Point, charging: bool) -> Pose:
    """Find the nearest pose to the goal, from a selection of facings. Its own wins a tie."""
    mover = body.mover
    best = Pose(
        _nearest(body, goal, charging, math.inf, Budget(math.inf)) or mover.at, mover.facing
    )
    if best.at == goal or mover.base.round:
        return best
    # No facing gets nearer than the circle inside the base does.
    budget = Budget(_RIMS_IN_A_CROWD if is_in_a_crowd(body) else math.inf)
    with suppress(OutOfBudget):
        ideal = _nearest(body.inscribed, goal, charging, math.inf, budget) or goal
        for facing in _facings(body, goal, ideal):
            to_beat = math.dist(best.at, goal) - TOLERANCE
            if to_beat <= math.dist(ideal, goal):
                break
            if place := _nearest(body.turned_to(facing), goal, charging, to_beat, budget):
                best = Pose(place, facing)
    return best


def _facings(body: Body, goal: Point, ideal: Point) -> Iterator[float]:
    """Yield the facings that lie along whatever is nearest, and then others all round."""
    mover, base = body.mover, body.mover.base
    if ideal != goal:
        yield lying_along(base, bearing(goal, ideal) + 90.0)
    near = _rims_near(body.inscribed, ideal, max(base.length, base.width))
    sides = sorted((s for s in near if isinstance(s, Segment)), key=lambda s: distance_to(s, ideal))
    yield from (lying_along(base, bearing(*side)) for side in sides[:_MOST_SIDES])
    yield from (mover.facing + FACING_STEP * n for n in range(1, round(base.period / FACING_STEP)))


def _nearest(body: Body, goal: Point, charging: bool, cap: float, budget: Budget) -> Point | None:
    """Find the nearest place at one facing: the goal's foot on some rim, or where two cross."""
    start = body.mover.at
    apart = math.dist(start, goal)
    bodies = bodies_ending_at(body, goal, charging)
    budget.spend(len(body.cspace(apart).obstacles))
    if any(ending_at(each.cspace(apart), goal, charging).legal for each in bodies):
        return goal
    beyond = along(start, goal, apart + _ONWARD) if apart else goal
    for radius in widening(0.0, min(cap, apart + math.hypot(*body.table.size))):
        rims, cspace = _rims_near(body, goal, radius), body.cspace(apart + radius)
        budget.spend(len(rims))
        for place in _places_on(rims, goal, beyond, cspace.graph):
            if math.dist(place, goal) < radius and ending_at(cspace, place, charging=False).legal:
                return place
    return None


def _places_on(rims: list[Curve], goal: Point, beyond: Point, graph: TangentGraph) -> list[Point]:
    """List the goal's feet on the rims and their crossings, from the nearest to `beyond`."""
    bare = [rim for rim in rims if not is_covered(graph, patch_on(rim))]
    # From an arc's own centre, all of it is equally near.
    places = [rim.nearest(beyond if rim[0] == goal else goal) for rim in bare]
    boxes = list(map(tight_bounds, bare))
    grid = Grid(boxes)
    for number, rim in enumerate(bare):
        later = (bare[other] for other in grid.meeting(boxes[number]) if other > number)
        places += [place for other in later for place in crossings(rim, other)]
    return sorted(places, key=lambda place: math.dist(place, beyond))


def _rims_near(body: Body, point: Point, radius: float) -> list[Curve]:
    table, mover, footprint, *_ = body
    cspace, box = body.cspace(math.dist(mover.at, point) + radius), bounds_of([point], radius)
    shapes = [each.shape for each in cspace.obstacles + cspace.passable]
    within = radius + max(footprint.bounds) + table.options.contact_gap
    shapes += [
        body.contact_with(enemy).grown(2 * TOLERANCE)
        for enemy in table.models_near(bounds_of([point], within))
        if enemy.side != mover.side
    ]
    rims = (rim for shape in shapes if boxes_meet(shape.bounds, box) for rim in rim_of(shape))
    return [rim for rim in rims if distance_to(rim, point) <= radius]
