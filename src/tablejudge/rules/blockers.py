"""Which pieces stop a line of sight. Every question about sight asks `sort_out`.

A *wood* is any feature that blocks sight and can be seen into.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import (
    is_within,
    length_inside,
    met_again,
    overlaps,
    shortest_line,
    signed_distance,
)
from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import Bounds, boxes_meet, disc
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE
from tablejudge.geometry.sight.depths import depths_possible
from tablejudge.model.caching import cached, largest
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.features import Feature, features_among, features_of

Why = Literal["clear", "hill", "seen-over", "seen-into"]
USUAL_HEIGHT = 1.0
#: With no more pieces than this, looking at each takes less time than asking the table's index.
_QUICKER_TO_SCAN = 50
# A pair is asked about from both ends, and for each weapon position.
_shortest_line = lru_cache(maxsize=8192)(shortest_line)


class Stance(NamedTuple):
    """What matters about one end of a line, its ground aside. Models with equal ones see alike."""

    height: float
    #: This is its side, or its side and unit, if `models_block` goes by that.
    party: tuple[str, ...] | None = None


_ON_THE_LEVEL = Stance(USUAL_HEIGHT)


class End(NamedTuple):
    """A model at one end of a line."""

    model: Model
    stance: Stance
    woods: list[Feature]
    hills: list[Feature]


def sort_out(
    table: Table, shooter: Model, target: Model, pieces: Sequence[Piece]
) -> tuple[list[Piece], list[tuple[Piece, Why]]]:
    """Part some pieces into those that stop lines between two models, and the rest with why not."""
    if not pieces or is_level(table):
        clear: list[tuple[Piece, Why]] = [(p, "clear") for p in pieces if p.blocks_sight is False]
        return [piece for piece in pieces if piece.blocks_sight is not False], clear
    blockers: list[Piece] = []
    ignored: list[tuple[Piece, Why]] = []
    near, far = end_of(table, shooter), end_of(table, target)
    underfoot = grounds_ignored(near, far)
    for piece in pieces:
        why = why_ignored(table, piece, near.stance, far.stance)
        if why is None or (why == "seen-over" and underfoot.get(piece.id) == "hill"):
            why = underfoot.get(piece.id)
        if why:
            ignored.append((piece, why))
        else:
            blockers.append(piece)
    return blockers, ignored


def why_ignored(table: Table, piece: Piece, shooter: Stance, target: Stance) -> Why | None:
    """A piece stops no line if it does not block sight, or if it is low enough to be seen over."""
    if shooter is _ON_THE_LEVEL:
        return "clear" if piece.blocks_sight is False else None
    if not _blocks_sight(table, piece, shooter, target):
        return "clear"
    either = table.options.see_over == "either"
    over = max(shooter.height, target.height) if either else target.height
    return "seen-over" if height_of(table, piece) < over - ROUNDING else None


def _blocks_sight(table: Table, piece: Piece, shooter: Stance, target: Stance) -> bool:
    if piece.blocks_sight is not None:
        return piece.blocks_sight
    assert isinstance(piece, Model)
    if (by_class := table.class_of(piece).blocks_sight) is not None:
        return by_class
    rule, party = table.options.models_block, _party_of(table, piece)
    spared = (shooter.party,) if rule == "enemies" else (shooter.party, target.party)
    return rule != "none" and (party is None or party not in spared)


def grounds_ignored(shooter: End, target: End, ignored: Collection[str] = ()) -> dict[str, Why]:
    """Give the pieces that stop no line because one of the two stands on them or in them.

    No time is spent on those that are `ignored` already.
    """
    found: dict[str, Why] = {}
    for wood in shooter.woods + target.woods:
        if wood.pieces[0].id not in ignored and is_seen_into(wood, shooter.model, target.model):
            found |= dict.fromkeys(wood.ids, "seen-into")
    for hill in shooter.hills + target.hills:
        if hill.pieces[0].id not in ignored and not comes_round_again(hill, shooter, target):
            found |= dict.fromkeys(hill.ids, "hill")
    return found


def is_seen_into(wood: Feature, shooter: Model, target: Model) -> bool:
    """A wood that one of the two stands in stops no line, unless that depth is too great."""
    most = wood.see_into + TOLERANCE
    if math.dist(shooter.at, target.at) <= most:
        return True
    ends = (disc(model.at, model.base.swing) for model in (shooter, target))
    least, greatest = depths_possible(wood.outlines, *ends)
    return greatest < most or (least <= most and depth_between(wood, shooter, target) <= most)


def depth_between(wood: Feature, shooter: Model, target: Model) -> float:
    """Depth into a wood is measured along the shortest line between the two bases."""
    _, start, end = _shortest_line(*sorted((shooter.shape, target.shape)))
    return length_inside(wood.outlines, start, end)


def comes_round_again(hill: Feature, *ends: End) -> bool:
    """A hill that one of them is on blocks only if that line leaves it and meets it again."""
    width, start, end = _shortest_line(*sorted(each.model.shape for each in ends))
    standing = [each.model.at for each in ends if hill in each.hills]
    return met_again(hill.outlines, standing, line_through(*start, *end), width) is not None


def end_of(table: Table, model: Model) -> End:
    ends = _latest_ends(table)
    if (end := ends.get(model.id)) is None or end.model is not model:
        woods, hills = woods_at(table, model), hills_under(table, model)
        end = ends[model.id] = End(model, _stance_among(table, model, hills), woods, hills)
    return end


@cached
def _latest_ends(table: Table) -> dict[str, End]:
    return {}


def woods_at(table: Table, model: Model) -> list[Feature]:
    """A model is in a wood if its base overlaps it."""
    return [
        wood
        for wood in grounds_of(table)
        if wood.is_wood
        and boxes_meet(wood.bounds, model.bounds)
        and any(overlaps(model.shape, outline) for outline in wood.outlines)
    ]


def hills_under(table: Table, model: Model) -> list[Feature]:
    """A model is on a hill if its centre is."""
    return [
        hill
        for hill in grounds_of(table)
        if hill.is_hill
        and boxes_meet(hill.bounds, model.bounds)
        and any(is_within(disc(model.at), outline, TOLERANCE) for outline in hill.outlines)
    ]


def stance_of(table: Table, model: Model) -> Stance:
    """A model on a hill adds the hill's height to its own."""
    return _stance_among(table, model, hills_under(table, model))


