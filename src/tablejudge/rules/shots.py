"""One model's shot at another, or its look if there is no weapon position."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from tablejudge.geometry.core.shapes import Point, Shape
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, snapped
from tablejudge.geometry.sight.boxes import Box, holds_all
from tablejudge.geometry.sight.looks import LINE, Blockers, Sighting
from tablejudge.geometry.sight.viewpoint import Viewpoint
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    Ranges,
    arc_of,
    is_armed,
    is_in_arc,
    is_in_range,
    positions_of,
    range_in_arc,
    ranges_at,
    reach_from,
    weapons_reaching,
)
from tablejudge.rules.blockers import Why, pieces_between, sort_out, woods_at
from tablejudge.rules.features import Feature
from tablejudge.rules.sight import (
    VISIBILITIES,
    Eyes,
    Shares,
    Visibility,
    eyes_of,
    graded,
    may_be_shot,
    shares_of,
)

ClearLine = tuple[Point, Point]
ShotVerdict = Literal["full", "partial", "blocked", "out-of-range", "no-weapon"]


@dataclass(frozen=True)
class Shot:
    """The facts of one look. Make one with `judge_shot`."""

    table: Table
    shooter: Model
    target: Model
    position: str | None
    eyes: Eyes
    visibility: Visibility
    shares: Shares
    viewpoint: Viewpoint | None
    pair: "Pair" = field(compare=False)

    @property
    def nearby(self) -> Sequence[Piece]:
        return self.pair.nearby

    @cached_property
    def blockers(self) -> tuple[Piece, ...]:
        """Keep those of the nearby pieces that lie across some line from source to target."""
        across = self.pair.packed.across(self.eyes.site(self.eyes.source), self.pair.aim)
        return tuple(self.nearby[number] for number in across)

    @cached_property
    def line(self) -> ClearLine | None:
        """Find one clear line that the ruling allows, unless the target is blocked."""
        if self.visibility == "blocked":
            return None
        (source, aim), eyes, look = self.sites, self.eyes, self.pair.packed.sighting
        found = look(eyes.site(eyes.shot_from) if eyes.shot_from else source, aim, LINE)
        if self.viewpoint and not eyes.shot_from and found.seen_in_wedge <= SHARE_TOLERANCE:
            found = look(eyes.site(eyes.source), aim, LINE)
        return (found.from_x, found.from_y), (found.to_x, found.to_y)

    @cached_property
    def ranges(self) -> Ranges:
        return ranges_at(self.table, self.shooter, self.position)

    @cached_property
    def range(self) -> float | None:
        """Measure to the nearest part of the target in the arc, if some part is."""
        arc = self.eyes.arc
        return range_in_arc(arc, self.target) if arc and not self.is_out_of_arc else None

    @property
    def key(self) -> tuple[str, str | None, str]:
        return self.shooter.id, self.position, self.target.id

    @property
    def is_out_of_arc(self) -> bool:
        return self.shares.in_arc <= SHARE_TOLERANCE

    @property
    def in_range(self) -> bool | None:
        return None if self.ranges is None else is_in_range(self.ranges, self.range)

    @property
    def weapons(self) -> tuple[str, ...] | None:
        return None if self.range is None else weapons_reaching(self.ranges, self.range)

    @property
    def verdict(self) -> ShotVerdict:
        """A shot needs a weapon that reaches, before it matters what can be seen."""
        if self.position and not is_armed(self.shooter, self.position):
            return "no-weapon"
        return "out-of-range" if self.in_range is False else self.visibility

    @property
    def can_be_taken(self) -> bool:
        return may_be_shot(self.visibility) and self.verdict == self.visibility

    @cached_property
    def better_position(self) -> str | None:
        """Find the best other position with a shot, if this one has none."""
        if self.position is None or self.can_be_taken:
            return None
        ends = self.table, self.shooter, self.target
        others = (each for each in positions_of(self.table, self.shooter) if each != self.position)
        shots = [self.pair.shot(each) for each in others if reach_from(*ends, each)]
        taken = [shot for shot in shots if shot.can_be_taken]
        return max(taken, key=lambda shot: shot.visibility == "full").position if taken else None

    @cached_property
    def crossed(self) -> list[tuple[Piece, Why]]:
        """List the ignored pieces that lie across some line from the source to the target."""
        return self.pair.crossed(self.eyes.source)

    @cached_property
    def woods_measured(self) -> list[Feature]:
        """List the woods that block, or do not, by how far the line runs inside them."""
        woods = woods_at(self.table, self.shooter) + woods_at(self.table, self.target)
        seen_into = (piece for piece, why in self.crossed if why == "seen-into")
        across = {piece.id for piece in (*self.blockers, *seen_into)}
        return [wood for wood in dict.fromkeys(woods) if wood.ids & across]

    @cached_property
    def in_the_way(self) -> tuple[Piece, ...]:
        """Keep the blockers that hide some of the target, alone or with the help of others."""
        if self.shares.counted >= 1.0 - SHARE_TOLERANCE:
            return self.blockers if self.visibility == "blocked" else ()
        if len(self.blockers) == 1:
            return self.blockers

        def seen_past(some: list[Piece]) -> float:
            return _packed(some).sighting(*self.sites).seen

        kept = list(self.blockers)
        for piece in sorted(self.blockers, key=lambda piece: piece.id):
            others = [other for other in kept if other is not piece]
            if seen_past([piece]) >= 1.0 - SHARE_TOLERANCE and (
                seen_past(others) <= self.shares.counted + SHARE_TOLERANCE
            ):
                kept = others
        return tuple(kept)

    @cached_property
    def sites(self) -> tuple[Site, Site]:
        """Pack the source that counts, and the target."""
        source = self.viewpoint.site if self.viewpoint else self.eyes.site(self.eyes.source)
        return source, self.pair.aim


class Pair:
    """A shooter, a target and what lies between them. Its shots share the work that they can."""

    def __init__(
        self, table: Table, shooter: Model, target: Model, among: Sequence[Piece] | None = None
    ) -> None:
        self.table, self.shooter, self.target, self.aim = table, shooter, target, _site(target)
        #: These are near enough to stop a line, but stop none between the two.
        self.ignored: Sequence[tuple[Piece, Why]] = ()
        if among is None:
            between = pieces_between(table, shooter, target)
            among, self.ignored = sort_out(table, shooter, target, between)
        #: These pieces are near enough to stop a line.
        self.nearby, self.packed = among, _packed(among)
        self._sightings: dict[Box, Sighting] = {}
        self._crossed: dict[Shape, list[tuple[Piece, Why]]] = {}

    def shot(self, position: str | None, *, exactly: bool = False) -> Shot:
        """Unless `exactly`, a single viewpoint's share is only good enough for the verdict."""
        table, packed, aim = self.table, self.packed, self.aim
        eyes = eyes_of(table, self.shooter, position)
        source = eyes.site(eyes.source) if position else _site(self.shooter)
        whole = self._sighting(source)
        shot = self._sighting(eyes.site(eyes.shot_from)) if eyes.shot_from else whole
        unmasked = packed.sighting(aim, site_of(eyes.masked)).seen if eyes.masked else 1.0
        shares, look = shares_of(whole, shot, unmasked), (source, aim)
        level, shares, point = graded(shares, packed, look, table.options, bool(position), exactly)
        ends = self.shooter, self.target
        return Shot(table, *ends, position, eyes, VISIBILITIES[level], shares, point, self)

    def _sighting(self, source: Site) -> Sighting:
        """Arcs that hold all of the target see it alike."""
        if not holds_all(source.wedge, self.aim.box):
            return self.packed.sighting(source, self.aim)
        if source.box not in self._sightings:
            self._sightings[source.box] = self.packed.sighting(source, self.aim)
        return self._sightings[source.box]

    def crossed(self, source: Shape) -> list[tuple[Piece, Why]]:
        if source not in self._crossed:
            across = _packed(piece for piece, _ in self.ignored).across(site_of(source), self.aim)
            self._crossed[source] = [self.ignored[number] for number in across]
        return self._crossed[source]


