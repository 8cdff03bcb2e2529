"""Every operation on regions against closed forms. Plain Python, so that Pyodide can run it too."""

import math

from tablejudge.geometry import regions
from tablejudge.geometry.core.shapes import Outline, Shape, disc, signed_area
from tablejudge.geometry.regions import (
    Region,
    cells_between,
    inner_points,
    region_of,
    union,
    union_of_cells,
)


def near(found, expected, within=1e-9):
    assert abs(found - expected) <= within, f"{found} is not {expected}"


def corners(left, bottom, right, top):
    return (left, bottom), (right, bottom), (right, top), (left, top)


def polygon(*rings):
    return region_of(Outline(rings, filled=True))


def box(*sides):
    return polygon(corners(*sides))


def line(*points):
    return region_of(Outline((points,)))


def ell():
    return polygon(((0, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30)))


def frame():
    return polygon(corners(0, 0, 10, 10), corners(2, 2, 6, 6))


def bow_tie():
    return polygon(((0, 0), (10, 10), (10, 0), (0, 10)))


def check_measures_of_a_concave_area():
    assert (ell().area, ell().length, ell().bounds) == (500, 120, (0, 0, 30, 30))
    near(math.dist(ell().centroid, (11, 11)), 0)
    near(ell().hull.area, 700)
    assert all(type(n) is float for n in (ell().area, *ell().bounds, *ell().centroid))


def check_a_hole_is_left_out_and_wound_backwards():
    (outline,) = frame().outlines
    assert [signed_area(ring) for ring in outline.chains] == [100, -16]
    assert set(outline.chains[1]) == set(corners(2, 2, 6, 6))
    assert (frame().area, frame().boundary.length, frame().boundary.area) == (84, 56, 0)
    assert len(frame().boundary.lines) == 2


def check_coordinates_come_back_to_the_last_bit():
    points = (0.1, 1 / 3), (math.pi * 1e5, -1e-300), (-7.0, math.e)
    assert line(*points).lines == [Outline((points,))]


def check_a_ring_may_come_closed():
    assert len(polygon(((0, 0), (4, 0), (0, 3), (0, 0))).outlines[0].chains[0]) == 3


def check_overlays():
    near((ell() & box(5, 5, 20, 20)).area, 125)
    assert sorted(part.area for part in (ell() - box(-1, -1, 12, 12)).parts) == [180, 180]
    assert [each.chains for each in (line((-5, 4), (3, 4)) & frame()).lines] == [
        (((0, 4), (2, 4)),)
    ]
    ring = union([ell(), box(20, 0, 30, 30), box(0, 20, 30, 30)])
    assert (ring.area, len(ring.outlines[0].chains)) == (800, 2)


def check_an_overlay_that_leaves_an_area_a_line_and_a_point():
    mixed = box(0, 0, 10, 10) & union([box(-2, 1, 2, 3), box(10, 2, 12, 5), box(10, 10, 12, 12)])
    assert sorted((part.area, part.length) for part in mixed.parts) == [(0, 0), (0, 3), (4, 8)]
    assert (len(mixed.filled.parts), len(mixed.outlines), len(mixed.lines)) == (1, 1, 1)


def check_empties():
    for nothing in (union([]), ell() - ell(), ell() & box(40, 40, 50, 50), frame().grown(-5)):
        assert not nothing and not nothing.filled and not nothing.grown(1) and not nothing.hull
        assert (nothing.area, nothing.length, nothing.fault) == (0, 0, None)
        assert nothing.parts == nothing.outlines == nothing.lines == nothing.triangles() == []
        assert all(map(math.isnan, (*nothing.bounds, nothing.distance((1, 1)))))
        assert not nothing.meets(ell()) and not ell().meets(nothing)
        assert (ell() - nothing).area == union([ell(), nothing]).area == 500
    assert cells_between([]) == inner_points([]) == [] and not union_of_cells([])


def check_a_ring_that_crosses_itself():
    assert (bow_tie().fault, frame().fault) == ((5, 5), None)
    assert [part.area for part in bow_tie().repaired().parts] == [25, 25]
    assert not polygon(((0, 0), (5, 0), (9, 0))).repaired()
    near(union([bow_tie(), box(0, 0, 10, 5)]).area, 75)


def check_an_error_is_a_failure_and_harms_nothing():
    kept = frame()
    try:
        bow_tie() & box(1, 1, 9, 8)
    except regions.geos.Failure as failure:
        assert "TopologyException" in str(failure)
    else:
        raise AssertionError("GEOS took a ring that crosses itself")
    assert (kept & box(0, 0, 2, 2)).area == 4


