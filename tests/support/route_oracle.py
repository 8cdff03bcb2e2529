"""A slow route finder that shares no code with the product. Tables are plain data in millimetres.

It searches a visibility graph of points sampled round each obstacle, and Shapely measures every leg
against the true shapes. So each length is that of a legal path, a little longer than the best.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely
from support.move_oracle import RANKS, TOUCH, OutOfScope, apart, bodies, body

#: A leg may cut this far into an obstacle, so that it can run along one.
GRAZE = TOUCH / 10
QUARTER_STEPS = 8


class Obstacle(NamedTuple):
    """The mover's centre keeps `radius` away from the convex `core`."""

    core: shapely.Geometry
    radius: float
    #: Whose zone it is, if it is one.
    owner: str | None = None
    #: It may be crossed, but not stopped in.
    passable: bool = False

    def stops(self, places, deeper_than=GRAZE):
        radius = self.radius - deeper_than
        core = self.core if radius > 0 else self.core.buffer(radius, join_style="mitre")
        shapely.prepare(core)
        return shapely.dwithin(core, places, max(radius, 0))

    def ring(self, spacing):
        """Points round it, far enough out for the leg between two neighbours to clear it."""
        radius = max(self.radius, self.radius / math.cos(math.pi / 2 / QUARTER_STEPS * 0.75))
        joins = "round" if radius > 0 else "mitre"
        ring = self.core.buffer(radius, QUARTER_STEPS, join_style=joins)
        return shapely.get_coordinates(shapely.segmentize(ring, spacing))[1:]


