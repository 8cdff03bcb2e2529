"""Rulings on sight by brute force. It shares no code with the product, and filters nothing.

Every line through two corners or tangent to two discs cuts the target, Shapely finds the cells,
and from one point of each a ray goes between every two neighbouring corners. Tables are plain
data in millimetres.
"""

import itertools
import math

import numpy as np
import shapely

FAR = 1e4
#: Millimetres. Things this close along a ray are at the same place.
SAME = 1e-9
SIDES = {"front": 0, "left": 1, "rear": 2, "right": 3}


class Thing:
    """A disc, or straight segments that may bound a solid."""

    def __init__(self, rings=(), solid=True, centre=None, radius=0.0):
        self.rings, self.solid, self.radius = [np.array(r, float) for r in rings], solid, radius
        self.centre = None if centre is None else np.array(centre, float)
        chains = [np.vstack([ring, ring[:1]]) if solid else ring for ring in self.rings]
        self.segments = [pair for chain in chains for pair in itertools.pairwise(chain)]

    @property
    def pivots(self):
        if self.radius:
            return [(self.centre, self.radius)]
        return [(point, 0.0) for ring in self.rings for point in ring]

    def geometry(self):
        if self.radius:
            return shapely.Point(self.centre).buffer(self.radius, quad_segs=256)
        if self.solid:
            return shapely.Polygon(self.rings[0], self.rings[1:])
        return shapely.LineString(self.rings[0])

    def covers(self, points):
        if self.radius:
            return np.hypot(*(points - self.centre).T) < self.radius
        return shapely.contains_xy(self.geometry(), points) & self.solid

    def first_hits(self, point, rays):
        """How far each unit ray from a point outside goes before it meets this."""
        if self.radius:
            along, aside = rays @ (self.centre - point), cross(rays, self.centre - point)
            hit = (along > 0) & (abs(aside) < self.radius)
            return np.where(hit, along - np.sqrt(abs(self.radius**2 - aside**2)), np.inf)
        starts, ends = (np.array(self.segments) - point).transpose(1, 0, 2)
        a, b = cross(rays[:, None], starts), cross(rays[:, None], ends)
        with np.errstate(all="ignore"):
            along = cross(starts, ends - starts) / (b - a)
        return np.where((a * b <= 0) & (along > 0), along, np.inf).min(axis=1)


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def left_of(vector):
    return np.array([-vector[1], vector[0]])


def unit(vector):
    return vector / np.hypot(*vector)


def thing_of(piece):
    if "base" in piece and "diameter" in piece["base"]:
        return Thing(centre=piece["at"], radius=piece["base"]["diameter"] / 2)
    if "base" in piece:
        angle = math.radians(piece.get("facing", 0))
        way = np.array([math.sin(angle), math.cos(angle)]).round(15)
        ahead, left = way * piece["base"]["length"] / 2, left_of(way) * piece["base"]["width"] / 2
        corners = [ahead - left, ahead + left, left - ahead, -ahead - left]
        return Thing([np.array(corners) + piece["at"]])
    if "circle" in piece:
        return Thing(centre=piece["circle"]["at"], radius=piece["circle"]["diameter"] / 2)
    if "line" in piece:
        return Thing([piece["line"]], solid=False)
    return Thing([piece["polygon"], *piece.get("holes", ())])


def crossings(one, other):
    """Where two outlines meet."""
    if other.radius and not one.radius:
        one, other = other, one
    if not one.radius:
        a, b = (shapely.MultiLineString([np.array(s) for s in t.segments]) for t in (one, other))
        return list(shapely.get_coordinates(a.intersection(b)))
    found = []
    for start, end in other.segments:
        way = unit(end - start)
        along, aside = way @ (one.centre - start), cross(way, one.centre - start)
        if abs(aside) <= one.radius:
            half = math.sqrt(one.radius**2 - aside**2)
            on = [t for t in (along - half, along + half) if 0 <= t <= math.dist(start, end)]
            found += [start + way * t for t in on]
    if other.radius:
        apart = math.dist(one.centre, other.centre)
        if abs(one.radius - other.radius) < apart < one.radius + other.radius:
            way = unit(one.centre - other.centre)
            along = (apart**2 - one.radius**2 + other.radius**2) / (2 * apart)
            aside = left_of(way) * math.sqrt(abs(other.radius**2 - along**2))
            found += [other.centre + way * along + aside, other.centre + way * along - aside]
    return found


def common_tangents(pivots):
    """Each as a point and a unit vector."""
    for (a, a_radius), (b, b_radius) in itertools.combinations(pivots, 2):
        apart = math.dist(a, b)
        for a_side, b_side in itertools.product({a_radius, -a_radius}, {b_radius, -b_radius}):
            if apart > SAME and abs(b_side - a_side) <= apart + SAME:
                on_rim = abs(b_side - a_side) > apart - 1e-12
                lean = math.asin(np.sign(b_side - a_side) if on_rim else (b_side - a_side) / apart)
                angle = math.atan2(*(b - a)[::-1]) - lean
                way = np.array([math.cos(angle), math.sin(angle)])
                yield a - left_of(way) * a_side, way


