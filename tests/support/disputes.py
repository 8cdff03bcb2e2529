"""Random disputes, photographed with a pinhole camera in space and tapped with a shaky hand.

The product fits a map between planes. This casts rays, so the two share no method.
"""

import math
import random
from dataclasses import dataclass

import numpy as np

import tablejudge

MAT = (1200, 900)
PHOTO = (3024, 4032)
#: The dialog shows the photo in so many pixels of a phone's screen.
STAGE = (390, 490)
LENGTHS = {"small": 50, "medium": 75, "large": 100, "extra-large": 125}
WIDTH = 30
THICK = 3
#: So many corners of a base are tapped, if they show.
MOST = 4
#: These are zooms: on the whole photo, and on one mark.
WHOLE, ON_A_MARK = PHOTO[1] / STAGE[1], 0.5
#: The page says that a tap misses by so many of the screen's pixels.
STATED_MISS = 1.25
#: In the photo's pixels.
BLUR = 0.7


@dataclass
class Lens:
    eye: np.ndarray
    axes: np.ndarray
    focal_length: float
    bend: float

    def pixel(self, point):
        x, y, depth = self.axes @ (np.array([*point, 0.0][:3]) - self.eye)
        seen = np.array([x, y]) * self.focal_length / depth
        return np.array(PHOTO) / 2 + seen * (
            1 + self.bend * (seen @ seen) / (math.hypot(*PHOTO) / 2) ** 2
        )


def random_lens(chance):
    """From any side, 30° to 65° above the table, and just far enough to get the whole mat in."""
    way = math.radians(90 * chance.randrange(4) + chance.uniform(-25, 25))
    up = math.radians(chance.uniform(30, 65))
    back = np.array([math.sin(way) * math.cos(up), math.cos(way) * math.cos(up), math.sin(up)])
    right = np.cross(-back, (0, 0, 1)) / math.cos(up)
    axes, middle = np.array([right, np.cross(-back, right), -back]), np.array([600, 450, 0])
    lens = Lens(middle, axes, chance.uniform(0.7, 0.9) * max(PHOTO), chance.uniform(-0.03, 0.03))
    for distance in range(1000, 5000, 50):
        lens.eye = middle + back * distance
        pixels = np.array([lens.pixel(corner) for corner in box((600, 450), MAT)])
        if (pixels > 50).all() and (pixels < np.array(PHOTO) - 50).all():
            break
    return lens