class Oracle:
    def __init__(self, table):
        self.table, self.options = table, table["options"]
        self.mover, *self.others = table["models"]
        self.start = np.array(self.mover["at"], float)
        self.own, self.radius = body(self.mover | {"at": [0, 0]})
        reach = self.own.max(axis=0) + self.radius
        self.low = np.minimum(reach, self.start) - GRAZE
        self.high = np.maximum(table["size"] - reach, self.start) + GRAZE
        self.obstacles = [zone for model in self.others if (zone := self.zone_of(model))]
        for piece in [*self.others, *table["terrain"]]:
            self.obstacles += self.solids_of(piece)

    def grown(self, shape, more=0.0, **fields):
        differences = (shape[0][:, None] - self.own).reshape(-1, 2)
        core = shapely.multipoints(differences).convex_hull
        return Obstacle(core, shape[1] + self.radius + more, **fields)

    def gap(self, model, shape):
        return apart(model, [*model["at"], model.get("facing", 0)], shape)[0]

    def touching(self, model):
        enemies = [other for other in self.table["models"] if other["side"] != model["side"]]
        reach = self.options["contact_gap"] + TOUCH
        return [enemy for enemy in enemies if self.gap(model, body(enemy)) <= reach]

    def pinned(self, model):
        return any(RANKS[e["class"]] >= RANKS[model["class"]] for e in self.touching(model))

    def solids_of(self, piece):
        parts = [body(piece)] if "base" in piece else bodies(piece)
        depth = max(0, *(-self.gap(self.mover, part) for part in parts))
        if depth > TOUCH and len(parts) > 1:
            raise OutOfScope
        passable = piece.get("side") == self.mover["side"] and self.options["pass_friends"]
        return [self.grown(part, -depth, passable=passable) for part in parts]

    def zone_of(self, enemy):
        options, outranked = self.options, RANKS[enemy["class"]] < RANKS[self.mover["class"]]
        if (
            enemy["side"] == self.mover["side"]
            or options["zone_binds"] == "none"
            or (outranked and options["zone_binds"] == "pinnable")
            or (enemy.get("moved") and not options["moved_keeps_zone"])
            or (options["zone_lost"] == "contact" and self.touching(enemy))
            or self.pinned(enemy)
        ):
            return None
        shape = body(enemy) if options["zone_from"] == "edge" else (np.array([enemy["at"]]), 0)
        radius = options["zone_radius"] + (2 * TOUCH if options["zone_edge"] == "inside" else 0)
        gap = self.gap(self.mover, shape)
        if gap < radius - TOUCH and options["start_inside"] == "must-leave":
            return self.grown(shape, radius, owner=enemy["id"], passable=True)
        return self.grown(shape, min(gap, radius), owner=enemy["id"]) if gap >= -TOUCH else None

    def contacts(self, gap):
        """Where the centre is within `gap` of contact, by enemy."""
        enemies = [model for model in self.others if model["side"] != self.mover["side"]]
        return {enemy["id"]: self.grown(body(enemy), gap) for enemy in enemies}

    def on_table(self, points):
        return ((self.low <= points) & (points <= self.high)).all(axis=1)

    def endings(self, points, charging):
        """Those of `points` where a move may end, and for each obstacle where it is excused."""
        places, near = shapely.points(points), self.contacts(self.options["contact_gap"] + TOUCH)
        contacts = {id: contact.stops(places, 0) for id, contact in near.items()}
        legal = self.on_table(points) & (charging or ~np.any([*contacts.values()], axis=0))
        excused = np.zeros((len(self.obstacles), len(points)), bool)
        for obstacle, row in zip(self.obstacles, excused, strict=True):
            if charging and obstacle.owner:
                row |= contacts[obstacle.owner]
                if self.options["charge_through"] == "overlapping" and not obstacle.passable:
                    row |= obstacle.stops(places, 2 * TOUCH)
            legal &= row | ~obstacle.stops(places)
        return points[legal], excused[:, legal]

    def route(self, goal):
        """The length of an advance to `goal`; infinite if none is found."""
        return self.search(*self.endings(np.array([goal], float), charging=False))

    def charge(self, target, spacing=3.0):
        """The same for a charge, among sampled points for its straight run to begin and end at."""
        contacts = self.contacts(self.options["contact_gap"])
        contact = contacts.pop(target)
        points = contact._replace(radius=contact.radius + 1e-3).ring(spacing)
        lines = shapely.shortest_line(contact.core, shapely.points(points))
        rim = shapely.line_interpolate_point(lines, contact.radius)
        own, *others = (c.core.buffer(c.radius, 64).exterior for c in (contact, *contacts.values()))
        touching_two = shapely.intersection(own, others)
        ends = shapely.get_coordinates([*rim, *touching_two])
        return self.search(*self.endings(ends, charging=True), spacing * 2)

    def search(self, ends, excused, spacing=math.inf):
        """A*, where only the last leg may cross what is excused."""
        if not len(ends) or self.pinned(self.mover):
            return math.inf
        walls = [(o, row) for o, row in zip(self.obstacles, excused, strict=True) if not o.passable]
        rings = [wall.ring(spacing if row.any() else math.inf) for wall, row in walls]
        bends = np.vstack([self.start, *rings])
        bends = bends[self.on_table(bends)]
        for wall, _ in walls:
            bends = bends[~wall.stops(shapely.points(bends))]
        points = np.vstack([bends, ends])
        to_go = np.linalg.norm(points[:, None] - ends, axis=2).min(axis=1)
        costs, settled = np.full(len(points), math.inf), np.zeros(len(points), bool)
        costs[0] = 0
        while (hopes := np.where(settled, math.inf, costs + to_go)).min() < math.inf:
            here = hopes.argmin()
            if here >= len(bends):
                return costs[here]
            settled[here] = True
            totals = costs[here] + np.linalg.norm(points - points[here], axis=1)
            to = np.flatnonzero(totals < costs)
            legs = shapely.linestrings(np.stack(np.broadcast_arrays(points[here], points[to]), 1))
            for wall, row in walls:
                clear = np.append(np.zeros(len(bends), bool), row)[to] | ~wall.stops(legs)
                to, legs = to[clear], legs[clear]
            costs[to] = totals[to]
        return math.inf