def check_curves_keep_within_their_error():
    for outside, least, most in ((False, 19.99, 20), (True, 20, 20.01)):
        circle = region_of(disc((3, 4), 20), 0.01, outside=outside)
        assert circle.boundary.distance((3, 4)) >= least
        assert max(math.dist(at, (3, 4)) for at in circle.outlines[0].chains[0]) <= most + 1e-9
    shuffled = Shape(((0, 0), (10, 10), (10, 0), (0, 10)), 2)
    near(region_of(shuffled, 1e-4).area, 180 + 4 * math.pi, 0.002)


def check_growing_and_shrinking():
    near(ell().grown(1, mitred=True).area, 624)
    near(ell().grown(1, 1e-4).area, 619 + 5 * math.pi / 4, 0.001)
    near(ell().grown(-1, 1e-4).area, 385 - math.pi / 4, 0.001)
    near(line((0, 0), (10, 0)).grown(1, 1e-4).area, 20 + math.pi, 0.001)


def check_simplifying_keeps_a_small_hole():
    dented = polygon(((0, 0), (5, 0.1), *corners(0, 0, 10, 10)[1:]), corners(4, 4, 4.1, 4.1))
    rim, hole = dented.simplified(0.5).outlines[0].chains
    assert set(rim) == set(corners(0, 0, 10, 10)) and len(hole) >= 3


def check_mapping():
    mirrored = frame().mapped(lambda at: (-2 * at[0], at[1] + 1))
    assert (mirrored.area, mirrored.bounds) == (168, (-20, 1, 0, 11))


def check_triangles_fill_an_area_with_a_hole():
    triangles = frame().triangles()
    assert (len(triangles), sum(map(signed_area, triangles))) == (8, 84)


def check_nearness():
    assert (frame().nearest((3, 4)), frame().nearest((1, 1))) == ((2, 4), (1, 1))
    assert frame().bridge_to(box(13, 14, 20, 20)) == ((10, 10), (13, 14))
    assert (frame().distance(box(13, 14, 20, 20)), frame().distance((1, 1))) == (5, 0)


def check_meeting_and_covering():
    asked_often = frame()
    others = box(3, 3, 5, 5), box(10, 10, 11, 11), box(0, 0, 2, 10), box(1, 1, 7, 7)
    assert [asked_often.meets(other) for other in others] == [False, True, True, True]
    assert [asked_often.covers(other) for other in others] == [False, False, True, False]


def check_a_part_outlives_its_whole():
    part = max(union([box(0, 0, 1, 1), box(5, 5, 8, 8)]).parts, key=lambda each: each.area)
    assert isinstance(part, Region) and ell() and part.bounds == (5, 5, 8, 8)


def check_cells_of_a_grid_with_loose_ends():
    across = [((-1, n), (21, n)) for n in range(21)]
    cells = cells_between(across + [(start[::-1], end[::-1]) for start, end in across])
    assert len(cells) == 400
    for cell, (point, room) in zip(cells, inner_points(cells), strict=True):
        near(cell.area, 1, 1e-6)
        near(math.dist(point, cell.centroid) + abs(room - 0.5), 0, 1e-6)
    pierced = union_of_cells([cell for cell in cells if cell.distance((7.5, 7.5))])
    near(pierced.area, 399, 1e-6)
    assert len(pierced.outlines[0].chains) == 2


def check_slivers():
    sliver = box(0, 0, 1000, 1) - box(0, 1e-7, 1000, 1)
    near(sliver.area, 1e-4, 1e-15)
    rim = corners(0, 0, 100, 100)
    fan = [((0, 50), (100, 50 + n * 1e-9)) for n in range(5)]
    cells = cells_between([*zip(rim, rim[1:] + rim[:1], strict=True), *fan])
    near(sum(cell.area for cell in cells), 10_000, 1e-4)
    near(union_of_cells(cells).area, 10_000, 1e-4)


def check_an_inner_point_avoids_a_thin_tail():
    ((point, room),) = inner_points([union([box(0, 0, 10, 10), box(5, 0, 5 + 1e-5, 100)])])
    near(room, min(*point, 10 - point[0], 10 - point[1]))
    assert room > 1


def check_a_ring_of_many_corners():
    count = 20_000
    turns = (math.tau * n / count for n in range(count))
    circle = polygon(tuple((1000 * math.cos(turn), 1000 * math.sin(turn)) for turn in turns))
    area = count / 2 * 1e6 * math.sin(math.tau / count)
    near((circle & box(0, 0, 2000, 2000)).area, area / 4, 1e-4)
    near(circle.simplified(0.01).area, area, 0.01 * circle.length)


CHECKS = {name: check for name, check in dict(globals()).items() if name.startswith("check_")}
