"""The number to roll: cover, the modifiers that a pack gives, and their sum."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tablejudge.geometry.core.distance import overlaps, signed_distance
from tablejudge.geometry.core.shapes import widened
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.caching import cached
from tablejudge.model.pack import Modifier
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name
from tablejudge.rules.arcs import reach_from
from tablejudge.rules.shots import Pair, Shot, judge_shot


class Cover(NamedTuple):
    """Why a target is in cover."""

    #: It stands in this terrain, or against these models.
    pieces: tuple[Piece, ...]
    #: It is on orders that give cover.
    by_orders: bool
    #: It is only partly visible, in a game where that is cover.
    by_hiding: bool

    def __bool__(self) -> bool:
        return bool(self.pieces) or self.by_orders or self.by_hiding


class Roll(NamedTuple):
    """What a shot adds to the die. All is empty or None if it cannot be taken."""

    weapon: str | None = None
    #: None of them is 0.
    modifiers: Mapping[str, int] = {}
    #: The table gives no way to judge these, so they are left out.
    uncounted: tuple[str, ...] = ()
    #: This is the sum, if the pack has modifiers.
    total: int | None = None
    #: This is the number to roll, if it has a die.
    needs: int | None = None


def cover_of(shot: Shot) -> Cover:
    """A target is in cover in terrain that covers its class, beside a hull, or partly hidden."""
    modifiers = shot.table.pack.modifiers.values()
    by_hiding = shot.visibility == "partial" and any(each.when_partial for each in modifiers)
    return Cover(*_shelter(shot.pair), by_hiding)


@cached
def _shelter(pair: Pair) -> tuple[tuple[Piece, ...], bool]:
    """Give the pieces that cover a target, and whether its orders do."""
    table, target = pair.table, pair.target
    kind, gap = table.class_of(target), table.options.contact_gap + TOLERANCE
    terrain = (
        piece
        for piece in table.terrain_near(target.bounds)
        if kind.takes_cover and table.holds_for(piece.cover, target)
        if overlaps(target.shape, piece.outline)
    )
    hulls = {table.pack.classes[name] for name in kind.cover_beside}
    touched = (
        model
        for model in (table.models_near(widened(target.bounds, gap)) if hulls else ())
        if table.class_of(model) in hulls and model.id not in (target.id, pair.shooter.id)
        if signed_distance(model.shape, target.shape) <= gap
    )
    orders = {table.pack.orders[name] for name in kind.cover_on}
    return (*terrain, *touched), bool(target.orders) and table.orders_of(target) in orders


def roll_for(shot: Shot, factors: Collection[str] = ()) -> Roll:
    """A shot uses the weapon with the best sum of those that reach, and needs that much less."""
    if shot.position is None or not shot.can_be_taken:
        return Roll()
    pack, rolls = shot.table.pack, []
    for weapon in shot.weapons or [None]:
        values = {name: _value(shot, weapon, name, factors) for name in pack.modifiers}
        counted = {name: value for name, value in values.items() if value}
        uncounted = tuple(name for name, value in values.items() if value is None)
        total = sum(counted.values())
        needs = pack.die.hits_on - total if pack.die else None
        rolls.append(Roll(weapon, counted, uncounted, total if pack.modifiers else None, needs))
    return max(rolls, key=lambda roll: roll.total or 0)


def _value(shot: Shot, weapon: str | None, name: str, factors: Collection[str]) -> int | None:
    """Give what one modifier adds, or None if the table does not say."""
    modifier, for_partial = shot.table.pack.modifiers[name], shot.table.options.partial_to_hit
    if weapon and find_name(weapon, modifier.not_with):
        return 0
    match modifier.by:
        case "partial":
            return for_partial if shot.visibility == "partial" else 0
        case "cover":
            # However many causes there are, only the worst counts.
            cover = cover_of(shot)
            causes = [modifier.value] * bool(cover.pieces or cover.by_orders)
            return min(
                causes + [for_partial] * (cover.by_hiding and modifier.when_partial), default=0
            )
        case "range":
            return modifier.value if is_in_band(modifier, shot.range or 0.0) else 0
        case "player":
            return modifier.value if name in factors else 0
        case "weapon":
            return modifier.values.get(find_name(weapon or "", modifier.values) or "", 0)
    whose, _, what = modifier.by.partition("-")
    known = _name_of(shot.table, shot.target if whose == "target" else shot.shooter, what)
    return (
        None
        if known is None and any(modifier.values.values())
        else modifier.values.get(known or "", 0)
    )


def is_in_band(modifier: Modifier, range: float) -> bool:
    """A range of exactly some length is up to it, and not over it."""
    is_over = modifier.over is None or range > modifier.over + TOLERANCE
    return is_over and (modifier.up_to is None or range <= modifier.up_to + TOLERANCE)


def _name_of(table: Table, model: Model, what: str) -> str | None:
    """A model's size is its own, or else the name of its base. Nothing else is guessed at."""
    match what:
        case "size":
            return find_name(model.size or model.base.name or model.nominal or "", table.pack.sizes)
        case "orders":
            return model.orders and table.orders_of(model).name
        case "class":
            return table.class_of(model).name
    return model.speed


@cached
def closest_enemy(table: Table, shooter: Model, position: str) -> Shot | None:
    """Find the shot at the nearest enemy that is in the arc, in range and not blocked."""
    enemies = (model for model in table.models if model.side != shooter.side)
    near = [(r.range, e) for e in enemies if (r := reach_from(table, shooter, e, position))]
    near.sort(key=lambda each: (snapped(each[0]), each[1].id))
    shots = (judge_shot(table, shooter, enemy, position) for _, enemy in near)
    return next((shot for shot in shots if shot.can_be_taken), None)


def closest_for(shot: Shot) -> Model | None:
    """Give the closest enemy of a shot's position. Its own target wins a tie."""
    first = closest_enemy(shot.table, shot.shooter, shot.position) if shot.position else None
    if first and shot.can_be_taken and shot.target.side != shot.shooter.side:
        is_level = (shot.range or 0.0) <= (first.range or 0.0) + TOLERANCE
        return shot.target if is_level else first.target
    return first.target if first else None


class Volley(NamedTuple):
    """A formation shoots as one. Each list is in file order."""

    #: These have a shot that can be taken, at some model of the target.
    shooters: list[Model]
    #: Some shooter has such a shot at these.
    exposed: list[Model]
    #: These are in cover from all the shooters that have.
    in_cover: list[Model]


def volley_of(table: Table, shots: Iterable[Shot]) -> Volley:
    taken = [shot for shot in shots if shot.can_be_taken]
    shooters, exposed = {shot.shooter.id for shot in taken}, {shot.target.id for shot in taken}
    in_cover = exposed - {shot.target.id for shot in taken if not cover_of(shot)}
    return Volley(
        *([m for m in table.models if m.id in ids] for ids in (shooters, exposed, in_cover))
    )
