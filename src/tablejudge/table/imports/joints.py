"""Close the hairline gaps that map converters leave between walls."""

import shapely
from shapely.ops import substring

from tablejudge.geometry.shapes import Point
from tablejudge.geometry.tolerance import TOLERANCE

#: More walls than this seldom meet at one place.
_MOST_AT_A_JOINT = 4


def close_gaps(chains: list[list[Point]], hair: float) -> int:
    """Lengthen each end to the lines that it misses by `hair` or less. Say how many ends grew."""
    lines = [shapely.LineString(chain) for chain in chains]
    tree = shapely.STRtree(lines)
    bridged: set[tuple[Point, Point]] = set()
    grown = 0
    for number, chain in enumerate(chains):
        for line in (lines[number], lines[number].reverse()):
            chain.reverse()  # Its last point is now where `line` starts.
            end = shapely.Point(chain[-1])
            near = [lines[n] for n in tree.query(end, "dwithin", hair) if n != number]
            if line.length > 4 * hair:  # A room's wall may come round and miss itself.
                near.append(substring(line, 3 * hair, line.length))
            tip = substring(line, 0, 2 * hair)
            missed = [o for o in near if end.distance(o) <= hair and tip.distance(o) > TOLERANCE]
            start = chain[-1]
            for other in sorted(missed, key=end.distance)[:_MOST_AT_A_JOINT]:
                x, y = shapely.shortest_line(end, other).coords[1]
                if ((x, y), start) not in bridged and (x, y) != chain[-1]:
                    bridged.add((start, (x, y)))
                    chain.append((x, y))
            grown += chain[-1] != start
    return grown
