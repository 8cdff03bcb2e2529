"""The blockers round a source, sorted by bearing so that each line meets only a few of them.

Any line from the source keeps within the source's radius of the parallel line from its centre. So
a blocker can stop it only if, grown by that radius, it reaches into the sector of that bearing.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, kernel, pile, sort_in
from tablejudge.geometry.core.lines import Line, leftward, length_of, line_through
from tablejudge.geometry.sight.boxes import Box, disc_box, reach
from tablejudge.geometry.sight.corridors import MARGIN, corridor_of, is_shut, may_meet, size_of
from tablejudge.geometry.sight.occluders import find_occluders
from tablejudge.geometry.sight.workspace import Blocker, Look, Occluder, Workspace

#: There is a sector for each blocker, within these bounds.
_FEWEST, _MOST = 32, 256


class Member(NamedTuple):
    """A blocker that may be seen, and its stretches of the lists of `Sectors`."""

    blocker: Blocker
    #: None of it is nearer than this to the source's centre.
    near: float
    first_occluder: int
    last_occluder: int
    first_disc: int
    last_disc: int
    first_rival: int
    last_rival: int


class Sectors(NamedTuple):
    #: The field is what lies left of them all.
    sides: list[Line]
    members: list[Member]
    occluders: list[Occluder]
    discs: list[Box]
    #: For each member, the earlier ones that share a sector with it.
    rivals: list[int]
    #: For each member, the latest blocker that has it for a rival.
    met_by: list[int]
    #: For each member, which of its occluders last stopped a line.
    latest: list[int]
    #: For each sector its first link: a member, and the next link.
    heads: list[int]
    links: list[tuple[int, int]]
    order: list[tuple[float, int]]


@kernel
def sort_round(work: Workspace, look: Look, field: Floats, cull: bool) -> Sectors:
    """Sort the workspace's blockers. To `cull` drops those that cannot matter, and finds rivals."""
    box, source = disc_box(0.0, 0.0, 0.0), look.source
    sectors = Sectors(
        sides=pile(Line(0.0, 0.0, 0.0, 0.0, 0.0)),
        members=pile(Member(Blocker(0, 0, 0, 0, box), 0.0, 0, 0, 0, 0, 0, 0)),
        occluders=pile(Occluder(0.0, 0.0, 0.0, 0.0, False, False, False)),
        discs=pile(box),
        rivals=pile(0),
        met_by=pile(0),
        latest=pile(0),
        heads=pile(0),
        links=pile((0, 0)),
        order=pile((0.0, 0)),
    )
    for at in range(0, len(field), 4):
        sectors.sides.append(line_through(field[at], field[at + 1], field[at + 2], field[at + 3]))
    for _ in range(min(max(len(work.blockers), _FEWEST), _MOST)):
        sectors.heads.append(-1)
    for blocker in work.blockers:
        box = blocker.bounds
        near = length_of(box.x - source.x, box.y - source.y) - size_of(box)
        sort_in(sectors.order, (near, blocker.number))
    corridor, radius = corridor_of(look), size_of(source) + 4.0 * MARGIN
    for near, number in sectors.order:
        blocker, first_rival = work.blockers[number], len(sectors.rivals)
        first, last = _reached_by(sectors, source, radius, blocker.bounds)
        if not (cull and _is_needless(work, sectors, source, blocker, first, last)):
            for sector in range(first, last + 1):
                at = sector % len(sectors.heads)
                sectors.links.append((len(sectors.members), sectors.heads[at]))
                sectors.heads[at] = len(sectors.links) - 1
            work.nearby.clear()
            work.nearby.append(blocker)
            find_occluders(work, look, corridor)
            _admit(work, sectors, blocker, near, first_rival)
    return sectors


@kernel
def _reached_by(sectors: Sectors, source: Box, radius: float, box: Box) -> tuple[int, int]:
    """The first and the last sector, by numbers that wrap round."""
    dx, dy, size = box.x - source.x, box.y - source.y, size_of(box) + radius
    apart = length_of(dx, dy)
    if apart <= size:
        return 0, len(sectors.heads) - 1
    angle, half = math.atan2(dy, dx), math.asin(size / apart)
    return _sector(sectors, angle - half), _sector(sectors, angle + half)


@kernel
def _sector(sectors: Sectors, angle: float) -> int:
    return int((angle / math.tau + 1.0) * len(sectors.heads))


@kernel
def _is_needless(
    work: Workspace, sectors: Sectors, source: Box, blocker: Blocker, first: int, last: int
) -> bool:
    """Whether no line to the field reaches a blocker. If one may, its rivals are added."""
    box = blocker.bounds
    for side in sectors.sides:
        middle = leftward(side, box.x, box.y)
        if middle < 0.0:
            limit = leftward(side, source.x, source.y) - reach(source, -side.dy, side.dx)
            if middle + reach(box, -side.dy, side.dx) < min(limit, 0.0) - MARGIN:
                return True
    look, met_by, links = Look(source, box, -1, -1), sectors.met_by, sectors.links
    corridor = corridor_of(look)
    work.nearby.clear()
    for sector in range(first, last + 1):
        link = sectors.heads[sector % len(sectors.heads)]
        while link >= 0:
            number, link = links[link]
            if met_by[number] != blocker.number:
                met_by[number] = blocker.number
                rival = sectors.members[number].blocker
                if may_meet(corridor, rival.bounds):
                    work.nearby.append(rival)
    if is_shut(work, look, corridor):
        return True
    for sector in range(first, last + 1):
        link = sectors.heads[sector % len(sectors.heads)]
        while link >= 0:
            number, link = links[link]
            if met_by[number] == blocker.number:
                met_by[number] = -1
                sectors.rivals.append(number)
    return False


@kernel
def _admit(work: Workspace, sectors: Sectors, blocker: Blocker, near: float, rival: int) -> None:
    occluders, discs = sectors.occluders, sectors.discs
    first, first_disc = len(occluders), len(discs)
    for occluder in work.occluders:
        occluders.append(occluder)
    for disc in work.discs:
        discs.append(disc)
    last, last_disc = len(occluders), len(discs)
    sectors.members.append(
        Member(blocker, near, first, last, first_disc, last_disc, rival, len(sectors.rivals))
    )
    sectors.met_by.append(-1)
    sectors.latest.append(0)


@kernel
def first_link(sectors: Sectors, dx: float, dy: float) -> int:
    """Of the members that can stop a line of this bearing."""
    return sectors.heads[_sector(sectors, math.atan2(dy, dx)) % len(sectors.heads)]


@kernel
def gather(work: Workspace, sectors: Sectors, dx: float, dy: float, far: float) -> None:
    """Fill the workspace with what can stop a line of this bearing, within `far` of the centre."""
    nearby, occluders, discs = work.nearby, work.occluders, work.discs
    nearby.clear()
    occluders.clear()
    discs.clear()
    link = first_link(sectors, dx, dy)
    while link >= 0:
        number, link = sectors.links[link]
        member = sectors.members[number]
        if member.near <= far:
            nearby.append(member.blocker)
            for at in range(member.first_occluder, member.last_occluder):
                occluders.append(sectors.occluders[at])
            for at in range(member.first_disc, member.last_disc):
                discs.append(sectors.discs[at])
