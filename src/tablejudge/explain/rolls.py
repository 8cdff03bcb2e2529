"""What a judge says about the number to roll, cover, and a formation's shooting."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from tablejudge.explain.doubts import say_remedy, spoken
from tablejudge.explain.findings import (
    Assumption,
    Caveat,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    NearMiss,
    Notice,
    Sum,
    assumed,
    cited,
    counted,
    listed,
    named,
    percent,
    the,
)
from tablejudge.geometry.core.distance import is_within
from tablejudge.geometry.core.shapes import disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model, Terrain
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name
from tablejudge.rules.rolls import Roll, Volley, closest_for, cover_of
from tablejudge.rules.shots import Shot
from tablejudge.uncertainty.confidence import FIRM
from tablejudge.uncertainty.shots import RollDispute


def say_hitting(shot: Shot, roll: Roll) -> str:
    """Say what a shot needs, to follow its verdict."""
    shooter, target = the(shot.shooter.id), the(shot.target.id)
    if roll.needs is not None:
        return f"{shooter} hits {target} on {roll.needs} or more"
    if roll.total is None:
        return f"{shooter} can shoot at {target}"
    return (
        f"{shooter} {f'is at {roll.total:+d}' if roll.total else 'has no modifier'} to hit {target}"
    )


def say_roll(roll: Roll) -> str | None:
    """Say it in brief, for a list of shots."""
    if roll.needs is not None:
        return f"{roll.needs} or more"
    return (
        None if roll.total is None else f"{roll.total:+d} to hit" if roll.total else "no modifier"
    )


def explain_roll(dispute: RollDispute, roll: Roll, near: float) -> Iterator[Finding]:
    """Explain the number for a shot that can be taken, and doubt a range `near` a limit."""
    shot, table, pack = dispute.shot, dispute.table, dispute.table.pack
    terms = ", ".join(f"{spoken(name)} {value:+d}" for name, value in roll.modifiers.items())
    if terms:
        yield Sum(
            f"The sum is {roll.total:+d}: {terms}." if roll.total else f"The sum is 0: {terms}."
        )
    yield from map(Sum, say_uncounted(table, roll.uncounted))
    if roll.weapon and len(shot.ranges or ()) > 1 and pack.modifiers:
        yield Detail(f"That is for {roll.weapon} weapons, and none that reaches does better.")
    if pack.die and roll.needs is not None:
        rule = f"A die of {pack.die.sides} sides hits on {pack.die.hits_on}, less the sum"
        yield cited(table, rule, ("die", "die"), *(("modifiers", name) for name in roll.modifiers))
        if not 1 < roll.needs <= pack.die.sides:
            yield Doubt("The number is not capped: no rule on natural rolls is known.")
    elif terms:
        yield cited(table, "Modifiers add up", *(("modifiers", name) for name in roll.modifiers))
    for name in (name for name in roll.modifiers if pack.is_assumed("modifiers", name)):
        yield Assumption(f"{spoken(name)} is {roll.modifiers[name]:+d}")
    if unsaid := [name for name in pack.factors if name not in dispute.factors]:
        yield Detail(f"Only the player knows of {listed(map(spoken, unsaid))}.")
    yield from edge_of_band(shot, roll, near)
    if pack.modifiers and (sure := dispute.confidence) and not sure.is_firm:
        yield Caveat(
            f"The number is only {percent(sure.share, FIRM)} likely. {say_remedy(sure.remedy)}"
        )
    closest = closest_for(shot) if table.options.closest_first else None
    if closest and closest.id != shot.target.id:
        assumes = " (assumed)" if table.is_assumed("closest_first") else ""
        yield Caveat(f"The usual target{assumes} is {the(closest.id)}, which is closer.")
        yield cited(
            table,
            "A position fires at its closest enemy, unless a test lets it choose",
            "closest_first",
        )
    yield from no_shooting(table, [shot.shooter])


def say_uncounted(table: Table, names: Iterable[str]) -> list[str]:
    """Name what the table does not say, with two models' speeds or sizes as one."""
    by = {name: table.pack.modifiers[name].by.partition("-")[2] for name in names}
    both = {
        what: f"{what}s".replace("ss", "s")
        for what in by.values()
        if [*by.values()].count(what) > 1
    }
    unknown = dict.fromkeys(both.get(what) or spoken(name) for name, what in by.items())
    return [f"Not counted: {listed(unknown)}."] if unknown else []