def _stance_among(table: Table, model: Model, hills: Sequence[Feature]) -> Stance:
    if is_level(table):
        return _ON_THE_LEVEL
    height = stance_on(hills, own_height(table, model)).height
    return Stance(height, _party_of(table, model))


def stance_on(hills: Sequence[Feature], height: float = USUAL_HEIGHT) -> Stance:
    return Stance(height + max((hill.top for hill in hills), default=0.0))


def own_height(table: Table, model: Model) -> float:
    """Give a model's height without any hill that it stands on."""
    height = table.class_of(model).height if model.height is None else model.height
    return USUAL_HEIGHT if height is None else height


def height_of(table: Table, piece: Piece) -> float:
    if isinstance(piece, Terrain):
        return math.inf if piece.height is None else features_of(table)[piece.id].top
    return stance_of(table, piece).height


def _party_of(table: Table, model: Model) -> tuple[str, ...] | None:
    if table.options.models_block == "enemies":
        return (model.side,)
    if table.options.models_block == "other-units" and model.unit:
        return model.side, model.unit
    return None


@cached
def is_level(table: Table) -> bool:
    """Say whether the same pieces stop every line, as on most tables."""
    if table.options.models_block != "all" or features_of(table):
        return False
    own = [largest(table.column("height")), largest(table.column("blocks_sight"))]
    for kind in table.pack.classes.values():
        own += kind.height, kind.blocks_sight
    return all(value is None for value in own)


def grounds_of(table: Table) -> list[Feature]:
    """List the hills and woods. Where a model stands on these changes which pieces count."""
    return _grounds(table.terrain)


@cached
def _grounds(terrain: tuple[Terrain, ...]) -> list[Feature]:
    features = {id(each): each for each in features_among(terrain).values()}
    return [each for each in features.values() if each.is_hill or each.is_wood]


def pieces_between(table: Table, shooter: Model, target: Model, margin: float = 0.0) -> list[Piece]:
    """List all that may stand between two models, even if things move by `margin`.

    This is the inner loop of one ruling, so it is written out, and in doubled lengths.
    """
    (a, b, c, d), (e, f, g, h), margin = shooter.bounds, target.bounds, margin + TOLERANCE
    box = min(a, e) - margin, min(b, f) - margin, max(c, g) + margin, max(d, h) + margin
    x, y, dx, dy, _ = line_through(*shooter.at, *target.at)
    wide, high, (west, south, east, north) = abs(dy), abs(dx), box
    limit = 2 * margin + max((c - a) * wide + (d - b) * high, (g - e) * wide + (h - f) * high)
    is_small = len(table.terrain) + len(table.models) <= _QUICKER_TO_SCAN
    return [
        piece
        for (left, bottom, right, top), piece in (
            _boxes(table) if is_small else [(each.bounds, each) for each in pieces_in(table, box)]
        )
        if left <= east and right >= west and bottom <= north and top >= south
        if abs((bottom + top - 2 * y) * dx - (left + right - 2 * x) * dy)
        <= limit + (right - left) * wide + (top - bottom) * high
        if piece.id != shooter.id and piece.id != target.id
    ]


@cached
def _boxes(table: Table) -> list[tuple[Bounds, Piece]]:
    return [(piece.bounds, piece) for piece in table.pieces]


def pieces_in(table: Table, box: Bounds) -> list[Piece]:
    """List the terrain, and then the models, whose bounds meet `box`."""
    return [*table.terrain_near(box), *table.models_near(box)]


def is_inside_any(model: Model, blockers: Iterable[Piece]) -> bool:
    """Say whether some of a base is inside a blocker. A thin wall has no inside."""
    for piece in (piece for piece in blockers if boxes_meet(piece.bounds, model.bounds)):
        if isinstance(piece, Model):
            if signed_distance(model.shape, piece.shape) < -TOLERANCE:
                return True
        elif not piece.is_wall and overlaps(model.shape, piece.outline):
            return True
    return False
