"""What a judge says about a route, a model's reach and a screen."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from tablejudge.explain.findings import (
    CHECK_IT,
    NEAR_MISS,
    Assumption,
    Caveat,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    Notice,
    Rule,
    assumed,
    counted,
    listed,
    named,
    sentence,
    the,
)
from tablejudge.explain.movement import (
    OVERLAPS_DOUBT,
    SPENDING_DOUBT,
    allowance_rule,
    assumed_of_base,
    assumed_of_units,
    assumed_of_what_it_meets,
    attackers_rule,
    charge_rule,
    contact_rule,
    has_its_attackers,
    on_orders,
    overridden_orders,
    reading_stops,
    say_side,
    solid_rule,
    start_inside_rule,
    stays_rule,
    way_rule,
    why_it_stays,
    zone_rule,
)
from tablejudge.explain.moves import say_travel
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.approaches import RoutePlan
from tablejudge.planning.cspace import Obstacle
from tablejudge.planning.routes import (
    Obstruction,
    Reach,
)
from tablejudge.planning.screens import SLICE_WIDTHS, Screen, Seal
from tablejudge.planning.slides import (
    Route,
)
from tablejudge.rules.charges import charge_of, may_charge
from tablejudge.rules.gaps import Gap
from tablejudge.rules.orders import allowance_of, can_move, cap_of, is_within_allowance
from tablejudge.rules.paths import (
    steps_of,
    terrain_crossed,
)
from tablejudge.rules.units import incoherent_among
from tablejudge.rules.zones import (
    Zone,
    enemies_touching,
    gives_free_shots,
    is_full,
    is_held,
    zones_binding,
)

_MOST_GAPS_TOLD = 8
_SOME_TURNS = "Only some facings and places to turn were tried"


def explain_route(plan: RoutePlan) -> Iterator[Finding]:
    aim = f"charge {the(plan.goal.id)}" if isinstance(plan.goal, Model) else "get there"
    findings = _shortest(plan, aim)
    if plan.falls_back:
        yield from _approach(plan, aim)
        if plan.verdict == "found":  # It arrives after all, so nothing stops it.
            findings = (each for each in findings if isinstance(each, Rule | Assumption | Notice))
    yield from findings


def _shortest(plan: RoutePlan, aim: str) -> Iterator[Finding]:
    table, mover, route, goal = plan.body.table, plan.body.mover, plan.route, plan.goal
    is_charge = isinstance(goal, Model)
    if not isinstance(goal, Model):
        yield Detail(f"The goal is at {table.units.say_point(goal)}.")
    if plan.might_fall_short:
        yield SPENDING_DOUBT
    if other := plan.under_other_reading():
        what = "a charge within its allowance" if route else "this charge"
        yield from (OVERLAPS_DOUBT, reading_stops(f"{what}, of {table.units.say(other.length)}"))
    met: list[Piece | Zone] = []
    if route:
        crossed = terrain_crossed(table, mover, steps_of(mover, route.path))
        met = [*things_of(table, route.rounds), *(piece for piece, _ in crossed)]
        yield from _route(plan, route, aim)
    elif plan.obstruction:
        yield from _obstruction(plan, plan.obstruction, aim)
    else:
        yield from (Headline(f"No route: {why_it_stays(table, mover)}."), stays_rule(table, mover))
    yield from assumed_of_search(
        table, mover, plan.turning, plan.obstruction, moves=bool(route), charges=is_charge, met=met
    )
    yield from overridden_orders(table, mover, plan.orders)


def _route(plan: RoutePlan, route: Route, aim: str) -> Iterator[Finding]:
    table, mover, allowance = plan.body.table, plan.body.mover, plan.allowance
    say, who, length, allowed = table.units.say, the(mover.id), route.length, ""
    if plan.fits:
        yield Headline(f"Yes: {who} can {aim}.")
    else:
        yield Headline(f"Too far: {who} cannot {aim} in one move.")
        if is_within_allowance(length, allowance):
            length = route.drawn
            yield Detail("The curve just fits, but any path of straight legs round it is longer.")
    if route.rounds:
        yield Detail(f"The way goes round {_say_obstacles(route.rounds)}.")
    if turns := len({at for at, facing in route.path if facing is not None}):
        yield Detail(f"It turns on the spot in {counted(turns, 'place')}.")
    if not route.proven:
        yield Doubt("Turning elsewhere might make it shorter.")
        yield Detail(f"{_SOME_TURNS}, but no way is shorter than {say(route.least, length)}.")
    if allowance is not None:
        allowed = f", and it is allowed {say(allowance, length)}{on_orders(table, plan.orders)}"
        yield allowance_rule(table, plan.orders)
        yield from [CHECK_IT] if abs(length - allowance) <= NEAR_MISS else []
    best = "shortest way" if route.proven else "best way found"
    yield Fact(f"The {best} is {say(length, allowance or 0.0)}{allowed}.")
    yield charge_rule(table) if isinstance(plan.goal, Model) else way_rule(table)
    touched = enemies_touching(table, mover, mover.base.placed(*route.end))
    if plan.orders.charge and touched:
        yield Detail(f"The way ends in contact with {named(touched)}.")


def _obstruction(plan: RoutePlan, obstruction: Obstruction, aim: str) -> Iterator[Finding]:
    table, mover, facing = plan.body.table, plan.body.mover, ""
    why = why_obstructed(table, plan.orders, obstruction)
    if not obstruction.proven:
        why = f"at its present facing, {why}"
        yield Headline(f"No route was found for {the(mover.id)} to {aim}.")
        yield Doubt(f"{_SOME_TURNS}, so one may still exist.")
    else:
        if mover.base.round or obstruction.at_every_facing:
            yield from _at_any_facing(mover)
        elif obstruction.by_a_zone:
            yield Doubt("It was not tried at any other facing.")
        else:
            facing = " at its present facing"
        yield Headline(f"No route: {the(mover.id)} cannot {aim}{facing}.")
    yield from (Fact(sentence(why)), obstruction_rule(table, obstruction))
    for owner in (each.zone.owner for each in obstruction.obstacles if each.zone):
        cause = isinstance(plan.goal, Model) and charge_of(table).why_shut(mover, plan.goal, owner)
        if cause:
            it_is = "nearer" if cause == "nearer" else "of another unit"
            yield Detail(
                f"The zone of {the(owner.id)} is shut to this charge, since it is {it_is}."
            )
    if gives_free_shots(table) and obstruction.by_a_zone:
        yield Detail(
            "Routes keep out of zones, although a move may cross one and give a free shot."
        )


def _approach(plan: RoutePlan, aim: str) -> Iterator[Finding]:
    """Lead with the move to make instead. The route's own findings then say why it is needed."""
    units, who, goal = plan.body.table.units, the(plan.body.mover.id), plan.goal
    if plan.approach is None:
        yield Headline(f"No move is legal for {who}: it has nowhere to end.")
        return
    move, short_by, proven = plan.approach
    if plan.verdict == "found":
        yield from (
            Headline(f"Yes: {who} can {aim}."),
            Fact(f"The way is {units.say(move.length)}."),
        )
    else:
        where = the(goal.id) if isinstance(goal, Model) else "that point"
        yield Headline(f"Part of the way: {who} stops {units.say(short_by)} short of {where}.")
        yield from [] if proven else [Doubt("Some other move might get nearer.")]
    touching = f", in contact with {named(move.contacts)}" if move.contacts else ""
    yield Detail(
        f"It {say_travel(move)}, and ends at {units.say_point(move.arrived.at)}{touching}."
    )
    if shooters := named(shot.by for shot in move.free_shots if shot.by):
        yield Detail(f"That gives a free shot to {shooters}.")