class View:
    """What a source sees among blockers."""

    def __init__(self, source, blockers):
        self.source, self.blockers = source, blockers
        self.pivots = [pivot for thing in (source, *blockers) for pivot in thing.pivots]
        self.pivots += [(point, 0.0) for thing in blockers for point in crossings(thing, source)]
        self._centres = np.array([centre for centre, _ in self.pivots])
        self._radii = np.array([radius for _, radius in self.pivots])

    def sees(self, points):
        buried = np.zeros(len(points), bool)
        for thing in self.blockers:
            buried |= thing.covers(points)
        flags = zip(points, buried, self.source.covers(points), strict=True)
        return np.array(
            [not out and (on or self._has_gap(point)) for point, out, on in flags], bool
        )

    def _has_gap(self, point):
        away = self._centres - point
        middles = np.arctan2(away[:, 1], away[:, 0])
        halves = np.arcsin(np.minimum(1, self._radii / np.maximum(np.hypot(*away.T), 1e-300)))
        angles = np.sort(np.concatenate([middles - halves, middles + halves]) % math.tau)
        widths = np.diff(angles, append=angles[0] + math.tau)
        between = (angles + widths / 2)[widths > 1e-13]
        rays = np.stack([np.cos(between), np.sin(between)], axis=1)
        reach = self.source.first_hits(point, rays)
        rays, reach = rays[np.isfinite(reach)], reach[np.isfinite(reach)]
        # A wall that lies on the source stands just outside the base.
        start, end = self.source.segments[0] if self.source.segments else (point, point)
        from_outside = self.source.solid or cross(end - start, point - start) < 0
        clear = np.ones(len(rays), bool)
        for thing in self.blockers:
            tie = SAME if from_outside and not thing.solid else -SAME
            clear &= thing.first_hits(point, rays) > reach + tie
        return clear.any()

    def cutters(self, target):
        """Lines and outlines that may part seen from hidden, about the target's middle."""
        middle, size = middle_and_size(target)
        source_middle, source_size = middle_and_size(self.source)
        found = [
            line_near(point - middle, way, size)
            for point, way in common_tangents(self.pivots)
            if abs(cross(way, middle - point)) < size
            and abs(cross(way, source_middle - point)) < source_size
        ]
        for thing in (self.source, *self.blockers):
            found += outline_near(thing, middle, size)
        return found


def middle_and_size(thing):
    """A circle with room to spare round a base or an edge."""
    if thing.radius:
        return thing.centre, thing.radius * 1.01
    middle = thing.rings[0].mean(axis=0)
    return middle, math.dist(middle, thing.rings[0][0]) * 1.01


def line_near(point, way, size):
    foot = point - way * (way @ point)
    return shapely.LineString([foot - way * size, foot + way * size])


def outline_near(thing, middle, size):
    if not thing.radius:
        return [line_near(a - middle, unit(b - a), size) for a, b in thing.segments]
    away = middle - thing.centre
    apart = np.hypot(*away)
    if abs(apart - thing.radius) > size:
        return []
    half = math.asin(size / apart) if apart > size else math.pi
    angles = math.atan2(away[1], away[0]) + np.linspace(-half, half, 1025)
    step = half / 512
    # Just so much wider that the polygon has the circle's area.
    radius = thing.radius * math.sqrt(step / math.sin(step))
    points = np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius - away
    return [shapely.LineString([*points, points[0]] if half == math.pi else points)]


def stitches(cutters, discs, middle, size):
    """Cuts across the places where a circle touches something, which its polygon may not do."""
    ends = [shapely.get_coordinates(cutter) for cutter in cutters]
    lines = [(pair[0], unit(pair[1] - pair[0])) for pair in ends if len(pair) == 2]
    for disc in discs:
        centre = disc.centre - middle
        for point, way in lines:
            if abs(abs(cross(way, centre - point)) - disc.radius) < 1e-6:
                yield line_near(centre, left_of(way), size)
        for other in discs:
            apart = math.dist(disc.centre, other.centre)
            touching = disc.radius + other.radius, disc.radius - other.radius
            if apart > 0 and min(abs(apart - distance) for distance in touching) < 1e-6:
                yield line_near(centre, unit(other.centre - disc.centre), size)


