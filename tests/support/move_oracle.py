"""A slow referee for moves that shares no code with the product.

It has no closed forms. It measures signed distances with Shapely at many places along each leg and
turn, and closes in on the least and on the first crossing. Tables are plain data in millimetres.
"""

import math

import numpy as np
import shapely

TOUCH = 1e-6
RANKS = {"infantry": 1, "vehicle": 3}
ZONE, CONTACT = 30, 0.1
#: From corner to corner, on the tables that this is used for.
LONGEST_BASE = 75


class OutOfScope(Exception):
    """The mover starts on concave terrain, which this oracle has no measure of depth for."""


def corners(model, facings):
    """The base about its centre at each facing, and the radius round those corners."""
    base, angle = model["base"], np.radians(np.atleast_1d(facings))[:, None]
    if "diameter" in base:
        return np.zeros((len(angle), 1, 2)), base["diameter"] / 2
    x = np.array([1, 1, -1, -1]) * base["width"] / 2
    y = np.array([1, -1, -1, 1]) * base["length"] / 2
    sin, cos = np.sin(angle), np.cos(angle)
    return np.stack([x * cos + y * sin, y * cos - x * sin], axis=-1), 0


def body(model):
    points, radius = corners(model, model.get("facing", 0))
    return points[0] + model["at"], radius


def bodies(terrain):
    if "circle" in terrain:
        return [(np.array([terrain["circle"]["at"]]), terrain["circle"]["diameter"] / 2)]
    if "line" in terrain:
        line = np.array(terrain["line"])
        return [(line[n : n + 2], 0) for n in range(len(line) - 1)]
    polygon = shapely.Polygon(terrain["polygon"], terrain.get("holes"))
    convex = polygon.convex_hull.area - polygon.area < 1e-6
    parts = [polygon] if convex else shapely.constrained_delaunay_triangles(polygon).geoms
    return [(shapely.get_coordinates(part), 0) for part in parts]


def apart(mover, poses, other):
    """The signed distance to a convex body, for each (x, y, facing) of `poses`."""
    poses = np.atleast_2d(poses)
    turning = np.ptp(poses[:, 2]) > 0
    own, radius = corners(mover, poses[:, 2] if turning else poses[0, 2])
    differences = (other[0][None, :, None] - own[:, None]).reshape(len(own), -1, 2)
    hulls = shapely.convex_hull(shapely.linestrings(np.tile(differences, (1, 2, 1))))
    centres = shapely.points(poses[:, :2])
    outside = shapely.distance(hulls, centres)
    depth = shapely.distance(shapely.get_exterior_ring(hulls), centres)
    return np.where(outside > 0, outside, -np.nan_to_num(depth)) - radius - other[1]


def first_below(measure, level, touching, samples, travel):
    """The least share of a step at which `measure` falls below `level`, or touches it.

    No point of the base goes further than `travel`, so `measure` changes no faster than that.
    """
    shares = np.linspace(0, 1, samples)
    values = measure(shares)
    if values.min() > level + travel / (samples - 1):
        return None
    low, high, best = 0.0, 1.0, shares[values.argmin()]
    width = 1 / (samples - 1)
    while level - 1e-3 < values.min() < level + 2 * TOUCH + travel * width and width > 1e-11:
        shares = np.linspace(max(low, best - width), min(high, best + width), 41)
        values, width = measure(shares), width / 20
        best = shares[values.argmin()]
    if values.min() > level + (TOUCH if touching else -TOUCH):
        return None
    mark = level - 1e-10 if values.min() < level - TOUCH else values.min() + 1e-10
    high = best
    for _ in range(6):
        shares = np.linspace(low, high, 41)
        first = int(np.argmax(np.append(measure(shares)[:-1] < mark, True)))
        low, high = shares[max(first - 1, 0)], shares[first]
    return high