def explain_reach(reach: Reach) -> Iterator[Finding]:
    table, mover, orders = reach.table, reach.mover, reach.orders
    who, allowance, on = the(mover.id), allowance_of(mover, orders), on_orders(table, orders)
    if not can_move(table, mover):
        yield from (Headline(f"Nowhere: {why_it_stays(table, mover)}."), stays_rule(table, mover))
    elif reach.verdict == "cannot-move":
        yield from (Headline(f"Nowhere: {who} may not move{on}."), allowance_rule(table, orders))
    else:
        far = "any distance" if allowance is None else f"up to {table.units.say(allowance)}"
        yield Headline(f"Free to move: {who} can go {far}{on}.")
        yield from (allowance_rule(table, orders), way_rule(table), *_ground_and_charges(reach))
        yield from _assumed_within(table, mover, min(cap_of(mover, orders), sum(table.size)))
    yield from assumed_of_search(table, mover, reach.most is not None, charges=bool(reach.in_range))
    yield from overridden_orders(table, mover, orders)


def _ground_and_charges(reach: Reach) -> Iterator[Finding]:
    table, area = reach.table, reach.region.area
    if may_charge(table, reach.mover, reach.orders):
        yield Fact(f"It can charge {named(reach.charges) or 'no enemy'}.")
    yield Fact(f"Its centre can end anywhere in {_say_area(table, area)}.")
    if reach.in_range and not charge_of(table).runs_straight:
        yield Detail("That area keeps out of enemy zones, which only a charge may enter.")
    if stopped := reach.charges_under_other_reading():
        yield from (OVERLAPS_DOUBT, reading_stops(f"a charge on {named(stopped, 'or')}"))
    if reach.most is not None and reach.most > area * 1.001:
        yield Doubt("Turning elsewhere might take it further.")
        yield Detail(f"{_SOME_TURNS}, but no way gives more than {_say_area(table, reach.most)}.")
    for enemy in reach.in_range:
        if is_full(table, enemy, reach.mover):
            yield Detail(f"It cannot charge {the(enemy.id)}, which {has_its_attackers(table)}.")


