"""The back end of regions in a browser: GEOS's C API, built as WebAssembly.

`geos_wasm` is web/page/runtime/with-geos.js, which owns every pointer. A call into it cannot be
interrupted, and Python knows a geometry only by a number that it chose before the call. So a
KeyboardInterrupt can come between any two steps here, and nothing is left unfreed.
"""

import math
import struct
from collections.abc import Sequence
from functools import partial
from itertools import chain, count, islice
from typing import Any

import geos_wasm
from pyodide.ffi import JsException

from tablejudge.geometry.core.shapes import Bounds, Point

#: These numbers are the kinds of geometry in WKB, and the kinds of collection in the C API.
_POINT, _LINE, _POLYGON, _LINES = 1, 2, 3, 5
_MULTIPOLYGON, _COLLECTION = 6, 7
#: These are two styles of buffer, and Shapely's limit on a mitre.
_ROUND, _MITRE, _MITRE_LIMIT = 1, 2, 5.0

_numbers = count()
# Each look-up on a JavaScript object costs as much as a call.
_js = {name: getattr(geos_wasm, name) for name in geos_wasm.object_keys()}


class Geometry(int):
    __slots__ = ()
    # No Python runs in this, since an interrupt there would be lost and the geometry kept.
    __del__ = partial(geos_wasm.free)


class Failure(Exception):
    pass


def _call(name: str, *values: object) -> Any:
    try:
        return _js[name](*values)
    except JsException as error:
        if error.name == "GEOSException":
            raise Failure(error.message) from None
        raise


def _made(name: str, *values: object) -> Geometry:
    made = Geometry(next(_numbers))
    _call(name, made, *values)
    return made


def _header(kind: int) -> bytes:
    return struct.pack("<BI", 1, kind)


def _packed(points: Sequence[Point]) -> bytes:
    return struct.pack(f"<I{2 * len(points)}d", len(points), *chain.from_iterable(points))


def _points(numbers: Any) -> tuple[Point, ...]:
    return tuple(struct.iter_unpack("dd", numbers.to_bytes()))


def point(at: Point) -> Geometry:
    return _made("read", _header(_POINT) + struct.pack("<dd", *at))


def line(points: Sequence[Point]) -> Geometry:
    return _made("read", _header(_LINE) + _packed(points))


def segments(ends: Sequence[tuple[Point, Point]]) -> Geometry:
    lines = b"".join(struct.pack("<BII4d", 1, _LINE, 2, *start, *end) for start, end in ends)
    return _made("read", _header(_LINES) + struct.pack("<I", len(ends)) + lines)


def polygon(rings: Sequence[Sequence[Point]]) -> Geometry:
    closed = (ring if len(ring) > 3 and ring[0] == ring[-1] else (*ring, ring[0]) for ring in rings)
    packed = b"".join(map(_packed, closed))
    return _made("read", _header(_POLYGON) + struct.pack("<I", len(rings)) + packed)


def multipolygon(polygons: Sequence[Geometry]) -> Geometry:
    return _made("collect", _MULTIPOLYGON, list(polygons))


def parts(geometry: Geometry) -> list[Geometry]:
    made = list(map(Geometry, islice(_numbers, _call("countParts", geometry))))
    if made:
        _call("parts", made[0], geometry)
    return made


def chains(part: Geometry) -> list[tuple[Point, ...]]:
    return list(map(_points, _call("chains", part)))


def area(geometry: Geometry) -> float:
    return float(_call("measure", "GEOSArea", geometry))


def length(geometry: Geometry) -> float:
    return float(_call("measure", "GEOSLength", geometry))


def bounds(geometry: Geometry) -> Bounds:
    if is_empty(geometry):
        return math.nan, math.nan, math.nan, math.nan
    low, high = _points(_call("extent", geometry))
    return *low, *high


def is_empty(geometry: Geometry) -> bool:
    return bool(_call("holds", "GEOSisEmpty", geometry))


def validity(geometry: Geometry) -> str:
    return str(_call("validity", geometry))


def made_valid(geometry: Geometry) -> Geometry:
    return _made("mend", geometry)


def union(geometries: Sequence[Geometry], grid: float | None = None) -> Geometry:
    together = _made("collect", _COLLECTION, list(geometries))
    if grid is None:
        return _made("change", "GEOSUnaryUnion", together)
    return _made("change", "GEOSUnaryUnionPrec", together, grid)


def coverage_union(cells: Sequence[Geometry]) -> Geometry:
    return _made("change", "GEOSCoverageUnion", _made("collect", _COLLECTION, list(cells)))


def intersection(one: Geometry, other: Geometry) -> Geometry:
    return _made("combine", "GEOSIntersection", one, other)


def difference(one: Geometry, other: Geometry) -> Geometry:
    return _made("combine", "GEOSDifference", one, other)


def buffer(geometry: Geometry, by: float, quarter_chords: int, mitred: bool) -> Geometry:
    style = _ROUND, _MITRE if mitred else _ROUND, _MITRE_LIMIT
    return _made("change", "GEOSBufferWithStyle", geometry, by, quarter_chords, *style)


def simplified(geometry: Geometry, error: float) -> Geometry:
    return _made("change", "GEOSTopologyPreserveSimplify", geometry, error)


def hull(geometry: Geometry) -> Geometry:
    return _made("change", "GEOSConvexHull", geometry)


def boundary(geometry: Geometry) -> Geometry:
    return _made("change", "GEOSBoundary", geometry)


def triangles(geometry: Geometry) -> Geometry:
    return _made("change", "GEOSConstrainedDelaunayTriangulation", geometry)


def polygonized(lines: Geometry) -> tuple[Geometry, Geometry]:
    lost = Geometry(next(_numbers))
    return _made("polygonize", lost, lines), lost


def inner_points(geometries: Sequence[Geometry]) -> list[tuple[Point, float]]:
    found = _call("innerPoints", list(geometries)).to_bytes()
    return [((x, y), room) for x, y, room in struct.iter_unpack("ddd", found)]


def centroid(geometry: Geometry) -> Point:
    return chains(_made("change", "GEOSGetCentroid", geometry))[0][0]


def nearest_points(one: Geometry, other: Geometry) -> tuple[Point, ...]:
    return _points(_call("nearestPoints", one, other))


def distance(one: Geometry, other: Geometry) -> float:
    found = float(_call("measure", "GEOSDistance", one, other))
    # GEOS says 0 where there is nothing to measure to.
    return math.nan if not found and (is_empty(one) or is_empty(other)) else found


def intersects(one: Geometry, other: Geometry) -> bool:
    return bool(_call("intersects", one, other))


def covers(one: Geometry, other: Geometry) -> bool:
    return bool(_call("holds", "GEOSCovers", one, other))
