"""Slow second opinions on routes and charges. Each gives the length of a path that exists."""

import heapq
import math

import numpy
import shapely

from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.movement.routing.cspace import body_of
from tablejudge.movement.routing.endings import ending_at


def polygon(shape, margin=0.0, quad_segs=6):
    core = shapely.multipoints(shape.corners).convex_hull
    return core.buffer(shape.radius + margin, quad_segs) if shape.radius + margin else core


def polygon_route(table, goal):
    """Dijkstra on a plain visibility graph, round polygons that hold the true obstacles."""
    mover = table.model("mover")
    shapes = body_of(table, mover).cspace().graph.shapes
    solid = shapely.union_all([polygon(shape, shape.radius * 0.02) for shape in shapes])
    inside = solid.buffer(-1e-7, join_style="mitre")
    shapely.prepare(inside)
    points = numpy.vstack([mover.at, goal, shapely.get_coordinates(solid)])
    settled, waiting = set(), [(0.0, 0.0, 0)]
    while waiting:
        _, cost, here = heapq.heappop(waiting)
        if here == 1:
            return cost
        if here in settled:
            continue
        settled.add(here)
        legs = shapely.linestrings(numpy.stack(numpy.broadcast_arrays(points[here], points), 1))
        for there in numpy.flatnonzero(~shapely.intersects(inside, legs)):
            total = cost + math.dist(points[here], points[there])
            heapq.heappush(waiting, (total + math.dist(points[there], goal), total, there))
    return math.inf


def round_rim(shape, spacing):
    rim = shapely.segmentize(polygon(shape, 0.0, 16).boundary, spacing)
    return [tuple(point) for point in shapely.get_coordinates(rim).tolist()]


def sampled_charge(table, under, spacing=2.0):
    """A charge shorter than `under`, among sampled points for its run to begin and end at."""
    mover, target = table.model("mover"), table.model("target")
    traveller = body_of(table, mover)
    ground = traveller.cspace()
    paths = ground.graph.search([Start(mover.at)], aim_at(mover.at, math.inf))
    ends = [
        (point, ending.excused)
        for point in round_rim(traveller.contact_with(target), spacing)
        if (ending := ending_at(ground, point, charging=True)).legal and target in ending.contacts
    ]
    zones = {number for _, excused in ends for number in excused}
    rims = [ground.graph.shapes[number] for number in zones]
    launches = [mover.at, *(point for point, _ in ends)]
    launches += [p for rim in rims for p in round_rim(rim.grown(rim.radius * 0.003), spacing)]
    reached = [(found[1], point) for point in launches if (found := paths.to(point, under))]
    options = [
        (cost + math.dist(launch, end), launch, end, excused)
        for cost, launch in reached
        for end, excused in ends
    ]
    for length, launch, end, excused in sorted(options):
        if length < under and ground.graph.obstacle_on(launch, end, excused) is None:
            return length
    return None