def _say_area(table: Table, square_mm: float) -> str:
    area = table.units.area(square_mm)
    return f"{area:{',.0f' if area >= 100 else '.3g'}} square {table.units.name}"


def _assumed_within(table: Table, mover: Model, cap: float) -> list[Assumption]:
    """Name what is assumed of the things that the base could get to with nothing in its way."""
    box = mover.shape.grown(cap).bounds
    near: list[Piece | Zone] = [*table.terrain_near(box), *table.models_near(box)]
    found: list[Assumption] = []
    for each in (*zones_binding(table, mover, box), *near):
        new = [said for said in assumed_of_what_it_meets(table, mover, [each]) if said not in found]
        if new and shortest_line(mover.shape, each.shape).width < cap:
            found += new
    return found


def explain_screen(screen: Screen) -> Iterator[Finding]:
    table, mover, units = screen.table, screen.mover, screen.table.units
    place = f"The goal is at {units.say_point(screen.asked)}"
    if screen.goal != screen.asked:
        away = units.say(math.dist(screen.asked, screen.goal))
        place += f", and the place judged is {units.say_point(screen.goal)}, {away} away"
        yield Caveat("It cannot stand at that point, so this is for the nearest place.")
    if screen.seal:
        yield from _sealed(screen, screen.seal)
    elif screen.path is not None:
        yield from _open(screen)
    else:
        yield Headline(f"Undecided: no way there was found for {the(mover.id)}.")
        yield Caveat("Nothing proves that there is none, so try it on the table.")
        yield way_rule(table)
        if not mover.base.round:
            yield Detail(
                "It turns on whether the base can be worked through a tight place. Facings were "
                f"tried in steps down to {SLICE_WIDTHS[-1]:g} degrees, or as fine as the table's "
                "size allows."
            )
    yield Detail(f"{place}.")
    if not can_move(table, mover):
        yield Notice(f"This is judged as if it could move, but {why_it_stays(table, mover)}.")