class Ruling:
    """Every figure of one question, worked out on demand."""

    def __init__(self, table, model, target, position=None, spread=0.0, whole_base=False):
        things = {p["id"]: thing_of(p) for p in [*table.get("terrain", ()), *table["models"]]}
        self.base, self.target = things.pop(model), things.pop(target)
        self.others, self.arc, self.edge = things, [], None
        if position:
            start, end = self.base.segments[SIDES[position]]
            self.edge = Thing([[start, end]], solid=False)
            along, lean = unit(end - start), math.radians(spread)
            out = -left_of(along) * math.cos(lean)
            # The arc lies right of each of these.
            self.arc = [
                (start, along * math.sin(lean) - out),
                (start, along),
                (end, along * math.sin(lean) + out),
            ]
        self.source = self.base if whole_base or not position else self.edge

    def aim(self, shooter, arc):
        """Look along a wedge, as a pack writes it, instead of from an edge."""

        def way(degrees):
            angle = math.radians(shooter.get("facing", 0) + degrees)
            return np.array([math.sin(angle), math.cos(angle)]).round(15)

        length = shooter["base"].get("length") or shooter["base"]["diameter"]
        self.apex = shooter["at"] + way(0) * (length / 2 if arc["from"] == "front" else 0)
        left, right = (way(arc["direction"] + side * arc["width"] / 2) for side in (-1, 1))
        self.arc = [] if arc["width"] == 360 else [(self.apex, left), (self.apex, -right)]
        return self

    def shares(self):
        """Seen, in the arc, and both."""
        view = View(self.source, list(self.others.values()))
        middle, size = middle_and_size(self.target)
        cutters = view.cutters(self.target) + outline_near(self.target, middle, size)
        cutters += [line_near(point - middle, way, size) for point, way in self.arc]
        things = self.target, self.source, *self.others.values()
        discs = [thing for thing in things if thing.radius and outline_near(thing, middle, size)]
        cutters += list(stitches(cutters, discs, middle, size))
        noded = shapely.union_all(cutters, grid_size=size * 1e-11)
        cells = shapely.get_parts(shapely.polygonize([noded]))
        cells = cells[shapely.area(cells) > size * 1e-9 * shapely.length(cells)]
        points = shapely.get_coordinates(shapely.point_on_surface(cells)) + middle
        kept = self.target.covers(points)
        points, areas = points[kept], shapely.area(cells[kept]) / shapely.area(cells[kept]).sum()
        in_arc = np.ones(len(points), bool)
        for point, way in self.arc:
            in_arc &= cross(way, points - point) < 0
        seen = view.sees(points)
        return areas[seen].sum(), areas[in_arc].sum(), areas[seen & in_arc].sum()

    def unmasked(self):
        """The share of the edge that sees some of the target."""
        blockers = list(self.others.values())
        view, (start, end) = View(self.target, blockers), self.edge.segments[0]
        length, along = math.dist(start, end), unit(end - start)
        stops = [0.0, length]
        stops += [(p - start) @ along for thing in blockers for p in crossings(thing, self.edge)]
        for point, way in common_tangents(view.pivots):
            if abs(cross(along, way)) > 1e-12:
                stops.append(cross(point - start, way) / cross(along, way))
        stops = np.unique(np.clip(stops, 0, length))
        points = start + np.outer((stops[1:] + stops[:-1]) / 2, along)
        seen = view.sees(points - left_of(along) * 1e-7)
        for wall in (thing for thing in blockers if not thing.solid):
            seen &= shapely.distance(wall.geometry(), shapely.points(points)) > SAME
        return np.diff(stops)[seen].sum() / length

    def blockers(self):
        hull = shapely.union(self.source.geometry(), self.target.geometry()).convex_hull
        inside = hull.buffer(-1e-6)
        return {id for id, thing in self.others.items() if thing.geometry().intersects(inside)}

    def part_in_arc(self):
        part = self.target.geometry()
        for point, way in self.arc:
            a, b, right = point - way * FAR, point + way * FAR, -left_of(way) * FAR
            part = part.intersection(shapely.Polygon([a, b, b + right, a + right]))
        return part

    def seen_from(self, viewpoint):
        """The share that one point sees, by shadows. Discs are fine polygons here."""
        hidden = []
        for thing in self.others.values():
            if thing.covers(viewpoint[None])[0]:
                return 0.0
            shape = shapely.Point(thing.centre).buffer(thing.radius, 32) if thing.radius else None
            pairs = [shapely.get_coordinates(shape)] if shape else thing.segments
            for points in map(np.array, pairs):
                away = np.vstack([points, points.mean(axis=0)]) - viewpoint
                away /= np.hypot(*away.T)[:, None]
                far = viewpoint + np.vstack([away, unit(away[0] + away[1])]) * FAR * 100
                hidden.append(shapely.MultiPoint([*points, *far]).convex_hull)
        target = self.target.geometry()
        return target.difference(shapely.union_all(hidden)).area / target.area

    def is_clear(self, line, source):
        """Whether a line runs from `source` to the target and crosses nothing."""
        start = shapely.Point(line[0])
        if source.geometry().distance(start) > 1e-3 or not self.target.covers(np.array(line))[1]:
            return False
        path = shapely.LineString(line) if line[0] != line[1] else start
        for thing in self.others.values():
            if thing.radius:
                crosses = path.distance(shapely.Point(thing.centre)) < thing.radius - 1e-6
            elif thing.solid:
                crosses = path.intersects(thing.geometry().buffer(-1e-6))
            else:
                crosses = path.difference(start.buffer(1e-6)).intersects(thing.geometry())
            if crosses:
                return False
        return True