def edge_of_band(shot: Shot, roll: Roll, near: float, ending: str = "") -> Iterator[NearMiss]:
    """Doubt the number if the range is within `near` of a length at which a modifier changes."""
    table, range, say = shot.table, shot.range or 0.0, shot.table.units.say
    for name, modifier in table.pack.modifiers.items():
        applies = modifier.value and not find_name(roll.weapon or "", modifier.not_with)
        for limit in filter(None, (modifier.over, modifier.up_to) if applies else ()):
            if abs(range - limit) <= near + TOLERANCE:
                change = modifier.value * (-1 if name in roll.modifiers else 1)
                needs = None if roll.needs is None else roll.needs - change
                other = say_roll(roll._replace(total=(roll.total or 0) + change, needs=needs))
                beyond = "no more than" if range > limit + TOLERANCE else "over"
                otherwise = f"{other} if it is {beyond} {say(limit)}"
                yield NearMiss(f"The range{ending} is {say(range, limit)}: {otherwise}.")


def explain_cover_of(shot: Shot, rank: type[Finding]) -> Iterator[Finding]:
    table, target, cover = shot.table, shot.target, cover_of(shot)
    terrain = [piece for piece in cover.pieces if isinstance(piece, Terrain)]
    hulls = [piece for piece in cover.pieces if isinstance(piece, Model)]
    causes = {
        f"stands in {named(terrain, most=2)}": terrain,
        f"touches {named(hulls, most=2)}": hulls,
        f"is on {target.orders} orders": cover.by_orders,
    }
    if any(causes.values()):
        # The headline of a full shot has said that it is in cover.
        lead = "The target" if shot.verdict == "full" else "The target is in cover, since it"
        yield rank(f"{lead} {listed(compress(causes, causes.values()))}.")
    if terrain and not (hulls or cover.by_orders or cover.by_hiding):
        kind = table.class_of(target)
        if table.pack.is_assumed("classes", kind.terrain_as or kind.name, "takes_cover"):
            yield Doubt(
                f"It is assumed that {named(terrain, most=2)} can cover the class {kind.name}."
            )
        for piece in terrain:
            if "cover" not in piece.given and table.pack.is_assumed(
                "terrain", piece.kind or "", "cover"
            ):
                yield Doubt(f"It is assumed that {the(piece.id)} gives cover.")
        is_deep = any(is_within(disc(target.at), piece.outline, TOLERANCE) for piece in terrain)
        for clause in assumed(table, "any-of-base"):
            yield clause if is_deep else Doubt(f"It is assumed that {clause}.")


def no_shooting(table: Table, shooters: Iterable[Model]) -> Iterator[Notice]:
    """Warn of shooters whose orders have no shooting."""
    silent: dict[str, list[Model]] = {}
    for model in shooters:
        if model.orders and not (orders := table.orders_of(model)).shoots:
            silent.setdefault(orders.name, []).append(model)
    for name, models in silent.items():
        have = "have" if models[1:] else "has"
        yield Notice(f"There is no shooting on {name} orders, which {named(models)} {have}.")


def explain_volley(
    table: Table, name: str, shooters: Sequence[Model], volley: Volley
) -> Iterator[Finding]:
    """Say who of a formation can shoot, who is exposed and who is in cover."""
    able = f"{len(volley.shooters)} of {counted(len(shooters), 'model')} of {name}"
    covered = f", {len(volley.in_cover)} of them in cover" if volley.in_cover else ""
    enemies = counted(len(volley.exposed), "enemy", "enemies")
    yield Headline(f"In sight: {able} can shoot at {enemies}{covered}.")
    in_the_open = [model for model in volley.exposed if model not in volley.in_cover]
    groups = {"Can shoot": volley.shooters, "Exposed": in_the_open, "In cover": volley.in_cover}
    yield Fact(
        " ".join(f"{what}: {named(models, most=4)}." for what, models in groups.items() if models)
    )
    for what, models in groups.items():
        yield from (
            [Detail(f"{what}, in full: {named(models, most=40)}.")] if len(models) > 4 else []
        )