def _open(screen: Screen) -> Iterator[Finding]:
    table, mover, gaps, say = screen.table, screen.mover, screen.gaps, screen.table.units.say
    who, needed = the(mover.id), mover.base.narrowest
    yield from (Headline(f"Not sealed: {who} can get there."), way_rule(table))
    if gaps:
        widest = max(gaps, key=lambda gap: gap.width)
        spare = widest.clearance(mover.base)
        fit = f"{say(spare)} more than it needs" if spare > 0.0 else "just what it needs"
        yield Fact(f"The gap {_say_between(widest)} is {say(widest.width, needed)}, {fit}.")
        yield from [CHECK_IT] if spare <= NEAR_MISS else []
        yield Detail(f"To shut that gap, {_to_shut(screen, widest)}.")
        for gap in [gap for gap in gaps if gap is not widest][: _MOST_GAPS_TOLD - 1]:
            wide = f"The gap {_say_between(gap)} is {say(gap.width, needed)}"
            yield Detail(f"{wide}; to shut it, {_to_shut(screen, gap)}.")
        if untold := len(gaps[_MOST_GAPS_TOLD:]):
            yield Detail(f"The answer lists {counted(untold, 'more gap')}.")
        shut = f", and {len(gaps)} gaps must be shut to seal the way" if gaps[1:] else ""
        yield Detail(f"It needs {say(needed, widest.width)} to pass{shut}.")
    turns, length = any(step.turn for step in screen.steps), sum(s.length for s in screen.steps)
    way = f"The way is {say(length)} long{', and has a turn' if turns else ''}."
    yield Detail(way) if gaps else Fact(way)
    met = [s.zone or table.piece(s.id) for gap in gaps for s in (gap.one, gap.other) if s.id]
    yield from assumed_of_base(table, mover) if met else ()
    met += (piece for piece, _ in terrain_crossed(table, mover, screen.steps))
    yield from assumed_of_search(table, mover, turns, met=met)


def _to_shut(screen: Screen, gap: Gap) -> str:
    table, sides, spare = screen.table, (gap.one, gap.other), gap.clearance(screen.mover.base)
    if not any(side.id and isinstance(table.piece(side.id), Model) for side in sides):
        return "a model must be put there"
    if spare <= 0.0:
        return "any closing up will do, since it is an exact fit"
    over = "" if any(side.zone and side.zone.edge_inside for side in sides) else "over "
    return f"the defender must close up by {over}{table.units.say(spare)}"


def _sealed(screen: Screen, seal: Seal) -> Iterator[Finding]:
    table, mover, obstruction = screen.table, screen.mover, seal.obstruction
    if screen.at_a_price:
        yield Headline(f"Only at a price: {the(mover.id)} must give a free shot to get there.")
    else:
        yield Headline(f"Sealed: {the(mover.id)} cannot get there.")
    if screen.might_fall_short:
        yield Caveat(SPENDING_DOUBT)
    if apart := incoherent_among(table, screen.chain):
        yield Caveat(f"But the line is out of coherency: {listed(apart, most=3)}.")
        yield from assumed_of_units(table, apart)
    by = named(screen.chain, most=5) or "the table's edges"
    if obstruction is None:
        yield from (
            Fact(f"Its base is too long to get past {by}, however it turns."),
            way_rule(table),
        )
        yield from assumed_of_search(table, mover, True, met=map(table.piece, screen.chain))
    else:
        why = why_obstructed(table, table.orders_of(mover), obstruction)
        yield Fact(f"The way is shut by {by}." if obstruction.cause == "barrier" else sentence(why))
        yield from (obstruction_rule(table, obstruction), *_at_any_facing(mover))
        yield from assumed_of_search(table, mover, False, obstruction)
    if screen.chain[5:]:
        yield Detail(f"The chain is {named(screen.chain, most=12)}.")
    if screen.joints:
        yield from _joints(table, mover, screen.joints)
    if not seal.least:
        yield Detail("Among so many pieces, not all of these were shown to be needed.")


def _joints(table: Table, mover: Model, joints: Sequence[Gap]) -> Iterator[Finding]:
    say, needed = table.units.say, mover.base.narrowest
    if edges := [side.edge for gap in joints for side in (gap.one, gap.other) if side.edge]:
        back = "back to that" if edges[0] == edges[-1] else f"to its {edges[-1]}"
        yield Detail(f"The chain runs from the table's {edges[0]} edge {back} edge.")
    else:
        yield Detail("The chain makes a ring.")
    widest = max(joints, key=lambda gap: snapped(gap.width))
    between, lack = _say_between(widest), -widest.clearance(mover.base)
    if 0.0 < lack <= NEAR_MISS:
        yield Doubt(f"The gap {between} is only {say(lack)} too narrow.")
    if widest.width <= TOLERANCE:
        yield Detail("There is no gap in it at all.")
    else:
        needs = f"{'more than ' if abs(lack) <= 4 * TOLERANCE else ''}{say(needed, widest.width)}"
        wide = f"Its widest gap, {between}, is {say(widest.width, needed)}"
        yield Detail(f"{wide}, and {the(mover.id)} needs {needs}.")