def judge_shot(
    table: Table,
    shooter: Model,
    target: Model,
    position: str | None,
    among: Sequence[Piece] | None = None,
    *,
    exactly: bool = False,
) -> Shot:
    """Rule on one look, among the pieces that stop its lines or else just `among` those given."""
    return Pair(table, shooter, target, among).shot(position, exactly=exactly)


def _packed(pieces: Iterable[Piece]) -> Blockers:
    blockers = Blockers(())
    for piece in pieces:
        blockers.packed += _alone(piece).packed
    return blockers


@cached
def _alone(piece: Piece) -> Blockers:
    return Blockers([piece.shape])


@cached
def _site(model: Model) -> Site:
    return site_of(model.shape)


def shots_in_arc(table: Table, shooter: Model, targets: Iterable[Model]) -> list[Shot]:
    """List a model's shots at the enemies in its arcs, blocked or not, by position and then id."""
    enemies = sorted((m for m in targets if m.side != shooter.side), key=lambda m: m.id)
    pair = cache(lambda number: Pair(table, shooter, enemies[number]))
    return [
        pair(number).shot(position, exactly=True)
        for position in positions_of(table, shooter)
        for arc in [arc_of(table, shooter, position)]
        for number, enemy in enumerate(enemies)
        if is_in_arc(arc, enemy)
    ]


def clear_shots(shots: Iterable[Shot]) -> list[Shot]:
    """Keep the shots that are not blocked, in range or not, nearest first."""
    clear = (shot for shot in shots if may_be_shot(shot.visibility))
    # Ranges that differ only by rounding keep their order.
    return sorted(clear, key=lambda shot: snapped(shot.range or 0.0))