def box(centre, size, facing=0):
    """Front right, front left, rear left and rear right."""
    sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    arms = [(x * size[0] / 2, y * size[1] / 2) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    return [(centre[0] + x * cos + y * sin, centre[1] + y * cos - x * sin) for x, y in arms]


def corners_of(ship):
    return box(ship["at"], (WIDTH, LENGTHS[ship["base"]]), ship["facing"])


def is_hidden(point, lens, ships):
    """Behind a hull, 14 mm high and narrowing to its ends, or a mast's sail, up to 70 mm high."""
    heights = np.arange(THICK + 0.5, 70)[:, None]
    ray = np.array(point) + (lens.eye[:2] - point) * (heights - THICK) / lens.eye[2]
    for ship in ships:
        sin, cos = math.sin(math.radians(ship["facing"])), math.cos(math.radians(ship["facing"]))
        across, along = np.abs((ray - ship["at"]) @ [[cos, sin], [-sin, cos]]).T
        half = LENGTHS[ship["base"]] / 2
        hull = (heights[:, 0] < 14) & ((across / 13) ** 4 + (along / half) ** 4 < 1)
        sails = (heights[:, 0] > 20) & (across < 18) & (np.abs(along - half / 2.5) < 2)
        if (hull | sails).any():
            return True
    return False


def random_shot(chance):
    """A broadside at 15 to 45 cm, with an island of four corners near the line."""
    while True:
        facing, reach = chance.uniform(0, 360), chance.uniform(150, 450)
        way = math.radians(facing + 90)
        out, side = (
            np.array([math.sin(way), math.cos(way)]),
            np.array([-math.cos(way), math.sin(way)]),
        )
        start = np.array([chance.uniform(100, 1100), chance.uniform(100, 800)])
        end = start + out * reach + side * chance.uniform(-60, 60)
        size = chance.uniform(50, 110), chance.uniform(50, 110)
        middle = start + out * reach * chance.uniform(0.4, 0.7) + side * chance.uniform(-80, 80)
        isle = np.array(box(middle, size, chance.uniform(0, 90))) + [
            [chance.uniform(-10, 10) for _ in "xy"] for _ in range(4)
        ]
        ships = [
            {
                "id": id,
                "side": id,
                "base": chance.choice(list(LENGTHS)),
                "at": at.tolist(),
                "facing": turn,
            }
            for id, at, turn in (("a", start, facing), ("b", end, chance.uniform(0, 360)))
        ]
        terrain = [{"id": "isle", "kind": "island", "polygon": isle.tolist()}]
        table = {"rules": "armada", "size": MAT, "terrain": terrain, "models": ships}
        if (isle > 0).all() and (isle < MAT).all() and not tablejudge.load(table).warnings:
            return table


def close_lens(chance, points):
    """From any side, up to 45° from overhead, and just far enough to get these points in."""
    way, up = chance.uniform(0, math.tau), math.radians(chance.uniform(45, 89))
    back = np.array([math.sin(way) * math.cos(up), math.cos(way) * math.cos(up), math.sin(up)])
    right = np.cross(-back, (0, 0, 1)) / math.cos(up)
    middle = np.array([*(np.min(points, 0) + np.max(points, 0)) / 2, 0])
    # One phone in ten is held anyhow, and the rest are a few degrees off level.
    roll = chance.uniform(0, math.tau) if chance.random() < 0.1 else chance.gauss(0, 0.08)
    right = right * math.cos(roll) + np.cross(-back, right) * math.sin(roll)
    axes = np.array([right, np.cross(-back, right), -back])
    lens = Lens(middle, axes, chance.uniform(0.67, 0.85) * max(PHOTO), chance.uniform(-0.02, 0.02))
    for distance in range(200, 4000, 20):
        lens.eye = middle + back * distance
        pixels = np.array([lens.pixel(point) for point in points])
        if (pixels > 150).all() and (pixels < np.array(PHOTO) - 150).all():
            break
    return lens


def rim_of(model):
    """The corners of a true base, on top of it."""
    size = model["base"]["width"], model["base"]["length"]
    return [(*at, THICK) for at in box(model["at"], size, model["facing"])]


class Hand:
    """A player at the photo dialog, whose taps miss by `shake` screen pixels along each axis.

    A `zoom` is how many of the photo's pixels one of the screen's covers, as in `photo/views.js`.
    """

    def __init__(self, chance, lens, shake=1.0):
        self.chance, self.lens, self.shake = chance, lens, shake

    def tap(self, point, zoom=WHOLE, shakes=1):
        # No zoom shows a corner more sharply than the photo does.
        miss = max(self.shake * shakes * zoom, BLUR)
        x, y = (self.chance.gauss(at, miss) for at in self.lens.pixel(point))
        return [x, y, max(STATED_MISS * shakes * zoom, BLUR)]

    def base(self, model, shown, height=10):
        """A swipe along the hull, three times as sloppy as a tap, and then corners in any order."""
        rim = np.array(rim_of(model))
        ends = [(*rim[pair, :2].mean(0), height) for pair in ([2, 3], [0, 1])]
        swipe = [self.tap(end, shakes=3) for end in ends]
        room = 0.06 * math.dist(swipe[0][:2], swipe[1][:2]) + 0.04 * max(PHOTO)
        zoom = max((np.abs(np.subtract(*swipe)[:2]) + 2 * room) / STAGE)
        order = self.chance.sample(shown, len(shown))
        marks = [self.tap(rim[n], min(WHOLE, zoom)) for n in order]
        return {"id": model["id"], "side": model["side"], "swipe": swipe, "marks": marks}, order

    def again(self, table, true, marks):
        """Mark some corners again, zoomed right in."""
        owners = {piece["id"]: piece for piece in (*table.get("terrain", ()), *table["models"])}
        corners = [at for model in true["models"] for at in rim_of(model)]
        corners += [at for piece in true.get("terrain", ()) for at in piece["polygon"]]
        for id, number in marks:
            own = owners.get(id, table["tracing"])["marks"]
            near = corners if id else box((600, 450), table["tracing"]["rectangle"])
            at = min(near, key=lambda at: math.dist(self.lens.pixel(at), own[number][:2]))
            own[number] = [*self.tap(at, ON_A_MARK), *own[number][3:]]


@dataclass
class Dispute:
    true: dict
    #: The page would send this.
    draft: dict
    #: Each base maps to the corners that its marks are really on.
    corners: dict
    hand: Hand

    @property
    def named(self):
        """The draft as a file, with the right corners."""
        models = []
        for model in self.draft["models"]:
            pairs = zip(model["marks"], self.corners[model["id"]], strict=True)
            own = {key: value for key, value in model.items() if key != "swipe"}
            models.append(own | {"marks": [[*mark, corner] for mark, corner in pairs]})
        return self.draft | {"models": models}


def random_dispute(seed, shake=1.0, *, assumed=False, rectangle=None, lens_known=False, least=3):
    """A shot in a close photo, or in one of the whole mat that has a `rectangle` marked.

    If sizes are `assumed`, the true ones differ from the pack's by 15% each way, and the draft has
    only the pack's names.
    """
    chance = random.Random(seed)
    while True:
        table = random_shot(chance)
        ships, isle = table["models"], table["terrain"][0]["polygon"]
        true = []
        for ship in ships:
            sizes = {"length": LENGTHS[ship["base"]], "width": WIDTH}
            base = {k: mm * math.exp(chance.gauss(0, 0.15 * assumed)) for k, mm in sizes.items()}
            true.append(ship | {"base": base, "size": ship["base"]})
        points = [*isle, *(at[:2] for ship in true for at in rim_of(ship))]
        lens = random_lens(chance) if rectangle else close_lens(chance, points)
        shown = [
            [n for n, at in enumerate(corners_of(ship)) if not is_hidden(at, lens, ships)][:MOST]
            for ship in ships
        ]
        if min(map(len, shown)) >= least and not tablejudge.load(table | {"models": true}).warnings:
            break
    hand, models, corners = Hand(chance, lens, shake), [], {}
    for ship, real, seen in zip(ships, true, shown, strict=True):
        marked, corners[ship["id"]] = hand.base(real, seen)
        models.append(marked | {"base": (ship if assumed else real)["base"], "size": ship["base"]})
    tracing = {"photo": PHOTO}
    if lens_known:
        tracing["lens"] = round(lens.focal_length / math.hypot(*PHOTO) * 43.27)
    if rectangle:
        marks = [hand.tap(at) for at in box((600, 450), rectangle)]
        tracing |= {"rectangle": rectangle, "marks": chance.sample(marks, 4)}
    terrain = [{"id": "isle", "kind": "island", "marks": list(map(hand.tap, isle))}]
    draft = table | {"tracing": tracing, "terrain": terrain, "models": models}
    return Dispute(table | {"models": true}, draft, corners, hand)


def random_gap(seed, *, assumed=False):
    """A stand before a gap between two enemies' zones, which is 5 mm too wide or too narrow."""
    chance, spare = random.Random(seed), 5 if seed % 2 else -5
    side = 20 * math.exp(chance.gauss(0, 0.15 * assumed))
    stand = {"base": {"length": side, "width": side}, "class": "infantry"}
    spots = {"a": (600 + chance.uniform(-30, 30), 330), "b": (550, 450), "c": (650, 450)}
    models = [
        stand | {"id": id, "side": "ba"[id == "a"], "at": at, "facing": chance.uniform(-40, 40)}
        for id, at in spots.items()
    ]
    true = {"rules": "netepic", "units": "mm", "size": MAT, "models": models}
    for _ in range(4):
        found = tablejudge.passage(tablejudge.load(true), "a", ["b", "c"]).spare
        models[2]["at"] = (models[2]["at"][0] + spare - found, 450)
    hand = Hand(chance, close_lens(chance, [at[:2] for m in models for at in rim_of(m)]))
    marked, corners = [], {}
    for model in models:
        own, corners[model["id"]] = hand.base(model, chance.sample(range(4), 4)[:MOST], height=6)
        marked.append(own | stand | ({"base": "stand"} if assumed else {}))
    return Dispute(true, true | {"tracing": {"photo": PHOTO}, "models": marked}, corners, hand)