def _say_between(gap: Gap) -> str:
    one, other = sorted((gap.one, gap.other), key=lambda side: side.id is None)
    if one.zone and other.zone:
        return f"between the zones of {named([one.zone.owner, other.zone.owner])}"
    if one.id and one.id == other.id:
        return f"in {the(one.id)}"
    return f"between {say_side(one)} and {say_side(other)}"


def _at_any_facing(mover: Model) -> list[Detail]:
    return [] if mover.base.round else [Detail("It is stopped at any facing.")]


def why_obstructed(table: Table, orders: Orders, obstruction: Obstruction) -> str:
    """Say what stops a mover, in a clause that `sentence` can take."""
    names = _say_obstacles(obstruction.obstacles)
    match obstruction.cause:
        case "ends-in":
            inside = obstruction.obstacles[0]
            if inside.id is None:
                return "its base would not be wholly on the table there"
            if inside.full:
                return f"it would end in contact with {names}, which {has_its_attackers(table)}"
            if inside.zone:
                must_leave = ", which it must leave" if inside.zone.must_leave else ""
                return f"it would end in {names}{must_leave}"
            return f"it would end on top of {names}"
        case "ends-touching":
            return (
                f"it would end in contact with {names}{on_orders(table, orders)}, "
                "and only a charge may do that"
            )
        case "barrier":
            return f"the way is shut by {names}"
        case "no-contact":
            return f"every point of contact is ruled out by {names}"
        case "no-run":
            return f"no straight run to contact gets past {names}" if names else "nothing fits"


def _say_obstacles(obstacles: Sequence[Obstacle]) -> str:
    """List obstacles as in `the wall, the table's edge and the zones of a and b`."""
    zones = dict.fromkeys(each.id for each in obstacles if each.zone and each.id)
    ids = dict.fromkeys(each.id for each in obstacles if each.id not in zones)
    names = [the(id) for id in ids if id] + ["the table's edge"] * (None in ids)
    if zones:
        names = [listed(names)] if len(names) > 7 else names
        names.append(f"the {'zone' if len(zones) == 1 else 'zones'} of {named(zones)}")
    return listed(names)


def obstruction_rule(table: Table, obstruction: Obstruction) -> Rule:
    """State each rule that makes an obstruction one."""
    if obstruction.cause == "ends-touching":
        return contact_rule(table)
    if obstruction.cause == "ends-in" and obstruction.obstacles[0].full:
        return attackers_rule(table)
    zones = [each.zone for each in obstruction.obstacles if each.zone]
    stated = [charge_rule(table)] if obstruction.cause in ("no-contact", "no-run") else []
    for zone in zones:
        starts_inside = zone.shrunken or zone.must_leave
        stated.append(start_inside_rule(table) if starts_inside else zone_rule(table))
    if not zones or len(zones) < len(obstruction.obstacles):
        stated.append(solid_rule(table))
    return Rule(" ".join(dict.fromkeys(stated)))


def assumed_of_search(
    table: Table,
    mover: Model,
    turns: bool,
    obstruction: Obstruction | None = None,
    *,
    moves: bool = False,
    charges: bool = False,
    met: Iterable[Piece | Zone] = (),
) -> Iterator[Assumption]:
    """Name the assumptions that a search for a way leans on.

    A mover that `moves` is known not to be pinned. `met` is what it goes round or crosses.
    """
    cause, obstacles = obstruction[:2] if obstruction else (None, ())
    yield from assumed_of_what_it_meets(table, mover, [*met, *things_of(table, obstacles)])
    if cause == "barrier":
        yield from assumed_of_base(table, mover)
    leans = {
        "pinned-stays": not moves and is_held(table, mover),
        "start-inside": any(zone.shrunken for zone in zones_binding(table, mover, mover.bounds)),
        "turning": turns,
        "nearest": charges and not charge_of(table).runs_straight,
        "solid": any(not (each.zone or each.full) for each in obstacles),
        "contact": cause == "ends-touching",
    }
    yield from assumed(table, *compress(leans, leans.values()))


def things_of(table: Table, obstacles: Iterable[Obstacle]) -> list[Piece | Zone]:
    """List the pieces and zones that some obstacles stand for."""
    return [each.zone or table.piece(each.id) for each in obstacles if each.id]
