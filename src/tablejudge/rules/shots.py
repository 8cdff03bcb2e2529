"""One model's shot at another, or its look if there is no weapon position."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, snapped
from tablejudge.geometry.sight.looks import Blockers, Sighting
from tablejudge.geometry.sight.viewpoint import Viewpoint
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    Ranges,
    arc_of,
    is_armed,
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
    #: These pieces are near enough to stop a line.
    nearby: Sequence[Piece] = field(hash=False)
    #: These are as near, but stop no line between the two.
    ignored: Sequence[tuple[Piece, Why]] = field(hash=False)

    @cached_property
    def blockers(self) -> tuple[Piece, ...]:
        """Keep those of the nearby pieces that lie across some line from source to target."""
        return tuple(self.nearby[number] for number in self._evidence[1])

    @cached_property
    def line(self) -> ClearLine | None:
        """Find one clear line that the ruling allows, unless the target is blocked."""
        if self.visibility == "blocked":
            return None
        found, (source, aim), eyes = self._evidence[0], self.sites, self.eyes
        if eyes.shot_from or self.viewpoint:
            source = eyes.site(eyes.shot_from) if eyes.shot_from else source
            from_there = _packed(self.nearby).evidence(source, aim)[0]
            if eyes.shot_from or from_there.seen_in_wedge > SHARE_TOLERANCE:
                found = from_there
        return (found.from_x, found.from_y), (found.to_x, found.to_y)

    @cached_property
    def _evidence(self) -> tuple[Sighting, list[int]]:
        return _packed(self.nearby).evidence(self.eyes.site(self.eyes.source), _site(self.target))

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
        return is_in_range(self.ranges, self.range)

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
        pair = self.table, self.shooter, self.target
        others = (each for each in positions_of(self.table, self.shooter) if each != self.position)
        shots = [judge_shot(*pair, each, self.nearby) for each in others if reach_from(*pair, each)]
        taken = [shot for shot in shots if shot.can_be_taken]
        return max(taken, key=lambda shot: shot.visibility == "full").position if taken else None

    @cached_property
    def crossed(self) -> list[tuple[Piece, Why]]:
        """List the ignored pieces that lie across some line from the source to the target."""
        if not self.ignored:
            return []
        pieces = _packed(piece for piece, _ in self.ignored)
        _, across = pieces.evidence(self.eyes.site(self.eyes.source), site_of(self.target.shape))
        return [self.ignored[number] for number in across]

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
        return source, site_of(self.target.shape)


def judge_shot(
    table: Table,
    shooter: Model,
    target: Model,
    position: str | None,
    among: Sequence[Piece] | None = None,
    *,
    exactly: bool = False,
) -> Shot:
    """Rule on one look, among the pieces that stop its lines or else just `among` those given.

    Unless `exactly`, the share that a single viewpoint sees is only good enough for the verdict.
    """
    ignored: Sequence[tuple[Piece, Why]] = ()
    if among is None:
        among, ignored = sort_out(table, shooter, target, pieces_between(table, shooter, target))
    packed, eyes = _packed(among), eyes_of(table, shooter, position)
    source, aim = eyes.site(eyes.source) if position else _site(shooter), _site(target)
    whole = packed.sighting(source, aim)
    shot = packed.sighting(eyes.site(eyes.shot_from), aim) if eyes.shot_from else whole
    unmasked = packed.sighting(aim, site_of(eyes.masked)).seen if eyes.masked else 1.0
    shares, shooting = shares_of(whole, shot, unmasked), position is not None
    level, shares, point = graded(shares, packed, (source, aim), table.options, shooting, exactly)
    return Shot(
        table, shooter, target, position, eyes, VISIBILITIES[level], shares, point, among, ignored
    )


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


def shots_of(table: Table, shooter: Model, targets: Iterable[Model]) -> list[Shot]:
    """List a model's shots at enemies that are not blocked, in range or not, nearest first."""
    enemies = sorted((m for m in targets if m.side != shooter.side), key=lambda m: m.id)
    shots = (
        judge_shot(table, shooter, enemy, position, exactly=True)
        for position in positions_of(table, shooter)
        for arc in [arc_of(table, shooter, position)]
        for enemy in enemies
        if range_in_arc(arc, enemy) is not None
    )
    clear = (shot for shot in shots if may_be_shot(shot.visibility))
    # Ranges that differ only by rounding keep the order of positions and ids.
    return sorted(clear, key=lambda shot: snapped(shot.range or 0.0))