class Oracle:
    def __init__(self, table, path, orders):
        self.table, self.options, self.charging = table, table["options"], orders == "charge"
        self.mover = next(model for model in table["models"] if model["id"] == "mover")
        self.others = [model for model in table["models"] if model is not self.mover]
        poses = [[*self.mover["at"], self.mover.get("facing", 0)]]
        for x, y, *facing in path:
            poses.append([x, y, poses[-1][2]])
            if facing:
                poses.append([x, y, poses[-1][2] + (facing[0] - poses[-1][2] + 180) % 360 - 180])
        self.poses = np.array(poses, dtype=float)
        self.travelled = np.append(0, np.cumsum(np.hypot(*np.diff(self.poses[:, :2], axis=0).T)))
        self.length = self.travelled[-1]
        self.allowance = self.mover["move"] * (2 if self.charging else 1)
        x, y, facing = self.poses[-1]
        self.contacts = self.touching(self.mover | {"at": [x, y], "facing": facing})

    def touching(self, model):
        pose = [*model["at"], model.get("facing", 0)]
        enemies = [other for other in self.table["models"] if other["side"] != model["side"]]
        near = [enemy for enemy in enemies if math.dist(enemy["at"], model["at"]) < LONGEST_BASE]
        return [e for e in near if apart(model, pose, body(e))[0] <= CONTACT + TOUCH]

    def pinned(self, model):
        rank = RANKS[model["class"]]
        return model.get("pinned") or any(RANKS[e["class"]] >= rank for e in self.touching(model))

    def first(self, measure, level, touching=False):
        """The distance travelled, and the poses from there on."""
        for n, (start, end) in enumerate(zip(self.poses, self.poses[1:], strict=False)):
            if (start == end).all():
                continue

            def on_step(shares, start=start, end=end):
                return measure(start + shares[:, None] * (end - start))

            swing = np.hypot(*corners(self.mover, 0)[0][0, 0]) * np.radians(abs(end[2] - start[2]))
            travel = swing + self.travelled[n + 1] - self.travelled[n]
            if measure(start)[0] > level + 2 * TOUCH + travel:
                continue
            share = first_below(on_step, level, touching, 181 if swing else 21, travel)
            if share is not None:
                after = self.travelled[n] + share * (self.travelled[n + 1] - self.travelled[n])
                return after, np.vstack([start + share * (end - start), self.poses[n + 1 :]])
        return None

    def to(self, other):
        return lambda poses: apart(self.mover, poses, other)

    def may_meet(self, other, reach=0):
        own, radius = corners(self.mover, 0)
        reach += np.hypot(*own[0, 0]) + radius + other[1] + 1
        hull = shapely.convex_hull(shapely.linestrings(np.tile(other[0], (2, 1))))
        return shapely.distance(shapely.linestrings(self.poses[:, :2]), hull) < reach

    def zone_of(self, enemy):
        options = self.options
        if not self.may_meet(body(enemy), enemy.get("zone", ZONE)):
            return None
        if enemy["side"] == self.mover["side"] or enemy.get("moving") or self.pinned(enemy):
            return None
        if enemy.get("moved") and not options["moved_keeps_zone"]:
            return None
        if options["zone_lost"] == "contact" and self.touching(enemy):
            return None
        outranked = RANKS[enemy["class"]] < RANKS[self.mover["class"]]
        if outranked and options["zone_binds"] == "pinnable":
            return None
        core = body(enemy) if options["zone_from"] == "edge" else (np.array([enemy["at"]]), 0)
        return self.to(core), enemy.get("zone", ZONE)

    def zone_fault(self, enemy):
        if (zone := self.zone_of(enemy)) is None:
            return None
        measure, radius = zone
        closed = self.options["zone_edge"] == "inside"

        def covers(pose):
            return measure(pose)[0] < radius + (TOUCH if closed else -TOUCH)

        charged = self.charging and enemy in self.contacts
        if covers(self.poses[0]):
            if self.options["start_inside"] == "must-leave":
                return self.length if covers(self.poses[-1]) and not charged else None
            radius, closed = measure(self.poses[0])[0], False
            if radius < -TOUCH:
                return None
        if (entry := self.first(measure, radius, closed)) is None:
            return None
        after, rest = entry
        line = shapely.LineString(rest[[0, -1], :2] + [[0, 0], [1e-12, 0]])
        straight = (
            np.ptp(rest[:, 2]) == 0
            and shapely.distance(line, shapely.points(rest[:, :2])).max() < 1e-5
            and self.length - after < line.length + 1e-5
        )
        overlapping = self.options["charge_through"] == "overlapping" and covers(self.poses[-1])
        excused = charged or (self.charging and self.contacts and overlapping)
        return None if excused and straight else after

    def collision(self, piece):
        whole = [body(piece)] if "base" in piece else bodies(piece)
        parts = [part for part in whole if self.may_meet(part)]
        if not parts:
            return None
        level = min(0, *(self.to(part)(self.poses[0])[0] for part in parts))
        if level < -TOUCH and len(whole) > 1:
            raise OutOfScope
        if piece.get("side") == self.mover["side"] and self.options["pass_friends"]:
            return self.length if self.to(parts[0])(self.poses[-1])[0] < level - TOUCH else None
        hits = [hit[0] for part in parts if (hit := self.first(self.to(part), level))]
        return min(hits, default=None)

    def off_table(self):
        hits = []
        for axis, sign, edge in [(a, s, e) for a in (0, 1) for s, e in ((1, 0), (-1, 1))]:

            def measure(poses, axis=axis, sign=sign, edge=edge):
                poses = np.atleast_2d(poses)
                own, radius = corners(self.mover, poses[:, 2])
                places = own[:, :, axis] + poses[:, None, axis] - edge * self.table["size"][axis]
                return (sign * places).min(axis=1) - radius

            if hit := self.first(measure, min(0, measure(self.poses[0])[0])):
                hits.append(hit[0])
        return min(hits, default=None)

    def ruling(self):
        """The violations as {(code, by): after}, and who gets a free shot."""
        found = {("collision", p["id"]): self.collision(p) for p in self.table["terrain"]}
        found |= {("collision", model["id"]): self.collision(model) for model in self.others}
        zones = {model["id"]: self.zone_fault(model) for model in self.others}
        shots = set()
        if self.options["on_entry"] == "free-shot":
            shots = {name for name, after in zones.items() if after is not None}
        else:
            found |= {("zone", name): after for name, after in zones.items()}
        found["off-table", None] = self.off_table()
        found["too-far", None] = self.allowance if self.length > self.allowance + TOUCH else None
        found["pinned", None] = 0 if self.pinned(self.mover) else None
        found["already-moved", None] = 0 if self.mover.get("moved") else None
        for enemy in [] if self.charging else self.contacts:
            found["contact-without-charge", enemy["id"]] = self.length
        return {key: after for key, after in found.items() if after is not None}, shots
