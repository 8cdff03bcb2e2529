"""Close the hairline gaps that map converters leave between walls."""

from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Outline, Point, bounds_of, split_at
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, region_of

#: More walls than this seldom meet at one place.
_MOST_AT_A_JOINT = 4


def close_gaps(chains: list[list[Point]], hair: float) -> int:
    """Lengthen each end to the lines that it misses by `hair` or less. Say how many ends grew."""
    lines = [_line(chain) for chain in chains]
    grid = Grid([line.bounds for line in lines])
    bridged: set[tuple[Point, Point]] = set()
    grown = 0
    for number, chain in enumerate(chains):
        for points in (chain[:], chain[::-1]):
            chain.reverse()  # Its last point is now where `points` start.
            end = chain[-1]
            near = [lines[n] for n in grid.meeting(bounds_of([end], hair)) if n != number]
            if lines[number].length > 4 * hair:  # A room's wall may come round and miss itself.
                near.append(_line(split_at(points, 3 * hair)[1]))
            tip = _line(split_at(points, 2 * hair)[0])
            missed = [o for o in near if o.distance(end) <= hair and o.distance(tip) > TOLERANCE]
            for other in sorted(missed, key=lambda line: line.distance(end))[:_MOST_AT_A_JOINT]:
                foot = other.nearest(end)
                if (foot, end) not in bridged and foot != chain[-1]:
                    bridged.add((end, foot))
                    chain.append(foot)
            grown += chain[-1] != end
    return grown


def _line(points: list[Point]) -> Region:
    return region_of(Outline((tuple(points),)))
